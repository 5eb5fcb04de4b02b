// A small model that meets "command not found" sets out to change the system, and gives up the task for that.

import { sentence } from "../../messages/index.ts";
import type { ToolCall } from "../../model/types.ts";
import { whereIs } from "../../platform/programs.ts";

/** One program under its names on different systems. */
const SAME_PROGRAM = [
  ["python", "python3", "py"],
  ["pip", "pip3"],
];
const FIRST_WORD = /(?<=^\s*|(?:&&|;|\|)\s*)[a-z\d]+(?=\s|$)/g;
const CHANGES_SYSTEM = /(^|[\s;&|/])(sudo|apt(-get)?|yum|dnf|winget|choco)\s/;
const ASKS_FOR_THAT = /sudo|install|apt|yum|dnf|winget|choco|安装/i;

export function guardedCommand(call: ToolCall, request: string): ToolCall {
  const { command } = call.arguments;
  if (typeof command !== "string") return call;
  if (CHANGES_SYSTEM.test(command) && !ASKS_FOR_THAT.test(request))
    return { ...call, fault: sentence("agent.system_change_unasked") };
  // Inside quotes a word is text, and an activated environment brings programs of its own.
  const end = command.search(/["']|activate|$/);
  const mended = command.slice(0, end).replace(FIRST_WORD, installedName) + command.slice(end);
  return { ...call, arguments: { ...call.arguments, command: mended } };
}

function installedName(program: string): string {
  const names = SAME_PROGRAM.find((same) => same.includes(program));
  return names ? ([program, ...names].find((name) => whereIs(name)) ?? program) : program;
}
