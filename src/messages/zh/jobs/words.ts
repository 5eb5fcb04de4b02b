// How jobs, `work` and the pool write times, lengths of time and statuses.
import { LOCALE, nameOf, number } from "../words.ts";

/** An ISO 8601 time, as the clocks of its own zone show it. The zone is named where it is not this computer's. */
export function time(iso: string): string {
  const shown = new Date(`${iso.slice(0, 19)}Z`);
  if (Number.isNaN(shown.getTime())) return iso;
  const part = (options: Intl.DateTimeFormatOptions) => shown.toLocaleString(LOCALE, { ...options, timeZone: "UTC" });
  const clock = part({ timeStyle: shown.getUTCSeconds() === 0 ? "short" : "medium" });
  const isLocal = Date.parse(iso) === Date.parse(iso.slice(0, 19));
  return `${part({ dateStyle: "long" })}（${part({ weekday: "short" })}）${clock}${isLocal ? "" : ` UTC${iso.slice(19)}`}`;
}

const UNITS = [
  [86_400, "day"],
  [3600, "hour"],
  [60, "minute"],
] as const;

/** A limit, in the largest unit that gives it exactly. */
export function limit(seconds: number): string {
  const [size, unit] = UNITS.find(([length]) => seconds > 0 && seconds % length === 0) ?? [1, "second"];
  const amount = (seconds / size).toLocaleString(LOCALE, { style: "unit", unit, unitDisplay: "short" });
  return amount.replace(/(?<=\d)(?=\p{sc=Han})/u, " ");
}

const STATUSES = new Map([
  ["started", "正在录入"],
  ["returned", "已退回队列"],
  ["gave up", "已放弃"],
  ["unknown", "结果未知"],
]);

export const statusName = (status: string): string => STATUSES.get(status) ?? nameOf(status);

export const rowCounts = (rows: Record<string, number>): string =>
  Object.entries(rows)
    .flatMap(([status, count]) => (count > 0 ? `${statusName(status)} ${number(count)} 行` : []))
    .join("，");
