import type { agent as english } from "../en/agent.ts";
import type { Translated } from "../languages.ts";
import { ended, list, number } from "./words.ts";

export const agent: Translated<typeof english> = {
  "agent.nothing_to_compact": () => "还没有可压缩的内容。",
  "agent.interrupted": () => "已中断。",
  "agent.stopped": ({ reason }) => reason,
  "agent.step_limit": ({ steps }) => `已停止：达到 ${number(steps)} 步的上限。可用 --max-steps 调高。`,
  "agent.token_limit": ({ tokens }) => `已停止：达到 ${number(tokens)} token 的上限。可用 --max-tokens 调高。`,
  "agent.time_limit": ({ minutes }) => `已停止：达到 ${number(minutes)} 分钟的上限。可用 --max-minutes 调高。`,
  "agent.repeats": ({ times }) => `已停止：模型把同一个调用重复了 ${times} 次，结果都一样。`,
  "agent.no_answer": ({ times }) => `模型连续 ${times} 次回复都没有给出回答。请重试，或换用更强的模型。`,
  "agent.only_announced": ({ times, said }) =>
    `模型连续 ${times} 次只说要做什么，却没有执行：“${said}”。请运行 deskhand doctor 测试它能否调用工具。`,
  "agent.check_failed": ({ command, attempts, output }) =>
    `尝试 ${attempts} 次后，检查 \`${command}\` 仍未通过。\n${output}`,
  "agent.script_failed": ({ reason, isAsBefore }) =>
    `模型没能写出可用的脚本。${reason}${isAsBefore ? "文件已恢复原样。" : "部分修改无法撤销，请检查文件。"}`,

  // The hint tells the model what to call instead, and is of no use to a person.
  "agent.no_tool": ({ name }) => `模型调用了不存在的工具 ${name}。`,
  "agent.call_not_run": ({ reason }) => reason,
  "agent.no_server": ({ name }) => `没有名为“${name}”的 MCP 服务器。`,
  "agent.no_server_to_load": ({ name, known }) => `没有名为“${name}”的服务器。可用的服务器：${list(known)}。`,
  "agent.server_denied": ({ name }) => `已拒绝：有规则禁止使用 ${name}。`,
  "agent.server_not_started": ({ name, cause }) => `MCP 服务器“${name}”启动失败：${cause}`,
  "agent.server_stopped": ({ name, cause }) => `MCP 服务器“${name}”已停止：${cause}`,

  "agent.cannot_save": ({ cause }) => `无法保存会话（${cause}）。请释放磁盘空间，或把 DESKHAND_HOME 设为可写的文件夹。`,
  "agent.session_open": ({ id }) => `会话 ${id} 已在另一个 Deskhand 中打开。请先在那里关闭它。`,
  "agent.no_sessions": ({ project }) => `${project} 中没有可继续的会话。`,
  "agent.no_such_session": ({ id, latest }) => `本项目中没有会话“${id}”。最近的会话：${list(latest)}`,
  "agent.several_sessions": ({ id, latest }) => `有多个会话以“${id}”开头。最近的会话：${list(latest)}`,
  "agent.session_elsewhere": ({ id, project }) => `会话 ${id} 属于 ${project}。请到该文件夹中继续。`,

  "agent.guide_leaves_project": () => "它链接到了项目之外",
  "agent.guide_hidden": () => "它链接到了禁止读取的文件",
  "agent.guide_too_large": () => "文件超过了 1 MB 的上限",
  "agent.skill_not_markdown": () => "它链接到的不是 Markdown 文件。",
  "agent.skill_empty": () => "文件为空。",

  "agent.rewound": () => "对话已回退到该轮开始之前。",
  "agent.call_held": () => "未执行：你发来了新消息，模型会先阅读，再决定是否重新调用。",
  "agent.no_task_to_delegate": () => "delegate 缺少 task 参数。子智能体看不到其他内容，需要完整的任务描述。",
  "agent.delegate_denied": () => "已拒绝：此处不允许把任务交给子智能体。",
  "agent.hook_failed": ({ event, command, cause }) => `${event} 钩子 \`${command}\` 运行失败，已跳过：${cause}`,
  "agent.hook_timed_out": ({ seconds }) => `运行超过了 ${number(seconds)} 秒。请调大它的 timeout。`,
  "agent.hook_gave_no_reason": () => "未说明原因。",
  "agent.hook_stopped": () => "已被钩子停止。",
  "agent.hook_blocked": ({ reason }) => `已被钩子拒绝：${reason}`,
  "agent.hook_blocked_prompt": ({ reason }) => `消息被钩子拦截，未发送给模型：${reason}`,
  "agent.hook_says": ({ text }) => `钩子提示：${text}`,
  "agent.hook_never_content": ({ times, reason }) => `模型已回答 ${times} 次，仍未通过钩子的检查：${reason}`,

  "agent.hook_exited": ({ code }) => (code === null ? "进程被终止。" : `退出码 ${code}。`),
  "agent.hook_bad_answer": ({ faults }) =>
    `输出的 JSON 有误。${faults.map(({ key, problem }) => `${key}：${problem}`).join("；")}`,
  "agent.hook_wants_approval": ({ name }) => `调用 ${name}（钩子要求确认）`,
  "agent.call_title": ({ name }) => `调用 ${name}`,
  "agent.call_progress": ({ progress, total }) => `${number(progress)} / ${total === undefined ? "?" : number(total)}`,

  // Warnings and progress
  "agent.compacting": () => "正在压缩对话",
  "agent.guide_cut": ({ path, limit }) => `${path} 过长，已截断为 ${number(limit)} 个字符。请精简其内容。`,
  "agent.guide_left_out": ({ path, cause }) => `已忽略 ${path}：${ended(cause)}`,
  "agent.skill_skipped": ({ path, cause }) => `已跳过技能 ${path}：${cause}`,
  "agent.command_skipped": ({ path, cause }) => `已跳过命令 ${path}：${cause}`,
  "agent.board_unreadable": ({ cause }) => `无法读取看板：${cause}`,
  "agent.prompt_too_long": () => "提示词过长，只发送了开头和结尾；全文已存入文件，供模型读取。",
  "agent.prompt_may_be_cut": ({ counted, estimated }) =>
    `发送了约 ${number(estimated)} token，服务端却只统计到 ${number(counted)}，提示词可能被截断了。` +
    "请调大服务端的上下文长度（Ollama 为 OLLAMA_CONTEXT_LENGTH），或把 model.contextWindow 设为实际大小。",
  "agent.answer_cut_off": () => "回答达到模型的输出上限，已被截断。请调大 model.maxOutputTokens，或让模型继续。",
  "agent.asked_again": ({ isEmpty }) =>
    `模型${isEmpty ? "没有给出回答" : "只说了要做什么，却没有执行"}，正在重新请求。`,
  "agent.repeating": ({ times }) => `模型已把相同的调用重复了 ${times} 次，结果都一样。`,

  // Why a call failed. The model reads these too.
  "agent.turn_stopped_first": () => "未执行：本轮已停止。",
  "agent.call_cut_off": () => "未执行：调用内容不完整，需要模型重新发送。",
  "agent.delegate_unfinished": ({ reason }) => `子智能体未能完成任务。${reason}`,
  "agent.system_change_unasked": () => "未执行：此命令会更改系统，而你没有提出这样的要求。",
  "agent.test_protected": ({ file }) => `未执行：${file} 是测试文件，应当修改被测代码。`,
  "agent.not_text": ({ file }) => `未执行：${file} 不是文本文件，需要用命令生成。`,
  "agent.would_lose_rest": ({ file }) => `未执行：这样写入会丢失 ${file} 的其余内容。文件现有内容：`,
  "agent.script_crashed": () => "脚本运行失败。",
  "agent.script_made_nothing": ({ file }) => `脚本已运行，但没有生成 ${file}。`,
  "agent.script_misnamed": () => "脚本弄丢了文件，或者文件名、所在文件夹与要求不符。",
};
