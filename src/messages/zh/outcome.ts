import type { outcome as english } from "../en/outcome.ts";
import type { Translated } from "../languages.ts";
import { duration, nameOf, number } from "./words.ts";

// What only tells the model what to call next is left out.
export const outcome: Translated<typeof english> = {
  "outcome.written": ({ name, lines, isNew }) => `已${isNew ? "新建" : "覆盖"} ${name}，共 ${number(lines)} 行。`,
  "outcome.edited": ({ name, line, places }) =>
    `已编辑 ${name}（${places === 1 ? `第 ${line} 行` : `共 ${places} 处`}）。`,
  "outcome.moved": ({ from, to }) => `已把 ${from} 移动到 ${to}。`,
  "outcome.deleted": ({ name, count, size }) =>
    `已删除 ${name}${count > 1 ? `（${number(count)} 项，${size}）` : ""}。`,
  "outcome.empty_file": ({ name }) => `${name} 是空文件。`,
  "outcome.no_match": () => "没有匹配项。",
  "outcome.no_file_matches": () => "没有匹配的文件。",

  "outcome.exited": ({ code }) => `[退出码 ${code}]`,
  "outcome.killed": ({ signal }) => `[被信号 ${signal} 终止]`,
  "outcome.timed_out": ({ seconds }) => `[运行 ${duration(seconds)}后超时，已停止]`,
  "outcome.interrupted": ({ seconds }) => `[运行 ${duration(seconds)}后被中断]`,
  "outcome.takes_input": ({ id }) => `[正在运行，可接受输入，ID ${id}]`,
  "outcome.in_background": ({ id, byUser }) => `[${byUser ? "已转到" : "正在"}后台运行，ID ${id}]`,
  "outcome.still_running": ({ seconds }) => `[${seconds === undefined ? "" : `已过 ${duration(seconds)}，`}仍在运行]`,
  "outcome.stopped": () => "[已停止]",

  "outcome.task_created": ({ id, title }) => `已创建 ${id} ${title}`,
  "outcome.task_duplicate": ({ id, title }) => `已合并到重复的任务 ${id} ${title}`,
  "outcome.task_claimed": ({ id, title }) => `已领取 ${id} ${title}`,
  "outcome.task_updated": ({ id, title, status }) => `已更新 ${id} ${title}（${nameOf(status)}）`,
  "outcome.task_restored": ({ id, title }) => `已恢复 ${id} ${title}`,
  "outcome.task_completed": ({ id, open, ready }) =>
    `已完成 ${id}。${open > 0 ? `还有 ${open} 个子任务未完成。` : ""}${ready ? `下一个任务：${ready}` : ""}`,
  "outcome.task_deleted": ({ id, kept }) => `已删除 ${id}。${kept > 0 ? `${kept} 个子任务已上移一级。` : ""}`,
  "outcome.none_ready": ({ open }) =>
    open > 0 ? `没有可以开始的任务：其余 ${open} 个已被领取、受阻或在等待前置任务。` : "没有未完成的任务。",
  "outcome.no_tasks": () => "没有任务。",
};
