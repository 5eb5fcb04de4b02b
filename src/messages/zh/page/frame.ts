import type { frame as english } from "../../en/page/frame.ts";
import type { Translated } from "../../languages.ts";
import { clock, duration, LOCALE, list, number, withUnitApart } from "../words.ts";

const MOODS = { working: "工作中", thinking: "思考中", idle: "休息中", sleeping: "睡着了", needs_you: "需要你处理" };
const CONNECTIONS = { connecting: "正在连接", live: "已连接", lost: "已断开" };
const VIEWS = { board: "看板", statistics: "统计", unattended: "无人值守", pool: "作业池", deleted: "已删除" };
const relative = new Intl.RelativeTimeFormat(LOCALE);

function shortDay(date: Date): string {
  const isThisYear = date.getFullYear() === new Date().getFullYear();
  return date.toLocaleDateString(LOCALE, isThisYear ? { month: "long", day: "numeric" } : { dateStyle: "short" });
}

export const frame: Translated<typeof english> = {
  number: (value) => number(value),
  list: (items) => list(items),
  labelled: (label, value) => `${label}：${value}`,
  duration: (seconds) => duration(seconds),
  clock: (time) => clock(time),
  moment: (time) => `${shortDay(new Date(time * 1000))} ${clock(time)}`,
  justNow: "刚刚",
  ago: (count, unit) => withUnitApart(relative.format(-count, unit)),

  windowTitle: (needs) => `(${needs}) Deskhand 需要你处理`,
  mood: (state) => MOODS[state],
  pet: (state) => `桌面宠物：${MOODS[state]}`,
  connection: (state) => CONNECTIONS[state],
  disconnected: "连接已断开，当前显示的是断开前的内容。",
  retrying: (seconds) => (seconds > 0 ? `${duration(seconds)}后重试。` : "正在重试…"),
  retryNow: "立即重试",
  unreachable: "后台进程没有响应。运行 deskhand board 可启动它。",
  theme: "切换浅色/深色主题",
  views: "视图",
  view: (view) => VIEWS[view],
  search: "搜索",
  project: "项目",
  allProjects: "所有项目",
  tag: "标签",
  allTags: "所有标签",

  close: "关闭",
  closeMessage: "关闭此消息",
  discard: "放弃",
  anotherFolder: "其他文件夹…",
  folder: "文件夹",
  folderHint: "项目的完整路径",

  keys: "快捷键",
  keyArrows: "在卡片间移动（也可用 h、k、j、l）",
  keyOpen: "打开卡片",
  keyEdit: "编辑",
  keyPriority: "设置优先级",
  keyMove: "移到相邻的列",
  keyDone: "标记为已完成",
  keyBlock: "标记为受阻、解除阻塞",
  keyDelete: "删除（也可用 x）",
  keyOffer: "执行最新消息中的操作，例如撤销",
  keyNew: "新建任务、新建作业",
  keySend: "提交表单",
  keyViews: "看板、统计、无人值守、作业池、已删除",
  keyEscape: "关闭并保留草稿，或清除筛选条件",
};
