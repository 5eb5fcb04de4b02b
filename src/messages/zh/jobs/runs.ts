import type { runs as english } from "../../en/jobs/runs.ts";
import type { Translated } from "../../languages.ts";
import { counted, list, nameOf, number } from "../words.ts";
import { limit, time } from "./words.ts";

export const runs: Translated<typeof english> = {
  "jobs.missed_all": ({ from, until }) =>
    `${time(from)} 至 ${time(until)}（不含）之间的运行均已错过：当时电脑已关机或处于睡眠状态，或者 Deskhand 没有运行。`,
  "jobs.missed_late": ({ seconds, reason }) => `已错过：到点后 ${limit(seconds)}内未能启动。${reason}`,
  "jobs.skipped": ({ status }) => `已跳过：上一次运行仍在${status === "queued" ? "排队" : "进行"}。`,
  "jobs.cut_off": () => "已中断：后台进程在作业运行期间退出了。",
  "jobs.no_result": ({ signal, exitCode }) =>
    `已中断：作业进程没有给出结果就退出了（${signal ?? `退出码 ${exitCode}`}）。`,
  "jobs.cancelled_running": () => "已在运行期间取消。",
  "jobs.cancelled_waiting": () => "已在启动前取消。",
  "jobs.time_up": ({ seconds }) => `已达到 ${limit(seconds)}的运行时限，作业已停止。`,
  "jobs.wrong_status": ({ status }) => `作业当前的状态是“${nameOf(status)}”。`,
  "jobs.lacked_rules": ({ rules }) => `作业缺少以下权限：${list(rules)}。`,
  "jobs.keeps_awake": () => "正在运行定时作业",
  "jobs.log_full": ({ megabytes }) => `[日志已达到 ${megabytes} MB 的上限，后续内容不再记录。]`,

  "jobs.screen_locked": () => "屏幕已锁定。",
  "jobs.screen_disconnected": () => "桌面会话已断开连接。",
  "jobs.desktop_in_use": () => "有人正在使用鼠标或键盘。",
  "jobs.desktop_taken": () => "另一个作业正在使用桌面。",
  "jobs.desktop_free": () => "桌面已空闲。",

  "jobs.reminder": () => "提醒",
  "jobs.late_reminder": ({ due }) => `提醒：原定于 ${time(due)}`,
  "jobs.reminder_shown": () => "已在桌面和看板上显示。",
  "jobs.reminder_on_board": ({ cause }) => `提醒仅显示在看板上。${cause}`,

  "jobs.step_ended": ({ line, status, summary }) => `流程第 ${line} 行，${nameOf(status)}：${summary}`,
  "jobs.row_ended": ({ row, status, reason }) => `数据第 ${row} 行，${nameOf(status)}${reason && `：${reason}`}`,
  "jobs.flow_ended": () => "流程已运行完毕。",
  "jobs.rows_ended": ({ rows, out }) => `${counted(rows) || "没有数据行"}。结果文件：${out}`,
  "jobs.rows": ({ rows }) => `${counted(rows) || "没有数据行"}。`,

  "jobs.name_and_kind": ({ job, kind }) => `${job}（${nameOf(kind)}）`,
  "jobs.tokens": ({ input, output }) => `输入 ${number(input)}，输出 ${number(output)}`,
};
