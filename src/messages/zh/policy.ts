import type { policy as english } from "../en/policy.ts";
import type { Translated } from "../languages.ts";
import { quote } from "./words.ts";

const noEffect = (rule: string): string => `permissions.deny 中的规则${quote(rule)}不会起作用`;

export const policy: Translated<typeof english> = {
  "policy.unknown_name": ({ rule, name, meant }) =>
    `${noEffect(rule)}：没有名为 ${name} 的分组、服务器或工具。${meant ? `你是不是想写 ${meant}？` : "可用的名称如 write、browser、shell__run。"}`,
  "policy.takes_no_pattern": ({ rule, name }) => `${noEffect(rule)}：${name} 不支持匹配模式。请只写 ${name}。`,
  "policy.git_takes_no_command": ({ rule, command }) =>
    `${noEffect(rule)}：git 服务器的匹配模式是路径或分支。要禁止某条命令，请写 shell__run(git ${command})。`,
  "policy.server_not_here": ({ rule, name }) => `${noEffect(rule)}：当前没有名为 ${name} 的服务器。`,

  "policy.rule_denies": ({ rule }) => `规则${quote(rule)}禁止此操作`,
  "policy.may_not_be_read": ({ name }) => `不允许读取 ${name}`,
  "policy.planning": () => "当前处于规划模式（只读），不能做任何修改",

  "policy.denied": ({ reason }) => `已拒绝：${reason}。`,
  "policy.user_refused": ({ reason }) => (reason ? `你拒绝了此操作：${reason}` : "你拒绝了此操作。"),
  "policy.needs_approval": ({ request, rules, allowed }) => {
    const flags = rules.map((rule) => `--allow ${JSON.stringify(rule)}`).join(" ");
    const remedy = flags ? `可以用 ${flags} 允许此操作。` : "";
    return `已拒绝：${quote(request)}需要批准，但当前无人值守。${remedy}${allowed ? `已允许：${allowed}。` : ""}`;
  },
};
