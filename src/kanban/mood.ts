import type { Board } from "./board.ts";
import { isInterrupted } from "./leases.ts";
import { listTasks } from "./list.ts";
import { toldQuestion, toldText } from "./origins.ts";
import { historyOf } from "./rows.ts";
import { liveSessions, type Session } from "./sessions.ts";
import type { Task } from "./task.ts";
import { startOfDay } from "./time.ts";
import { ENGLISH } from "./wording.ts";

const QUIET_SECONDS = 30;
/** After this long, a task whose session is gone no longer keeps the pet thinking. */
const FORGOTTEN_SECONDS = 10 * 60;
const MOST = 50;

export interface Mood {
  state: "working" | "thinking" | "idle" | "sleeping" | "needs_you";
  glasses: boolean;
  wrench: boolean;
  fast: boolean;
  caption: string;
}

/** Something that only a person can settle. `key` stays the same for as long as it lasts. */
export interface Need {
  key: string;
  since: number;
  text: string;
}

export function needsOf(board: Board, wording = ENGLISH): Need[] {
  const approvals = liveSessions(board).flatMap((session) => {
    const { id, waiting_since: since } = session;
    if (since === null) return [];
    const text = wording.say("board.caption_approval", { text: toldQuestion(board, session, wording) });
    return { key: `${id} ${since}`, since, text };
  });
  const blocked = listTasks(board, { statuses: ["blocked"], limit: MOST }).map((task) => {
    const since = historyOf(board, task.id).findLast(({ changes }) => changes.status)?.at ?? task.updated_at;
    const reason = toldText(board, task.id, task.blocked_reason ?? "", wording);
    const text = wording.say("board.caption_blocked", { title: task.title, text: reason });
    return { key: `${task.id} ${since}`, since, text };
  });
  return [...approvals, ...blocked];
}

export function moodOf(board: Board, wording = ENGLISH, needs = needsOf(board, wording)): Mood {
  const now = board.now();
  const sessions = liveSessions(board);
  const [current] = listTasks(board, { statuses: ["in_progress"], limit: MOST })
    .filter((task) => now - task.updated_at < FORGOTTEN_SECONDS || !isInterrupted(board, task))
    .map((task) => ({ task, activeAt: lastActivity(task, sessions) }))
    .sort((a, b) => b.activeAt - a.activeAt);
  const outfit = {
    glasses: current?.task.tags.includes("refactor") ?? false,
    wrench: current?.task.tags.includes("bugfix") ?? false,
    fast: current?.task.priority === 1,
  };
  if (needs[0]) return { ...outfit, state: "needs_you", caption: needs[0].text };
  if (current) {
    const state = now - current.activeAt < QUIET_SECONDS ? "working" : "thinking";
    return { ...outfit, state, caption: current.task.title };
  }
  const [last] = listTasks(board, { statuses: ["done"], order: "completed", limit: 1 });
  return last && (last.completed_at ?? 0) >= startOfDay(now)
    ? { ...outfit, state: "idle", caption: wording.say("board.caption_last_done", { title: last.title }) }
    : { ...outfit, state: "sleeping", caption: wording.say("board.caption_asleep") };
}

/** Any session in the task's project counts, since `deskhand work` holds a task while another session does it. */
function lastActivity(task: Task, sessions: Session[]): number {
  const near = sessions.filter(({ id, project }) => id === task.holder || project === task.project);
  return Math.max(task.updated_at, ...near.map((session) => session.active_at));
}
