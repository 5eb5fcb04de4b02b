// A task waits for its own dependencies and its ancestors'. A parent also waits for its subtasks.
import { Failure } from "../platform/errors.ts";
import type { Board } from "./board.ts";
import { findTask, getTask, subtasksOf } from "./rows.ts";
import type { Task } from "./task.ts";

export function ancestorsOf(board: Board, task: Task): Task[] {
  const line: Task[] = [];
  for (let id = task.parent_id; id; id = line.at(-1)?.parent_id ?? null) {
    if (id === task.id || line.some((ancestor) => ancestor.id === id)) {
      throw new Failure("board.own_subtask", { title: task.title });
    }
    const parent = findTask(board, id);
    if (!parent) break;
    line.push(parent);
  }
  return line;
}

/** The unfinished tasks that must be done before this one starts. A deleted dependency no longer counts. */
export function waitingFor(board: Board, task: Task): Task[] {
  return dependenciesOf(board, task).filter((dependency) => dependency.status !== "done");
}

export function checkLinks(board: Board, project: string, ids: (string | null | undefined)[]): void {
  for (const id of ids) {
    if (id && getTask(board, id).project !== project) throw new Failure("board.other_project", { id });
  }
}

/** Call it inside the write that changed these tasks' links, so that a refusal takes the change back. */
export function refuseCycles(board: Board, changed: Task[]): void {
  const cleared = new Set<string>();
  // A chain can be longer than the call stack, so this walks with a stack of its own instead of recursing.
  const path = new Map<string, Task>();
  const stack: { task?: Task; rest: Task[] }[] = [{ rest: [...changed] }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.rest.pop();
    if (!next) {
      stack.pop();
      if (top.task && path.delete(top.task.id)) cleared.add(top.task.id);
    } else if (path.has(next.id)) {
      throw cycleThrough([...path.values()], next);
    } else if (!cleared.has(next.id)) {
      path.set(next.id, next);
      stack.push({ task: next, rest: [...dependenciesOf(board, next), ...subtasksOf(board, next.id)] });
    }
  }
}

function dependenciesOf(board: Board, task: Task): Task[] {
  const ids = new Set([task, ...ancestorsOf(board, task)].flatMap((member) => member.depends_on));
  return [...ids].flatMap((id) => findTask(board, id) ?? []);
}

function cycleThrough(path: Task[], again: Task): Failure {
  const ring = [...path.slice(path.findIndex((task) => task.id === again.id)), again];
  return new Failure("board.cycle", { titles: ring.map((task) => task.title) });
}
