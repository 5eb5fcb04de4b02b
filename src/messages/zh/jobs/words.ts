// How jobs, `work` and the pool write times and limits.
import { amount, LOCALE } from "../words.ts";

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
  return amount(seconds / size, unit);
}
