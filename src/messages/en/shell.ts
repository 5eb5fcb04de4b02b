export const shell = {
  "shell.nested_delete": () =>
    "A recursive delete inside another shell is never run: lost quotes can make it hit the whole drive. Use files__delete.",
  "shell.too_many_background": ({ limit }: { limit: number }) =>
    `${limit} background commands are running, which is the limit. Stop one first.`,
  "shell.unknown_id": ({ id, ids }: { id: string; ids: string[] }) =>
    `There is no background command ${id}. The ids are: ${ids.join(", ") || "none"}.`,
  "shell.no_such_folder": ({ name }: { name: string }) => `cwd must be a folder, and ${name} is none.`,
  "shell.no_terminal": ({ id }: { id: string }) => `Command ${id} takes no input. Run it again with interactive set.`,
};
