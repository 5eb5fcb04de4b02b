import { lstatSync, statSync } from "node:fs";
import { delimiter, extname, isAbsolute, join, resolve } from "node:path";
import which from "which";

const isWindows = process.platform === "win32";

/**
 * The full path of a program. Unlike Windows and `which`, it never looks in the current folder for a bare name,
 * since a project could bring a git.exe of its own, and it finds Store apps such as winget.
 */
export function whereIs(name: string, path = process.env.PATH ?? ""): string | undefined {
  // Beside npx.cmd lies a shell script named npx, which Windows cannot run.
  const endings = !isWindows || /\.(exe|com|cmd|bat)$/i.test(name) ? [""] : [".com", ".exe", ".bat", ".cmd"];
  const places = /[\\/]/.test(name) ? [resolve(name)] : placesOnPath([name], path);
  return withEndings(places, endings).find(canRun);
}

/** An application is started without a shell, so neither code.cmd nor the `code` beside it is found by that name. */
function applicationEndings(name: string): string[] {
  return isWindows ? [".exe", ".com", ...(extname(name) ? [""] : [])] : [""];
}

/** `whereIs` for a desktop application's bare name, which may be written as on Windows: Firefox.exe finds firefox. */
export function findApplication(name: string, path = process.env.PATH ?? ""): string | undefined {
  const spellings = new Set([name, name.replace(/\.exe$/i, "").toLowerCase()]);
  return withEndings(placesOnPath([...spellings], path), applicationEndings(name)).find(canRun);
}

/** The application's file at a path, whose `.exe` may be left out. */
export function applicationAt(path: string): string | undefined {
  return withEndings([path], applicationEndings(path)).find(isProgramFile);
}

function placesOnPath(names: string[], path: string): string[] {
  return path
    .split(delimiter)
    .map((folder) => folder.replaceAll('"', ""))
    .filter(isAbsolute)
    .flatMap((folder) => names.map((name) => join(folder, name)));
}

function withEndings(places: string[], endings: string[]): string[] {
  return places.flatMap((place) => endings.map((ending) => place + ending));
}

function canRun(path: string): boolean {
  return isWindows ? isProgramFile(path) : which.sync(path, { nothrow: true }) !== null;
}

/** Also true for the aliases by which Windows starts Store apps: links that only starting them can follow. */
function isProgramFile(path: string): boolean {
  try {
    const entry = lstatSync(path, { throwIfNoEntry: false });
    if (!entry || entry.isDirectory()) return false;
    return isWindows || statSync(path).isFile();
  } catch {
    return false;
  }
}
