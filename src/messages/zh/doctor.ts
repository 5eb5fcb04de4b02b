import type { doctor as english } from "../en/doctor.ts";
import type { Translated } from "../languages.ts";
import { list } from "./words.ts";

const NAMES: Record<string, string> = {
  "home folder": "数据文件夹",
  databases: "数据库",
  config: "配置",
  model: "模型",
  "tool calls": "工具调用",
  "model speed": "模型速度",
  browser: "浏览器",
  desktop: "桌面",
  "desktop libraries": "桌面依赖库",
  "desktop guards": "桌面防护",
  accessibility: "辅助功能",
  "Smart App Control": "智能应用控制",
  jobs: "作业",
  vision: "图像识别",
};

const nameOf = (name: string): string => NAMES[name] ?? name.replace(/^server /, "服务器 ");

export const doctor: Translated<typeof english> = {
  "doctor.status": ({ status }) => ({ ok: "正常", warn: "警告", fail: "失败" })[status],
  "doctor.name": ({ name }) => nameOf(name),
  "doctor.fix": ({ next }) => `解决办法：${next}`,
  "doctor.failed": ({ names }) => `未通过：${list(names.map(nameOf))}。`,
  "doctor.ready": () => "Deskhand 已就绪。",

  "doctor.fix_home": () => "请释放一些空间，或把 DESKHAND_HOME 设为本地磁盘上有写入权限的文件夹。",
  "doctor.databases_checked": ({ count }) => (count > 0 ? `已检查 ${count} 个文件` : "暂无"),
  "doctor.config_valid": () => "有效",
  "doctor.fix_config": () => "请改正后再次运行 doctor，以检查模型、shell 和各服务器。",
  "doctor.untrusted": ({ files }) => `${list(files)} 中的设置尚未受信任，已被忽略。`,
  "doctor.fix_untrusted": () => "请运行 deskhand trust 查看并信任这些设置。",
  "doctor.fix_executable": () =>
    "如果 Deskhand 解压出的文件被杀毒软件或 AppLocker 拦截，请改用文件夹版；否则请重新复制一份 Deskhand。",
  "doctor.fix_installation": () => "请重新安装 Deskhand，包括其可选依赖项。",
  "doctor.shell_answered": ({ shell, said }) => `${shell} 运行 echo ready 的输出是“${said}”。`,
  "doctor.fix_shell": () => "请在配置中把 shell.program 设为本机允许运行的 shell。",
  "doctor.fix_git": () => "请安装 git 并加入 PATH。只有 git 工具需要它。",
  "doctor.vision_works": () => "图片处理、模板匹配和中英文 OCR 均可用",
  "doctor.tools": ({ count }) => `${count} 个工具`,
  "doctor.fix_server": ({ name }) => `请改正 mcpServers 中它的配置，或运行 deskhand mcp remove ${name}。`,
  "doctor.fix_browser": () => "只有浏览器工具需要它。",

  "doctor.model_answers": ({ id }) => `${id} 响应正常`,
  "doctor.fix_model": () => "请改正配置中的 model 部分，或运行 deskhand setup。",
  "doctor.tool_call_mode": ({ mode, isInUse, fault }) => `${mode}${isInUse ? "（当前使用）" : ""}：${fault ?? "可用"}`,
  "doctor.no_call": () => "模型没有调用工具",
  "doctor.wrong_arguments": () => "调用的参数不正确",
  "doctor.result_unused": () => "模型调用了工具，但没有使用其结果",
  "doctor.fix_tool_calls": ({ mode }) =>
    mode ? `请把 model.toolCalls 设为 ${mode}。` : "请运行 deskhand setup 换一个模型。",
  "doctor.speed": ({ reads, writes }) => `输入 ${reads} token/秒，输出 ${writes} token/秒`,
  "doctor.speed_unknown": () => "无法测量：服务端没有流式输出，或没有统计 token",
  "doctor.fix_speed": () => "请关闭其他程序，或换一个更小的模型。",
  "doctor.instructions_unknown": () => "此版本未报告所用的向量指令集",
  "doctor.instructions_used": ({ names }) => (names.length > 0 ? `已启用 ${list(names)}` : "未启用任何向量指令集"),
  "doctor.instructions_unused": ({ names }) => `此版本没有启用 CPU 支持的 ${list(names)}，速度可能只有十分之一。`,
  "doctor.fix_instructions": () =>
    "请运行 deskhand setup，选择本地模型，并下载 llama.cpp 的官方版本。如果设置了 model.llamaServer，请先删除。",
};
