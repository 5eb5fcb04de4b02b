// Whoever can write a git hook, or a file that git reads its config from, can make the user's next commit run anything.
import { existsSync, readdirSync } from "node:fs";
import { dirname, extname, join, relative } from "node:path";
import { codeOf } from "../platform/errors.ts";
import { gitText, repositoryTop, unlessGitRefuses } from "../platform/git.ts";
import { isInside } from "../platform/paths.ts";
import { whereIs } from "../platform/programs.ts";
import { namedPath } from "./rules.ts";

type PathTest = (path: string) => boolean;

/** A test of resolved paths, for the project's repository and for those that `paths` lie in. */
export async function filesRunByGit(project: string, paths: string[]): Promise<PathTest> {
  const folders = new Set(paths.map((path) => dirname(path)));
  const tops = new Set([repositoryTop(project) ?? project, ...[...folders].flatMap((of) => repositoryTop(of) ?? [])]);
  const tests: PathTest[] = [];
  for (const top of tops) tests.push(await testFor(top));
  return (path) => tests.some((test) => test(path));
}

/** The hook folders and the config files of the project's repository, for the sandbox to keep from being written. */
export async function pathsRunByGit(project: string): Promise<string[]> {
  const top = repositoryTop(project) ?? project;
  const { files, hookFolders } = await placesOf(top);
  return [
    ...files,
    ...hookFolders.filter((folder) => !isInside(folder, top)),
    join(top, ".git/config"),
    join(top, ".git/modules"),
  ];
}

async function placesOf(top: string): Promise<{ files: string[]; hookFolders: string[] }> {
  const hookFolders = [namedPath(top, ".git/hooks")];
  const files: string[] = [];
  for (const { file, key, value } of await settingsOf(top)) {
    if (file) files.push(file);
    if (!value) continue;
    if (key === "core.hookspath") hookFolders.push(namedPath(top, value));
    if (key === "core.fsmonitor" && !/^(true|false)$/i.test(value)) files.push(namedPath(top, value));
    // An included file that is missing or empty is the origin of no setting.
    if (file && /^include(if\..*)?\.path$/.test(key)) files.push(namedPath(dirname(file), value));
  }
  // A hook is often a link to a script that is kept in the project.
  files.push(...hookFolders.flatMap((folder) => entriesOf(folder).flatMap((name) => hookAt(folder, name))));
  return { files, hookFolders };
}

async function testFor(top: string): Promise<PathTest> {
  const { files, hookFolders } = await placesOf(top);
  const isHook = (folder: string, path: string): boolean =>
    // Where the hooks lie among the project's own files, only a name like a hook's is protected.
    isInside(folder, top) ? relative(folder, dirname(path)) === "" && !extname(path) : isInside(folder, path);
  return (path) =>
    files.some((file) => relative(file, path) === "") || hookFolders.some((folder) => isHook(folder, path));
}

/** No hook has a dot in its name. */
const hookAt = (folder: string, name: string): string[] =>
  /^[a-z][a-z\d-]+$/.test(name) ? [namedPath(folder, join(folder, name))] : [];

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return []; // Git finds no hook there either.
  }
}

/** Each setting of every level, with the file that it stands in. A git that cannot read its config runs no hook. */
async function settingsOf(top: string): Promise<{ file?: string; key: string; value?: string }[]> {
  if (!whereIs("git") || !existsSync(top)) return [];
  const listed = await unlessGitRefuses(gitText(["config", "--list", "--show-origin", "-z"], { cwd: top }));
  const resolved = new Map<string, string>();
  return [...(listed ?? "").matchAll(/([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g)].map(
    ([, origin = "", key = "", value]) => {
      if (origin.startsWith("file:") && !resolved.has(origin)) {
        resolved.set(origin, namedPath(top, origin.slice("file:".length)));
      }
      return { file: resolved.get(origin), key, value };
    },
  );
}
