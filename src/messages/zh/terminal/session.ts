import type { session as english } from "../../en/terminal/session.ts";
import type { Translated } from "../../languages.ts";
import { ended, LOCALE, number } from "../words.ts";

const short = (count: number): string => count.toLocaleString(LOCALE, { notation: "compact" });

export const session: Translated<typeof english> = {
  // The prompt and the status line
  "terminal.greeting": () => "输入 /help 查看快捷键和命令",
  "terminal.placeholder": () => "输入你的问题。/ 命令，@ 引用文件，! 运行 shell",
  "terminal.pasted_lines": ({ index, count }) => `粘贴 ${index}：${number(count)} 行`,
  "terminal.pasted_characters": ({ index, count }) => `粘贴 ${index}：${number(count)} 个字符`,
  "terminal.again_quits": () => "再按一次 Ctrl+C 退出",
  "terminal.mode": ({ mode }) => ({ ask: "先询问", edits: "自动接受编辑", plan: "规划（只读）" })[mode],
  "terminal.context_used": ({ percent }) => `上下文 ${number(percent)}%`,
  "terminal.tokens_spent": ({ count }) => `${short(count)} token`,
  "terminal.sandbox": () => "沙盒",
  "terminal.in_background": ({ count }) => `后台 ${number(count)} 个（/jobs）`,
  "terminal.bytes_of": ({ part, total }) => `${part} / ${total}`,
  "terminal.plan": () => "计划",
  "terminal.plan_progress": ({ count, total }) => `已完成 ${number(count)}/${number(total)}`,
  "terminal.blocked_task": ({ title, reason }) => `${title}：${reason ?? "受阻"}`,
  "terminal.earlier_messages": () => "历史消息",
  "terminal.history_off": ({ cause }) => `输入历史已停用：${cause}`,

  // While the agent is busy
  "terminal.working": () => "正在处理",
  "terminal.running": () => "正在运行",
  "terminal.compacting": () => "正在压缩",
  "terminal.switching": () => "正在切换",
  "terminal.asking": () => "正在请求",
  "terminal.elapsed": ({ seconds }) => `${number(seconds)} 秒`,
  "terminal.esc_stops": () => "Esc 停止",
  "terminal.queued": ({ text }) => `排队中：${text}`,

  // The transcript
  "terminal.resumed": ({ session }) => `已恢复会话 ${session}。`,
  "terminal.showing_last": ({ count }) => `仅显示最近 ${number(count)} 条消息。`,
  "terminal.to_go_on": ({ session }) => `继续此会话：deskhand --resume ${session}`,
  "terminal.empty_shell_command": () => "请在 ! 后输入命令，例如 !git status",
  "terminal.retrying": ({ reason, seconds, hasReplied }) =>
    `${ended(reason)}${number(seconds)} 秒后${hasReplied ? "重新生成回复" : "重试"}。`,
  "terminal.compacted": ({ before, after }) => `对话已压缩，token 数从 ${short(before)} 减少到 ${short(after)}。`,
  "terminal.folded": () => "按 Ctrl+O 查看其余内容",
  "terminal.nothing_folded": () => "没有可展开的内容了。",
  "terminal.thought": () => "思考过程",
  "terminal.read_thought": () => "按 Ctrl+O 查看",
  "terminal.you_refused": () => "你已拒绝",
  "terminal.lines": ({ count }) => `${number(count)} 行`,
  "terminal.check": () => "检查",
  "terminal.passed": () => "通过",
  "terminal.stopped": () => "已停止。",

  // Errors
  "terminal.attachment_denied": ({ name }) => `未附加 ${name}：有拒绝规则禁止模型读取它。`,
  "terminal.too_many_attachments": ({ limit }) =>
    `一条消息最多带 ${limit} 个附件。可以改为给出文件夹，模型会按需读取。`,
  "terminal.bad_image": ({ path, reason }) => `无法读取图片 ${path}：${reason}`,
  "terminal.no_editor": ({ editor }) => `找不到编辑器“${editor}”。请把 EDITOR 设为可用的编辑器。`,
  "terminal.editor_failed": ({ editor, cause }) => `${editor} 运行失败（${cause}），消息保持不变。`,
  "terminal.editor_exit": ({ status }) => (status === null ? "进程被终止" : `退出码 ${status}`),
};
