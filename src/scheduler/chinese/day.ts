// Days are held as the wall time of their midnight, as in zone.ts.
import { Failure } from "../../platform/errors.ts";
import { NUMBER, numberOf } from "../../platform/numerals.ts";
import { DAY, midnightOf } from "../zone.ts";

/** A date without a year that passed so recently is more likely a slip than a plan for next year. */
const RECENT_DAYS = 30;

export const WEEK = "(?:周|星期|礼拜)";
/** A digit that goes on, as in 周15点, is no weekday. */
export const WEEKDAY = "(?:[一二三四五六日天]|[1-7](?![\\d:点时]))";

/** Monday is 1 and Sunday 7. */
export function weekdayOf(written: string): number {
  return /[日天]/.test(written) ? 7 : numberOf(written);
}

/** How far each word is from the present day, week, month or year. */
const STEPS: Record<string, number> = {
  ...{ 前: -2, 昨: -1, 去: -1, 上: -1, 今: 0, 这: 0, 本: 0 },
  ...{ 明: 1, 下: 1, 后: 2, 下下: 2, 大后: 3 },
};
const stepsOf = (word = ""): number => STEPS[word] ?? 0;

type Groups = Record<string, string | undefined>;

/** Each gives the days that it may mean, the earliest first. */
const FORMS: [pattern: string, days: (groups: Groups, today: number) => number[]][] = [
  ["(?<step>大后|[前昨今明后])(?:[天日]|(?=[早晚夜]))", ({ step }, today) => [today + stepsOf(step) * DAY]],
  [
    `(?<count>${NUMBER})(?<unit>天|个?${WEEK})[之以]?后`,
    ({ count, unit }, today) => [today + exactly(count) * (unit === "天" ? 1 : 7) * DAY],
  ],
  [`(?:(?<step>下下|[上这本下])个?)?${WEEK}(?<weekday>${WEEKDAY})`, daysOfWeek],
  [
    `(?:(?<year>(?=[^年]{4}年)${NUMBER})年|(?<step>[去今明后])年)?(?<month>${NUMBER})月(?<day>${NUMBER})(?:[日号]|(?= |$|[上中下早晚凌]))`,
    daysOfYear,
  ],
  [`(?:(?<step>下下|[上这本下])个?月)?(?<day>${NUMBER})[日号]`, daysOfMonth],
];

export interface NamedDay {
  /** The days that may be meant. The first on which the time is not past is taken. */
  days(today: number): number[];
  /** The text without the day. */
  rest: string;
}

/** Reads the day with which a text begins. */
export function readDay(text: string): NamedDay | undefined {
  for (const [pattern, daysOf] of FORMS) {
    const found = new RegExp(`^${pattern}[ ,的]*`).exec(text);
    if (found) return { days: (today) => daysOf(found.groups ?? {}, today), rest: text.slice(found[0].length) };
  }
  return undefined;
}

/** What is wrong with a text that could not be read, where it is of a kind that people often write. */
export function faultOfChinese(text: string, hasDay: boolean) {
  if (/[月年]半?[之以]?后/.test(text)) return "jobs.time_no_length";
  if (/几|多|一会|稍后|左右|大约|大概|(?<![上中下]午)后$/.test(text)) return "jobs.time_vague";
  if (hasDay) return undefined;
  return new RegExp(`^(下下|[这本下])?个?(${WEEK}|月)|^[今明]年`).test(text) ? "jobs.time_which_day" : undefined;
}

export function exactly(written = ""): number {
  const value = numberOf(written);
  if (Number.isNaN(value)) throw new Failure("jobs.time_vague");
  return value;
}

/** A week begins on Monday. */
function daysOfWeek({ step, weekday = "" }: Groups, today: number): number[] {
  const day = today + (weekdayOf(weekday) - (new Date(today).getUTCDay() || 7)) * DAY;
  return step ? [day + stepsOf(step) * 7 * DAY] : [day, day + 7 * DAY];
}

function daysOfYear({ year, step, month, day }: Groups, today: number): number[] {
  const inYear = (number: number): number => midnightOf(number, exactly(month), exactly(day));
  const thisYear = new Date(today).getUTCFullYear();
  if (year || step) return [inYear(year ? exactly(year) : thisYear + stepsOf(step))];
  const isNear = (number: number) => Date.UTC(number, exactly(month) - 1, exactly(day)) >= today - RECENT_DAYS * DAY;
  return [inYear([thisYear - 1, thisYear].find(isNear) ?? thisYear + 1)];
}

function daysOfMonth({ step, day }: Groups, today: number): number[] {
  const now = new Date(today);
  const ahead = step ? stepsOf(step) : Number(exactly(day) < now.getUTCDate());
  const month = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + ahead));
  return [midnightOf(month.getUTCFullYear(), month.getUTCMonth() + 1, exactly(day))];
}
