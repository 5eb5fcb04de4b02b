// What each worker of `deskhand work` is doing, for the page. A worker counts for as long as its session lives.
import type { Board } from "./board.ts";
import { findTask } from "./rows.ts";
import { liveSessions } from "./sessions.ts";

export type Doing = "waiting" | "preparing" | "working" | "checking" | "waiting to join" | "joining" | "resolving";

export interface WorkerState {
  number: number;
  doing: Doing;
  task_id: string | null;
}

export function saveWorker(board: Board, session: string, { number, doing, task_id }: WorkerState): void {
  board.write(() => board.run("INSERT OR REPLACE INTO workers VALUES (?, ?, ?, ?)", session, number, doing, task_id));
}

export function liveWorkers(board: Board): (WorkerState & { project: string; title?: string })[] {
  return liveSessions(board)
    .flatMap(({ id, project }) => {
      const state = board.get<WorkerState>("SELECT number, doing, task_id FROM workers WHERE session = ?", id);
      return state ? { ...state, project, title: findTask(board, state.task_id ?? "")?.title } : [];
    })
    .sort((a, b) => a.project.localeCompare(b.project) || a.number - b.number);
}
