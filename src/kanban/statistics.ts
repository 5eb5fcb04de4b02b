import { activeStretches, doneIn, IN_SCOPE, lengthOf } from "./activity.ts";
import type { Board } from "./board.ts";
import { cleanTag } from "./fields.ts";
import { countTasks } from "./list.ts";
import { STATUSES, type Status } from "./task.ts";
import { dayOf, startOfDay } from "./time.ts";

const DAYS = 14;
const TAGS = 8;
const UNFINISHED = "status IN ('todo', 'in_progress', 'blocked')";

export type Statistics = ReturnType<typeof statistics>;

/** The figures behind the page's charts: the board now, and its last two weeks, counted as the report counts them. */
export function statistics(board: Board, project?: string, givenTag?: string) {
  const tag = cleanTag(givenTag ?? "");
  const since = startOfDay(board.now(), 1 - DAYS);
  const span = { since, until: startOfDay(board.now(), 1), project, tag };
  const stretches = activeStretches(board, span);
  const days = Array.from({ length: DAYS }, (_, index) => {
    const day = { ...span, since: startOfDay(since, index), until: startOfDay(since, index + 1) };
    const { from, values } = doneIn(day);
    return {
      day: dayOf(day.since),
      done: board.column<number>(`SELECT count(*) ${from}`, ...values)[0] ?? 0,
      activeSeconds: lengthOf(stretches.filter(({ start }) => start >= day.since && start < day.until)),
    };
  });
  const finished = doneIn(span);
  const times = board.column<number>(
    `SELECT seconds_spent ${finished.from} AND seconds_spent > 0 ORDER BY 1`,
    ...finished.values,
  );
  const scope = [project ?? "", tag];
  const count = (status: Status) => countTasks(board, { project, tag, statuses: [status] });
  return {
    counts: Object.fromEntries(STATUSES.map((status) => [status, count(status)])),
    days,
    minutesByHour: byHour(stretches),
    medianSeconds: median(times),
    openByPriority: board.all<{ priority: number; n: number }>(
      `SELECT priority, count(*) n FROM tasks t WHERE ${IN_SCOPE} AND ${UNFINISHED} GROUP BY 1`,
      ...scope,
    ),
    tags: board.all<{ tag: string; n: number }>(
      `SELECT tag, count(*) n FROM tagged WHERE ?1 IN ('', project) AND status != 'deleted'
       AND (?2 = '' OR task IN (SELECT task FROM tagged WHERE tag = ?2)) GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${TAGS}`,
      ...scope,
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
