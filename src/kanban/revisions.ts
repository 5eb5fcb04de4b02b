// A person edits a task as they saw it a while ago. These keep that edit from overwriting a change made since.
import { Failure } from "../platform/errors.ts";
import type { Board } from "./board.ts";
import { getTask, historyOf } from "./rows.ts";
import type { Task } from "./task.ts";

/** A move also ends a claim and drops the reason for a block, so it must have seen those. */
const MOVED_WITH_STATUS: (keyof Task)[] = ["holder", "blocked_reason"];

/** A number that grows with each change of the task. */
export function revisionOf(board: Board, id: string): number {
  return board.column<number>("SELECT rev FROM tasks WHERE id = ?", id)[0] ?? 0;
}

/** Throws if one of `fields` has changed since the revision `seen`. Call it inside the write that changes them. */
export function requireSeen(board: Board, id: string, seen: number, fields: (keyof Task)[]): void {
  const { title } = getTask(board, id);
  const since = historyOf(board, id).filter(({ seq }) => seq > seen);
  const hasChanged = (field: keyof Task) => since.some(({ changes }) => field in changes);
  const changed = fields.filter(
    (field) => hasChanged(field) || (field === "status" && MOVED_WITH_STATUS.some(hasChanged)),
  );
  if (changed.length > 0) throw new Failure("board.changed_meanwhile", { title, fields: changed });
}
