import type { commands as english, Place } from "../../en/gui/commands.ts";
import type { Translated } from "../../languages.ts";
import { counted, joined, LOCALE, list, nameOf, number, quote } from "../words.ts";
import { programName } from "./phrases.ts";

const MARKS = {
  dialog: "对话框",
  minimized: "已最小化",
  "not responding": "未响应",
  elevated: "以管理员身份运行",
  chosen: "当前选定",
};
const METHODS: Record<string, string> = { accessibility: "辅助功能树", template: "模板", ocr: "OCR" };

function place({ box: [x, y, width, height], score, method }: Place): string {
  return `位置 ${x},${y}，大小 ${width}×${height}（${method ? `${METHODS[method] ?? method}，` : ""}匹配度 ${score}）`;
}

export const commands: Translated<typeof english> = {
  "gui.window_line": ({ title, program, marks }) =>
    joined(`- 窗口${quote(title)} ${program}`, marks.length > 0 && `（${list(marks.map((mark) => MARKS[mark]))}）`),
  "gui.window_withheld": ({ program, listed }) =>
    `- ${programName(program)}（${listed ? "已在白名单中，但还需要授权" : "不在白名单中"}）`,
  "gui.no_window_open": () => "没有打开的窗口。",
  "gui.whitelist_line": ({ entries }) => `白名单：${list(entries) || "空"}`,

  "gui.found_at": ({ query, places }) => `${query}：${places.map(place).join("；")}`,
  "gui.found_nowhere": ({ query, seen }) => `${query}：未找到${seen ? `。${seen}` : ""}`,

  "gui.capture_hint": ({ delay }) => `${delay ? `屏幕将在 ${delay} 秒后定格。` : ""}拖动鼠标框选目标，按 Esc 取消。`,
  "gui.capture_cancelled": () => "已取消，未保存任何内容。",
  "gui.capture_has_twins": ({ count, places }) =>
    `屏幕上还有 ${count} 处与它匹配（${places.join("；")}）。请把周围的内容多框进一些，或在使用时加上 near 或 nth。`,
  "gui.captured": ({ path, width, height, percent, name }) =>
    `已保存 ${path}（${width}×${height}，缩放 ${percent}%）。用法：{template: ${name}}`,

  "gui.whitelisted": ({ entry, file }) => `${entry} 已加入 ${file} 中的白名单。`,
  "gui.whitelist_replaced": () => "本项目的配置有自己的白名单，会覆盖上面这份。",
  "gui.nothing_stopped": () => "当前未处于紧急停止状态。",
  "gui.resume_hint": () => "按 Enter 解除紧急停止，按 Esc 保持停止。",
  "gui.resumed": () => "已解除紧急停止。",

  "gui.run_time": ({ time }) =>
    new Date(time * 1000).toLocaleString(LOCALE, {
      ...{ year: "numeric", month: "2-digit", day: "2-digit" },
      ...{ hour: "2-digit", minute: "2-digit", second: "2-digit" },
    }),
  "gui.run_actions": ({ count }) => `${number(count)} 个操作`,
  "gui.run_over_data": ({ flow, data }) => `${flow}（数据：${data}）`,
  "gui.run_last_action": ({ status, line }) => `${nameOf(status)}：${line}`,
  "gui.run_outcome": ({ status, rows }) => nameOf(status) + (counted(rows) && `（${counted(rows)}）`),
};
