// Records what a command or another program changes, by looking at the project before and after it.
import { lstatSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { sentence } from "../messages/index.ts";
import { Failure, messageOf } from "../platform/errors.ts";
import { isInside, realPath, shownPath } from "../platform/paths.ts";
import type { IgnoreRules } from "./ignored.ts";
import type { Change } from "./journal.ts";
import { isDamage, Mirror, removeMirror } from "./mirror.ts";
import { type Entry, isCopied, isFolder, type Listing, Scan, type Snapshot, stateOfEntry } from "./scan.ts";
import { ABSENT, type State } from "./state.ts";
import { type ActiveTurn, halfOfLimit, journalFor, storeOf, withFilesLocked } from "./turns.ts";

/** Content that no file holds any longer is dropped from the mirror when there is this much more than is needed. */
const SPARE_BYTES = 32e6;
/** File times lag behind the clock. */
const CLOCK_MARGIN_MS = 50;

/** One project's mirror, and how the project looked last. Scans take turns. */
interface Watched {
  mirror: Mirror;
  latest: Snapshot;
  line: Promise<unknown>;
}

const watched = new Map<string, Watched>();

/**
 * Runs `work`, and adds what changed meanwhile to the turn's journal, also where it fails. The work runs even where no
 * checkpoint can be made, and `onUncovered` is told why.
 */
export async function watching<T>(
  active: ActiveTurn,
  work: () => Promise<T>,
  onUncovered: (note: string) => void,
  signal?: AbortSignal,
): Promise<T> {
  if (!active.config.undo.commands) return work();
  const rules = new Map<string, IgnoreRules>();
  const uncovered = (error: unknown): undefined => {
    if (isDamage(error)) discardMirror(active);
    if (!signal?.aborted) onUncovered(sentence("checkpoints.uncovered", { cause: messageOf(error) }));
  };
  const before = await scan(active, rules, signal).catch((error) => {
    if (!isDamage(error)) return uncovered(error);
    discardMirror(active);
    return scan(active, rules, signal).catch(uncovered);
  });
  signal?.throwIfAborted();
  const started = Date.now();
  try {
    return await work();
  } finally {
    if (before) await record(active, before.snapshot, rules, started).catch(uncovered);
  }
}

/** Closes the mirror first, since Windows would not let anyone delete it while it is open. */
function discardMirror(active: ActiveTurn): void {
  const store = storeOf(active);
  watched.get(store)?.mirror.close();
  watched.delete(store);
  removeMirror(store);
}

function open(active: ActiveTurn): Watched {
  const { project } = active;
  if (isInside(project, realPath(homedir())) || dirname(project) === project)
    throw new Failure("checkpoints.not_a_project");
  const known = watched.get(storeOf(active));
  if (known) return known;
  const opened: Watched = { mirror: new Mirror(active), latest: new Map(), line: Promise.resolve() };
  watched.set(storeOf(active), opened);
  opened.latest = opened.mirror.listings<Listing>();
  return opened;
}

async function scan(active: ActiveTurn, rules: Map<string, IgnoreRules>, signal?: AbortSignal): Promise<Scan> {
  const { project, home } = active;
  const state = open(active);
  const done = state.line.then(async () => {
    const skipped = isInside(project, home) ? shownPath(project, home) : undefined;
    const { mirror, latest: earlier } = state;
    const look = new Scan({ project, skipped, mirror, earlier, room: halfOfLimit(active), rules, signal });
    await look.run();
    state.latest = look.snapshot;
    return look;
  });
  state.line = done.catch(() => {});
  return done;
}

interface Difference {
  path: string;
  old?: Entry;
  fresh?: Entry;
  /** An ignored file has gone from the same folder, so this may be it under another name. */
  mayBeIgnoredOne?: boolean;
}

async function record(active: ActiveTurn, before: Snapshot, rules: Map<string, IgnoreRules>, started: number) {
  const { snapshot: after, copied } = await scan(active, rules);
  const { mirror } = open(active);
  const differences = differencesOf(before, after, active.project);
  if (differences.length === 0) return;
  await withFilesLocked(active, () => {
    const journal = journalFor(active);
    const kept = (entry: Entry): State => {
      const state = stateOfEntry(entry);
      if (state.kind !== "file") return state;
      const bytes = mirror.content(state.hash);
      if (bytes) journal.keepCopy(bytes, false);
      return bytes ? state : { kind: "lost" };
    };
    journal.record(changesOf(differences, kept, started));
  });
  const rows = [...after.values()].reduce((sum, { entries }) => sum + entries.length, 0);
  // A row costs some 500 bytes beside its content.
  if (mirror.bytes < copied * 1.2 + rows * 500 + Math.min(SPARE_BYTES, halfOfLimit(active) / 10)) return;
  const entries = [...after.values()].flatMap((listing) => listing.entries);
  mirror.keepOnly(new Set(entries.filter(isCopied).map(([, , hash]) => hash)));
}

/** A folder comes before what it holds. */
function differencesOf(before: Snapshot, after: Snapshot, project: string): Difference[] {
  const folders = [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key) !== after.get(key));
  return folders.sort().flatMap((folder) => {
    const byName = (of: Snapshot) => new Map(of.get(folder)?.entries.map((entry) => [entry[0], entry]));
    const mayBeIgnoredOne = before.get(folder)?.ignored?.some((name) => !after.get(folder)?.ignored?.includes(name));
    const [olds, freshes] = [byName(before), byName(after)];
    return [...new Set([...olds.keys(), ...freshes.keys()])]
      .map((name) => ({
        path: join(project, folder, name),
        old: olds.get(name),
        fresh: freshes.get(name),
        mayBeIgnoredOne,
      }))
      .filter(
        ({ old, fresh }) => !old || !fresh || JSON.stringify(stateOfEntry(old)) !== JSON.stringify(stateOfEntry(fresh)),
      );
  });
}

/** In an order in which they could have been made: removals from the inside out, then the rest from the outside in. */
function changesOf(differences: Difference[], kept: (old: Entry) => State, started: number): Change[] {
  const oldInodes = new Map(differences.flatMap(({ old }) => (old && !isFolder(old) ? [[old[6], old] as const] : [])));
  const removals: Change[] = [];
  const others: Change[] = [];
  for (const { path, old, fresh, mayBeIgnoredOne } of differences) {
    const [before, after] = [old ? kept(old) : ABSENT, fresh ? stateOfEntry(fresh) : ABSENT];
    const isInPlace = old && stateOfEntry(old).kind === after.kind && after.kind !== "link";
    if (old && !isInPlace) removals.push({ path, before, after: ABSENT });
    if (!fresh) continue;
    // A file that was moved here from where no copy is kept, such as an ignored one, must not be removed by an undo.
    const origin = oldInodes.get(fresh[6]);
    // Windows gives a file the birth time of the one that it replaces, so there its age is that of its content.
    const isOld = old
      ? fresh[6] !== old[6] && fresh[4] < started - CLOCK_MARGIN_MS && wasBornBefore(path, started)
      : mayBeIgnoredOne || wasBornBefore(path, started);
    const hasNoOtherCopy = after.kind === "file" && !(origin && isCopied(origin)) && isOld;
    others.push({ path, before: hasNoOtherCopy ? { kind: "lost" } : isInPlace ? before : ABSENT, after });
  }
  return [...removals.reverse(), ...others];
}

function wasBornBefore(path: string, time: number): boolean {
  const born = lstatSync(path, { throwIfNoEntry: false })?.birthtimeMs ?? 0;
  return born > 0 && born < time - CLOCK_MARGIN_MS;
}
