import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { withoutVariables, withVariables } from "./child-environment.ts";
import { codeOf, Failure } from "./errors.ts";
import { whereIs } from "./programs.ts";
import { decodeText } from "./text.ts";

const MAX_MEGABYTES = 256;
const SHOWN_CHARACTERS = 4000;

/**
 * Variables that point git at another repository or index, or change what a path means. Git sets them for its hooks,
 * so Deskhand inherits them when a hook starts it. Like git itself on entering a submodule, we keep the user's `-c`.
 */
export const GIT_REDIRECTS = [
  ...["GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_NAMESPACE"],
  ...["GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_CONFIG"],
  ...["GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_NO_REPLACE_OBJECTS", "GIT_REPLACE_REF_BASE"],
  ...["GIT_PREFIX", "GIT_INTERNAL_SUPER_PREFIX"],
  ...["GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"],
];

/** Settings under which git runs no hook and no file monitor. */
export const NO_HOOKS = [`core.hooksPath=${devNull}`, "core.fsmonitor="];

/** Nor does it start a program to check signatures. */
export const NO_PROGRAMS = [...NO_HOOKS, "log.showSignature=false"];

/** An empty list of protocols keeps a partial clone from fetching, which would run its configured ssh command. */
export const GIT_READ_ONLY = { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

const ALWAYS = ["core.quotePath=false", "color.ui=false", "core.longpaths=true"];

export interface GitOptions {
  cwd: string;
  /** `name=value`, each given to git with `-c`. */
  settings?: readonly string[];
  /** The environment to start from. Give `childEnvironment(config)` where a hook or a filter may run. */
  env?: NodeJS.ProcessEnv;
  /** Variables set on purpose. Only here does GIT_DIR or GIT_INDEX_FILE count. */
  variables?: Record<string, string>;
  input?: string | Uint8Array;
  signal?: AbortSignal;
  maxMegabytes?: number;
}

/** Git ran and exited with an error. `data.output` is what it said. */
class GitFailure extends Failure {}

/** Runs git on the repository that `cwd` lies in, and gives what it printed. It never prompts. */
export async function runGit(args: readonly string[], options: GitOptions): Promise<Buffer> {
  const { cwd, signal, settings = [], input = "", maxMegabytes = MAX_MEGABYTES } = options;
  const git = whereIs("git");
  if (!git) throw new Failure("platform.no_git");
  const inherited = withoutVariables(options.env ?? process.env, GIT_REDIRECTS);
  const env = withVariables(inherited, { GIT_TERMINAL_PROMPT: "0", ...options.variables });
  const all = ["--no-pager", ...[...ALWAYS, ...settings].flatMap((setting) => ["-c", setting]), ...args];
  const how = { cwd, env, signal, encoding: "buffer", maxBuffer: maxMegabytes * 2 ** 20, windowsHide: true } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(git, all, how, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      if (codeOf(error) === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
        return reject(new Failure("platform.git_output_too_long", { megabytes: maxMegabytes }));
      }
      const command = args.find((arg, index) => !arg.startsWith("-") && !/^-[cC]$/.test(args[index - 1] ?? "")) ?? "";
      if (signal?.aborted) return reject(error);
      // A git that did not start, or was killed, has given no answer, so this is not a GitFailure.
      if (typeof error.code !== "number") {
        return reject(new Failure("platform.git_did_not_finish", { command, cwd, cause: error.signal ?? error }));
      }
      const output = stripVTControlCharacters(`${decodeText(stderr)}\n${decodeText(stdout)}`)
        .trim()
        .slice(-SHOWN_CHARACTERS);
      reject(new GitFailure("platform.git_failed", { command, exitCode: error.code, output }));
    });
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** What git printed, as text without the last line break. */
export async function gitText(args: readonly string[], options: GitOptions): Promise<string> {
  return (await runGit(args, options)).toString().replace(/\r?\n$/, "");
}

/** Gives `undefined` where git says no. Any other failure, such as a missing git, still rejects. */
export async function unlessGitRefuses<T>(result: Promise<T>): Promise<T | undefined> {
  try {
    return await result;
  } catch (error) {
    if (error instanceof GitFailure) return undefined;
    throw error;
  }
}

/** The nearest folder, from this one up, that holds `.git`. It starts no process, and the folder need not exist. */
export function repositoryTop(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryTop(dirname(folder));
}
