import { join } from "node:path";
import { GIT_READ_ONLY, type GitOptions, gitText, NO_PROGRAMS } from "../../platform/git.ts";

const MAX_MEGABYTES = 64;

export function askGit(args: string[], cwd: string, more: Partial<GitOptions> = {}): Promise<string> {
  return gitText(args, { cwd, settings: NO_PROGRAMS, variables: GIT_READ_ONLY, maxMegabytes: MAX_MEGABYTES, ...more });
}

/** Every path of every commit, while the refs stay as they were. */
let known: { refs: string; paths: string[] } | undefined;

/** Whether the index or any commit holds a file that may not be read. `also` are commits that no ref may lead to. */
export async function gitHoldsHidden(
  top: string,
  mayRead: (path: string) => boolean,
  also: string[] = [],
): Promise<boolean> {
  const refs = [top, ...also, await askGit(["rev-list", "--no-walk", "--all", "--reflog"], top)].join("\n");
  if (known?.refs !== refs) {
    const names = [
      "--format=",
      "--name-only",
      "--no-renames",
      "--no-relative",
      "--root",
      "--diff-merges=separate",
      "-z",
    ];
    const listed = await askGit(["log", "--all", "--reflog", ...names, ...also, "--"], top);
    known = { refs, paths: [...new Set(listed.split("\0"))] };
  }
  const staged = (await askGit(["ls-files", "-z"], top)).split("\0");
  return [...known.paths, ...staged].some((path) => path !== "" && !mayRead(join(top, path)));
}
