import { daemonFile } from "../platform/daemon.ts";
import { appendToLog } from "../platform/error-log.ts";
import { Failure } from "../platform/errors.ts";

/** The background process has no terminal, so its faults go to a file, of which one earlier part is kept. */
export function logError(error: unknown): void {
  const text = error instanceof Failure ? error.message : error instanceof Error ? error.stack : String(error);
  try {
    appendToLog(daemonFile("log"), String(text));
  } catch {
    // With a full disk there is nowhere left to say so.
  }
}
