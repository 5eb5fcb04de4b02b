// Which program a process is, and whether an entry of gui.whitelist names it.
import { win32 } from "node:path";
import type { Program } from "../../desktop/types.ts";
import { absolutePath, realPath } from "../../platform/paths.ts";
import { findApplication } from "../../platform/programs.ts";

const JAVA = /^javaw?$/;
const SCRIPT_HOSTS = /^(pythonw?|pyw?|perl|ruby|wish|tclsh|gjs(-console)?|node|lua|php|mono|dotnet)[\d.]*$/;
const SHELLS =
  /^(cmd|powershell(_ise)?|pwsh|[wc]script|mshta|rundll32|wsl(host)?|(ba|da|z|k|fi|c|tc)?sh|git-bash|env|wine(64)?|deno|bun|idle[\d.]*)$/;
const TERMINALS =
  /^(conhost|openconsole|wt|mintty|putty|conemu(64)?|konsole|kgx|ptyxis|alacritty|kitty|ghostty|wezterm(-gui)?|tilix|terminator|guake|yakuake|tabby|hyper|foot|st|u?rxvt|.*term|.*terminal(-server|-emulator)?)$/;
/** Folders that many programs share. Being in one does not identify a program. */
const SHARED_FOLDER = /(^|\/)(s?bin|windows|system32|syswow64)$|^\w:$|^$/;

/** The ending of the program that a launcher of the same name starts. */
export const REAL_PROGRAM = /[.-]bin$/;

/** A file's name as people say it, on either system. */
function nameIn(path: string): string {
  return win32.basename(path).replace(/\.(exe|com|bat|cmd|jar)$/i, "");
}

const plainName = (path: string): string => nameIn(path).toLowerCase();
const plainPath = (path: string): string =>
  path
    .replaceAll("\\", "/")
    .toLowerCase()
    .replace(/\.exe$/, "");

export function isPath(entry: string): boolean {
  return /[\\/]/.test(entry);
}

export function isJava({ path }: Pick<Program, "path">): boolean {
  return JAVA.test(plainName(path));
}

/** The files that a process stands for: what a runtime hosts, if that can be told, and last the executable. */
export function identitiesOf(program: Program): string[] {
  const { path, args } = program;
  if (isJava(program)) return [...hostedByJava(program), path];
  const script = SCRIPT_HOSTS.test(plainName(path)) ? args.slice(1).find((arg) => !/^-[^cem]*$/.test(arg)) : undefined;
  return script && !script.startsWith("-") ? [script, path] : [path];
}

function hostedByJava({ path, args, ancestors: [parent] }: Program): string[] {
  const after = (...flags: string[]): string | undefined => args.find((_, at) => flags.includes(args[at - 1] ?? ""));
  // Launch4j, which wraps STM32CubeMX among others, puts its own exe on the class path.
  const wrapper = after("-cp", "-classpath")
    ?.split(";")
    .find((entry) => /\.exe$/i.test(entry));
  const folder = plainPath(win32.dirname(parent?.path ?? ""));
  const isLauncher =
    !SHARED_FOLDER.test(folder) && [path, ...args].some((part) => plainPath(part).startsWith(`${folder}/`));
  return [isLauncher ? parent?.path : undefined, after("-jar") ?? wrapper].filter((file) => file !== undefined);
}

export function programName(program: Program): string {
  return nameIn(identitiesOf(program)[0] ?? "") || "an unknown program";
}

export function isTerminal(file: string): boolean {
  return TERMINALS.test(plainName(file)) || SHELLS.test(plainName(file));
}

/** Whether what is typed into this program, or given to it as arguments, runs as code. */
export function runsCode(file: string): boolean {
  return [JAVA, SCRIPT_HOSTS, SHELLS, TERMINALS].some((pattern) => pattern.test(plainName(file)));
}

/**
 * Whether a launcher started this process to do its work: it descends from the launcher, lies in the launcher's own
 * folder, and runs no code that it is given.
 */
export function isHelperOf({ path, ancestors }: Program, launcher: number, file: string): boolean {
  const running = ancestors.find(({ pid }) => pid === launcher);
  if (!running || runsCode(path)) return false;
  // A wrapper script in a shared folder has become the real launcher by now.
  const folders = [realPath(file), running.path]
    .filter((one) => !runsCode(one))
    .map((one) => plainPath(win32.dirname(one)));
  return folders.some((folder) => !SHARED_FOLDER.test(folder) && plainPath(win32.dirname(path)) === folder);
}

/** Whether an entry names a file. Links count, so `wish` names `wish8.6`, and `soffice` names the `soffice.bin` beside it. */
export function refersTo(entry: string, file: string): boolean {
  if (file === "") return false;
  if (isPath(entry) ? plainPath(entry) === plainPath(file) : plainName(entry) === plainName(file)) return true;
  const found = fileNamedBy(entry);
  return [plainPath(file), plainPath(file).replace(REAL_PROGRAM, "")].includes(found);
}

const LOOKUP_MS = 1000;
const lookups = new Map<string, { file: string; until: number }>();

/** Every look and every key asks this, so an answer stands for a moment. It is empty where there is no such file. */
function fileNamedBy(entry: string): string {
  const known = lookups.get(entry);
  if (known && performance.now() < known.until) return known.file;
  const found = isPath(entry) ? absolutePath(".", entry) : findApplication(entry);
  const file = found === undefined ? "" : plainPath(realPath(found));
  lookups.set(entry, { file, until: performance.now() + LOOKUP_MS });
  return file;
}
