// What a session is told about the board without starting the kanban server.
// These throw if the board cannot be read. The caller warns of that, and goes on without it.
import { type Board, openExistingBoard } from "./board.ts";
import { taskLine } from "./describe.ts";
import { countTasks, listTasks } from "./list.ts";
import { projectOf } from "./project.ts";
import { selectTasks } from "./rows.ts";
import { OPEN, type Task } from "./task.ts";

const BRIEF_TASKS = 20;
const BRIEF_BYTES = 2400;
const PLAN_TASKS = 30;
const JUST_DONE_SECONDS = 3600;

/** For a prompt. `session` is the one that will read it, so that its own claims are shown as its own. */
export function openTasksText(folder: string, session?: string): string | undefined {
  return peek(folder, (board, project) => {
    const lines: string[] = [];
    let bytes = 0;
    for (const task of mostPressing(board, project, BRIEF_TASKS)) {
      const line = taskLine(board, task, session);
      bytes += Buffer.byteLength(line);
      if (bytes > BRIEF_BYTES && lines.length > 0) break;
      lines.push(line);
    }
    if (lines.length === 0) return undefined;
    const rest = countTasks(board, { project, statuses: OPEN }) - lines.length;
    if (rest > 0) lines.push(`…and ${rest} more.`);
    return `Open tasks on this project's board (kanban__task_claim takes one and gives its details):\n${lines.join("\n")}`;
  });
}

/** The open tasks and those done in the last hour, in the order they were planned. Empty if nothing is open. */
export function currentPlan(folder: string): Task[] {
  const plan = peek(folder, (board, project) => {
    const open = mostPressing(board, project, PLAN_TASKS);
    if (open.length === 0) return [];
    const done = listTasks(board, { project, statuses: ["done"], order: "completed", limit: PLAN_TASKS }).filter(
      (task) => board.now() - task.updated_at < JUST_DONE_SECONDS,
    );
    const ids = JSON.stringify([...open, ...done].map(({ id }) => id));
    return selectTasks(board, "FROM tasks t WHERE id IN (SELECT value FROM json_each(?)) ORDER BY seq", ids);
  });
  return plan ?? [];
}

function mostPressing(board: Board, project: string, limit: number): Task[] {
  const head = (status: Task["status"], most: number) =>
    listTasks(board, { project, statuses: [status], order: "priority", limit: most });
  // A pile of blocked tasks must not crowd out what can be done.
  return [...head("in_progress", limit), ...head("blocked", Math.ceil(limit / 4)), ...head("todo", limit)].slice(
    0,
    limit,
  );
}

/** Gives nothing where there is no board yet, and throws where it cannot be read. */
function peek<Result>(folder: string, read: (board: Board, project: string) => Result): Result | undefined {
  const board = openExistingBoard();
  try {
    return board && read(board, projectOf(folder));
  } finally {
    board?.close();
  }
}
