import { existsSync, lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { closest, distance } from "fastest-levenshtein";
import { sentence } from "../../src/messages/index.ts";
import { Failure, unlessMissing } from "../../src/platform/errors.ts";
import { absolutePath, shownPath } from "../../src/platform/paths.ts";
import { resolveGiven, targetOf } from "../kit/paths.ts";
import type { CallContext } from "../kit/tool.ts";

export interface Place {
  /** Absolute, with links resolved. */
  path: string;
  /** As the model and the user see it. */
  name: string;
}

/** Where a path leads. With `link: "itself"`, a link at its end is not followed. */
export function locate(given: string, context: CallContext, link: "target" | "itself" = "target"): Place {
  if (given.includes("\0")) throw new Failure("files.nul_in_path");
  const { project } = context;
  const absolute = absolutePath(project, given);
  const resolve = (path: string): string =>
    link === "target" ? targetOf(path, context) : join(resolveGiven(dirname(path), [project]), basename(path));
  const typed = resolve(absolute);
  const stored = storedSpelling(typed);
  const path = stored === typed ? typed : resolve(stored);
  return { path, name: shownPath(project, path) };
}

/** A Mac stores accents decomposed, and puts a narrow space in a screenshot's name. A model can type neither. */
function storedSpelling(path: string): string {
  if (!/[^!-~]/.test(path) || dirname(path) === path || existsSync(path)) return path;
  const plain = (name: string): string => name.normalize().replace(/[\u00a0\u202f]/g, " ");
  const folder = storedSpelling(dirname(path));
  const alike = namesIn(folder).filter((name) => plain(name) === plain(basename(path)));
  return join(folder, alike.length === 1 ? (alike[0] as string) : basename(path));
}

/** For hints only, so a folder that cannot be listed has no names. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** What is to be moved or deleted, by the name that rules know: Windows also takes GIT~1 for .git. */
export function locateEntry(given: string, context: CallContext): Place {
  const place = locate(given, context, "itself");
  return unlessMissing(() => lstatSync(place.path))?.isSymbolicLink() ? place : locate(place.path, context);
}

/** Windows makes such a file, and then no ordinary program can open or delete it. */
export function isReservedOnWindows(name: string): boolean {
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|[<>:"|?*]|[. ]$/i.test(name);
}

export function checkNewName({ path, name }: Place): void {
  if (process.platform === "win32" && path.split("\\").slice(1).some(isReservedOnWindows)) {
    throw new Failure("files.reserved_name", { name });
  }
}

export function authorizeRead({ path, name }: Place, context: CallContext): Promise<void> {
  return context.authorize({
    subjects: [{ kind: "path", path }],
    describe: () => ({ title: sentence("files.ask_read", { name }), preview: path, format: "text" }),
  });
}

export function notFound({ path, name }: Place, context: CallContext): Failure {
  const siblings = namesIn(dirname(path)).filter((entry) => context.mayRead(join(dirname(path), entry)));
  const near = closest(basename(path), siblings);
  const isNear = near && distance(near.toLowerCase(), basename(path).toLowerCase()) <= 3;
  return new Failure("files.missing", { name, near: isNear ? near : undefined });
}

export function existing(place: Place, context: CallContext): Stats {
  const stats = unlessMissing(() => statSync(place.path));
  if (!stats) throw notFound(place, context);
  return stats;
}

export function existingFile(place: Place, context: CallContext): Stats {
  const stats = existing(place, context);
  if (stats.isDirectory()) throw new Failure("files.is_a_folder", { name: place.name });
  if (!stats.isFile()) throw new Failure("files.not_a_file", { name: place.name });
  return stats;
}
