import { Failure } from "../platform/errors.ts";
import type { Board } from "./board.ts";
import { findTask, historyOf } from "./rows.ts";
import { findSession, holderData, liveSession } from "./sessions.ts";
import { PERSON, type Task } from "./task.ts";

export function holdsTask(board: Board, session: string, id: string): boolean {
  return findTask(board, id)?.holder === session;
}

/** In progress, but the session that claimed it is gone. */
export function isInterrupted(board: Board, task: Task): boolean {
  return task.holder !== null && !liveSession(board, task.holder);
}

/** Throws if another session is at work on the task. A person may always step in. */
export function requireUnheld(board: Board, session: string | undefined, task: Task, { canForce = false } = {}): void {
  const holder = session === PERSON || task.holder === session ? undefined : liveSession(board, task.holder);
  if (!holder) return;
  const held = { id: task.id, ...holderData(holder) };
  throw canForce ? new Failure("board.held_unless_forced", held) : new Failure("board.held", held);
}

/** As `requireUnheld`, but it also throws if the task was taken from this session, even if nobody holds it now. */
export function requireLease(board: Board, session: string, task: Task): void {
  if (session === PERSON || task.holder === session) return;
  const last = historyOf(board, task.id).findLast(({ changes }) => changes.holder?.includes(session));
  if (last && last.session !== session) {
    throw new Failure("board.lease_lost", { id: task.id, status: task.status });
  }
  requireUnheld(board, session, task);
}

/** Time in progress so far. An interrupted stretch ends with its session's last sign of life. */
export function secondsSpent(board: Board, task: Task): number {
  if (task.started_at === null) return task.seconds_spent;
  const end = isInterrupted(board, task) ? (findSession(board, task.holder)?.heartbeat_at ?? 0) : board.now();
  return task.seconds_spent + Math.max(0, end - task.started_at);
}
