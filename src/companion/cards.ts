// Tasks as the page gets them. Session ids are left out.

import type { Board } from "../kanban/board.ts";
import { waitingFor } from "../kanban/dependencies.ts";
import { secondsSpent } from "../kanban/leases.ts";
import { toldTask, toldText } from "../kanban/origins.ts";
import { projectName } from "../kanban/project.ts";
import { awaitsReview, resultOf } from "../kanban/results.ts";
import { revisionOf } from "../kanban/revisions.ts";
import { findTask, getTask, historyOf, subtasksOf } from "../kanban/rows.ts";
import { liveSession, sessionName } from "../kanban/sessions.ts";
import { PERSON, type Task, withoutSessions } from "../kanban/task.ts";
import type { Wording } from "../kanban/wording.ts";
import { oneLine } from "../platform/text.ts";

const EXCERPT = 240;
const MOST_LISTED = 200;
const BOOKKEEPING = ["holder", "started_at", "seconds_spent", "completed_at"];

export type Card = ReturnType<typeof cardOf>;
export type Link = Pick<Task, "id" | "title" | "status">;
export type Details = ReturnType<typeof detailsOf>;

export function cardOf(board: Board, task: Task, wording: Wording) {
  const { summary, blocked_reason } = toldTask(board, task, wording);
  const holder = liveSession(board, task.holder);
  const excerpt = (text: string | null) => text && oneLine(text, EXCERPT);
  const subtasks = board.get<{ total: number; done: number }>(
    "SELECT count(*) total, total(status = 'done') done FROM tasks WHERE parent_id = ? AND status != 'deleted'",
    task.id,
  );
  return {
    ...withoutSessions(task),
    description: "",
    summary: excerpt(summary),
    note: excerpt(task.note),
    blocked_reason: excerpt(blocked_reason),
    projectName: projectName(task.project),
    parent: task.parent_id && findTask(board, task.parent_id)?.title,
    subtasks,
    waitingFor: task.status === "todo" ? waitingFor(board, task).map(({ title }) => title) : [],
    heldBy: holder && sessionName(holder, wording),
    interrupted: task.holder !== null && !holder,
    revision: revisionOf(board, task.id),
    toReview: task.status === "done" && awaitsReview(board, task.id),
  };
}

export function linkTo({ id, title, status }: Task): Link {
  return { id, title, status };
}

export function detailsOf(board: Board, id: string, wording: Wording) {
  const task = getTask(board, id);
  const parent = findTask(board, task.parent_id ?? "");
  return {
    ...cardOf(board, task, wording),
    ...withoutSessions(toldTask(board, task, wording)),
    seconds_spent: secondsSpent(board, task),
    children: subtasksOf(board, id).slice(0, MOST_LISTED).map(linkTo),
    dependencies: task.depends_on.flatMap((dependency) => findTask(board, dependency) ?? []).map(linkTo),
    parentLink: parent && linkTo(parent),
    result: resultOf(board, id),
    history: historyOf(board, id)
      .slice(-MOST_LISTED)
      .map(({ seq, at, action, session, changes }) => ({
        seq,
        at,
        action,
        byPerson: session === PERSON,
        changes: Object.entries(changes)
          .filter(([field]) => !BOOKKEEPING.includes(field))
          .map(([field, [, value]]) => ({
            field,
            value: typeof value === "string" ? toldText(board, id, value, wording) : value,
          })),
      })),
  };
}
