export const checkpoints = {
  "checkpoints.locked": () =>
    "Another Deskhand has been changing files for a minute, so nothing was changed. Try again.",
  "checkpoints.copy_missing": ({ name, folder }: { name: string; folder: string }) =>
    `Nothing was undone: the saved copy of ${name} is missing or damaged. Delete ${folder} to skip this turn.`,
  "checkpoints.nothing_to_undo": () => "There are no file changes to undo.",
  "checkpoints.already_undone": () => "The files are already as they were before that turn.",
  "checkpoints.not_covered": () => "What shell commands changed is not covered.",
  "checkpoints.restored": ({ name }: { name: string }) => `${name}: restored`,
  "checkpoints.removed": ({ name }: { name: string }) => `${name}: removed`,
  "checkpoints.moved_back": ({ name, to }: { name: string; to: string }) => `${name}: moved back to ${to}`,
  "checkpoints.left_alone": ({ name, why }: { name: string; why: string }) => `Left ${name} alone: ${why}.`,
  "checkpoints.changed_since": () => "it has changed since",
  "checkpoints.folder_is_link": () => "its folder has become a link",
  "checkpoints.name_taken": () => "something else now has its old name",
  "checkpoints.no_copy": () => "it was too large to keep a copy of",
  "checkpoints.more": ({ count }: { count: number }) => `…and ${count} more.`,
  "checkpoints.try_again": ({ folder }: { folder: string }) =>
    `Mend that and undo again, or delete ${folder} to skip this turn.`,
};
