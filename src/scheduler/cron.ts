import { Cron } from "croner";
import { DAY, instantsOf, MINUTE, offsetAt } from "./zone.ts";

/** More than any clock moves at a change of daylight saving. */
const SHIFT = 180 * MINUTE;

/**
 * The first occurrence later than `after`. Throws on a bad pattern, and gives undefined if it never matches.
 * The library steps through wall times, and the changes of daylight saving are settled here: a job for fixed hours
 * runs once, moving forward out of a skipped hour, and a job for every hour keeps its pace through both changes.
 */
export function nextOccurrence(pattern: string, zone: string, after: number): number | undefined {
  const walls = new Cron(pattern, { utcOffset: 0 });
  const everyHour = /^@hourly|^\S+ (\*|\*\/1|0-23) /i.test(pattern);
  const offsetsNear = (instant: number): number[] => [offsetAt(instant - SHIFT, zone), offsetAt(instant + SHIFT, zone)];
  let best: number | undefined;
  let wall = after + Math.min(...offsetsNear(after));
  while (best === undefined || wall < best + Math.max(...offsetsNear(best))) {
    const next = walls.nextRun(new Date(wall));
    if (!next) break;
    wall = next.getTime();
    const shown = instantsOf(wall, zone);
    for (const instant of everyHour ? shown : [shown[0] ?? wall - offsetAt(wall - DAY, zone)]) {
      if (instant > after) best = Math.min(best ?? instant, instant);
    }
  }
  return best;
}

/** The last occurrence from `first` up to `now`. A binary search, so that a long gap costs little more than a short one. */
export function latestOccurrence(pattern: string, zone: string, first: number, now: number): number {
  let latest = first;
  let noneAfter = now;
  for (let from = first; ; from = Math.floor((latest + noneAfter) / 2)) {
    const next = nextOccurrence(pattern, zone, from);
    if (next !== undefined && next <= now) latest = next;
    else noneAfter = from;
    if (noneAfter <= latest) return latest;
  }
}
