// A "wall" time is what a clock in some zone shows, held as the Unix milliseconds at which a clock in UTC shows it.
import { Failure, UsageError } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";

export const MINUTE = 60_000;
export const DAY = 1440 * MINUTE;

const formats = new Map<string, Intl.DateTimeFormat>();

function formatIn(timeZone: string): Intl.DateTimeFormat {
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  formats.set(timeZone, format);
  return format;
}

/** The zone of that name, or else the user's. */
export function zoneNamed(name?: string): string {
  if (!name) {
    const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    // A TZ such as CST-8 gives the right offset and no name.
    return timeZone && timeZone !== "Etc/Unknown" ? timeZone : offsetText(-new Date().getTimezoneOffset() * MINUTE);
  }
  try {
    return formatIn(name.trim()).resolvedOptions().timeZone;
  } catch {
    throw new UsageError("jobs.bad_zone", { name: oneLine(name, 60) });
  }
}

/** How far the zone's clocks are ahead of UTC, in milliseconds. */
export function offsetAt(instant: number, zone: string): number {
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(formatIn(zone).format(instant)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

/** When the zone's clocks show `wall`: never if they skip it, twice if they go back over it. The earlier is first. */
export function instantsOf(wall: number, zone: string): number[] {
  const offsets = new Set([offsetAt(wall - DAY, zone), offsetAt(wall + DAY, zone)]);
  return [...offsets].map((offset) => wall - offset).filter((instant) => instant + offsetAt(instant, zone) === wall);
}

/** The wall time at which a date begins. */
export function midnightOf(year: number, month: number, day: number): number {
  const date = new Date(Date.UTC(year, month - 1, day));
  if (month < 1 || month > 12) throw new Failure("jobs.time_bad_month", { month });
  if (date.getUTCDate() !== day) throw new Failure("jobs.time_bad_day", { year, month, day });
  return date.getTime();
}

/** ISO 8601 as the zone's clocks show it, with the offset. */
export function isoIn(instant: number, zone: string): string {
  const offset = offsetAt(instant, zone);
  return new Date(instant + offset).toISOString().slice(0, 19) + offsetText(offset);
}

function offsetText(offset: number): string {
  return (offset < 0 ? "-" : "+") + new Date(Math.abs(offset)).toISOString().slice(11, 16);
}
