// Deskhand writes some of the board's texts itself, such as why `work` blocked a task. They are stored in English,
// with what they were made from, so that another process can tell them. What a person or a model wrote stays as it is.
import { learnOrigins } from "../messages/index.ts";
import { originsOf } from "../messages/origins.ts";
import type { Board } from "./board.ts";
import type { Session } from "./sessions.ts";
import type { Task } from "./task.ts";
import type { Wording } from "./wording.ts";

/** How much of a question that waits for a person is shown. */
export const QUESTION_CHARACTERS = 200;

/** `owner` is the id of the task or session that holds the text. */
export function keepOrigins(board: Board, owner: string, text: string | undefined): void {
  const origins = originsOf(text);
  if (text && origins.length > 0)
    board.run("INSERT OR REPLACE INTO origins VALUES (?, ?, ?)", owner, text, JSON.stringify(origins));
}

export function forgetOrigins(board: Board, owner: string): void {
  board.run("DELETE FROM origins WHERE owner = ?", owner);
}

export function toldText(board: Board, owner: string, text: string, wording: Wording): string {
  if (wording.language === "en") return text;
  const [origins] = board.column<string>("SELECT origins FROM origins WHERE owner = ? AND text = ?", owner, text);
  if (!origins) return text;
  learnOrigins(JSON.parse(origins));
  return wording.tell(text);
}

export function toldTask<Shown extends Pick<Task, "id" | "blocked_reason" | "summary">>(
  board: Board,
  task: Shown,
  wording: Wording,
): Shown {
  const told = (text: string | null) => text && toldText(board, task.id, text, wording);
  return { ...task, blocked_reason: told(task.blocked_reason), summary: told(task.summary) };
}

/** The session holds only the start of a long question, and it takes all of one to tell it. */
export function toldQuestion(board: Board, { id, waiting_for }: Session, wording: Wording): string {
  const start = waiting_for ?? "";
  const whole = board
    .column<string>("SELECT text FROM origins WHERE owner = ?", id)
    .find((text) => text.startsWith(start));
  return whole ? toldText(board, id, whole, wording).slice(0, QUESTION_CHARACTERS) : start;
}
