// What the rules mean for a command in the sandbox, as paths for the kernel to hold it to.
import { type Dirent, existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { repositoryTop } from "../platform/git.ts";
import { outputFolder } from "../platform/home.ts";
import { isInside, outermost, realPath, withSlashes } from "../platform/paths.ts";
import type { Confinement } from "../platform/sandbox.ts";
import { isRecursiveDelete } from "./command-words.ts";
import { type CommandSubject, hasHiddenFiles, type Policy, READER, readFilter } from "./decide.ts";
import { pathsRunByGit } from "./git-hooks.ts";
import { splitGlob } from "./glob.ts";
import { askGit, gitHoldsHidden } from "./looking/history.ts";
import { deniesFor, namedPath, pathMatcher } from "./rules.ts";

/** Outside the project, a deny such as `.env` is looked for among this many entries, the nearest first. */
const ENTRIES_ELSEWHERE = 20_000;
const SETTINGS = ["agent.config.yaml", ".mcp.json", ".githooks", ".husky"];
/** One plain name, or one with an ending such as `*.egg-info`. */
const NAME = /^(\*(?=\.\w))?[\p{L}\p{N}_.@+-]+$/u;
/** With either, git takes its config from another place. */
const GIT_DIVERSIONS = [".git/commondir", ".git/config.worktree"];
const WRITER = { server: "files", tool: "write", group: "write" } as const;

export async function confinementOf(policy: Policy): Promise<Confinement> {
  const { project, home, configFile, permissions } = policy;
  const mayRead = readFilter(policy);
  const hidden = hasHiddenFiles(policy) ? await hiddenPaths(policy, mayRead) : [];
  const writeDenies = deniesFor(permissions.deny, WRITER).map(({ pattern = "." }) =>
    pathMatcher(pattern, project, true),
  );
  const unwritable =
    writeDenies.length > 0 ? search(project, (path) => writeDenies.some((denies) => denies(path))) : [];
  const settings = [
    ...[...SETTINGS, ...GIT_DIVERSIONS].map((name) => namedPath(project, name)),
    ...(configFile ? [configFile] : []),
  ];
  // Where .git is a file, it says which folder holds the config.
  const gitLink = existsSync(join(project, ".git", "HEAD")) ? [] : [join(project, ".git")];
  const readOnly = [...unwritable, ...settings, ...gitLink, ...(await pathsRunByGit(project))].filter((path) =>
    isInside(project, path),
  );
  // A folder that is a mount cannot be renamed, which would take what is guarded in it to a name that no rule covers.
  const pinned = [...hidden, ...readOnly].flatMap((path) => foldersBetween(project, path));
  // The sandbox has a /tmp of its own, which would cover a home folder that lies there.
  const userHome = [realPath(homedir())].filter((path) => path.startsWith("/tmp/") && !isInside(project, path));
  const isOpen = (path: string): boolean => existsSync(path) && !hidden.some((folder) => isInside(folder, path));
  return {
    writable: [...new Set([project, ...pinned])].filter(
      (path) => isOpen(path) && !readOnly.some((folder) => isInside(folder, path)),
    ),
    readOnly: [...new Set([...readOnly, outputFolder(home), ...userHome])].filter(isOpen),
    absent: GIT_DIVERSIONS.map((name) => join(project, name)).filter((path) => !existsSync(path)),
    // The home folder holds keys, and copies of files that may be denied.
    hidden: [...hidden, home].filter((path) => existsSync(path)),
  };
}

async function hiddenPaths(policy: Policy, mayRead: (path: string) => boolean): Promise<string[]> {
  const { project, permissions } = policy;
  const isHidden = (path: string): boolean => !mayRead(path);
  const named = deniesFor(permissions.deny, READER).map(({ pattern = "." }) =>
    namedPath(project, splitGlob(withSlashes(pattern)).fixed),
  );
  const found = [
    ...[...new Set([project, ...named])].flatMap((folder) => search(folder, isHidden)),
    ...[realPath(homedir()), dirname(project)].flatMap((folder) => search(folder, isHidden, ENTRIES_ELSEWHERE)),
  ];
  const top = repositoryTop(project);
  if (top && (await gitHoldsHidden(top, mayRead).catch(() => true))) found.push(await gitFolderOf(top));
  return outermost(found.filter((path) => !isInside(policy.home, path) || isInside(project, path)));
}

async function gitFolderOf(top: string): Promise<string> {
  return namedPath(top, await askGit(["rev-parse", "--git-common-dir"], top).catch(() => ".git"));
}

/** The outermost paths that match, from `top` down. Links are passed over, since their targets are judged by their own names. */
function search(top: string, matches: (path: string) => boolean, limit = Number.POSITIVE_INFINITY): string[] {
  if (matches(top)) return [top];
  const [found, folders] = [[] as string[], [top]];
  let count = 0;
  for (const folder of folders) {
    for (const entry of count < limit && !/^\/(proc|sys|dev)$/.test(folder) ? entriesOf(folder) : []) {
      const path = join(folder, entry.name);
      count++;
      if (entry.isSymbolicLink()) continue;
      if (matches(path)) found.push(path);
      else if (entry.isDirectory()) folders.push(path);
    }
  }
  return found;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function foldersBetween(project: string, path: string): string[] {
  const folder = dirname(path);
  return folder !== project && isInside(project, folder) ? [folder, ...foldersBetween(project, folder)] : [];
}

/** In the sandbox, only a delete that may take git's data or all ignored files with it still asks: undo has neither. */
export function isHarmlessConfined({ dangerous, programs }: CommandSubject, project: string, cwd: string): boolean {
  if (!dangerous) return true;
  const isNamed = (path: string): boolean =>
    path
      .replace(/^\.\//, "")
      .replace(/\/$/, "")
      .split("/")
      .every((part, depth) => (depth > 0 && part === "*") || (NAME.test(part) && !/^\.(\.?|git)$/.test(part)));
  const deletes = programs.filter(([program = "", ...args]) => isRecursiveDelete(program, args));
  const areNamed = deletes.every(
    ([program, ...args]) => program === "rm" && args.every((word) => /^-\w+$/.test(word) || isNamed(word)),
  );
  const staysPut = !programs.some(([program = ""]) => /^(cd|pushd|xargs|env|mv|ln)$/.test(program));
  return (
    deletes.length > 0 &&
    areNamed &&
    staysPut &&
    (cwd === project || (isInside(project, cwd) && isNamed(relative(project, cwd))))
  );
}
