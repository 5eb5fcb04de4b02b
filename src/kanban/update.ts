import { Failure, UsageError } from "../platform/errors.ts";
import type { Board } from "./board.ts";
import { checkLinks, refuseCycles, waitingFor } from "./dependencies.ts";
import { cleanFields } from "./fields.ts";
import { requireLease, requireUnheld, secondsSpent } from "./leases.ts";
import { keepOrigins } from "./origins.ts";
import { type Action, changeTask, getTask } from "./rows.ts";
import { PERSON, type Status, type Task, type TaskEdit } from "./task.ts";

const ACTIONS: Partial<Record<Status, Action>> = { in_progress: "claimed", done: "completed" };

/** Setting the status to in_progress is a claim, and obeys the same rules. */
export function updateTask(board: Board, session: string, id: string, edit: TaskEdit): Task {
  const { status: asked, blocked_reason: reason, parent_id, ...plain } = cleanFields(edit);
  const status = asked ?? (reason ? "blocked" : undefined);
  return board.write(() => {
    const task = getTask(board, id);
    const added = plain.depends_on?.filter((dependency) => !task.depends_on.includes(dependency)) ?? [];
    checkLinks(board, task.project, [parent_id, ...added]);
    const moved = status && transition(board, session, task, status, reason);
    const fields = { ...plain, ...moved, parent_id: parent_id === "" ? null : parent_id };
    const action = (moved && ("status" in moved || "holder" in moved) && ACTIONS[status]) || "updated";
    const changed = changeTask<Task>(board, session, task, action, fields);
    if (session !== PERSON) for (const text of [reason, plain.summary]) keepOrigins(board, id, text);
    if (parent_id || added.length > 0) refuseCycles(board, [changed]);
    if (action === "claimed" && session !== PERSON) requireReady(board, changed);
    return changed;
  });
}

export function completeTask(board: Board, session: string, id: string, summary: string): Task {
  return updateTask(board, session, id, { status: "done", summary });
}

export function blockTask(board: Board, session: string, id: string, reason: string): Task {
  return updateTask(board, session, id, { status: "blocked", blocked_reason: reason });
}

/** Hands a claim back. */
export function releaseTask(board: Board, session: string, id: string): Task {
  return updateTask(board, session, id, { status: "todo" });
}

/** The fields that end a task's stretch in progress, if it is in one. */
export function stopped(board: Board, task: Task): Pick<Task, "holder" | "started_at" | "seconds_spent"> {
  return { holder: null, started_at: null, seconds_spent: secondsSpent(board, task) };
}

function transition(board: Board, session: string, task: Task, status: Status, reason?: string): Partial<Task> {
  const starting = status === "in_progress";
  // Claiming afresh is how a session gets back a task that it lost.
  (starting ? requireUnheld : requireLease)(board, session, task);
  const blocked_reason = status === "blocked" ? reason || task.blocked_reason : null;
  if (status === "blocked" && !blocked_reason) throw new UsageError("board.no_reason");
  const holder = starting && session !== PERSON ? session : null;
  if (status === task.status && holder === task.holder) return { blocked_reason };
  return {
    ...stopped(board, task),
    status,
    blocked_reason,
    holder,
    started_at: starting ? board.now() : null,
    completed_at: status === "done" ? board.now() : null,
  };
}

function requireReady(board: Board, task: Task): void {
  const waitsFor = waitingFor(board, task).map(({ id, title }) => ({ id, title }));
  if (waitsFor.length > 0) throw new Failure("board.not_ready", { id: task.id, waitsFor });
}
