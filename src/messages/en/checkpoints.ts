export const checkpoints = {
  "checkpoints.locked": () =>
    "Another Deskhand has been changing files for a minute, so nothing was changed. Try again.",
  "checkpoints.copy_missing": ({ name, folder }: { name: string; folder: string }) =>
    `Nothing was undone: the saved copy of ${name} is missing or damaged. Delete ${folder} to skip this turn.`,
};
