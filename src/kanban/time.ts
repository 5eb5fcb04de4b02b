import { UsageError } from "../platform/errors.ts";

/** Local midnight, `days` after the day of `time`. Days are not all 24 hours long, so this counts calendar days. */
export function startOfDay(time: number, days = 0): number {
  const date = new Date(time * 1000);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime() / 1000;
}

/** YYYY-MM-DD in the user's zone. */
export function dayOf(time: number): string {
  const date = new Date(time * 1000);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map(twoDigits).join("-");
}

export function clockOf(time: number): string {
  const date = new Date(time * 1000);
  return [date.getHours(), date.getMinutes()].map(twoDigits).join(":");
}

export function durationOf(seconds: number): string {
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${twoDigits(minutes % 60)} min`;
}

/** The start of a day as a person types it. The year comes first, since 01/02/2026 reads two ways. */
export function parseDay(text: string, now: number): number {
  const word = text.normalize("NFKC").trim().toLowerCase();
  const back = ["today", "今天", "yesterday", "昨天"].indexOf(word);
  if (back >= 0) return startOfDay(now, -Math.floor(back / 2));
  const parts = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/.exec(word) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(word);
  const [year = 0, month = 0, day = 0] = parts?.slice(1).map(Number) ?? [];
  const date = new Date(year, month - 1, day);
  if (parts && date.getMonth() === month - 1 && date.getDate() === day) return date.getTime() / 1000;
  throw new UsageError("board.bad_day", { text, today: dayOf(now) });
}

function twoDigits(part: number): string {
  return String(part).padStart(2, "0");
}
