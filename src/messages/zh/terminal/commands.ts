import type { commands as english } from "../../en/terminal/commands.ts";
import type { Translated } from "../../languages.ts";
import { duration, list, nameOf, number } from "../words.ts";

export const commands: Translated<typeof english> = {
  "terminal.no_such_command": ({ name }) => `没有 /${name} 这个命令。输入 /help 可查看所有命令。`,
  "terminal.flow_usage": () => "用法：/flow save NAME",

  // /help
  "terminal.keys": () => "快捷键",
  "terminal.key_send": () => "发送；智能体正忙时先排队，到下一步再发送",
  "terminal.key_new_line": () => "换行；也可按 Alt+Enter，或输入 \\ 后按 Enter",
  "terminal.key_stop": () => "停止智能体；空闲时连按两次相当于 /rewind",
  "terminal.key_search": () => "搜索历史消息",
  "terminal.key_editor": () => "在 $EDITOR 中编写消息",
  "terminal.key_mode": () => "切换模式：先询问、自动接受编辑、规划（只读）；也可按 Alt+M",
  "terminal.key_unfold": () => "展开最近的结果或思考过程；再按则展开上一条",
  "terminal.arrow_keys": () => "上下键",
  "terminal.mention": () => "@路径",
  "terminal.key_mention": () => "附加文件或 MCP 资源；图片直接写路径即可",
  "terminal.shell_line": () => "!命令",
  "terminal.key_shell": () => "自己运行命令，模型也能看到输出",
  "terminal.key_clear": () => "清空输入或停止智能体；连按两次退出",
  "terminal.commands": () => "命令",
  "terminal.about_help": () => "查看快捷键和命令",
  "terminal.about_model": () => "选择模型，或用 /model NAME 临时切换",
  "terminal.about_new": () => "开始新会话",
  "terminal.about_resume": () => "继续之前的会话",
  "terminal.about_compact": () => "把对话压缩成摘要，腾出上下文",
  "terminal.about_undo": () => "撤销上一轮对文件的修改",
  "terminal.about_redo": () => "重做 /undo 撤销的修改",
  "terminal.about_rewind": () => "把文件、对话或两者回退到某条消息之前",
  "terminal.about_jobs": () => "查看在后台运行的命令",
  "terminal.about_background": () => "把正在运行的命令转到后台",
  "terminal.about_diff": () => "查看本次会话对文件的修改",
  "terminal.about_tools": () => "查看各服务器的工具",
  "terminal.about_mcp": () => "查看服务器及其资源和提示词",
  "terminal.about_permissions": () => "查看或移除当前生效的权限规则",
  "terminal.about_init": () => "为本项目编写 AGENTS.md",
  "terminal.about_board": () => "打开任务看板",
  "terminal.about_flow": () => "用 /flow save NAME 保存本次会话的桌面操作",
  "terminal.about_quit": () => "退出",
  "terminal.about_prompt": ({ server }) => `${server} 提供的提示词`,

  // /model, /new, /resume, /diff and /board
  "terminal.model_switched": ({ model }) => `已切换到模型 ${model}。`,
  "terminal.new_session": () => "已开始新会话。",
  "terminal.which_session": () => "继续哪个会话？",
  "terminal.no_other_session": () => "本项目没有其他会话。",
  "terminal.no_changes": () => "本次会话没有修改任何文件。",
  "terminal.board_opened": () => "已打开看板：",
  "terminal.board_address": () => "请在浏览器中打开看板：",

  // /jobs
  "terminal.job_detail": ({ id, seconds }) => `ID ${id}，已运行 ${duration(seconds)}`,
  "terminal.no_jobs": () => "没有在后台运行的命令。",
  "terminal.jobs": () => "在后台运行的命令",
  "terminal.show_output": () => "查看新的输出",
  "terminal.stop_job": () => "停止运行",

  // /tools and /mcp
  "terminal.loaded_when_needed": () => "按需加载",
  "terminal.servers": () => "MCP 服务器",
  "terminal.server_state": ({ state }) => nameOf(state),
  "terminal.built_in": () => "内置",
  "terminal.tool_count": ({ count }) => `${number(count)} 个工具`,
  "terminal.resource_count": ({ count, server }) => `${number(count)} 个资源（@${server}:）`,
  "terminal.prompt_count": ({ count, server }) => `${number(count)} 个提示词（/${server}:）`,
  "terminal.add_server": () => "可用 deskhand mcp add 添加服务器，再输入 /new 使其生效。",

  // /permissions
  "terminal.permissions": () => "权限",
  "terminal.rule_kind": ({ kind }) =>
    ({ always: "默认允许", "for now": "本次会话允许", allow: "允许", deny: "拒绝" })[kind],
  "terminal.always_allowed": () => "读取项目内的文件、运行只读命令、使用看板",
  "terminal.offer_to_forget": () => "要移除你之前添加的允许规则吗？",
  "terminal.keep_rules": () => "全部保留",
  "terminal.forgot": ({ rule }) => `已移除规则 ${rule}。`,

  // /rewind
  "terminal.no_turns": () => "还没有可回退的对话。",
  "terminal.which_turn": () => "回退到哪条消息之前？",
  "terminal.turn_files": ({ files }) =>
    files.length > 0 ? `${number(files.length)} 个文件：${list(files)}` : "无修改",
  "terminal.what_goes_back": () => "回退哪些内容？",
  "terminal.files_and_conversation": () => "文件和对话",
  "terminal.files_only": () => "仅文件",
  "terminal.conversation_only": () => "仅对话",
};
