import type { progress as english } from "../../en/terminal/progress.ts";
import type { Translated } from "../../languages.ts";
import { number } from "../words.ts";

export const progress: Translated<typeof english> = {
  // The lines of a run with nobody there
  "terminal.thinking": () => "思考：",
  "terminal.call_failed": ({ reason }) => `失败：${reason}`,
  "terminal.call_ended": ({ name, summary }) => `${name}：${summary}`,
  "terminal.retry": ({ attempt, seconds, reason }) => `${number(seconds)} 秒后第 ${number(attempt)} 次重试：${reason}`,
  "terminal.check_ran": ({ passed, command }) => `检查${passed ? "通过" : "未通过"}：${command}`,
  "terminal.run_compacted": ({ before, after }) => `对话已压缩，token 数从 ${number(before)} 减少到 ${number(after)}。`,
  "terminal.run_totals": ({ steps, input, cached, output, session }) =>
    `共 ${number(steps)} 步，输入 ${number(input)} token（缓存命中 ${number(cached)}），输出 ${number(output)} token。会话 ${session}。`,
  "terminal.no_input": ({ seconds }) => `标准输入在 ${number(seconds)} 秒内没有传入任何内容，已忽略。`,
};
