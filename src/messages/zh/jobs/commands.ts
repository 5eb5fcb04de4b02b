import type { commands as english } from "../../en/jobs/commands.ts";
import type { Translated } from "../../languages.ts";
import { list, nameOf, number } from "../words.ts";
import { limit, time } from "./words.ts";

const FACTS = new Map([
  ["log", "日志"],
  ["session", "会话"],
  ["branch", "分支"],
  ["trace", "跟踪记录"],
]);

function factText({ name, value }: { name: string; value: unknown }): string {
  if (name === "dismissed") return "提醒已关闭";
  if (name !== "usage")
    return `${FACTS.get(name) ?? name}：${typeof value === "string" ? value : JSON.stringify(value)}`;
  const { inputTokens = 0, cachedTokens = 0, outputTokens = 0 } = value as Record<string, number>;
  return `token 用量：输入 ${number(inputTokens)}（缓存命中 ${number(cachedTokens)}），输出 ${number(outputTokens)}`;
}

export const commands: Translated<typeof english> = {
  "jobs.added": ({ job, cron, first, now }) =>
    `已添加 ${job}，${cron ? `按 cron 表达式“${cron}”重复，首次` : ""}运行时间为 ${time(first)}。现在是 ${time(now)}。`,
  "jobs.added_rights": ({ rules }) => `权限：${list(rules)}。`,
  "jobs.install_daemon": () => "要让作业在电脑重启后照常运行，请运行 deskhand daemon install。",
  "jobs.no_daemon": () =>
    "后台进程未启动，作业不会运行。请运行 deskhand daemon start；运行 deskhand daemon install 可让它在登录时自动启动。",
  "jobs.key_stored": ({ host, path }) => `${host} 的密钥已保存到 ${path}。`,
  "jobs.confirmed": ({ job, flow }) => `${job} 将使用 ${flow} 的当前版本。`,
  "jobs.empty_text": () => "不能为空",
  "jobs.long_text": ({ most }) => `不能超过 ${number(most)} 个字符`,

  "jobs.none": () => "没有作业。",
  "jobs.more": ({ count }) => `还有 ${number(count)} 个未显示，调大 --limit 即可查看。`,
  "jobs.last_run": ({ status }) => `上次运行：${nameOf(status)}`,
  "jobs.folder": ({ folder }) => `文件夹：${folder}`,
  "jobs.rights_and_limit": ({ rules, seconds }) => `权限：${list(rules)}；最长运行 ${limit(seconds)}`,
  "jobs.result": ({ detail }) => `结果：${detail}`,
  "jobs.runs": () => "运行记录：",
  "jobs.run_fact": factText,

  "jobs.ask_schedule": ({ kind }) => (kind === "reminder" ? "添加定时提醒" : `添加定时作业（${nameOf(kind)}）`),
  "jobs.ask_cancel": ({ job }) => `取消作业 ${job}`,
  "jobs.rights": ({ rules }) => `权限：${list(rules)}`,
  "jobs.ask_when": ({ cron, first, seconds }) =>
    `时间：${cron ? `按“${cron}”重复，首次为 ` : ""}${time(first)}，最长运行 ${limit(seconds)}`,
  "jobs.ask_where": ({ folder }) => `文件夹：${folder}`,
  "jobs.ask_flow": ({ flow, params }) => `流程：${flow} ${JSON.stringify(params)}`,

  "jobs.waiting": ({ count }) => `${number(count)} 个作业等待运行`,
  "jobs.waiting_for_daemon": ({ count }) => `有 ${number(count)} 个作业等待运行，但后台进程未启动。`,
  "jobs.waiting_until_restart": ({ count }) => `有 ${number(count)} 个作业等待运行，但电脑重启后它们将不会运行。`,
  "jobs.run_daemon": ({ command }) => `请运行 deskhand daemon ${command}。`,
};
