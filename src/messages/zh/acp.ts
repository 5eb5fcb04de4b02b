import type { acp as english } from "../en/acp.ts";
import type { Translated } from "../languages.ts";
import { ended, list, number } from "./words.ts";

export const acp: Translated<typeof english> = {
  // Requests that cannot be met
  "acp.session_not_open": ({ id }) => `会话“${id}”未打开。请加载它，或新建会话。`,
  "acp.bad_folder": ({ cwd }) => `会话文件夹 ${cwd} 无效：必须是绝对路径，且文件夹已存在。`,
  "acp.bad_cursor": () => "分页游标无效。请从头重新列出会话。",
  "acp.no_such_mode": ({ mode, known }) => `没有“${mode}”模式。可用的模式：${list(known)}。`,
  "acp.no_such_option": ({ id }) => `没有“${id}”选项。唯一的选项是 mode。`,
  "acp.empty_prompt": () => "消息不能为空。",
  "acp.no_audio": () => "Deskhand 不支持音频。请发送文本、文件或图片。",
  "acp.too_large": ({ limit }) => `编辑器发送的消息超过了 ${number(limit)} 字节的上限。请重启智能体，并减少附件。`,
  "acp.missing_arguments": ({ name, hint }) => `用法：/${name} ${hint}`,
  "acp.unsaved": ({ name }) => `${name} 在编辑器中有未保存的更改，因此未做任何修改。请先保存或放弃这些更改。`,
  "acp.no_forms": () => "此编辑器不支持表单",

  // Notices
  "acp.untrusted": ({ files }) => `${list(files)} 中的设置尚未生效。请在项目中运行 deskhand trust，然后新建会话。`,
  "acp.retrying": ({ reason, seconds }) => `${ended(reason)}${number(seconds)} 秒后重新生成回复。`,
  "acp.compacted": ({ before, after }) => `对话已压缩，token 数从 ${number(before)} 减少到 ${number(after)}。`,
  "acp.question_failed": ({ server, cause }) => `未能回答 ${server} 的提问：${cause}`,
  "acp.no_changes": () => "本次会话没有修改任何文件。",
  "acp.model_is": ({ model }) => `当前模型为 ${model}。`,
  "acp.only_an_image": () => "请看图片。",

  // Labels
  "acp.choose_model": () => "选择模型",
  "acp.allow_once": () => "允许一次",
  "acp.allow_always": ({ rules }) => `在本项目中始终允许 ${list(rules)}`,
  "acp.refuse": () => "拒绝",
  "acp.server_asks": ({ server, message }) => `来自 ${server} 的提问：${message}`,
  "acp.blocked_task": ({ title, reason }) => `${title}（受阻${reason ? `：${reason}` : ""}）`,
  "acp.mode_option": () => "模式",
  "acp.mode_name": ({ mode }) => ({ ask: "先询问", edits: "自动接受编辑", plan: "规划" })[mode],
  "acp.about_mode": ({ mode }) =>
    ({
      ask: "编辑文件或运行命令前先询问，规则已允许的除外",
      edits: "直接编辑项目中的文件，不再询问",
      plan: "只读取并提出计划，不做任何修改",
    })[mode],
  "acp.about_compact": () => "把对话压缩成摘要，腾出上下文",
  "acp.about_undo": () => "撤销上一轮对文件的修改",
  "acp.about_redo": () => "重做 /undo 撤销的修改",
  "acp.about_diff": () => "查看本次会话对文件的修改",
  "acp.about_model": () => "查看当前模型，或为本次会话切换模型",
  "acp.about_init": () => "为本项目编写 AGENTS.md",
  "acp.arguments_hint": () => "参数",
};
