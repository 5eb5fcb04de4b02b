// A time of day, in digits.
import { Failure } from "../platform/errors.ts";
import { DAY, MINUTE } from "./zone.ts";

export const CLOCK =
  /^(?<before>早上|上午|下午|晚上)? ?(?<hour>\d\d?)(?:[:点时]?(?:(?<minute>\d\d)分?(?::?(?<second>\d\d(?:[.,]\d+)?))?|(?<half>半))?)? ?(?<after>[ap]\.?m\.?)? ?(?<offset>z|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?|utc|gmt)? ?(?:\[(?<zone>.+)\]|(?<bare>[a-z_]+\/[\w/+-]+))?$/i;

/** The milliseconds since midnight, from the groups of `CLOCK`. They may reach into the next day. */
export function timeOfDay({
  hour,
  minute,
  second = "0",
  half,
  before,
  after,
}: Record<string, string | undefined>): number {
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
