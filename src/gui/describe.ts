// Actions, targets and conditions as one line of text, for logs, reports and messages.
import { clickVerb } from "../messages/en/gui/phrases.ts";
import type { Action, Condition, Target } from "./schema.ts";
import { quote } from "./see/elements.ts";

/** The action in words. An `optional` wait is the condition of a flow's `if`. */
export function summarise({ name, args }: Action, { optional = false } = {}): string {
  switch (name) {
    case "launch":
      return `launch ${[args.program, ...(args.args ?? [])].join(" ")}`;
    case "focus":
      return `focus ${quote(args.window)}`;
    case "click":
      return `${clickVerb(args)} ${describeTarget(args)}`;
    case "type":
      return `type ${args.secret ? `the secret ${args.secret}` : quote(args.text ?? "")}${args.into ? ` in ${describeTarget(args.into)}` : ""}`;
    case "key":
      return `press ${args.keys}`;
    case "set":
      return `set ${describeTarget(args)} to ${JSON.stringify(args.value ?? args.checked)}`;
    case "pointer":
      return `${args.action} ${describeTarget(args)}${args.to ? ` to ${describeTarget(args.to)}` : ""}`;
    case "wait":
      return `${optional ? "if" : "wait for"} ${describeCondition(args)}`;
    case "read":
      return `read ${describeTarget(args)}`;
  }
}

export function describeTarget(target: Target): string {
  const { text, role, near, template, ref, point, row, column, cell, automation_id: id } = target;
  const label = (name: string | number) => (typeof name === "string" ? quote(name) : name);
  const what = [
    role,
    text && quote(text),
    id && `automation_id ${quote(id)}`,
    template && `template ${quote(template)}`,
    ref,
    cell && `cell ${cell}`,
    row && `row ${label(row)}`,
    column && `column ${label(column)}`,
    point && `point ${point.x},${point.y}`,
  ];
  return [...what, near && `near ${quote(near)}`].filter(Boolean).join(" ");
}

export function describeCondition({ timeout: _, fail_on: __, ...condition }: Condition): string {
  if (condition.gone) return `${describeCondition(condition.gone)} gone`;
  if (condition.change) return "a change";
  return Object.entries(condition)
    .map(([key, value]) => `${key} ${typeof value === "string" ? quote(value) : JSON.stringify(value)}`)
    .join(" ");
}
