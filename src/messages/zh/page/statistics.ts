import type { statistics as english } from "../../en/page/statistics.ts";
import type { Translated } from "../../languages.ts";
import { amount, duration, LOCALE } from "../words.ts";

const monthAndDay = new Intl.DateTimeFormat(LOCALE, { month: "numeric", day: "numeric" });

export const statistics: Translated<typeof english> = {
  scopeBeforeCommand: (isOneProject, tag) =>
    `${isOneProject ? "本项目" : "所有项目"}${tag && `，仅限 #${tag}`}，统计口径同`,
  onlyThisProject: "只看本项目",
  exportAs: "导出为",

  doneToday: "今日完成",
  doneThisWeek: "近 7 天完成",
  activeThisWeek: "近 7 天活跃时长",
  medianTask: "任务用时中位数",
  stillOpen: "未完成",

  doneEachDay: "每日完成的任务",
  activeEachDay: "每日活跃时长",
  activeByHour: "活跃时段分布",
  openByPriority: "未完成任务的优先级分布",
  mostUsedTags: "常用标签",
  emptyChart: "暂无数据。",
  barDay: (isoDay) => monthAndDay.format(new Date(`${isoDay}T12:00`)),
  barDuration: (seconds) => (seconds < 3600 ? duration(seconds) : amount(seconds / 3600, "hour")),
};
