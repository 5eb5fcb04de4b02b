import { Failure, messageOf, UsageError } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";
import { nextOccurrence } from "./cron.ts";
import { parseDelay } from "./delay.ts";
import { DAY, instantsOf, isoIn, MINUTE, offsetAt, zoneNamed } from "./zone.ts";

export interface When {
  next_at: number;
  cron: string | null;
}

const MAX_LENGTH = 200;
const MAX_YEARS = 100;
/** How far in the past a time may be. A caller that passes the current time has read it a moment ago. */
const GRACE_MS = 5000;

const CRON = /^(@[a-z]+|[\d*][\d*,/-]*( [\d*][\d*,/-]*)( [\w*?,/#-]+){3,5})$/i;
const DATE = /^(\d{4})(?:[-/.年](\d\d?)[-/.月](\d\d?)[日号]?|(\d\d)(\d\d))(?:,? at |,? |t)?/i;
const DAY_WORDS: Record<string, number> = { today: 0, 今天: 0, tomorrow: 1, 明天: 1, 后天: 2 };
const DAY_WORD = /^(today|tomorrow|今天|明天|后天)(?:,? at |,? )?|^(?:at )?(.+) (today|tomorrow)$/i;
const CLOCK =
  /^(?<before>早上|上午|下午|晚上)? ?(?<hour>\d\d?)(?:[:点时]?(?:(?<minute>\d\d)分?(?::?(?<second>\d\d(?:[.,]\d+)?))?|(?<half>半))?)? ?(?<after>[ap]\.?m\.?)? ?(?<offset>z|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?|utc|gmt)? ?(?:\[(?<zone>.+)\]|(?<bare>[a-z_]+\/[\w/+-]+))?$/i;

/** Reads a time, a delay or a cron pattern. What it throws says why, and what the time is now. */
export function parseWhen(written: string, zone: string, now: number): When {
  try {
    if (written.length > MAX_LENGTH) throw new Failure("jobs.time_too_long", { limit: MAX_LENGTH });
    const text = written.normalize("NFKC").replaceAll("−", "-").replace(/\s+/g, " ").trim();
    const delay = parseDelay(text);
    if (delay === undefined && CRON.test(text)) return { cron: text, next_at: firstOccurrence(text, zone, now) };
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
  const date = DATE.exec(text);
  const word = DAY_WORD.exec(text);
  const rest = word?.[2] ?? text.slice((date ?? word)?.[0].length ?? 0).replace(/^at /i, "");
  if (/^\d\d?[-/.]\d\d?[-/.]\d/.test(text)) throw new Failure("jobs.time_ambiguous");
  if ((date || word) && !rest) throw new Failure("jobs.time_only_date");
  const clock = CLOCK.exec(rest)?.groups;
  // A bare number could as well be a delay.
  if (!clock || /^\d+$/.test(text)) throw new Failure("jobs.time_unknown");

  const named = clock.zone ?? clock.bare;
  const zone = clock.offset ? fixedZone(clock.offset) : named ? zoneNamed(named) : userZone;
  const today = Math.floor((now + offsetAt(now, zone)) / DAY) * DAY;
  const days = DAY_WORDS[(word?.[1] ?? word?.[3] ?? "today").toLowerCase()] ?? 0;
  let wall = (date ? midnightOf(date) : today + days * DAY) + timeOfDay(clock);
  const isPast = (instant: number): boolean => instant < now - GRACE_MS;
  if (!date && !word && isPast(instantsOf(wall, zone).at(-1) ?? wall - offsetAt(now, zone))) wall += DAY;
  const instants = instantsOf(wall, zone);
  const instant = instants.find((one) => !isPast(one)) ?? instants[0];
  if (instant === undefined) throw new Failure("jobs.time_skipped", { zone });
  return instant;
}

function midnightOf(match: RegExpExecArray): number {
  const [year = 0, month = 0, day = 0] = match.slice(1).filter(Boolean).map(Number);
  const date = new Date(Date.UTC(year, month - 1, day));
  if (month < 1 || month > 12) throw new Failure("jobs.time_bad_month", { month });
  if (date.getUTCDate() !== day) throw new Failure("jobs.time_bad_day", { year, month, day });
  return date.getTime();
}

function timeOfDay({ hour, minute, second = "0", half, before, after }: Record<string, string | undefined>): number {
  const part = after ?? before;
  const hours = Number(hour);
  const minutes = half ? 30 : Number(minute ?? 0);
  const seconds = Number(second.replace(",", "."));
  const isLate = /^p|下午|晚上/i.test(part ?? "");
  // 晚上 lasts past midnight, so its small hours are the next day's.
  const twelveHour = (hours % 12) + (part === "晚上" && (hours === 12 || hours < 5) ? 24 : isLate ? 12 : 0);
  const time = ((part ? twelveHour : hours) * 60 + minutes) * MINUTE + Math.round(seconds * 1000);
  if (minutes > 59 || seconds >= 60 || (time > DAY && !part) || (part && hours > (isLate ? 23 : 12))) {
    throw new Failure("jobs.time_bad_clock");
  }
  return time;
}

function fixedZone(offset: string): string {
  const [, sign = "+", hours = "0", minutes = "00"] = /([+-])(\d\d?):?(\d\d)?$/.exec(offset) ?? [];
  if (Number(hours) > 14 || Number(minutes) > 59) throw new Failure("jobs.time_bad_offset", { offset });
  return `${sign}${hours.padStart(2, "0")}:${minutes}`;
}
