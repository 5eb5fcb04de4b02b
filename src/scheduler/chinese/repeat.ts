// Turns 每天 2:00 and the like into cron.
import { Failure } from "../../platform/errors.ts";
import { NUMBER } from "../../platform/numerals.ts";
import { CLOCK, timeOfDay } from "../clock.ts";
import { parseDuration } from "../delay.ts";
import { DAY, MINUTE } from "../zone.ts";
import { plainClock } from "./clock.ts";
import { exactly, WEEK, WEEKDAY, weekdayOf } from "./day.ts";

/** The dates that a job repeats on. What is left out matches all. */
interface Dates {
  weekdays?: number[];
  /** `L` is the last of a month. */
  days?: (number | "L")[];
  month?: number;
}

const AND = "[、,和及与]";
const TO = "[到至~-]";
// The last numeral before 点 is the hour's, and so is 二十 after a space.
const WEEKDAYS = `${WEEK}${WEEKDAY}(?:(?:${AND}|${TO}| (?!二十))?${WEEK}?${WEEKDAY}(?![点时]))*`;
const DAY_OF_MONTH = `(?:${NUMBER}[日号]|最后[一1]天)`;

const FORMS: [pattern: string, dates: (written: string, rest: string) => Dates][] = [
  ["每一?[天日]|天天|每(?=[早晚夜])", () => ({})],
  ["(?:每一?个?|每逢)?工作日", () => ({ weekdays: [1, 2, 3, 4, 5] })],
  ["每[个逢]?周末", () => ({ weekdays: [6, 7] })],
  [`每[个逢]?(?:${WEEK}的?)?${WEEKDAYS}`, (written, rest) => ({ weekdays: weekdaysIn(written, rest) })],
  [`每个?月的?(?:${NUMBER}${AND}|${DAY_OF_MONTH}${AND}?)*${DAY_OF_MONTH}`, (written) => ({ days: daysIn(written) })],
  [`每年的?${NUMBER}月${NUMBER}[日号]`, dateOfYear],
];

/** Undefined if the text does not speak of repeating. */
export function cronOf(text: string): string | undefined {
  for (const [pattern, datesOf] of FORMS) {
    const [whole, written = ""] = new RegExp(`^(${pattern})[ ,的]*`).exec(text) ?? [];
    if (whole) return cronAt(text.slice(whole.length), datesOf(written, text.slice(written.length)));
  }
  if (new RegExp(`^每个?(${WEEK}|月|年)`).test(text)) throw new Failure("jobs.time_which_day");
  const [, interval] = /^每隔?(.+?)(?:一次)?$/.exec(text) ?? [];
  return interval === undefined ? undefined : cronEvery(interval);
}

function cronEvery(interval: string): string {
  if (/^(个?整点|个?小时整点?)$/.test(interval)) return "0 * * * *";
  const seconds = parseDuration(interval) ?? parseDuration(`1${interval}`);
  if (seconds === undefined && !new RegExp(`^${NUMBER}个?(天|月|年|${WEEK})`).test(interval)) {
    throw new Failure("jobs.time_unknown");
  }
  const fits = (count: number, whole: number): boolean =>
    Number.isInteger(count) && count < whole && whole % count === 0;
  const step = (count: number): string => (count === 1 ? "*" : `*/${count}`);
  const minutes = (seconds ?? 0) / 60;
  if (fits(minutes, 60)) return `${step(minutes)} * * * *`;
  if (fits(minutes / 60, 24)) return `0 ${step(minutes / 60)} * * *`;
  throw new Failure("jobs.time_uneven");
}

function cronAt(written: string, { weekdays, days, month }: Dates): string {
  if (!written) throw new Failure("jobs.time_only_date");
  const clock = CLOCK.exec(plainClock(written).text)?.groups;
  if (!clock || clock.offset || clock.zone || clock.bare) throw new Failure("jobs.time_unknown");
  const time = timeOfDay(clock);
  if (time % MINUTE !== 0) throw new Failure("jobs.time_uneven");
  // 周五晚上十二点 is on Saturday.
  const later = Math.floor(time / DAY);
  if (later > 0 && days) throw new Failure("jobs.time_next_date");
  const minutes = (time % DAY) / MINUTE;
  const weekdayField = weekdays && rangeOrList(weekdays.map((weekday) => (weekday + later) % 7));
  return [minutes % 60, Math.floor(minutes / 60), days?.join(",") ?? "*", month ?? "*", weekdayField ?? "*"].join(" ");
}

function rangeOrList(numbers: number[]): string {
  const sorted = [...new Set(numbers)].sort((a, b) => a - b);
  const [first = 0, last = 0] = [sorted[0], sorted.at(-1)];
  return sorted.length > 2 && last - first === sorted.length - 1 ? `${first}-${last}` : sorted.join(",");
}

function weekdaysIn(written: string, rest: string): number[] {
  // 每周一二十点 is Monday at 20:00, or Monday and Tuesday at 10:00.
  if (new RegExp(`${WEEKDAY}二$`).test(written) && /^十[一二三]?[点时]/.test(rest))
    throw new Failure("jobs.time_run_on");
  const spans = written
    .replace(new RegExp(WEEK, "g"), "")
    .matchAll(new RegExp(`([一二三四五六日天1-7])(?:${TO}(.))?`, "g"));
  return [...spans].flatMap(([, from = "", to = from]) => {
    const first = weekdayOf(from);
    return Array.from({ length: ((weekdayOf(to) - first + 7) % 7) + 1 }, (_, n) => first + n);
  });
}

function daysIn(written: string): (number | "L")[] {
  const days = written.match(new RegExp(`最后[一1]天|${NUMBER}`, "g")) ?? [];
  return [...new Set(days.map((day) => (day.startsWith("最后") ? "L" : dayOfMonth(day))))];
}

function dayOfMonth(written = ""): number {
  const day = exactly(written);
  if (day < 1 || day > 31) throw new Failure("jobs.time_never");
  return day;
}

function dateOfYear(written: string): Dates {
  const [monthWritten, day] = written.match(new RegExp(NUMBER, "g")) ?? [];
  const month = exactly(monthWritten);
  if (month < 1 || month > 12) throw new Failure("jobs.time_bad_month", { month });
  return { month, days: [dayOfMonth(day)] };
}
