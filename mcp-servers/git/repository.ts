import { join, relative, resolve } from "node:path";
import { childEnvironment } from "../../src/config/child-environment.ts";
import { Failure } from "../../src/platform/errors.ts";
import { GIT_READ_ONLY, gitText, NO_PROGRAMS, runGit, unlessGitRefuses } from "../../src/platform/git.ts";
import { isInside, realPath, shownPath, withSlashes } from "../../src/platform/paths.ts";
import { decodeText } from "../../src/platform/text.ts";
import type { CallContext } from "../kit/tool.ts";

const MAX_MEGABYTES = 32;

export interface Repository {
  root: string;
  /** A path that git gave, as the tools take it: from the project, which may be a folder of the repository. */
  shown(path: string): string;
  /** A file's content as text, by the setting `files.encoding`. */
  decode(bytes: Uint8Array): string;
  /** Runs git with every program that a config could name switched off. */
  read(args: string[]): Promise<Buffer>;
  /** Runs git as the user would, with hooks, filters and signing. */
  change(args: string[], input?: string): Promise<Buffer>;
}

export function fields(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}

/** Git has no switch for all filters, so each one that is configured is emptied by name. */
function filtersOff(keys: string[]): string[] {
  const filters = new Set(keys.flatMap((key) => /^(filter\..*)\.[^.]+$/s.exec(key)?.[1] ?? []));
  return [...filters].flatMap((filter) => {
    if (/[=\ufffd]/.test(filter)) {
      throw new Failure("git.filter_stays_on", { filter });
    }
    return [`${filter}.clean=`, `${filter}.smudge=`, `${filter}.process=`, `${filter}.required=false`];
  });
}

export async function openRepository(context: CallContext): Promise<Repository> {
  const { project: folder, signal, config } = context;
  const options = { cwd: folder, signal, env: childEnvironment(config), maxMegabytes: MAX_MEGABYTES };
  const [top, gitDir, keys] = await Promise.all([
    gitText(["rev-parse", "--show-toplevel"], options),
    gitText(["rev-parse", "--absolute-git-dir"], options),
    runGit(["config", "--list", "--name-only", "-z"], options),
  ]);
  const root = realPath(resolve(top));
  // `core.worktree` can put the top anywhere, even in another repository whose config was not looked at.
  if (!isInside(root, folder)) throw new Failure("git.tree_elsewhere", { root });
  const variables = { ...GIT_READ_ONLY, GIT_DIR: gitDir, GIT_WORK_TREE: root };
  const settings = [...NO_PROGRAMS, ...filtersOff(fields(keys))];
  return {
    root,
    shown: (path) =>
      root === folder ? path : withSlashes(relative(folder, join(root, path))) + (path.endsWith("/") ? "/" : ""),
    decode: (bytes) => decodeText(bytes, config.files.encoding),
    read: (args) => runGit(args, { ...options, cwd: root, settings, variables }),
    async change(args, input) {
      context.assertAuthorized();
      // A hook may rewrite files, and so does a change of branch.
      const { watching } = await import("../../src/checkpoints/watch.ts");
      return watching(context, () => runGit(args, { ...options, cwd: root, input }), context.progress, signal);
    },
  };
}

/** A path as git names it: from the top of the repository, with forward slashes. */
export function pathIn(repository: Repository, absolute: string): string {
  if (!isInside(repository.root, absolute))
    throw new Failure("git.outside_repository", { path: absolute, root: repository.root });
  return shownPath(repository.root, absolute);
}

/** A pathspec that matches this name alone, whatever stars, colons or dashes it has. */
export function literal(path: string): string {
  return `:(literal)${path}`;
}

/** Gives `undefined` where git refuses. */
export async function attempt(output: Promise<Buffer>): Promise<string | undefined> {
  return (await unlessGitRefuses(output))?.toString().trim();
}

export function headOf(repository: Repository): Promise<string | undefined> {
  return attempt(repository.read(["rev-parse", "--verify", "--quiet", "HEAD"]));
}

/** What a first commit is compared with. Its hash depends on the repository's algorithm. */
export async function emptyTree(repository: Repository): Promise<string> {
  return (await repository.read(["hash-object", "-t", "tree", "--stdin"])).toString().trim();
}

/** What uncommitted changes are compared with. */
export async function baseOf(repository: Repository): Promise<string> {
  return (await headOf(repository)) ?? emptyTree(repository);
}

/** Only the hash goes on to other commands, so a ref can be neither an option nor a way to a file (`HEAD:.env`). */
export async function commitOf(repository: Repository, ref: string): Promise<string> {
  const verify = (name: string) => attempt(repository.read(["rev-parse", "--verify", "--quiet", name]));
  const object = /^[-^]|\0/.test(ref) ? undefined : await verify(ref);
  const commit = object && /^[0-9a-f]+$/.test(object) && (await verify(`${object}^{commit}`));
  if (!commit) throw new Failure("git.unknown_ref", { ref });
  return commit;
}

/** One commit, or a range `a..b` or `a...b`, with its ends resolved. */
export async function revisionOf(repository: Repository, ref: string): Promise<string> {
  const range = /^(.*?)(\.{2,3})(.*)$/.exec(ref);
  if (!range) return commitOf(repository, ref);
  const [from, to] = await Promise.all([range[1], range[3]].map((end) => commitOf(repository, end || "HEAD")));
  return `${from}${range[2]}${to}`;
}
