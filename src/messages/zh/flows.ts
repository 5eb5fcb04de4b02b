import type { flows as english } from "../en/flows.ts";
import type { Translated } from "../languages.ts";
import { format } from "./flows/format.ts";
import { heal } from "./flows/heal.ts";
import { record } from "./flows/record.ts";
import { reports } from "./flows/reports.ts";
import { rows } from "./flows/rows.ts";
import { ended, list, quote, spaced } from "./words.ts";

export const flows: Translated<typeof english> = {
  ...rows,
  ...heal,
  ...record,
  ...format,
  ...reports,
  "flows.needs": ({ file, configFile, settings, rules }) => {
    const lines = [`未执行任何操作。运行 ${file} 需要：`];
    const keys = Object.entries(settings).map(([key, values]) => `      ${key}: ${JSON.stringify(values)}`);
    if (keys.length > 0) lines.push(`- 在 ${configFile} 或 --config 指定的文件中加入：`, "    gui:", ...keys);
    const flags = rules.map((rule) => `--allow ${JSON.stringify(rule)}`).join(" ");
    if (flags) lines.push(`- 无人值守时加上选项：${flags}`);
    return lines.join("\n");
  },
  "flows.declined": () => "你拒绝了此流程。",
  "flows.secret_unset": ({ where, name }) => `${where}：未设置环境变量 ${name}。`,
  "flows.program_denied": ({ file, name }) => `${file} 需要操作 ${name}，但有规则禁止这样做。`,
  "flows.read_denied": ({ file, path, reason }) => spaced`${file} 需要读取 ${path}，但${ended(reason)}`,
  "flows.not_found": ({ name, known }) => `找不到流程${quote(name)}。请指定文件，或以下流程之一：${list(known)}。`,
  "flows.too_many_steps": ({ file, limit }) => `${file} 超过了 ${limit} 个步骤的上限，请拆分。`,
  "flows.name_taken": ({ where, name }) => `${where}：名称${quote(name)}已被使用。`,
  "flows.no_app": ({ where }) => `${where}：请用“app: 程序名”指定流程要操作的程序。`,
  "flows.newer": ({ path, version, supported }) =>
    `${path} 的流程格式版本为 ${version}，当前的 Deskhand 只支持版本 ${supported}。请升级 Deskhand。`,
  "flows.too_deep": ({ path, limit }) => `${path} 的嵌套超过了 ${limit} 层的上限。`,
  "flows.faults": ({ earlier, next }) => `${earlier}\n${next}`,
  "flows.unquoted_parameter": ({ cause }) => `${ended(cause)}在 { } 或 [ ] 中，"\${name}" 必须加引号。`,
  "flows.at": ({ where, cause }) => `${where}：${cause}`,
  "flows.bad_assignment": ({ text }) => `参数应写成 NAME=VALUE 的形式，不能是${quote(text)}。`,
  "flows.unknown_parameter": ({ file, name, known }) =>
    `${file} 没有参数${quote(name)}。可用的参数：${list(known) || "无"}。`,
  "flows.missing_parameters": ({ file, missing }) => {
    const flags = missing.map(
      ({ name, isPath, description }) =>
        `  --set ${name}=${isPath ? "路径" : "值"}${description ? `   ${description}` : ""}`,
    );
    return [`${file} 缺少以下参数：`, ...flags].join("\n");
  },
  "flows.empty_step": ({ where, kind }) => `${where}：${kind} 的内容为空。以 # 开头的文本需要加引号。`,
  "flows.unknown_name": ({ where, name, known }) =>
    `${where}：\${${name}} 不是参数，也不能保证在此步骤之前已被读取。此处可用的名称：${list(known) || "无"}。如果要的就是这段文本，请写成 $\${${name}}。`,
  "flows.session_target": ({ where, key }) =>
    `${where}：${key} 只在一次会话中有效。请用 text、role 或 template 指定目标。`,
  "flows.if_without_then": ({ where }) => `${where}：if 需要搭配 then，并在其下列出步骤。`,
  "flows.no_steps": ({ where, key }) => `${where}：${key} 下需要列出步骤。`,
  "flows.else_alone": ({ where }) => `${where}：else 必须属于某个 if。请去掉它前面的 -，并与该 if 的 then 对齐。`,
  "flows.handler_usage": ({ where }) => `${where}：处理程序应写成“- if: 条件”，步骤列在 then 下，且不能有 else。`,
  "flows.handler_failed": ({ where, cause }) => `${where} 处的处理程序运行失败。${cause}`,
  "flows.handler_in_vain": ({ where, limit }) =>
    `此步骤中处理程序已运行 ${limit} 次，${where} 处的条件却仍然成立。请修改它的步骤，确保能消除该条件。`,
  "flows.call_by_value": () => "要调用的流程必须在运行前确定。请直接写出它的名称。",
  "flows.call_unreadable": ({ file }) => `规则不允许读取 ${file}。`,
  "flows.calls_itself": ({ file }) => `${file} 会无限递归调用自身。请改用 repeat。`,
  "flows.calls_too_deep": ({ limit }) => `调用的嵌套超过了 ${limit} 层的上限。`,
  "flows.call_has_rows": ({ file }) => `${file} 含有 each_row，不能被调用。`,
  "flows.call_lacks": ({ where, flow, names }) =>
    `${where}：调用 ${flow} 时缺少参数。请加上 with: {${names.map((name) => `${name}: 值`).join(", ")}}`,
  "flows.repeated_in_vain": ({ max, seen }) => `重复 ${max} 次后条件仍未成立。${seen}`,
  "flows.two_actions": ({ where, kinds }) => `${where}：一个步骤中同时出现了 ${list(kinds)}。每个步骤都要以 - 开头。`,
  "flows.step_usage": ({ kinds }) => `步骤应写成“- click: 确定”的形式，可用的步骤有：${list(kinds)}`,
  "flows.nothing_to_save": () => "此会话中还没有成功的桌面操作，没有可保存的内容。",
  "flows.bad_name": ({ name }) => `${quote(name)}不能用作流程名。请使用字母、汉字、数字和 -，或以 .yaml 结尾的路径。`,
  "flows.target_not_durable": ({ action }) =>
    `此操作的目标既没有文本，也没有可供区分的图像，流程无法再次找到它：${action}。请改用 {text, offset} 指定目标，重新操作一遍。`,
  "flows.bad_parameter_name": ({ name }) => `${quote(name)}不能用作参数名。请使用字母、汉字、数字、_ 和 -。`,
  "flows.value_not_typed": ({ value, name }) =>
    `没有任何步骤用到参数${quote(name)}的值${quote(value)}。每个参数的值应各不相同，并与当时输入的内容完全一致。`,
  "flows.save_or_run": () => "save 和 run 不能同时使用。",
  "flows.mark_not_saved": ({ cause }) => `未能记下此流程在会话中的位置（${cause}），之后保存时可能无法从这里接续。`,
};
