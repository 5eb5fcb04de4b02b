export const shell = {
  "shell.nested_delete": () =>
    "A recursive delete inside another shell is never run: lost quotes can make it hit the whole drive. Use files__delete.",
  "shell.too_many_background": ({ limit }: { limit: number }) =>
    `${limit} background commands are running, which is the limit. Stop one first.`,
  "shell.unknown_id": ({ id, ids }: { id: string; ids: string[] }) =>
    `There is no background command ${id}. The ids are: ${ids.join(", ") || "none"}.`,
  "shell.no_such_folder": ({ name }: { name: string }) => `cwd must be a folder, and ${name} is none.`,
  "shell.no_terminal": ({ id }: { id: string }) => `Command ${id} takes no input. Run it again with interactive set.`,
  "shell.running_for": ({ seconds }: { seconds: number }) => `running for ${seconds} s`,

  // What the user is asked to allow
  "shell.ask_run": () => "Run a command",
  "shell.ask_run_interactive": () => "Run a command on a terminal, where the model may type anything",
  "shell.ask_run_deleting": () => "Run a command that deletes folders (undo does not bring back ignored files)",
  "shell.ask_type_deleting": () => "Type a command that deletes folders (undo does not bring back ignored files)",
  "shell.ask_leave_sandbox": () => "The sandbox stopped this command. Run it again outside",
  "shell.complaint": ({ said }: { said: string }) => `It said: ${said}`,
};
