// The user's written instructions: AGENTS.md, or CLAUDE.md in a folder that has none.
import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Setup } from "../config/load.ts";
import { sentence } from "../messages/index.ts";
import type { Message, ToolCall } from "../model/types.ts";
import { codeOf, Failure, messageOf } from "../platform/errors.ts";
import { cutMiddle } from "../platform/output.ts";
import { absolutePath, isInside, realPath, shownPath } from "../platform/paths.ts";
import { readText } from "../platform/text.ts";
import { readFilter } from "../policy/decide.ts";

const MAX_GUIDE_CHARACTERS = 32_000;
const MAX_GUIDE_BYTES = 1024 * 1024;

type Warn = (message: string) => void;

/** The user's own guide, then that of each folder from the repository's root down to the project. */
export function startingGuides(setup: Setup, warn: Warn): string[] {
  const folders = foldersFromRoot(setup.project);
  const own = guideIn(setup.home) ?? fileIn(join(homedir(), ".claude"), "claude.md");
  const others = folders.flatMap((folder) => guideIn(folder) ?? fileIn(join(folder, ".claude"), "claude.md") ?? []);
  return [
    ...(own ? readGuide(own, undefined, setup, warn) : []),
    ...others.filter((path) => path !== own).flatMap((path) => readGuide(path, folders[0], setup, warn)),
  ];
}

/** For each history, the folders that were looked at. A summary or a rewind starts a new history. */
const visited = new WeakMap<readonly Message[], Set<string>>();

/** The guides of the folders that these calls touched, but for those that the model has been given. */
export function touchedGuides(
  calls: readonly ToolCall[],
  history: readonly Message[],
  setup: Setup,
  warn: Warn,
): string[] {
  const { project } = setup;
  const seen = visited.get(history) ?? new Set();
  visited.set(history, seen);
  const paths = calls
    .filter(({ name }) => /^(files|shell)__/.test(name))
    .flatMap(({ arguments: { path, from, to, cwd } }) => [path, from, to, cwd])
    .flatMap((path) => (typeof path === "string" ? absolutePath(project, path) : []));
  const fresh = [...new Set(paths.flatMap((path) => waysDown(project, path)))].filter((folder) => !seen.has(folder));
  for (const folder of fresh) seen.add(folder);
  return fresh
    .flatMap((folder) => guideIn(folder) ?? [])
    .flatMap((path) => readGuide(path, project, setup, warn, true))
    .filter((guide) => !history.some(({ text }) => text === guide));
}

/** From below the project down to the path itself. What a package brings along is not the user's instruction. */
function waysDown(project: string, path: string): string[] {
  if (path === project || !isInside(project, path)) return [];
  const isOthers = /(^|\/)(node_modules|site-packages|vendor)(\/|$)/.test(shownPath(project, path));
  return [...waysDown(project, dirname(path)), ...(isOthers ? [] : [path])];
}

const guideIn = (folder: string): string | undefined => fileIn(folder, "agents.md", "claude.md");

/** The first of the names that the folder has, in any letter case. */
function fileIn(folder: string, ...names: string[]): string | undefined {
  try {
    const entries = readdirSync(folder);
    const [found] = names.flatMap((name) => entries.filter((entry) => entry.toLowerCase() === name));
    return found && join(folder, found);
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return undefined;
  }
}

function readGuide(path: string, bounds: string | undefined, setup: Setup, warn: Warn, isNested = false): string[] {
  const { home, project, config } = setup;
  const mayRead = readFilter({ home, project, permissions: config.permissions, mode: "ask" });
  if (isNested && !mayRead(path)) return [];
  try {
    // A cloned repository must not get a file from elsewhere sent to the model by linking to it.
    if (bounds && !isInside(bounds, realPath(path))) throw new Failure("agent.guide_leaves_project");
    if (realPath(path) !== path && !mayRead(realPath(path))) throw new Failure("agent.guide_hidden");
    if (statSync(path).size > MAX_GUIDE_BYTES) throw new Failure("agent.guide_too_large");
    const text = readText(path, config.files.encoding).replace(/\r\n?/g, "\n").trim();
    if (text.length > MAX_GUIDE_CHARACTERS) warn(sentence("agent.guide_cut", { path, limit: MAX_GUIDE_CHARACTERS }));
    return text ? [`Instructions from ${shownPath(project, path)}:\n${cutMiddle(text, MAX_GUIDE_CHARACTERS)}`] : [];
  } catch (error) {
    warn(sentence("agent.guide_left_out", { path, cause: messageOf(error) }));
    return [];
  }
}

function foldersFromRoot(project: string): string[] {
  const folders = [project];
  for (let folder = project; !existsSync(join(folder, ".git")); folders.unshift(folder)) {
    if (dirname(folder) === folder) return [project];
    folder = dirname(folder);
  }
  return folders;
}
