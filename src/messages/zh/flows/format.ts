import type { format as english } from "../../en/flows/format.ts";
import type { Translated } from "../../languages.ts";

export const format: Translated<typeof english> = {
  "flows.expected_name": () => "名称只能包含字母、汉字、数字、_ 和 -，且不能以数字或 - 开头",
  "flows.expected_steps": () => "应为步骤列表，每个步骤以 - 开头",
  "flows.expected_a_step": () => "至少需要一个步骤",
  "flows.expected_version": ({ version }) => `文件应以“version: ${version}”开头`,
  "flows.expected_app": () => "应为程序名或程序名列表",
  "flows.expected_handlers": () => "应为列表，每一项以 - if 开头",
  "flows.expected_max": () => "请指定最多重复多少次",
  "flows.expected_repeat": () => "请指定 until、max 和 steps",
};
