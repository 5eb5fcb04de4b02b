// What happened in a span of time. The report and the page's statistics both count with these, so they agree.
import type { Board } from "./board.ts";
import { historyOf } from "./rows.ts";
import { dayOf } from "./time.ts";

/** A pause up to this long, such as a model thinking or a person reading, is part of the work around it. */
const PAUSE_MINUTES = 10;

/** SQL for the tasks `t` of the project ?1 that have the tag ?2. An empty text stands for all. */
export const IN_SCOPE = `t.project IN (SELECT project FROM counts WHERE ?1 IN ('', project))
  AND (?2 = '' OR t.seq IN (SELECT task FROM tagged WHERE tag = ?2))`;

export interface Span {
  since: number;
  until: number;
  /** Every project, if left out. */
  project?: string;
  tag?: string;
}

/** The end of a query for the tasks `t` that were finished in the span. */
export function doneIn({ since, until, project = "", tag = "" }: Span) {
  return {
    from: `FROM tasks t WHERE ${IN_SCOPE} AND status = 'done' AND completed_at >= ?3 AND completed_at < ?4`,
    values: [project, tag, since, until],
  };
}

/** The stretches in which a task changed or a tool ran. None crosses midnight, so a week is the sum of its days. */
export function activeStretches(board: Board, span: Span): { start: number; end: number }[] {
  const stretches: { start: number; end: number }[] = [];
  for (const minute of span.tag ? minutesOfTag(board, span) : activeMinutes(board, span)) {
    const start = minute * 60;
    const last = stretches.at(-1);
    if (last && start - last.end <= PAUSE_MINUTES * 60 && dayOf(last.start) === dayOf(start)) last.end = start + 60;
    else stretches.push({ start, end: start + 60 });
  }
  return stretches;
}

export function lengthOf(stretches: { start: number; end: number }[]): number {
  return stretches.reduce((sum, { start, end }) => sum + end - start, 0);
}

function activeMinutes(board: Board, { since, until, project }: Span): number[] {
  return board.column<number>(
    "SELECT DISTINCT minute FROM activity WHERE minute >= ? AND minute < ? AND project = coalesce(?, project) ORDER BY 1",
    ...[since / 60, until / 60, project || null],
  );
}

/** The active minutes in which a task with the tag changed or was in progress. */
function minutesOfTag(board: Board, { since, until, project = "", tag = "" }: Span): number[] {
  const tasks = board.all<{ id: string; project: string }>(
    `SELECT id, project FROM tasks t WHERE ${IN_SCOPE} AND (updated_at >= ?3 OR status = 'in_progress')`,
    ...[project, tag, since],
  );
  const minutes = new Set<number>();
  for (const task of tasks) {
    const history = historyOf(board, task.id);
    let isInProgress = false;
    for (const [index, { at, changes }] of history.entries()) {
      if (changes.status) isInProgress = changes.status[1] === "in_progress";
      const start = at - (at % 60);
      const end = isInProgress ? Math.max(start + 1, history[index + 1]?.at ?? until) : start + 1;
      const part = { since: Math.max(since, start), until: Math.min(until, end), project: task.project };
      if (isInProgress || !minutes.has(start / 60))
        for (const minute of activeMinutes(board, part)) minutes.add(minute);
    }
  }
  return [...minutes].sort((a, b) => a - b);
}
