import { appendFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { Failure, messageOf } from "./errors.ts";
import { ensureFolder, homeFolder } from "./home.ts";
import { refuseSpecialFile } from "./regular-file.ts";

const MAX_LOG_BYTES = 1 << 20;
const MAX_ENTRY_CHARACTERS = 20_000;

/** The message for any error. An unexpected one has its stack logged in the home folder, and the message says where. */
export function explainError(error: unknown, home?: string): string {
  if (!(error instanceof Error) || error instanceof Failure || error.name === "AbortError") return messageOf(error);
  try {
    const log = join(ensureFolder(home ?? homeFolder()), "errors.log");
    appendToLog(log, stackOf(error));
    return new Failure("cli.unexpected", { reason: error, log }).message;
  } catch {
    // A home folder that cannot be written to may be the very fault that is being reported.
    return error.message;
  }
}

/** Adds a dated entry. A log that has grown large becomes PATH.old, in place of the one before. */
export function appendToLog(path: string, text: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  refuseSpecialFile(path, stats);
  if (stats && stats.size > MAX_LOG_BYTES) renameSync(path, `${path}.old`);
  const entry = `${new Date().toISOString()} [${process.pid}] ${text.slice(0, MAX_ENTRY_CHARACTERS)}\n`;
  appendFileSync(path, entry, { mode: 0o600 });
}

/** Leaves out the error's other fields, where a library may keep a request with its key. */
function stackOf(error: Error): string {
  const stacks = [error, error.cause].flatMap((each) => (each instanceof Error ? [each.stack ?? each.message] : []));
  return stacks.join("\nCaused by: ");
}
