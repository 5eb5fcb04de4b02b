import type { library as english } from "../en/library.ts";
import type { Translated } from "../languages.ts";
import { list } from "./words.ts";

export const library: Translated<typeof english> = {
  "library.bad_input": ({ faults }) =>
    faults.map(({ key, problem }) => (key ? `${key}：${problem}` : problem)).join("；"),
  "library.no_folder": ({ folder }) => `项目路径 ${folder} 不是文件夹。`,
  "library.bad_tool": ({ name }) =>
    `工具 ${name} 需要 run 函数，且 input 必须是 JSON Schema，或能生成 JSON Schema 的 schema（如 zod 4.2 及以上版本）。`,
  "library.bad_schema": ({ name, cause }) => `无法校验工具 ${name} 的 JSON Schema：${cause}`,
  "library.same_tool": ({ name }) => `有两个工具都叫 ${name}。请重命名其中一个。`,
  "library.server_name_taken": ({ name }) => `配置中的 MCP 服务器 ${name} 与程序自带的工具重名。请重命名该服务器。`,
  "library.untrusted": ({ files }) =>
    `${list(files)} 中的设置尚未生效。请运行 deskhand trust，或通过 configFile 传入该文件。`,
  "library.bad_answer": () => 'onQuestion 必须返回 {action: "accept"} 这样的回答。',
  "library.callback_failed": ({ cause }) => `程序传入的函数出错：${cause}`,
  "library.too_large": ({ megabytes }) =>
    `一次调用或工具结果转成 JSON 后最多 ${megabytes} MiB。请把内容存入文件，再给出文件名。`,
  "library.cut_off": () => "回答达到模型的输出上限，已被截断。请调大 model.maxOutputTokens。",
  "library.needs_data": ({ option }) => `${option} 必须与 data 一起使用。请同时传入 data，或去掉此选项。`,
  "library.rows_not_done": ({ counts, out, reason }) => `${reason}\n各行情况：${counts}。结果文件：${out}`.trim(),
  "library.failed": ({ message }) => message,
  "library.cannot_write_trace": ({ path, cause }) => `无法把跟踪记录写入 ${path}：${cause}`,
  "library.closed": () => "此实例已关闭，请重新创建。",
  "library.crashed": ({ cause, output }) =>
    `Deskhand 进程意外退出（${cause}）。${output.trim() && `输出如下：\n${output.trim()}`}`,
  "library.no_node": ({ version }) =>
    `Deskhand 需要 Node 24，当前为 Node ${version}。请安装 Node 24；在 x64 的 Windows 或 Linux 上，也可以去掉 --omit=optional 重新安装 Deskhand。`,
  "library.not_for_people": () => '此命令仅供库内部调用。请在代码中使用：import { createAgent } from "deskhand"。',
};
