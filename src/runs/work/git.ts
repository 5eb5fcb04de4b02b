import { join } from "node:path";
import { gitText, NO_HOOKS, unlessGitRefuses } from "../../platform/git.ts";

/** Nobody is there to answer a hook or a passphrase. */
const UNATTENDED = [...NO_HOOKS, "commit.gpgSign=false"];

/** Git, bound to one folder. */
export interface Git {
  /** What it printed, without the last line break. */
  run(...args: string[]): Promise<string>;
  /** The same, but undefined where git exits with an error. */
  ask(...args: string[]): Promise<string | undefined>;
}

export function gitIn(cwd: string, env: NodeJS.ProcessEnv, settings: string[] = [], variables = {}): Git {
  const run = (...args: string[]) => gitText(args, { cwd, env, variables, settings: [...UNATTENDED, ...settings] });
  return { run, ask: (...args) => unlessGitRefuses(run(...args)) };
}

/** Git for the checkout at `root` and no other. If its `.git` is lost, git must not find a repository further up. */
export function gitOfCheckout(root: string, env: NodeJS.ProcessEnv, settings: string[] = []): Git {
  return gitIn(root, env, settings, { GIT_DIR: join(root, ".git"), GIT_WORK_TREE: root });
}

/** Splits the output of a command that was given `-z`. */
export function namesIn(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

/** A folder of which the index holds only the id of a commit: a submodule, or a nested repository. */
export interface Gitlink {
  path: string;
  commit: string;
}

export async function gitlinksOf(git: Git): Promise<Gitlink[]> {
  return namesIn(await git.run("ls-files", "-z", "--stage")).flatMap((entry) => {
    const [, commit, path] = /^160000 (\w+) \d\t(.+)$/s.exec(entry) ?? [];
    return commit && path ? { path, commit } : [];
  });
}
