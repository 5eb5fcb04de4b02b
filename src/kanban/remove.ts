import { Failure } from "../platform/errors.ts";
import type { Board } from "./board.ts";
import { refuseCycles } from "./dependencies.ts";
import { requireUnheld } from "./leases.ts";
import { changeTask, findStored, findTask, getTask, historyOf, selectTasks, subtasksOf } from "./rows.ts";
import type { Task } from "./task.ts";
import { stopped } from "./update.ts";

/** Hides a task. Its subtasks move up to its parent, and are returned. */
export function deleteTask(board: Board, session: string, id: string): Task[] {
  return board.write(() => {
    const task = getTask(board, id);
    requireUnheld(board, session, task);
    changeTask(board, session, task, "deleted", { ...stopped(board, task), status: "deleted" });
    const { parent_id } = task;
    return subtasksOf(board, id).map((subtask) => changeTask<Task>(board, session, subtask, "updated", { parent_id }));
  });
}

/** Undoes a deletion, and takes back the subtasks that nobody has moved since. A claim is not restored. */
export function restoreTask(board: Board, session: string, id: string): Task {
  return board.write(() => {
    const stored = findStored(board, id) ?? getTask(board, id);
    const deletion = historyOf(board, id).at(-1);
    if (deletion?.action !== "deleted") throw new Failure("board.not_deleted", { id });
    const before = deletion.changes.status?.[0];
    const status = before === "done" || before === "blocked" ? before : "todo";
    const parent_id = livingAncestor(board, stored.parent_id);
    const task = changeTask<Task>(board, session, stored, "restored", { status, parent_id });
    for (const subtask of formerSubtasks(board, id, deletion.seq)) {
      changeTask(board, session, subtask, "updated", { parent_id: id });
    }
    refuseCycles(board, [task]);
    return task;
  });
}

/** Most recently deleted first. Without a project, those of all. */
export function deletedTasks(board: Board, project: string | undefined, limit: number): Task[] {
  const from = `FROM tasks t WHERE project IN (SELECT project FROM counts WHERE ? IN ('', project))
    AND status = 'deleted' ORDER BY rev DESC LIMIT ?`;
  return selectTasks(board, from, project ?? "", limit);
}

function livingAncestor(board: Board, id: string | null): string | null {
  const task = id === null ? undefined : findStored(board, id);
  return task?.status === "deleted" ? livingAncestor(board, task.parent_id) : (task?.id ?? null);
}

function formerSubtasks(board: Board, id: string, deletion: number): Task[] {
  const moved = "SELECT DISTINCT task_id FROM history WHERE seq > ? AND changes ->> '$.parent_id[0]' = ?";
  return board
    .column<string>(moved, deletion, id)
    .filter(
      (subtask) =>
        historyOf(board, subtask).findLast(({ changes }) => changes.parent_id)?.changes.parent_id?.[0] === id,
    )
    .flatMap((subtask) => findTask(board, subtask) ?? []);
}
