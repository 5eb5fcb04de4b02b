import { withAmountsInDigits } from "./chinese/duration.ts";

const UNITS: [seconds: number, names: RegExp][] = [
  [1, /^(s|secs?|seconds?|秒钟?)$/],
  [60, /^(m|mins?|minutes?|分钟?)$/],
  [900, /^刻钟$/],
  [3600, /^(h|hrs?|hours?|个?小时)$/],
  [86_400, /^(d|days?|天)$/],
  [604_800, /^(w|weeks?|周|个?星期)$/],
];
const AMOUNT = /(\d+(?:\.\d+)?) ?([a-z]+|\p{Script=Han}+)(?:,? (?:and )?|,(?=\d+\p{Script=Han}))?/guy;

/** The seconds in "90m", "1 hour 30 minutes", "PT1H30M" or "一个半小时". Undefined if it is no such thing. */
export function parseDuration(text: string): number | undefined {
  const lower = withAmountsInDigits(text.normalize("NFKC").trim().toLowerCase());
  // Before the T of an ISO duration, M means months, which have no fixed length.
  const iso = /^p((?:[\d.]+[wd])*)(?:t(.+))?$/.exec(lower);
  const amounts = iso ? `${iso[1]}${iso[2] ?? ""}` : lower.replace(/^an? /, "1 ");
  const found = [...amounts.matchAll(AMOUNT)];
  if (found.length === 0 || found.map(([whole]) => whole).join("") !== amounts) return undefined;
  const unitOf = (name = ""): number => UNITS.find(([, names]) => names.test(name))?.[0] ?? Number.NaN;
  const seconds = found.reduce((sum, [, count, unit]) => sum + Number(count) * unitOf(unit), 0);
  return Number.isNaN(seconds) ? undefined : seconds;
}

/** The seconds from now in "now", "in 10 minutes", "+10m" or "十分钟后". */
export function parseDelay(text: string): number | undefined {
  if (/^(now|(现在|马上|立即|立刻)。?)$/i.test(text)) return 0;
  return parseDuration(text.replace(/^(in |after |(now ?)?\+|再?过)|( from now| later|[之以]?[后後]。?)$/gi, ""));
}
