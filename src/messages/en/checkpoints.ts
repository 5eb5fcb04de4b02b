type Direction = { direction: "undo" | "redo" };

const VERBS = { undo: ["Undid", "Would undo"], redo: ["Redid", "Would redo"] };

export const checkpoints = {
  "checkpoints.locked": () =>
    "Another Deskhand has been changing files for a minute, so nothing was changed. Try again.",
  "checkpoints.copy_missing": ({ name, folder }: { name: string; folder: string }) =>
    `Nothing was undone: the saved copy of ${name} is missing or damaged. Delete ${folder} to skip this turn.`,
  "checkpoints.nothing_to_undo": () => "There are no file changes to undo.",
  "checkpoints.nothing_to_redo": () => "There is no undo to take back.",
  "checkpoints.no_such_turn": ({ turn }: { turn: number | string }) =>
    `There is no turn ${turn}. "deskhand undo --list" gives the numbers.`,
  "checkpoints.turn": ({
    direction,
    preview,
    turn,
    prompt,
  }: Direction & { preview: boolean; turn: number; prompt: string }) =>
    `${VERBS[direction][preview ? 1 : 0]} turn ${turn}${prompt ? `: ${prompt}` : "."}`,
  "checkpoints.already_so": () => "The files are already so.",
  "checkpoints.not_covered": () =>
    "Not covered: what commands changed in ignored files, in git's own data or outside the project.",
  "checkpoints.uncovered": ({ cause }: { cause: string }) => `Undo does not cover this: ${cause}`,
  "checkpoints.not_a_project": () => "the project is a whole home folder or drive.",
  "checkpoints.too_many_files": ({ limit }: { limit: number }) =>
    `the project has over ${limit} files. Name some in .gitignore, or set undo.commands to false.`,
  "checkpoints.restored": ({ name }: { name: string }) => `${name}: restored`,
  "checkpoints.removed": ({ name }: { name: string }) => `${name}: removed`,
  "checkpoints.moved_back": ({ name, to }: { name: string; to: string }) => `${name}: moved back to ${to}`,
  "checkpoints.left_alone": ({ name, why }: { name: string; why: string }) => `Left ${name} alone: ${why}.`,
  "checkpoints.changed_since": () => "it has changed since",
  "checkpoints.folder_is_link": () => "its folder has become a link",
  "checkpoints.name_taken": () => "something else now has its old name",
  "checkpoints.no_copy": () => "no copy could be kept, since it is too large or was ignored",
  "checkpoints.more": ({ count }: { count: number }) => `…and ${count} more.`,
  "checkpoints.try_again": ({ direction, folder }: Direction & { folder: string }) =>
    `Mend that and ${direction} again, or delete ${folder} to skip this turn.`,
  "checkpoints.back_to_users": ({ name }: { name: string }) => `${name}: back to how you left it`,
  "checkpoints.folder_stays": ({ name, holds }: { name: string; holds: string[] }) =>
    `${name}/ stays, since it still holds ${holds.join(", ")}`,

  // The list of turns
  "checkpoints.undone_turn": ({ prompt }: { prompt: string }) => `(undone) ${prompt}`,
  "checkpoints.folders_only": () => "folders only",

  // What a diff says in place of lines
  "checkpoints.diff_moved": ({ from, to }: { from: string; to: string }) => `moved ${from} to ${to}`,
  "checkpoints.diff_link": ({ name, target }: { name: string; target: string }) => `${name} is a link to ${target}`,
  "checkpoints.diff_mode": ({ name }: { name: string }) => `the mode of ${name} changed`,
  "checkpoints.diff_no_copy": ({ name }: { name: string }) => `${name} changed, and no copy is kept to compare it with`,
  "checkpoints.diff_binary": ({ name }: { name: string }) => `binary file ${name} changed`,
  "checkpoints.diff_removed": ({ name }: { name: string }) => `${name} was removed`,
  "checkpoints.diff_empty": ({ name }: { name: string }) => `${name} is new, and empty`,
  "checkpoints.diff_encoding": ({ name }: { name: string }) => `${name} changed its encoding`,
  "checkpoints.diff_cut": () => "The change goes on. It is too large to show whole.",
};
