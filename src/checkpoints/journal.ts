import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, unlessMissing } from "../platform/errors.ts";
import { ensureFolder, projectFolder } from "../platform/home.ts";
import { appendJsonLines, readJsonLines, toJsonLines } from "../platform/json-lines.ts";
import { shownPath } from "../platform/paths.ts";
import { checkVersion, writeAtomic } from "../platform/stored.ts";
import { hashOf, type State } from "./state.ts";

const VERSION = 1;
const KEPT_TURNS = 50;
const LOCK_WAIT_MS = 60_000;
const JOURNAL = "journal.jsonl";

export interface Workspace {
  home: string;
  project: string;
}

/** One step of a file tool. In the journal its paths are relative to the project. */
export type Change =
  { path: string; before: State; after: State } | { path: string; movedFrom: string; fingerprint: string };

/** The changes of one turn: a folder with a journal, and a copy of each old content under its hash. */
export class Journal {
  readonly folder: string;
  readonly #project: string;

  constructor(folder: string, project: string) {
    this.folder = folder;
    this.#project = project;
  }

  keepCopy(bytes: Uint8Array): void {
    const copy = join(this.folder, hashOf(bytes));
    if (!existsSync(copy)) writeAtomic(copy, bytes);
  }

  /** Nothing where the copy is missing or damaged. */
  copyOf(hash: string): Buffer | undefined {
    const bytes = unlessMissing(() => readFileSync(join(this.folder, hash)));
    return bytes && hashOf(bytes) === hash ? bytes : undefined;
  }

  /** Comes before the change itself, so that a crash between the two leaves nothing unrecorded. */
  record(changes: Change[]): void {
    appendJsonLines(join(this.folder, JOURNAL), this.#stored(changes));
  }

  /** Forgets what has been undone, so that a second try does not take it back twice. */
  keepOnly(changes: Change[]): void {
    writeAtomic(join(this.folder, JOURNAL), toJsonLines(this.#stored(changes)));
  }

  changes(): Change[] {
    const path = join(this.folder, JOURNAL);
    // A line that a crash tore is left out, and rightly: its change was never made.
    return readJsonLines<Change & { version: number }>(path).map((stored) => {
      checkVersion(path, stored.version, VERSION);
      return mapPaths(stored, (relative) => resolve(this.#project, relative));
    });
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  #stored(changes: Change[]): object[] {
    return changes.map((change) => ({
      version: VERSION,
      ...mapPaths(change, (path) => shownPath(this.#project, path)),
    }));
  }
}

function mapPaths(change: Change, map: (path: string) => string): Change {
  return { ...change, path: map(change.path), ...("movedFrom" in change && { movedFrom: map(change.movedFrom) }) };
}

const storeOf = ({ home, project }: Workspace): string => join(projectFolder(home, project), "undo");
const turnNames = (store: string): string[] =>
  (unlessMissing(() => readdirSync(store)) ?? []).filter((name) => /^\d+_/.test(name)).sort();

/** The turns that changed files, the oldest first. */
export function journals(workspace: Workspace, session = ""): Journal[] {
  const store = storeOf(workspace);
  return turnNames(store)
    .filter((name) => name.includes(`_${session}`))
    .map((name) => new Journal(join(store, name), workspace.project));
}

/** Turns are numbered rather than dated, because a clock can be set back. */
export function journalFor(workspace: Workspace & { session: string; turn: number }): Journal {
  const store = storeOf(workspace);
  const names = turnNames(store);
  const ending = `_${encodeURIComponent(workspace.session)}_${workspace.turn}`;
  const next = String(Number.parseInt(names.at(-1) ?? "0", 10) + 1).padStart(9, "0");
  for (const old of names.slice(0, -KEPT_TURNS)) rmSync(join(store, old), { recursive: true, force: true });
  return new Journal(
    ensureFolder(join(store, names.find((name) => name.endsWith(ending)) ?? next + ending)),
    workspace.project,
  );
}

/** Runs a check and the change that rests on it while no other Deskhand of this home folder changes a file. */
export async function withFilesLocked<T>({ home }: Workspace, change: () => T): Promise<T> {
  const { tryLock } = await import("../platform/lock.ts");
  const path = join(home, "files.lock");
  for (const deadline = performance.now() + LOCK_WAIT_MS; performance.now() < deadline; await sleep(5)) {
    const release = tryLock(path);
    if (!release) continue;
    try {
      return change();
    } finally {
      release();
    }
  }
  throw new Failure("checkpoints.locked");
}
