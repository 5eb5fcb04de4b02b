import type { times as english } from "../../en/jobs/times.ts";
import type { Translated } from "../../languages.ts";
import { time } from "./words.ts";

const TIME_FORMS =
  "可以写“明天下午三点”“3月5日 9:00”“半小时后”“每个工作日 9:00”，也可以用 ISO 8601（2030-03-31T09:00）或 cron 表达式（0 2 * * *）。";

export const times: Translated<typeof english> = {
  "jobs.bad_zone": ({ name }) => `“${name}”不是有效的时区。请使用 Asia/Shanghai 或 UTC 这样的名称。`,
  "jobs.bad_time": ({ written, cause, now, zone }) => `“${written}”${cause}现在是 ${time(now)}，时区为 ${zone}。`,
  "jobs.time_too_long": ({ limit }) => `超过了 ${limit} 个字符。${TIME_FORMS}`,
  "jobs.time_unknown": () => `无法识别为时间。${TIME_FORMS}`,
  "jobs.time_ambiguous": () => `分不清哪个是月、哪个是日，请按年、月、日的顺序写。${TIME_FORMS}`,
  "jobs.time_past": (past) => `指的是 ${time(past.time)}，这个时间已经过去了。`,
  "jobs.time_too_far": ({ years }) => `距今超过 ${years} 年。`,
  "jobs.time_only_date": () => "没有说明几点。请加上具体时间，例如 9:00 或“下午三点”。",
  "jobs.time_skipped": ({ zone }) => `在 ${zone} 不存在：切换夏令时会跳过这个时刻。`,
  "jobs.time_bad_month": ({ month }) => `无效：没有 ${month} 月。`,
  "jobs.time_bad_day": ({ year, month, day }) => `无效：${year} 年 ${month} 月没有 ${day} 日。`,
  "jobs.time_bad_clock": () => "无效：一天中没有这个时刻。",
  "jobs.time_bad_offset": ({ offset }) => `无效：没有哪个时区的偏移量是 ${offset}。`,
  "jobs.time_cron_fields": () => "的字段太多。cron 表达式只有五个字段：分、时、日、月、星期。",
  "jobs.time_bad_cron": ({ cause }) => `不是有效的 cron 表达式（${cause}）。`,
  "jobs.time_never": () => "永远不会触发：没有符合条件的日期。",

  "jobs.time_vague": () => "不是确切的时间。请写明具体的数字，例如 9:05 或“两小时后”。",
  "jobs.time_which_half": ({ hour, early, late }) =>
    `既可能是 ${hour % 12}:00，也可能是 ${(hour % 12) + 12}:00。请写明时段，例如“${early}”或“${late}”，也可以使用 24 小时制。`,
  "jobs.time_wrong_part": ({ part, hour }) => `无效：${part}没有 ${hour} 点。`,
  "jobs.time_which_day": () => "没有说明是哪一天。请写成“每周一 9:00”或“下个月1号 9:00”这样的形式。",
  "jobs.time_run_on": () => "有两种读法。请在星期和时间之间加一个空格。",
  "jobs.time_next_date": () => "已经是第二天了。请直接写第二天的日期，时间写成 0:00 这样的形式。",
  "jobs.time_no_length": () => "无法换算：月和年的长度不固定。请写具体的日期或天数。",
  "jobs.time_uneven": () =>
    "无法按固定间隔重复。间隔应为能整除 60 的分钟数，或能整除 24 的小时数；也可以写成“每周一三五 9:00”这样的形式。",
};
