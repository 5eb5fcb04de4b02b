import { readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { codeOf, unlessMissing } from "./system-errors.ts";

/** Makes a path as a person types it absolute. */
export function absolutePath(base: string, path: string): string {
  return resolve(base, /^~($|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : path);
}

/** Where a path really leads, also when its end is missing or is a link to something missing. */
export function realPath(path: string): string {
  const found = unlessMissing(() => resolved(path));
  if (found !== undefined) return found;
  if (dirname(path) === path) return path;
  const missing = join(realPath(dirname(path)), basename(path));
  const target = linkTarget(missing);
  return target === undefined ? missing : realPath(resolve(dirname(missing), target));
}

function resolved(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (process.platform !== "win32") throw error;
    // Windows cannot resolve a path on a RAM disk or on some virtual drives, nor the alias of a Store app.
    if (codeOf(error) === "EISDIR") return realpathSync(path);
    if (codeOf(error) === "EACCES" && /\\Microsoft\\WindowsApps\\[^\\]+$/i.test(path)) return path;
    throw error;
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return unlessMissing(() => readlinkSync(path));
  } catch (error) {
    if (codeOf(error) === "EINVAL") return undefined;
    throw error;
  }
}

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Each path once, without those that lie inside another. */
export function outermost(paths: string[]): string[] {
  const unique = [...new Set(paths)];
  return unique.filter((path) => !unique.some((other) => other !== path && isInside(other, path)));
}

export function withSlashes(path: string): string {
  return sep === "/" ? path : path.replaceAll(sep, "/");
}

/** A path as the model and the user see it: relative inside the project, with forward slashes. */
export function shownPath(project: string, path: string): string {
  return withSlashes(isInside(project, path) ? relative(project, path) || "." : path);
}
