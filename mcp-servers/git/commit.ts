import { lstatSync } from "node:fs";
import { join } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { Failure } from "../../src/platform/errors.ts";
import { readRegularFile } from "../../src/platform/regular-file.ts";
import { type Change, describeDiff, listed, type MayRead, readable, readStatus } from "./changes.ts";
import { describeCommit } from "./history.ts";
import { attempt, baseOf, literal, type Repository } from "./repository.ts";

const MAX_PREVIEWED = 100_000;
const FROM_STDIN = ["--pathspec-from-file=-", "--pathspec-file-nul"];

const isNew = (change: Change) => change.code === "??";

/** The changed files that the paths name. A folder stands for those inside it. */
export async function changesNamed(repository: Repository, paths: string[], mayRead: MayRead): Promise<Change[]> {
  const changes = readable(repository, (await readStatus(repository, "all", paths)).changes, mayRead);
  const covers = (path: string, change: Change) => path === "." || `${change.path}/`.startsWith(`${path}/`);
  const idle = paths.filter((path) => !changes.some((change) => covers(path, change)));
  if (idle.length > 0) {
    throw new Failure("git.no_changes", { paths: idle });
  }
  return changes;
}

function newFilePatch(repository: Repository, path: string): string {
  const file = join(repository.root, path);
  const stats = lstatSync(file);
  const text = stats.isFile() && stats.size <= MAX_PREVIEWED ? repository.decode(readRegularFile(file)) : "\0";
  if (text.includes("\0")) return `New file ${path}, ${stats.size} bytes`;
  return createTwoFilesPatch("/dev/null", `b/${path}`, "", text, undefined, undefined, {
    headerOptions: FILE_HEADERS_ONLY,
  });
}

export async function previewCommit(repository: Repository, paths: string[], changes: Change[], mayRead: MayRead) {
  const sides = [await baseOf(repository)];
  const tracked = changes.every(isNew) ? [] : [await describeDiff(repository, { sides, paths }, mayRead)];
  const added = listed(changes.filter(isNew).map(({ path }) => newFilePatch(repository, path)));
  return [...tracked, ...added].join("\n");
}

/** Whatever else is staged stays staged, and a refusal by a hook leaves the index as it was. */
export async function commit(repository: Repository, message: string, changes: Change[]): Promise<string> {
  const pathspecs = (some: Change[]) => some.map(({ path }) => `${literal(path)}\0`).join("");
  const added = pathspecs(changes.filter(isNew));
  if (added) await repository.change(["add", "--intent-to-add", ...FROM_STDIN], added);
  try {
    const options = ["--only", "--quiet", "--cleanup=whitespace", `--message=${message}`];
    await repository.change(["commit", ...options, ...FROM_STDIN], pathspecs(changes));
  } catch (error) {
    if (added) await attempt(repository.change(["rm", "--cached", "--force", "--quiet", ...FROM_STDIN], added));
    throw error;
  }
  return `Committed ${await describeCommit(repository, { ref: "HEAD", paths: [], stat: true }, () => true)}`;
}

export async function checkBranchName(repository: Repository, name: string): Promise<void> {
  const valid = !/^-|\0/.test(name) && (await attempt(repository.read(["check-ref-format", `refs/heads/${name}`])));
  if (valid !== "") throw new Failure("git.bad_branch_name", { name });
}
