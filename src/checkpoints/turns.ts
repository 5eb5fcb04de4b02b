import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../config/schema.ts";
import { Failure, unlessMissing } from "../platform/errors.ts";
import { ensureFolder, projectFolder } from "../platform/home.ts";
import { Journal } from "./journal.ts";

const KEPT_TURNS = 50;
const LOCK_WAIT_MS = 60_000;

export interface Workspace {
  home: string;
  project: string;
}

/** The turn that is making a change. */
export interface ActiveTurn extends Workspace {
  session: string;
  turn: number;
  /** The start of the turn's prompt, by which the user knows it. */
  prompt?: string;
  config: Pick<Config, "undo">;
}

export const storeOf = ({ home, project }: Workspace): string => join(projectFolder(home, project), "undo");

/** The turns that changed files, the oldest first. */
export function journals(workspace: Workspace, session?: string): Journal[] {
  const store = storeOf(workspace);
  return (unlessMissing(() => readdirSync(store)) ?? [])
    .filter((name) => /^\d+_/.test(name))
    .sort()
    .map((name) => new Journal(join(store, name), workspace.project))
    .filter((journal) => session === undefined || journal.session === session);
}

/** Turns are numbered rather than dated, because a clock can be set back. */
export function journalFor(active: ActiveTurn): Journal {
  const { session, turn, prompt } = active;
  const earlier = journals(active);
  const found = earlier.find((journal) => journal.session === session && journal.turn === turn);
  if (found) return found;
  const number = String((earlier.at(-1)?.number ?? 0) + 1).padStart(9, "0");
  const folder = ensureFolder(join(storeOf(active), `${number}_${encodeURIComponent(session)}_${turn}`));
  dropOldest(earlier, halfOfLimit(active));
  const journal = new Journal(folder, active.project);
  if (prompt) journal.describe(prompt);
  return journal;
}

/** The turns may take one half of `undo.megabytes`, and the mirror of the project the other. */
export const halfOfLimit = ({ config }: Pick<ActiveTurn, "config">): number => (config.undo.megabytes * 1e6) / 2;

function dropOldest(earlier: Journal[], room: number): void {
  let used = 0;
  for (const [age, journal] of earlier.toReversed().entries()) {
    used += journal.bytes();
    if (age >= KEPT_TURNS || used > room) journal.remove();
  }
}

/** Runs a check and the change that rests on it while no other Deskhand of this home folder changes a file. */
export async function withFilesLocked<T>({ home }: Workspace, change: () => T): Promise<T> {
  const { tryLock } = await import("../platform/lock.ts");
  await (await import("../platform/replace.ts")).prepareReplacing();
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
