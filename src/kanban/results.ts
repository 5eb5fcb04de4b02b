// What `deskhand work` made of a task, kept for a person to review.
import { Failure, UsageError } from "../platform/errors.ts";
import type { Board } from "./board.ts";
import { getTask } from "./rows.ts";
import { PERSON, type Task } from "./task.ts";
import { updateTask } from "./update.ts";
import type { Wording } from "./wording.ts";

const DIFF_CHARACTERS = 200_000;

export interface WorkResult {
  diff: string;
  /** The diff was too long to keep whole. */
  diffIsCut?: boolean;
  /** The check that passed. There is none if `work` was given none. */
  check?: { command: string; output: string };
  cost: { inputTokens: number; cachedTokens: number; outputTokens: number; steps: number; seconds: number };
  branch?: string;
  commit?: string;
}

/** A trigger sets `sent back` whenever a finished task is reopened, by whatever means. */
export type ReviewedResult = WorkResult & { review: "waiting" | "accepted" | "sent back" };

/** Replaces the result of an earlier attempt. */
export function saveResult(board: Board, id: string, result: WorkResult): void {
  const kept = { ...result, diff: result.diff.slice(0, DIFF_CHARACTERS) };
  if (kept.diff !== result.diff) kept.diffIsCut = true;
  board.run("INSERT OR REPLACE INTO results VALUES (?, 'waiting', ?)", id, JSON.stringify(kept));
}

export function resultOf(board: Board, id: string): ReviewedResult | undefined {
  const row = board.get<{ review: string; result: string }>("SELECT review, result FROM results WHERE task_id = ?", id);
  return row && { ...JSON.parse(row.result), review: row.review };
}

export function awaitsReview(board: Board, id: string): boolean {
  return board.get("SELECT 1 FROM results WHERE task_id = ? AND review = 'waiting'", id) !== undefined;
}

export function countAwaitingReview(board: Board): number {
  return board.column<number>("SELECT count(*) FROM results WHERE review = 'waiting'")[0] ?? 0;
}

/** It only records the verdict. Merging the branch is left to the user. */
export function acceptResult(board: Board, id: string): Task {
  return board.write(() => {
    const task = getTask(board, id);
    if (!awaitsReview(board, id)) throw new Failure("board.nothing_to_review", { id });
    board.run("UPDATE results SET review = 'accepted' WHERE task_id = ?", id);
    return task;
  });
}

/** The task is to do again. Its commit stays on the branch, so the next attempt starts from it. */
export function sendBack(board: Board, id: string, note: string): Task {
  if (!note.trim()) throw new UsageError("board.no_note");
  return board.write(() => {
    if (getTask(board, id).status !== "done") throw new Failure("board.nothing_to_review", { id });
    return updateTask(board, PERSON, id, { status: "todo", note });
  });
}

export function resultText({ review, check, cost, diff, diffIsCut }: ReviewedResult, { say }: Wording): string {
  return [
    say("board.result_review", { review }),
    say("board.result_check", { command: check?.command }),
    say("board.result_cost", cost),
    diff.trimEnd() || say("board.result_no_diff"),
    ...(diffIsCut ? [say("board.result_diff_cut")] : []),
  ].join("\n");
}
