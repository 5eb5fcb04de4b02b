import { Failure } from "../platform/errors.ts";
import type { Board } from "./board.ts";
import { ancestorsOf, waitingFor } from "./dependencies.ts";
import { isInterrupted } from "./leases.ts";
import { getTask, selectTasks } from "./rows.ts";
import type { Status, Task } from "./task.ts";
import { updateTask } from "./update.ts";

const PAGE = 20;
const UNFINISHED = "('todo', 'in_progress', 'blocked')";
/** Rules out in SQL most of what is not ready. What a task inherits from its ancestors is checked afterwards. */
const CANDIDATES = `FROM tasks t WHERE project = ? AND status = ?
  AND NOT EXISTS (SELECT 1 FROM tasks sub WHERE sub.parent_id = t.id AND sub.status IN ${UNFINISHED})
  AND NOT EXISTS (SELECT 1 FROM json_each(t.depends_on) link CROSS JOIN tasks d ON d.id = link.value
                  WHERE d.status IN ${UNFINISHED})
  ORDER BY priority, seq LIMIT ? OFFSET ?`;

/** Takes the task `id`, or else the project's most urgent ready one. The session needs a presence to keep it. */
export function claimTask(board: Board, session: string, wanted: { project: string; id?: string }): Task | undefined {
  return board.write(() => {
    const task = wanted.id ? getTask(board, wanted.id) : nextReadyTask(board, wanted.project);
    if (task?.status === "done") throw new Failure("board.already_done", { id: task.id });
    if (task?.status === "blocked") {
      throw new Failure("board.blocked", { id: task.id, reason: task.blocked_reason ?? "" });
    }
    return task && updateTask(board, session, task.id, { status: "in_progress" });
  });
}

/** By priority, then by age. At the same priority, interrupted work comes before new work. */
export function nextReadyTask(board: Board, project: string): Task | undefined {
  const interrupted = firstReady(board, project, "in_progress", (task) => isInterrupted(board, task));
  const fresh = firstReady(board, project, "todo", () => true);
  return fresh && (!interrupted || fresh.priority < interrupted.priority) ? fresh : interrupted;
}

function firstReady(board: Board, project: string, status: Status, free: (task: Task) => boolean): Task | undefined {
  for (let offset = 0, limit = PAGE; ; offset += limit, limit *= 2) {
    const page = selectTasks(board, CANDIDATES, project, status, limit, offset);
    const ready = page.find((task) => free(task) && isReady(board, task));
    if (ready || page.length < limit) return ready;
  }
}

function isReady(board: Board, task: Task): boolean {
  return waitingFor(board, task).length === 0 && ancestorsOf(board, task).every(({ status }) => status !== "blocked");
}
