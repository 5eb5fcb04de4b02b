import { dirname } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { Failure } from "./errors.ts";
import { ensureFolder } from "./home.ts";
import { refuseSpecialFile } from "./regular-file.ts";
import { sleepSync } from "./sleep.ts";
import { isBusy, namingFile } from "./sqlite-errors.ts";

const WAIT_MS = 30_000;
const POLL_MS = 5;

/** A lock lasts as long as its connection, so these must not be collected. */
const held = new Set<DatabaseSync>();

/**
 * Takes a lock among processes and returns its release, or `undefined` where another holds it.
 * It is SQLite's file lock, which the system drops when its holder dies, so it is never stale.
 */
export function tryLock(path: string): (() => void) | undefined {
  ensureFolder(dirname(path));
  refuseSpecialFile(path);
  // Not imported above, because every command that reads the config loads this file, and few take a lock.
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  const db = namingFile(path, () => new DatabaseSync(path));
  try {
    namingFile(path, () => db.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE"));
  } catch (error) {
    db.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
  held.add(db);
  return () => {
    if (held.delete(db)) db.close();
  };
}

/** Waits for a lock, and holds it for the length of `work`. The wait blocks the thread, so all holders must be quick. */
export function withLock<T>(path: string, work: () => T, waitMs = WAIT_MS): T {
  const deadline = performance.now() + waitMs;
  let release = tryLock(path);
  while (!release) {
    if (performance.now() > deadline) throw new Failure("platform.locked", { path });
    sleepSync(POLL_MS);
    release = tryLock(path);
  }
  try {
    return work();
  } finally {
    release();
  }
}
