import { Failure } from "../../platform/errors.ts";
import { NUMBER, numberOf } from "../../platform/numerals.ts";

type PlainPart = "上午" | "下午" | "晚上";

const between = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, n) => first + n);
const ANY_HOUR = between(0, 24);

/** For each part of the day, the hours that go with it, under the plain part that they are read by. */
const PARTS: [names: string, hours: Partial<Record<PlainPart, number[]>>][] = [
  ["凌晨", { 上午: [...between(0, 6), 12] }],
  ["早上|早晨|清晨|上午|早", { 上午: between(0, 12) }],
  ["中午|正午", { 上午: [10, 11], 下午: [12, 1, 2, 13, 14] }],
  ["下午|午后", { 下午: ANY_HOUR }],
  ["傍晚", { 下午: [...between(4, 8), ...between(16, 20)] }],
  ["晚上|晚间|晚", { 晚上: ANY_HOUR }],
  ["夜里|夜间|深夜|半夜|午夜|夜", { 晚上: [...between(0, 4), ...between(7, 12), ...between(19, 23)] }],
];
const PART = PARTS.map(([names]) => names).join("|");
const MINUTES = `(?<minute>${NUMBER})(?<unit>分钟?|刻)?(?:(?<second>${NUMBER})秒)?`;
const CLOCK = new RegExp(
  `^(?<part>${PART})?(?:(?<hour>${NUMBER})(?:[点时]钟?(?:(?<half>半)钟?|${MINUTES})?整?|(?=:)))?(?<rest>.*)$`,
);

export interface PlainClock {
  /** Such as 下午3:15, followed by whatever followed the time. */
  text: string;
  /** The hour, where numerals give it with no part of the day. People say 三点 for 15:00 too. */
  twelveHour?: number;
}

/** Writes a time of day with digits and a plain part of the day. What is no Chinese time stays as it is. */
export function plainClock(written: string): PlainClock {
  // The small hours of 今晚 are those after midnight.
  const text = written.replace(/^(晚上?|夜里?)(凌晨|半夜|午夜)/, "夜里").replace(/^(中午|正午|午夜)$/, "$&12点");
  const { part, hour, half, minute, unit, second, rest = "" } = CLOCK.exec(text)?.groups ?? {};
  if (part && !hour && !rest) throw new Failure("jobs.time_only_date");
  if (!hour) return { text };
  const hours = numberOf(hour);
  const minutes = half ? 30 : numberOf(minute ?? "0") * (unit === "刻" ? 15 : 1);
  const seconds = numberOf(second ?? "0");
  if (Number.isNaN(hours + minutes + seconds)) throw new Failure("jobs.time_vague");
  if (hours > 24 || minutes > 59 || seconds > 59) throw new Failure("jobs.time_bad_clock");
  // 三点五 may be five past or ten to.
  if (minute?.length === 1 && minutes < 6 && !unit) throw new Failure("jobs.time_vague");

  const isSpoken = !/^\d/.test(hour);
  const plain = part ? plainPart(part, hours) : "";
  const isDoubtful = part ? plain === "上午" && part !== "凌晨" && hours === 12 : hours >= 1 && hours <= 6;
  if (isSpoken && isDoubtful) throw whichHalf(hours);
  const twoDigits = (value: number): string => `:${String(value).padStart(2, "0")}`;
  const after = rest.startsWith(":") ? "" : twoDigits(minutes) + (second ? twoDigits(seconds) : "");
  const isTwelveHour = isSpoken && !part && hours >= 1 && hours <= 12;
  return { text: `${plain}${hours}${after}${rest}`, twelveHour: isTwelveHour ? hours : undefined };
}

/** The refusal of an hour from 1 to 12 that reads two ways, with how to write each. */
export function whichHalf(hour: number): Failure {
  const [early, late] = hour === 12 ? ["凌晨", "中午"] : hour <= 6 ? ["凌晨", "下午"] : ["上午", "晚上"];
  return new Failure("jobs.time_which_half", { hour, early: `${early}${hour}点`, late: `${late}${hour}点` });
}

function plainPart(part: string, hour: number): string {
  const [, hours = {}] = PARTS.find(([names]) => names.split("|").includes(part)) ?? [];
  const [plain] = Object.entries(hours).find(([, fitting]) => fitting.includes(hour)) ?? [];
  if (!plain) throw new Failure("jobs.time_wrong_part", { part, hour });
  return plain;
}
