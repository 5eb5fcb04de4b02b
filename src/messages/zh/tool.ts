import type { tool as english } from "../en/tool.ts";
import type { Translated } from "../languages.ts";
import { list, quote } from "./words.ts";

export const tool: Translated<typeof english> = {
  "tool.unknown_argument": ({ name, names }) => `没有参数${quote(name)}。可用的参数：${list(names) || "无"}。`,
  "tool.bad_arguments": ({ faults, names }) =>
    `${faults.map(({ key, problem }) => `${key || "参数"}：${problem}`).join("；")}。可用的参数：${list(names) || "无"}。`,
  "tool.did_not_ask": ({ tool }) =>
    `已拒绝：工具 ${tool} 没有检查权限，其结果不予返回。这是 Deskhand 的缺陷，请向我们反馈。`,
  "tool.question_expired": () => "该确认已过期，请重新调用。",
  "tool.unsaved": ({ name }) => `${name} 在编辑器中有未保存的更改，因此未做任何修改。请先保存或放弃这些更改。`,
  "tool.editor_silent": () => "无法确定编辑器中是否有未保存的更改，因此未做任何修改。",
  "tool.interrupted": () => "调用被中断，可能已执行了一部分。",
  "tool.ask_call": ({ tool }) => `调用 ${tool}`,
};
