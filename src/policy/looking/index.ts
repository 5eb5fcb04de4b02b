import { devNull } from "node:os";
import { basename, delimiter, isAbsolute, resolve } from "node:path";
import { withoutVariables, withVariables } from "../../platform/child-environment.ts";
import { GIT_READ_ONLY, GIT_REDIRECTS } from "../../platform/git.ts";
import { isInside, realPath } from "../../platform/paths.ts";
import { whereIs } from "../../platform/programs.ts";
import type { Shell } from "../../platform/shell.ts";
import type { Looking, Policy } from "../decide.ts";
import { gitOnlyLooks } from "./git.ts";
import { POSIX_PROGRAMS } from "./posix.ts";
import { existsAsFolder, Reach } from "./reach.ts";
import { CMD_COMMANDS, POWERSHELL_COMMANDS, WINDOWS_PROGRAMS } from "./windows.ts";
import { type PlainCommand, plainCommands } from "./words.ts";

/** Other Unix shells quote and expand in ways of their own. */
const KNOWN_POSIX_SHELL = /^(ba|da)?sh(\.exe)?$/i;
/** After one of these, it is not known where the next command runs, or what its name means. */
const CHANGES_THE_SHELL =
  /^(cd|chdir|sl|pushd|popd|\.|source|export|declare|typeset|alias|set|shopt|hash|enable|path)$/i;
/** Any cmdlet may, as Set-Location does. */
const CMDLET = /-/;
/** These give a program other options, other places or another program to run. */
const STEERING = ["RIPGREP_CONFIG_PATH", "GREP_OPTIONS", "POSIXLY_CORRECT", "CDPATH", "GIT_EXTERNAL_DIFF", "BASHOPTS"];

const NONE: Looking = { all: false, parts: [] };

/** Which commands of the line read nothing but what the file tools may read without a question, and change nothing. */
export async function lookingParts(line: string, shell: Shell, start: string, policy: Policy): Promise<Looking> {
  const { dialect } = shell;
  const commands = plainCommands(line, dialect);
  if (!commands || (dialect === "posix" && !KNOWN_POSIX_SHELL.test(basename(shell.path)))) return NONE;
  const reach = new Reach(policy, dialect === "posix");
  const isOneChain = commands.every(({ after }) => ["", "&&", "|"].includes(after));
  /** Where a `cd` fails and the line goes on, the rest runs in the folder before. */
  let folders = [start];
  const ordinary = new Set<string>();

  const movesInside = ({ words: [, target, ...more], after }: PlainCommand, next?: PlainCommand): boolean => {
    if (!target || target.isGlob || more.length > 0 || /\.\.|^[-+]/.test(target.value)) return false;
    if (ordinary.size > 0 || after === "|" || next?.after === "|") return false;
    const places = folders.map((folder) => reach.place(target.value, folder) ?? "");
    // After a link, the shell and the programs may disagree on what `..` is.
    const isDirect = (place: string, index: number): boolean =>
      existsAsFolder(place) && isInside(policy.project, place) && place === resolve(folders[index] ?? "", target.value);
    if (!places.every(isDirect)) return false;
    folders = isOneChain ? places : [...folders, ...places];
    return true;
  };

  const onlyLooks = async (command: PlainCommand, next?: PlainCommand): Promise<boolean> => {
    const { text, after, words } = command;
    const [{ value: written = "" } = {}, ...args] = words;
    const name = dialect === "posix" ? written : written.toLowerCase();
    if (!text.startsWith(written)) return false;
    if (name === "cd") return movesInside(command, next);
    const comesLate = ordinary.size > 0;
    if (name === "git") {
      const verdicts = folders.map((folder) => gitOnlyLooks(args, { policy, reach, folder, comesLate }));
      return isInstalled(name, policy) && (await Promise.all(verdicts)).every(Boolean);
    }
    const own = { posix: {}, powershell: POWERSHELL_COMMANDS, cmd: CMD_COMMANDS }[dialect];
    const readers: typeof POSIX_PROGRAMS = { ...(dialect === "posix" ? POSIX_PROGRAMS : WINDOWS_PROGRAMS), ...own };
    const reading = Object.hasOwn(readers, name) ? readers[name]?.(args, after === "|") : undefined;
    if (!reading || !(Object.hasOwn(own, name) || isInstalled(name, policy))) return false;
    // An ordinary command may have put a link where a file was.
    return !(comesLate && reading.paths.length > 0) && folders.every((folder) => reach.covers(reading, folder));
  };

  let isKnown = true;
  for (const [index, command] of commands.entries()) {
    // In doubt, as where a folder cannot be listed or git fails, the command asks.
    if (isKnown && (await onlyLooks(command, commands[index + 1]).catch(() => false))) continue;
    ordinary.add(command.text);
    const program = command.words[0]?.value ?? "";
    isKnown &&= !CHANGES_THE_SHELL.test(program) && !(dialect === "powershell" && CMDLET.test(program));
  }
  return { all: ordinary.size === 0, parts: commands.map(({ text }) => text).filter((text) => !ordinary.has(text)) };
}

/** False where the project could bring a program of that name, as through node_modules/.bin. */
function isInstalled(name: string, { project }: Policy): boolean {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  if (folders.some((folder) => (folder === "" ? delimiter === ":" : !isAbsolute(folder.replaceAll('"', "")))))
    return false;
  const path = whereIs(name);
  return path === undefined || !(isInside(project, path) || isInside(project, realPath(path)));
}

/** The environment of a line in which every command only looks. */
export function lookingEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  // Git refreshes its index while it looks, which would run a hook.
  const noHooks = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "core.hooksPath", GIT_CONFIG_VALUE_0: devNull };
  return withVariables(withoutVariables(env, [...STEERING, ...GIT_REDIRECTS]), {
    ...GIT_READ_ONLY,
    ...(env.GIT_CONFIG_COUNT === undefined && noHooks),
    NoDefaultCurrentDirectoryInExePath: "1",
  });
}
