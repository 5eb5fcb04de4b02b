import { Failure, messageOf, UsageError } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";
import { plainClock, whichHalf } from "./chinese/clock.ts";
import { faultOfChinese, type NamedDay, readDay } from "./chinese/day.ts";
import { cronOf } from "./chinese/repeat.ts";
import { tidied } from "./chinese/spelling.ts";
import { CLOCK, timeOfDay } from "./clock.ts";
import { nextOccurrence } from "./cron.ts";
import { parseDelay } from "./delay.ts";
import { DAY, instantsOf, isoIn, midnightOf, offsetAt, zoneNamed } from "./zone.ts";

export interface When {
  next_at: number;
  cron: string | null;
}

const MAX_LENGTH = 200;
const MAX_YEARS = 100;
/** How far in the past a time may be. A caller that passes the current time has read it a moment ago. */
const GRACE_MS = 5000;

const CRON = /^(@[a-z]+|[\d*][\d*,/-]*( [\d*][\d*,/-]*)( [\w*?,/#-]+){3,5})$/i;
const DATE = /^(\d{4})(?:[-/.年](\d\d?)[-/.月](\d\d?)[日号]?|(\d\d)(\d\d))(?:,? at |,? |[t,的])?/i;
const DAY_WORD = /^(today|tomorrow)(?:,? at |,? )?|^(?:at )?(.+) (today|tomorrow)$/i;

/** Reads a time, a delay or a cron pattern. What it throws says why, and what the time is now. */
export function parseWhen(written: string, zone: string, now: number): When {
  try {
    if (written.length > MAX_LENGTH) throw new Failure("jobs.time_too_long", { limit: MAX_LENGTH });
    const typed = written.normalize("NFKC").replaceAll("−", "-").replace(/\s+/g, " ").trim();
    const delay = parseDelay(typed);
    const text = tidied(typed);
    const cron = delay === undefined && (CRON.test(text) ? text : cronOf(text));
    if (cron) return { cron, next_at: firstOccurrence(cron, zone, now) };
    const instant = delay === undefined ? parseTime(text, zone, now) : now + Math.round(delay * 1000);
    if (instant < now - GRACE_MS) throw new Failure("jobs.time_past", { time: isoIn(instant, zone) });
    if (instant > now + MAX_YEARS * 366 * DAY) throw new Failure("jobs.time_too_far", { years: MAX_YEARS });
    return { cron: null, next_at: instant };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError("jobs.bad_time", {
      written: oneLine(written, 60),
      cause: error as Error,
      now: isoIn(now, zone),
      zone,
    });
  }
}

function firstOccurrence(pattern: string, zone: string, now: number): number {
  if (pattern.split(" ").length > 5) throw new Failure("jobs.time_cron_fields");
  let first: number | undefined;
  try {
    first = nextOccurrence(pattern, zone, now);
  } catch (error) {
    throw new Failure("jobs.time_bad_cron", { cause: messageOf(error).replace("CronPattern: ", "") });
  }
  if (first === undefined) throw new Failure("jobs.time_never");
  return first;
}

function parseTime(text: string, userZone: string, now: number): number {
  if (/^\d\d?[-/.]\d\d?[-/.]\d/.test(text)) throw new Failure("jobs.time_ambiguous");
  const day = dayIn(text);
  const rest = (day?.rest ?? text).replace(/^at /i, "");
  if (day && !rest) throw new Failure("jobs.time_only_date");
  const plain = plainClock(rest);
  const clock = CLOCK.exec(plain.text)?.groups;
  // A bare number could as well be a delay.
  if (!clock || /^\d+$/.test(text)) throw new Failure(faultOfChinese(text, day !== undefined) ?? "jobs.time_unknown");

  const named = clock.zone ?? clock.bare;
  const zone = clock.offset ? fixedZone(clock.offset) : named ? zoneNamed(named) : userZone;
  const today = Math.floor((now + offsetAt(now, zone)) / DAY) * DAY;
  const time = timeOfDay(clock);
  const isPast = (instant: number): boolean => instant < now - GRACE_MS;
  const isToCome = (wall: number): boolean => !isPast(instantsOf(wall, zone).at(-1) ?? wall - offsetAt(now, zone));
  // The small hours of last night may still be to come.
  const walls = (day?.days(today) ?? [today - DAY, today, today + DAY]).map((midnight) => midnight + time);
  const wall = walls.find(isToCome) ?? walls.at(-1) ?? today;
  if (!day && plain.twelveHour && isToCome(wall - DAY / 2)) {
    throw whichHalf(plain.twelveHour);
  }
  const instants = instantsOf(wall, zone);
  const instant = instants.find((one) => !isPast(one)) ?? instants[0];
  if (instant === undefined) throw new Failure("jobs.time_skipped", { zone });
  return instant;
}

function dayIn(text: string): NamedDay | undefined {
  const date = DATE.exec(text);
  if (date) {
    const [year = 0, month = 0, day = 0] = date.slice(1).filter(Boolean).map(Number);
    return { days: () => [midnightOf(year, month, day)], rest: text.slice(date[0].length) };
  }
  const word = DAY_WORD.exec(text);
  if (!word) return readDay(text);
  const isTomorrow = (word[1] ?? word[3])?.toLowerCase() === "tomorrow";
  return { days: (today) => [isTomorrow ? today + DAY : today], rest: word[2] ?? text.slice(word[0].length) };
}

function fixedZone(offset: string): string {
  const [, sign = "+", hours = "0", minutes = "00"] = /([+-])(\d\d?):?(\d\d)?$/.exec(offset) ?? [];
  if (Number(hours) > 14 || Number(minutes) > 59) throw new Failure("jobs.time_bad_offset", { offset });
  return `${sign}${hours.padStart(2, "0")}:${minutes}`;
}
