export const terminal = {
  "terminal.no_such_command": ({ name }: { name: string }) => `There is no command /${name}. /help lists them.`,
  "terminal.flow_usage": () => "Usage: /flow save NAME",
  "terminal.attachment_denied": ({ name }: { name: string }) =>
    `${name} was not attached: a deny rule keeps it from the model.`,
  "terminal.bad_image": ({ path, reason }: { path: string; reason: string }) =>
    `${path} could not be read as an image: ${reason}`,
  "terminal.no_editor": ({ editor }: { editor: string }) => `There is no editor "${editor}". Set EDITOR to one.`,
  "terminal.editor_failed": ({ editor, cause }: { editor: string; cause: string }) =>
    `${editor} failed (${cause}), so the message stays as it was.`,
};
