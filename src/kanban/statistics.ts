import { activeStretches, lengthOf } from "./activity.ts";
import type { Board } from "./board.ts";
import { countTasks } from "./list.ts";
import { STATUSES } from "./task.ts";
import { dayOf, startOfDay } from "./time.ts";

const DAYS = 14;
const TAGS = 8;
const IN_PROJECT = "project IN (SELECT project FROM counts WHERE project = coalesce(?, project))";
const UNFINISHED = "status IN ('todo', 'in_progress', 'blocked')";

export type Statistics = ReturnType<typeof statistics>;

/** The figures behind the page's charts: the board now, and its last two weeks. */
export function statistics(board: Board, project?: string) {
  const scope = project || null;
  const since = startOfDay(board.now(), 1 - DAYS);
  const stretches = activeStretches(board, { since, until: board.now() + 60, project });
  const count = (where: string, from: number, to: number) =>
    board.column<number>(`SELECT count(*) FROM tasks WHERE ${IN_PROJECT} AND ${where}`, scope, from, to)[0] ?? 0;
  const days = Array.from({ length: DAYS }, (_, index) => {
    const from = startOfDay(since, index);
    const to = startOfDay(since, index + 1);
    return {
      day: dayOf(from),
      done: count("status = 'done' AND completed_at >= ? AND completed_at < ?", from, to),
      activeSeconds: lengthOf(activeStretches(board, { since: from, until: to, project })),
    };
  });
  const times = board.column<number>(
    `SELECT seconds_spent FROM tasks WHERE ${IN_PROJECT} AND status = 'done' AND completed_at >= ? AND seconds_spent > 0
     ORDER BY 1`,
    ...[scope, since],
  );
  return {
    counts: Object.fromEntries(STATUSES.map((status) => [status, countTasks(board, { project, statuses: [status] })])),
    days,
    minutesByHour: byHour(stretches),
    medianSeconds: median(times),
    openByPriority: board.all<{ priority: number; n: number }>(
      `SELECT priority, count(*) n FROM tasks WHERE ${IN_PROJECT} AND ${UNFINISHED} GROUP BY 1`,
      scope,
    ),
    tags: board.all<{ tag: string; n: number }>(
      `SELECT tag, count(*) n FROM tagged WHERE project = coalesce(?, project) AND status != 'deleted'
       GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${TAGS}`,
      scope,
    ),
  };
}

function median(sorted: number[]): number | null {
  const low = sorted[Math.floor((sorted.length - 1) / 2)];
  const high = sorted[Math.floor(sorted.length / 2)];
  return low === undefined || high === undefined ? null : Math.round((low + high) / 2);
}

function byHour(stretches: { start: number; end: number }[]): number[] {
  const minutes = new Array<number>(24).fill(0);
  for (const { start, end } of stretches) {
    for (let time = start; time < end; time += 60) {
      const hour = new Date(time * 1000).getHours();
      minutes[hour] = (minutes[hour] ?? 0) + 1;
    }
  }
  return minutes;
}
