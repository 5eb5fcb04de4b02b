import type { report as english } from "../../en/board/report.ts";
import type { Translated } from "../../languages.ts";
import { clock, day, duration, list, moment, nameOf, number } from "../words.ts";

export const report: Translated<typeof english> = {
  "board.report_title": ({ project, tag, first, final }) =>
    `${project ?? "所有项目"}${tag ? `，#${tag}` : ""}，${[...new Set([day(first), day(final)])].join("至")}`,
  "board.report_totals": ({ finished, blocked, inProgress, todo, seconds }) =>
    `已完成 ${number(finished)} 个，受阻 ${number(blocked)} 个，进行中 ${number(inProgress)} 个，待办 ${number(todo)} 个。` +
    `活跃时长 ${duration(seconds)}。`,
  "board.report_done": () => "已完成",
  "board.report_blocked": () => "当前受阻",
  "board.report_in_progress": () => "进行中",
  "board.report_away": () => "离开期间",
  "board.report_due": () => "即将运行",
  "board.report_hours": () => "活跃时段",
  "board.report_task": ({ title, id, project, seconds, remark }) => {
    const facts = [id, project, seconds > 0 && `用时 ${duration(seconds)}`].filter(Boolean);
    return `${title}（${facts.join("，")}）${remark ? `：${remark}` : ""}`;
  },
  "board.report_entry": ({ at, outcome, title }) => `${moment(at)} ${nameOf(outcome)}：${title}`,
  "board.report_fact": ({ label, value }) => `${nameOf(label)}：${value}`,
  "board.report_day": ({ at, seconds, stretches }) =>
    `${day(at)}：${duration(seconds)}（${list(stretches.map(({ start, end }) => `${clock(start)}–${clock(end)}`))}）`,
};
