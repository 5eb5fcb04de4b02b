// Outside a repository, a blocked task's edits are undone. Left in place, they would fail the check of every later task.
import { join } from "node:path";
import { undoLastTurn } from "../../checkpoints/revert.ts";
import { journals } from "../../checkpoints/turns.ts";
import type { Setup } from "../../config/load.ts";
import { writeAtomic } from "../../platform/atomic.ts";
import { messageOf } from "../../platform/errors.ts";
import { ensureFolder, projectFolder } from "../../platform/home.ts";

export interface TakenBack {
  /** The file that holds the task's changes. */
  patch: string;
  /** What was not undone, and why. */
  notUndone?: string;
  /** An undo failed, as on a locked file, and can be tried again once the cause is mended. */
  undoFailed?: boolean;
}

export function takeBack(changes: string, setup: Setup, session: string): TakenBack {
  const patch = join(ensureFolder(join(projectFolder(setup.home, setup.project), "blocked")), `${session}.patch`);
  writeAtomic(patch, changes);
  const turnsLeft = (): number => journals(setup, session).filter((turn) => turn.changes().length > 0).length;
  const problems: string[] = [];
  for (let turns = turnsLeft(); turns > 0; turns--) {
    try {
      const { complete, text } = undoLastTurn(setup, session);
      if (!complete) problems.push(text);
    } catch (error) {
      problems.push(messageOf(error));
    }
    // A turn whose undo failed stays in the journal, and the turns before it cannot be reached.
    if (turnsLeft() >= turns) return { patch, notUndone: problems.join("\n"), undoFailed: true };
  }
  return { patch, notUndone: problems.join("\n") || undefined };
}
