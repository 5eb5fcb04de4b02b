import { lstatSync, mkdirSync, readFileSync, rmSync, type Stats } from "node:fs";
import { basename, dirname } from "node:path";
import prettyBytes from "pretty-bytes";
import type { Change, Journal } from "../../src/checkpoints/journal.ts";
import { ABSENT, entriesBelow, fingerprint, MAX_COPY_BYTES, stateOf } from "../../src/checkpoints/state.ts";
import { journalFor, withFilesLocked } from "../../src/checkpoints/turns.ts";
import { sentence } from "../../src/messages/index.ts";
import { codeOf, Failure, unlessMissing } from "../../src/platform/errors.ts";
import { isInside } from "../../src/platform/paths.ts";
import { rename } from "../../src/platform/rename.ts";
import type { Subject } from "../../src/policy/decide.ts";
import type { CallContext } from "../kit/tool.ts";
import { checkNewName, locate, locateEntry, notFound, type Place } from "./locate.ts";
import { newFolders } from "./save.ts";
import { forget, rememberMove } from "./seen.ts";

const MAX_ENTRIES = 100_000;
const MAX_COPIED_ENTRIES = 2000;

const look = (path: string): Stats | undefined => unlessMissing(() => lstatSync(path));
const subjectsOf = (paths: string[]): Subject[] => paths.map((path) => ({ kind: "path", path }));

/** The path and all below it. The rules judge each, or a denied file could be moved to a name that is allowed. */
function wholeOf(place: Place, context: CallContext): string[] {
  if (isInside(place.path, context.project)) throw new Failure("files.holds_project", { name: place.name });
  const below = look(place.path)?.isDirectory() ? entriesBelow(place.path, MAX_ENTRIES) : [];
  if (below.length > MAX_ENTRIES) throw new Failure("files.too_many_entries", { name: place.name, limit: MAX_ENTRIES });
  return [place.path, ...below];
}

export async function moveEntry(args: { from: string; to: string }, context: CallContext): Promise<string> {
  const from = locateEntry(args.from, context);
  const to = locate(args.to, context, "itself");
  const sources = wholeOf(from, context);
  const targets = sources.map((path) => to.path + path.slice(from.path.length));
  const describe = () => ({
    title: sentence("files.ask_move", { name: from.name }),
    preview: `${from.name} → ${to.name}`,
    format: "text" as const,
  });
  await context.authorize({ subjects: subjectsOf([...sources, ...targets]), describe });
  await withFilesLocked(context, () => move(from, to, context));
  for (const [index, path] of sources.entries()) rememberMove(path, targets[index] as string, context);
  return sentence("outcome.moved", { from: from.name, to: to.name });
}

function move(from: Place, to: Place, context: CallContext): void {
  context.assertAuthorized();
  const source = look(from.path);
  const target = look(to.path);
  if (!source) throw notFound(from, context);
  const changesCase =
    from.path !== to.path && from.path.toLowerCase() === to.path.toLowerCase() && source.ino === target?.ino;
  if (target && !changesCase) {
    const inside = target.isDirectory() ? `${to.name}/${basename(from.path)}` : undefined;
    throw new Failure("files.move_would_overwrite", { name: to.name, inside });
  }
  if (!changesCase && isInside(from.path, to.path)) throw new Failure("files.move_into_itself");
  checkNewName(to);
  journalFor(context).record([
    ...newFolders(to.path),
    { path: to.path, movedFrom: from.path, fingerprint: fingerprint(from.path) },
  ]);
  mkdirSync(dirname(to.path), { recursive: true });
  try {
    rename(from.path, to.path);
  } catch (error) {
    throw codeOf(error) === "EXDEV" ? new Failure("files.other_drive", { name: to.name }) : error;
  }
}

export async function deleteEntry(args: { path: string }, context: CallContext): Promise<string> {
  const place = locateEntry(args.path, context);
  const { paths, bytes, undoable } = survey(place, context);
  const what = { name: place.name, count: paths.length, size: prettyBytes(bytes) };
  const title = sentence(undoable ? "files.ask_delete" : "files.ask_delete_for_good", { name: place.name });
  const describe = () => ({
    title,
    preview: sentence("files.what_is_deleted", what),
    format: "text" as const,
  });
  await context.authorize({ subjects: subjectsOf(paths), describe, alwaysAsk: !undoable });
  await withFilesLocked(context, () => remove(place, { paths, undoable }, context));
  for (const path of paths) forget(path, context);
  return sentence("outcome.deleted", what);
}

/** Deletes what the user was asked about, unless that has changed since. */
function remove(place: Place, { paths, undoable }: { paths: string[]; undoable: boolean }, context: CallContext): void {
  context.assertAuthorized();
  if (!look(place.path)) throw notFound(place, context);
  const now = survey(place, context);
  if (now.paths.join() !== paths.join() || now.undoable !== undoable)
    throw new Failure("files.changed_meanwhile", { name: place.name });
  const journal = journalFor(context);
  const lost: Change = { path: place.path, before: { kind: "lost" }, after: ABSENT };
  journal.record(undoable ? paths.toReversed().map((path) => kept(path, journal)) : [lost]);
  rmSync(place.path, { recursive: true });
}

function survey(place: Place, context: CallContext): { paths: string[]; bytes: number; undoable: boolean } {
  const paths = wholeOf(place, context);
  const files = paths
    .flatMap((path) => look(path) ?? [])
    .filter((stats) => !stats.isDirectory() && !stats.isSymbolicLink());
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  return {
    paths,
    bytes,
    undoable: bytes <= MAX_COPY_BYTES && paths.length <= MAX_COPIED_ENTRIES && files.every((stats) => stats.isFile()),
  };
}

function kept(path: string, journal: Journal): Change {
  const before = stateOf(path);
  if (before.kind === "file") journal.keepCopy(readFileSync(path));
  return { path, before, after: ABSENT };
}
