import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { writeAtomic } from "../platform/atomic.ts";
import { unlessMissing } from "../platform/errors.ts";
import { appendJsonLines, readJsonLines } from "../platform/json-lines.ts";
import { shownPath } from "../platform/paths.ts";
import { checkVersion } from "../platform/stored.ts";
import { hashOf, type State } from "./state.ts";

const VERSION = 1;
const JOURNAL = "journal.jsonl";
const MARKS = "marks.jsonl";
const ABOUT = "about.jsonl";

/** One change to one path. In the journal its paths are relative to the project. */
export type Change =
  { path: string; before: State; after: State } | { path: string; movedFrom: string; fingerprint: string };

/** `moving` was begun and perhaps not finished. `dropped` gave way to a change of the user's, for good. */
export type Standing = "applied" | "undone" | "moving" | "dropped";

export interface Step {
  index: number;
  change: Change;
  standing: Standing;
  /** Numbers the undo or redo that last touched it, through all turns. */
  pass: number;
  /** What an undo found at the path, which a redo puts back. */
  found?: State;
}

/**
 * The changes of one turn: a folder with a journal, and a copy of each content under its hash. Undo and redo only add
 * marks, so whenever they are killed, the files say how far they got.
 */
export class Journal {
  readonly folder: string;
  /** Counts the turns that changed files in this project. */
  readonly number: number;
  readonly session: string;
  /** The turn's number within its session. */
  readonly turn: number;
  readonly #project: string;

  constructor(folder: string, project: string) {
    const [, number, session = "", turn] = /^(\d+)_(.*)_(\d+)$/.exec(basename(folder)) ?? [];
    this.folder = folder;
    this.number = Number(number);
    this.session = decodeURIComponent(session);
    this.turn = Number(turn);
    this.#project = project;
  }

  /** `isOnlyCopy` waits for the disk, since the caller is about to overwrite the original. */
  keepCopy(bytes: Uint8Array, isOnlyCopy = true): void {
    const hash = hashOf(bytes);
    if (this.copyOf(hash)) return;
    if (isOnlyCopy) writeAtomic(join(this.folder, hash), bytes, 0o600);
    else writeFileSync(join(this.folder, hash), bytes, { mode: 0o600 });
  }

  /** Nothing where the copy is missing or damaged. */
  copyOf(hash: string): Buffer | undefined {
    const bytes = unlessMissing(() => readFileSync(join(this.folder, hash)));
    return bytes && hashOf(bytes) === hash ? bytes : undefined;
  }

  /** A file tool records before it acts, so that a crash between the two leaves nothing unrecorded. */
  record(changes: Change[]): void {
    const stored = changes.map((change) => mapPaths(change, (path) => shownPath(this.#project, path)));
    this.#append(JOURNAL, stored);
  }

  mark(indexes: number[], mark: Omit<Step, "index" | "change">): void {
    this.#append(MARKS, [{ indexes, ...mark }]);
  }

  steps(): Step[] {
    // A line that a crash tore is left out, and rightly: its change was never made.
    const steps = this.#read<Change>(JOURNAL).map((stored, index): Step => {
      const change = mapPaths(stored, (relative) => resolve(this.#project, relative));
      return { index, change, standing: "applied", pass: 0 };
    });
    for (const { indexes, standing, pass, found } of this.#read<Step & { indexes: number[] }>(MARKS)) {
      for (const index of indexes) Object.assign(steps[index] ?? {}, { standing, pass }, found && { found });
    }
    return steps;
  }

  /** The changes that are in force. */
  changes(): Change[] {
    return this.steps().flatMap(({ change, standing }) =>
      standing === "applied" || standing === "moving" ? change : [],
    );
  }

  /** Keeps the start of the turn's prompt, unless it has one. */
  describe(prompt: string): void {
    if (!existsSync(join(this.folder, ABOUT))) this.#append(ABOUT, [{ prompt }]);
  }

  about(): { prompt: string; time: Date } {
    const time = statSync(join(this.folder, JOURNAL), { throwIfNoEntry: false })?.mtime ?? new Date(0);
    return { prompt: this.#read<{ prompt: string }>(ABOUT)[0]?.prompt ?? "", time };
  }

  bytes(): number {
    const sizeOf = (name: string): number => statSync(join(this.folder, name), { throwIfNoEntry: false })?.size ?? 0;
    return (unlessMissing(() => readdirSync(this.folder)) ?? []).reduce((sum, name) => sum + sizeOf(name), 0);
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  #append(name: string, records: object[]): void {
    appendJsonLines(
      join(this.folder, name),
      records.map((record) => ({ version: VERSION, ...record })),
    );
  }

  #read<T extends object>(name: string): T[] {
    const path = join(this.folder, name);
    const records = readJsonLines<T & { version: number }>(path);
    for (const { version } of records) checkVersion(path, version, VERSION);
    return records;
  }
}

function mapPaths(change: Change, map: (path: string) => string): Change {
  return { ...change, path: map(change.path), ...("movedFrom" in change && { movedFrom: map(change.movedFrom) }) };
}
