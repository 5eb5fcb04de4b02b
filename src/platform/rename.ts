import { renameSync } from "node:fs";
import { sleepSync } from "./sleep.ts";
import { codeOf } from "./system-errors.ts";

const RENAME_TRIES = 20;

/** Whether this is what Windows says when another program has the file open. */
export function mayBeHeld(error: unknown): boolean {
  return process.platform === "win32" && ["EPERM", "EBUSY", "EACCES"].includes(codeOf(error) ?? "");
}

/** On Windows a virus scanner or an indexer holds a new file open for a moment. */
export function rename(from: string, to: string, tries = 1): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if (!mayBeHeld(error) || tries === RENAME_TRIES) throw error;
    sleepSync(50);
    rename(from, to, tries + 1);
  }
}
