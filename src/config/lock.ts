import { join } from "node:path";
import { withLock } from "../platform/lock.ts";

/**
 * Runs a change that reads a settings file and writes it again, while no other Deskhand of this home folder does.
 * The lock is in the home folder even for a project's file, so that nothing is left in the project.
 */
export function withSettingsLocked(home: string, change: () => void): void {
  withLock(join(home, "settings.lock"), change);
}
