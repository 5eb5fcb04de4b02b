import { plural } from "../words.ts";

export const git = {
  "git.filter_stays_on": ({ filter }: { filter: string }) =>
    `This repository's config has a filter that cannot be switched off: ${filter}. Rename it.`,
  "git.tree_elsewhere": ({ root }: { root: string }) => `This repository's working tree is elsewhere, in ${root}.`,
  "git.outside_repository": ({ path, root }: { path: string; root: string }) =>
    `${path} is outside the repository ${root}.`,
  "git.unknown_ref": ({ ref }: { ref: string }) => `"${ref}" is not a commit, branch or tag of this repository.`,
  "git.binary_file": ({ path }: { path: string }) => `${path} is a binary file.`,
  "git.no_changes": ({ paths }: { paths: string[] }) =>
    `Nothing was committed: no changes in ${paths.join(", ")} (unchanged, ignored or misspelt).`,
  "git.bad_branch_name": ({ name }: { name: string }) => `"${name}" is not a valid branch name.`,
  "git.branch_needs_name": () => "Give the new branch's `name`.",
  "git.from_needs_create": () => "`from` goes with `create`.",

  // What the user is asked to allow
  "git.ask_read": () => "Read files through git",
  "git.ask_commit": ({ count }: { count: number }) => `Commit ${plural(count, "file")}`,
  "git.ask_switch": ({ name, isNew }: { name: string; isNew?: boolean }) =>
    `${isNew ? "Create and switch to" : "Switch to"} the branch ${name}`,
};
