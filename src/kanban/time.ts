export { clockOf, dayOf, durationOf } from "../messages/en/board/times.ts";

/** Local midnight, `days` after the day of `time`. Days are not all 24 hours long, so this counts calendar days. */
export function startOfDay(time: number, days = 0): number {
  const date = new Date(time * 1000);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime() / 1000;
}
