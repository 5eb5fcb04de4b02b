import * as fc from "fast-check";
import { expect, test } from "vitest";
import { help } from "../../src/messages/zh/help.ts";
import type { Failure } from "../../src/platform/errors.ts";
import { parseDuration } from "../../src/scheduler/delay.ts";
import { parseWhen } from "../../src/scheduler/when.ts";
import { DAY, isoIn, MINUTE } from "../../src/scheduler/zone.ts";

const ZONE = "Asia/Shanghai";
const at = (time) => Date.parse(`${time}+08:00`);
/** A Thursday. */
const NOW = at("2026-03-05T14:20");
const read = (text, now = NOW) => isoIn(parseWhen(text, ZONE, now).next_at, ZONE).slice(0, 16);
const check = (property) => fc.assert(property, { seed: 21, numRuns: 100 });

function faultOf(text, now = NOW) {
  try {
    return `read as ${JSON.stringify(parseWhen(text, ZONE, now))}`;
  } catch (error) {
    return error.data.cause.code;
  }
}

const cases = (table) => Object.entries(table).flatMap(([wanted, texts]) => texts.map((text) => [text, wanted]));

test.each(
  cases({
    "2026-03-05T14:20": ["现在", "马上"],
    "2026-03-05T14:30": ["十分钟后", "１０分钟后", "过十分钟", "10 分钟 之后", "十分钟后。"],
    "2026-03-05T14:50": ["半小时后", "半个小时以后", "半个钟头后", "两刻钟后"],
    "2026-03-05T15:00": ["下午三点", "十五点", "周四下午3点", "3月5日 15:00", "5号下午三点钟", "今日午后3时整"],
    "2026-03-05T15:15": ["下午三点一刻", "15点15分", "下午三点十五"],
    "2026-03-05T15:50": ["一个半小时后", "一小时三十分钟后", "1.5小时后", "一点五个小时后", "九十分钟后"],
    "2026-03-05T16:20": ["两小时后", "两个小时后", "一百二十分钟后", "兩個小時後"],
    "2026-03-05T21:15": ["今晚九点一刻", "今晚 9:15", "今天晚上九点十五分", "今夜21:15"],
    "2026-03-06T00:00": ["今晚十二点", "午夜", "明天凌晨十二点", "明天零点", "今天半夜12点"],
    "2026-03-06T01:00": ["今晚一点", "今晚凌晨1点", "凌晨一点", "明天凌晨1点"],
    "2026-03-06T03:05": ["明天3点5分", "明天凌晨三点零五", "3点05分"],
    "2026-03-06T09:00": [
      "明早九点",
      "明天九点",
      "明天 at 9am",
      "at 上午9点",
      "2026年3月6日，上午九点",
      "明天上午10点 Asia/Tokyo",
    ],
    "2026-03-06T12:00": ["明天中午", "明天中午十二点", "明天十二点"],
    "2026-03-06T15:00": ["明天下午三点", "周五下午3点", "本周五 15:00", "明天，下午３：００", "这个星期五的下午三点"],
    "2026-03-07T08:30": ["后天早上八点半", "两天后早上8点半", "礼拜六 8:30", "周6 8:30"],
    "2026-03-08T13:00": ["大后天中午一点", "周日13点", "星期天下午一点"],
    "2026-03-09T10:00": ["下周一 10:00", "下周一十点", "周一上午十点", "下个礼拜一 10点", "3 月 9 日 10:00"],
    "2026-03-12T09:00": ["周四 9:00", "下周四9点", "一周后上午九点", "三月十二号九点", "3月12 9:00"],
    "2026-04-01T08:00": ["下个月1号 8点", "1号8点", "四月一日早八点"],
    "2027-01-02T18:00": ["2027年1月2日 18:00", "二〇二七年一月二日傍晚六点", "明年1月2日晚6点", "1月2日18点"],
  }),
)("%s is %s", (text, time) => expect(read(text)).toBe(time));

test.each([
  ["3月5日 9:00", "2026-12-30T12:00", "2027-03-05T09:00"],
  ["下个月1号 8点", "2026-12-31T12:00", "2027-01-01T08:00"],
  ["下周一 10:00", "2026-03-08T12:00", "2026-03-09T10:00"],
  ["晚上1点", "2026-03-05T00:30", "2026-03-05T01:00"],
  ["九点", "2026-03-05T08:00", "2026-03-05T09:00"],
  ["2月29日 9:00", "2027-06-01T08:00", "2028-02-29T09:00"],
])("%s, typed at %s, is %s", (text, now, time) => expect(read(text, at(now))).toBe(time));

test.each(
  cases({
    "0 2 * * *": ["每天 2:00", "每天凌晨两点", "每日２：００", "每晚两点"],
    "0 9 * * 1-5": ["每个工作日 9:00", "工作日早上九点", "每周一到周五 9点", "每周一至五上午9点"],
    "0 9 * * 1,3,5": [
      "每周一三五 9点",
      "每周一三五九点",
      "每周一、三、五 9:00",
      "每周一，周三和周五的9点",
      "每周1,3,5 9:00",
    ],
    "0 10 * * 1,2": ["每周一二 十点"],
    "0 20 * * 1": ["每周一 二十点", "每个星期一晚上八点"],
    "30 10 * * 0,6": ["每周末 10:30", "每周六日十点半"],
    "0 9 * * 0,1,5,6": ["每周五到周一 9:00"],
    "0 0 * * 6": ["每周五晚上十二点"],
    "0 8 1 * *": ["每月1号 8点", "每个月的一号早上八点"],
    "0 8 1,15 * *": ["每月1号和15号 8点", "每月1、15日 8:00"],
    "0 18 L * *": ["每月最后一天 18:00"],
    "0 9 5 3 *": ["每年3月5日 9:00"],
    "0 * * * *": ["每小时", "每个小时", "每60分钟", "每个整点"],
    "0 */2 * * *": ["每两小时", "每隔2个小时"],
    "*/15 * * * *": ["每15分钟", "每十五分钟一次", "每一刻钟", "每 １５ 分钟"],
    "*/30 * * * *": ["每半小时"],
    "* * * * *": ["每分钟"],
  }),
)("%s is the cron %s", (text, cron) => expect(parseWhen(text, ZONE, NOW).cron).toBe(cron));

test.each(
  cases({
    "jobs.time_past": [
      "今天上午九点",
      "昨晚八点",
      "本周一 10:00",
      "上周五 9点",
      "3月5日 9:00",
      "3月1日 9:00",
      "5号9点",
    ],
    "jobs.time_only_date": ["2027年1月2日", "明天", "明天下午", "今晚", "下周一", "每天", "每月1号"],
    "jobs.time_which_half": [
      "三点",
      "三点一刻",
      "三点五分",
      "明天三点",
      "九点",
      "明天上午十二点",
      "每天两点",
      "每周一三点",
    ],
    "jobs.time_vague": ["两三个小时后", "几分钟后", "一会儿", "下午三四点", "下午三点多", "下午三点左右", "下午三点五"],
    "jobs.time_wrong_part": ["中午八点", "凌晨十点", "上午十五点", "傍晚一点"],
    "jobs.time_bad_clock": ["明天二十五点", "下午三点六十分", "下午三点四刻"],
    "jobs.time_bad_day": ["4月31日 9:00", "下个月31号 9点"],
    "jobs.time_bad_month": ["十三月一日 9:00", "每年13月1日 9:00"],
    "jobs.time_which_day": ["下周 9:00", "下个月", "每周 9点", "每月 8点"],
    "jobs.time_run_on": ["每周一二十点"],
    "jobs.time_no_length": ["一个月后", "半年后"],
    "jobs.time_uneven": ["每7分钟", "每90分钟", "每30秒", "每两天", "每两周 9:00", "每5小时", "每0分钟"],
    "jobs.time_next_date": ["每月31号晚上12点"],
    "jobs.time_never": ["每月32号 8点", "每年2月30日 9:00"],
    "jobs.time_unknown": ["随便", "明天吃饭", "每逢佳节", "每天9点和18点", "周一三五 9点"],
  }),
)("%s is refused with %s", (text, code) => expect(faultOf(text)).toBe(code));

test.each(
  cases({
    90: ["一分半钟", "１分３０秒", "９０ｓ"],
    3900: ["一小时零五分钟"],
    9000: ["一百五分钟"],
    129600: ["一天半"],
  }),
)("%s lasts %s seconds", (text, seconds) => expect(parseDuration(text)).toBe(Number(seconds)));

test("every time in the Chinese help can be read", () => {
  const examples = [
    ...help["job --at"].matchAll(/“(.+?)”/g),
    ...help["job add: details"].matchAll(/--at (?:"(.+?)"|(\S+))/g),
  ].map(([, quoted, bare]) => quoted ?? bare);
  expect(examples.length).toBeGreaterThan(6);
  for (const text of examples) expect(parseWhen(text, ZONE, NOW).next_at).toBeGreaterThan(NOW);
});

/** From 0 to 999. */
function numeral(value) {
  const digit = (n) => "零一二三四五六七八九"[n];
  const [hundreds, tens, ones] = [Math.floor(value / 100), Math.floor(value / 10) % 10, value % 10];
  if (value < 10) return digit(value);
  const middle = tens > 0 ? `${value < 20 ? "" : digit(tens)}十` : ones > 0 ? "零" : "";
  return (hundreds > 0 ? `${digit(hundreds)}百` : "") + middle + (ones > 0 ? digit(ones) : "");
}

const fullWidth = (value) => String(value).replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit)));
const script = fc.constantFrom(String, fullWidth, numeral);
const space = fc.constantFrom("", " ", "　", "，");
const anyNow = fc.integer({ min: 0, max: 800 * 1440 }).map((minutes) => NOW + minutes * MINUTE);
const clock = fc.tuple(fc.nat(23), fc.nat(59), script).map(([hour, minute, write]) => {
  const part = hour < 6 ? "凌晨" : hour < 12 ? "上午" : hour < 13 ? "中午" : hour < 19 ? "下午" : "晚上";
  const minutes = { 0: "", 15: "一刻", 30: "半", 45: "三刻" }[minute] ?? `${write(minute)}分`;
  return { hour, minute, text: `${part}${write(hour > 12 ? hour - 12 : hour)}点${minutes}` };
});
const wallOf = (instant) => new Date(instant + 8 * 60 * MINUTE);

test("a date and time mean the same in every way of writing numbers", () => {
  const property = fc.property(
    anyNow,
    fc.integer({ min: 1, max: 300 }),
    clock,
    script,
    space,
    (now, days, time, write, gap) => {
      const wanted = wallOf(now + days * DAY);
      wanted.setUTCHours(time.hour, time.minute);
      const date = `${write(wanted.getUTCMonth() + 1)}月${write(wanted.getUTCDate())}日`;
      const year = [...String(wanted.getUTCFullYear())].map((digit) => write(Number(digit))).join("");
      for (const day of [date, `${year}年${date}`, `${write(days)}天后`]) {
        expect(read(day + gap + time.text, now)).toBe(wanted.toISOString().slice(0, 16));
      }
    },
  );
  check(property);
});

test("a weekday is the next such, and with 下 the one in the week that begins next Monday", () => {
  const property = fc.property(anyNow, fc.nat(6), clock, (now, weekday, time) => {
    const text = `周${"日一二三四五六"[weekday]}${time.text}`;
    const [next, inNextWeek] = [text, `下${text}`].map((each) => parseWhen(each, ZONE, now).next_at);
    for (const wall of [wallOf(next), wallOf(inNextWeek)]) {
      expect([wall.getUTCDay(), wall.getUTCHours(), wall.getUTCMinutes()]).toEqual([weekday, time.hour, time.minute]);
    }
    expect(next - now).toSatisfy((wait) => wait >= 0 && wait < 7 * DAY);
    const weekOf = (instant) => Math.floor((instant - at("2026-03-02T00:00")) / (7 * DAY));
    expect(weekOf(inNextWeek)).toBe(weekOf(now) + 1);
  });
  check(property);
});

test("a weekly job first runs at the soonest of its days", () => {
  const days = fc.subarray([..."一二三四五六日"], { minLength: 1 });
  const property = fc.property(anyNow, days, fc.constantFrom("", "、", "和周"), clock, (minute, names, and, time) => {
    const now = minute + MINUTE / 2;
    const each = names.map((name) => parseWhen(`周${name}${time.text}`, ZONE, now).next_at);
    expect(parseWhen(`每周${names.join(and)}${time.text}`, ZONE, now).next_at).toBe(Math.min(...each));
  });
  check(property);
});

test("a delay adds up", () => {
  const property = fc.property(fc.integer({ min: 1, max: 999 }), fc.nat(999), script, (hours, minutes, write) => {
    const delay = (text) => (parseWhen(text, ZONE, NOW).next_at - NOW) / MINUTE;
    expect(delay(`${write(hours)}小时${write(minutes)}分钟后`)).toBe(hours * 60 + minutes);
    expect(delay(`${write(hours)}个半小时后`)).toBe(hours * 60 + 30);
  });
  check(property);
});

test("any jumble of the words gives a time to come, or a cause from the catalogue", () => {
  const words =
    "每 个 周 月 年 天 日 号 今 明 后 下 晚 上午 凌晨 点 分 刻 半 小时 一 二 两 十 百 零 0 3 15 99999999999 : 、 到 工作日";
  const property = fc.property(fc.array(fc.constantFrom(" ", ...words.split(" ")), { maxLength: 7 }), (parts) => {
    const fault = faultOf(parts.join(""));
    if (fault?.startsWith("read as")) expect(parseWhen(parts.join(""), ZONE, NOW).next_at).toBeGreaterThanOrEqual(NOW);
    else expect(fault).toMatch(/^jobs\.time_/);
  });
  fc.assert(property, { seed: 21, numRuns: 1500 });
});

test.each([
  ["明天三点", "03:00", "15:00"],
  ["九点", "09:00", "21:00"],
  ["明天上午十二点", "00:00", "12:00"],
])("the refusal of %s says how to write each reading", (text, ...clocks) => {
  let refusal: Failure;
  try {
    read(text);
  } catch (error) {
    refusal = error;
  }
  const { early, late } = refusal.data.cause.data;
  expect(refusal.message).toContain(`Write the hour as ${early} or ${late}`);
  expect([early, late].map((hour) => read(`明天${hour}`))).toEqual(clocks.map((clock) => `2026-03-06T${clock}`));
});
