// Lists, quotations, numbers and times as Chinese writes them.

export const LOCALE = "zh-CN";

export const list = (items: readonly (string | number)[]): string => items.join("、");

/** Text that must be seen exactly keeps its escapes, so that a line break or a quote in it cannot pass for ours. */
export const quote = (text: string | number): string =>
  `“${JSON.stringify(String(text)).slice(1, -1).replace(/[“”]/g, "\\$&")}”`;
export const quoteAll = (texts: readonly string[]): string => texts.map(quote).join("、");

/** The sentences that are there. */
export const joined = (...sentences: (string | false | undefined)[]): string => sentences.filter(Boolean).join("");

const NEEDS_SPACE = /\p{sc=Han}[!-~]|[!-~]\p{sc=Han}/u;

/** A tag for a sentence whose values may begin or end in either script. It puts a space where the two meet. */
export function spaced(fixed: TemplateStringsArray, ...values: (string | number)[]): string {
  const pieces = fixed.flatMap((text, at) => [text, String(values[at] ?? "")]);
  return pieces.reduce((text, next) => text + (NEEDS_SPACE.test(text.slice(-1) + next.charAt(0)) ? " " : "") + next);
}

/** A cause may be a few words or a whole sentence. This gives it a full stop where it has none. */
export const ended = (cause: string): string => (/[。！？.!?]）?$/.test(cause) ? cause : `${cause}。`);

/** A word of a command line. */
export const word = (text: string): string => (/\s/.test(text) ? `"${text}"` : text);

export const number = (value: number): string => value.toLocaleString(LOCALE);

/** `Intl` writes 15分钟, with no space after the number. */
export const withUnitApart = (text: string): string => text.replace(/(?<=\d)(?=\p{sc=Han})/u, " ");

/** `Intl.DurationFormat` is too new for the browsers that the pages support. */
export function amount(value: number, unit: "second" | "minute" | "hour" | "day"): string {
  return withUnitApart(value.toLocaleString(LOCALE, { style: "unit", unit, maximumFractionDigits: 1 }));
}

export function duration(seconds: number): string {
  if (seconds < 60) return amount(seconds, "second");
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return amount(minutes, "minute");
  const hours = amount(Math.floor(minutes / 60), "hour");
  return minutes % 60 > 0 ? `${hours} ${amount(minutes % 60, "minute")}` : hours;
}

/** Times are Unix seconds. */
export const day = (time: number): string => new Date(time * 1000).toLocaleDateString(LOCALE, { dateStyle: "long" });
export const clock = (time: number): string => new Date(time * 1000).toLocaleTimeString(LOCALE, { timeStyle: "short" });
export const moment = (time: number): string => `${day(time)} ${clock(time)}`;

const NAMES: Record<string, string> = {
  // Statuses of tasks
  todo: "待办",
  in_progress: "进行中",
  blocked: "受阻",
  done: "已完成",
  deleted: "已删除",
  "handed back": "已放回待办",
  accepted: "已验收",
  "sent back": "已退回",

  // Statuses of jobs and rows
  pending: "等待中",
  due: "待运行",
  queued: "排队中",
  running: "运行中",
  started: "正在录入",
  completed: "已完成",
  failed: "失败",
  cancelled: "已取消",
  missed: "已错过",
  skipped: "已跳过",
  returned: "已退回队列",
  "gave up": "已放弃",
  unknown: "结果未知",
  "not run": "未运行",

  // Statuses of desktop actions
  verified: "已验证",
  unverified: "未验证",
  refused: "已拒绝",
  stopped: "已停止",
  absent: "未出现",
  unfinished: "未结束",

  // States of the desktop and of a server
  locked: "已锁定",
  disconnected: "已断开连接",
  "not started": "未启动",
  starting: "正在启动",
  ready: "就绪",

  // Kinds of job
  reminder: "提醒",
  prompt: "提示词",
  flow: "流程",
  work: "看板任务",

  // What a worker is doing
  idle: "空闲",
  waiting: "等待中",
  preparing: "准备中",
  working: "工作中",
  checking: "检查中",
  "waiting to join": "等待合并",
  joining: "合并中",
  resolving: "解决冲突中",

  // A task's fields
  title: "标题",
  description: "描述",
  summary: "总结",
  note: "备注",
  status: "状态",
  priority: "优先级",
  project: "项目",
  tag: "标签",
  tags: "标签",
  blocked_reason: "受阻原因",
  parent: "父任务",
  parent_id: "父任务",
  dependencies: "前置任务",
  depends_on: "前置任务",
  started_at: "开始时间",
  completed_at: "完成时间",
  seconds_spent: "用时",

  // The labels of what unattended work did
  Job: "作业",
  Repeats: "重复",
  Branch: "分支",
  Trace: "跟踪记录",
  Session: "会话",
  Tokens: "token 用量",
  Log: "日志",
  Task: "任务",
  Commit: "提交",
  Review: "验收提示",
  Patch: "补丁",
  Kept: "保留的文件",
  Check: "检查",
  Files: "文件",
};

/** The name that a person reads for a value that programs read, such as a status or a field. */
export const nameOf = (value: string): string => (Object.hasOwn(NAMES, value) ? (NAMES[value] as string) : value);

export const counted = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .flatMap(([status, count]) => (count > 0 ? `${nameOf(status)} ${number(count)} 行` : []))
    .join("，");
