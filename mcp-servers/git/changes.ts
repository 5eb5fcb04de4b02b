import { join } from "node:path";
import { plural } from "../../src/messages/words.ts";
import { fields, literal, type Repository } from "./repository.ts";

export type MayRead = (path: string) => boolean;

export interface Change {
  /** Git's two letters: the state in the index, then in the working tree. */
  code: string;
  path: string;
}

const MAX_LISTED = 200;
// Without these a repository's config could name programs to run, or change the form of the output.
const PLAIN_DIFF = [
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--ignore-submodules=dirty",
  "--submodule=short",
  "--src-prefix=a/",
  "--dst-prefix=b/",
];

export async function readStatus(repository: Repository, untracked: "normal" | "all", paths: string[]) {
  const options = ["--porcelain", "-z", "--branch", "--no-renames", "--ignore-submodules=dirty"];
  const output = await repository.read(["status", ...options, `-u${untracked}`, "--", ...paths.map(literal)]);
  const [header = "", ...entries] = fields(output);
  const changes = entries.map((entry): Change => ({ code: entry.slice(0, 2), path: entry.slice(3) }));
  return { branch: header.slice(3), changes };
}

export function readable<T extends { path: string }>(repository: Repository, files: T[], mayRead: MayRead): T[] {
  return files.filter((file) => mayRead(join(repository.root, file.path)));
}

export function listed(lines: string[]): string[] {
  const more = lines.length - MAX_LISTED;
  return more > 0 ? [...lines.slice(0, MAX_LISTED), `… and ${more} more`] : lines;
}

function leftOut(count: number): string[] {
  return count > 0 ? [`(${plural(count, "file")} left out by the permission rules)`] : [];
}

export async function describeStatus(repository: Repository, paths: string[], mayRead: MayRead): Promise<string> {
  const { branch, changes } = await readStatus(repository, "normal", paths);
  const shown = readable(repository, changes, mayRead);
  const groups = { conflicts: [], staged: [], unstaged: [], untracked: [] } as Record<string, string[]>;
  for (const { code, path: fromTop } of shown) {
    const path = repository.shown(fromTop);
    if (code === "??") groups.untracked?.push(path);
    else if (/U|AA|DD/.test(code)) groups.conflicts?.push(path);
    else {
      if (code[0] !== " ") groups.staged?.push(`${code[0]} ${path}`);
      if (code[1] !== " ") groups.unstaged?.push(`${code[1]} ${path}`);
    }
  }
  const body = Object.entries(groups).flatMap(([name, lines]) =>
    lines.length > 0 ? [`${name}:`, ...listed(lines).map((line) => `  ${line}`)] : [],
  );
  if (changes.length === 0) body.push("clean");
  return [`branch: ${branch}`, ...body, ...leftOut(changes.length - shown.length)].join("\n");
}

/** Hunk by hunk, because one patch can hold UTF-8 names and the lines of a GBK file. */
function decodePatch(repository: Repository, patch: Buffer): string {
  return patch
    .toString("latin1")
    .split(/(?<=\n)(?=@@ |diff --git )/)
    .map((part) => repository.decode(Buffer.from(part, "latin1")))
    .join("")
    .replace(/^index [0-9a-f]+\.\.[0-9a-f]+.*\n/gm, "")
    .replace(/^((?:---|\+\+\+) [ab]\/.*)\t$/gm, "$1")
    .replaceAll("\r\n", "\n")
    .replace(/\n$/, "");
}

export interface Comparison {
  /** What follows `git diff`: resolved commits, or `--cached`. */
  sides: string[];
  paths: string[];
  /** Only the files and their line counts. */
  stat?: boolean;
}

export async function describeDiff(repository: Repository, comparison: Comparison, mayRead: MayRead): Promise<string> {
  const diff = (options: string[], pathspecs: string[]) =>
    repository.read(["diff", ...PLAIN_DIFF, ...options, ...comparison.sides, "--", ...pathspecs]);
  const named = comparison.paths.map(literal);
  const files = fields(await diff(["--numstat", "-z", "--no-renames"], named)).map((entry) => {
    const [added, removed, ...name] = entry.split("\t");
    return { path: name.join("\t"), counts: added === "-" ? "binary" : `+${added} -${removed}` };
  });
  if (files.length === 0) return "No changes.";
  const shown = new Set(readable(repository, files, mayRead));
  const hidden = files.filter((file) => !shown.has(file));
  if (comparison.stat || shown.size === 0 || shown.size > MAX_LISTED) {
    const hint = !comparison.stat && shown.size > 0 ? ["Too many files for one patch: name some in `paths`."] : [];
    const lines = listed([...shown].map((file) => `${repository.shown(file.path)} ${file.counts}`));
    return [...lines, ...hint, ...leftOut(hidden.length)].join("\n");
  }
  // A file that became a folder would match all that is now inside it.
  const inside = hidden.filter(({ path }) => [...shown].some((file) => path.startsWith(`${file.path}/`)));
  const pathspecs =
    hidden.length === 0
      ? named
      : [...[...shown].map((file) => literal(file.path)), ...inside.map(({ path }) => `:(exclude,literal)${path}`)];
  return [decodePatch(repository, await diff(["--find-renames"], pathspecs)), ...leftOut(hidden.length)].join("\n");
}
