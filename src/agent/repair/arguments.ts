// Arguments as other agents name and shape them, for Deskhand's own tools.
import type { ToolCall, ToolSpec } from "../../model/types.ts";
import { plainName } from "./names.ts";

type Arguments = ToolCall["arguments"];
type Fields = Record<string, { type?: unknown } | undefined>;

const OTHER_NAMES: Record<string, string> = {
  path: "file_path filename file absolute_path target_file relative_path directory dir dir_path folder target_directory",
  content: "contents text file_text file_content new_content code data body",
  old_string: "old_str old_text old old_content search find",
  new_string: "new_str new_text new new_content replace replacement",
  replace_all: "all",
  cwd: "workdir working_directory working_dir directory dir_path",
  context: "-C context_lines",
  command: "cmd command_line script code",
  background: "run_in_background is_background",
  timeout: "timeout_seconds timeout_sec",
  offset: "start_line line",
  limit: "max_lines",
  pattern: "query regex text",
  glob: "pattern file_pattern include glob_pattern",
  from: "source src source_path old_path old_name path",
  to: "destination dest dst target destination_path new_path new_name",
};

/** These change what a call does or where, so a call is never run without them. The tool refuses it instead. */
const DECISIVE =
  /^(cwd|workdir|working.*|directory|dirpath|env.*|stdin|input|args|arguments|append|mode|dryrun|preview|check.*|insert.*|line.*|start.*|end.*|occurrence.*|count|edits|host|user)$/;
/** These only explain the call. */
const REMARK = /^(description|explanation|reason|reasoning|thought|comment|justification|instruction|purpose)$/;
/** The servers whose calls are plain enough to run without an argument that they do not know. */
const FORGIVING = /^(files|shell|kanban|docs)__/;
const MOST_SECONDS = 86_400;

const fieldsOf = (tool: ToolSpec): Fields => (tool.inputSchema.properties ?? {}) as Fields;

/** Values that stood in tags are all text. Those that the schema does not take as text are JSON. */
export function typedValues(given: Arguments, tool: ToolSpec): Arguments {
  const typed = ([name, value]: [string, unknown]): [string, unknown] => {
    const field = fieldsOf(tool)[name];
    if (!field || typeof value !== "string" || [field.type].flat().includes("string")) return [name, value];
    try {
      return [name, JSON.parse(value.trim().replace(/^(True|False)$/, (word) => word.toLowerCase()))];
    } catch {
      return [name, value];
    }
  };
  return Object.fromEntries(Object.entries(given).map(typed));
}

/** The arguments under the tool's own names. `ignored` lists those that were left out, for the result to say so. */
export function ownArguments(given: Arguments, tool: ToolSpec): Pick<ToolCall, "arguments" | "ignored"> {
  const names = Object.keys(fieldsOf(tool));
  const forgiving = FORGIVING.test(tool.name);
  const reshaped = forgiving ? reshape(given, tool.name) : given;
  const own: Arguments = {};
  const ignored: string[] = [];
  for (const [key, value] of Object.entries(reshaped)) {
    const isFree = (name: string): boolean => !(name in reshaped) && !(name in own);
    const meant = names.includes(key) ? key : names.find((name) => isFree(name) && isNameFor(key, name, forgiving));
    const plain = plainName(key);
    if (meant === "cwd" && saysNothing(value)) continue;
    if (meant) own[meant] = value;
    else if (REMARK.test(plain) || (forgiving && saysNothing(value))) continue;
    else if (forgiving && (!DECISIVE.test(plain) || /__(read|list|search)$/.test(tool.name))) ignored.push(key);
    else own[key] = value;
  }
  return { arguments: own, ...(ignored.length > 0 && { ignored }) };
}

function isNameFor(key: string, name: string, withOtherNames: boolean): boolean {
  const others = (withOtherNames && OTHER_NAMES[name]?.split(" ")) || [];
  return [name, ...others].some((other) => plainName(other) === plainName(key));
}

const saysNothing = (value: unknown): boolean => [null, false, "", ".", "./"].includes(value as null);

/** Takes apart the shapes that a change of name does not cover. */
function reshape(given: Arguments, tool: string): Arguments {
  const [only, ...others] = Object.keys(given);
  const inner = given[only ?? ""];
  const isWrapped = others.length === 0 && /^(arguments|parameters|args|input)$/.test(only ?? "");
  if (isWrapped && isObject(inner)) return reshape(inner, tool);
  if (tool === "shell__run") return reshapeCommand(given);
  if (tool === "files__read") return reshapeRange(given);
  const { edits, ...rest } = given;
  const isOneEdit = tool === "files__edit" && Array.isArray(edits) && edits.length === 1 && isObject(edits[0]);
  if (isOneEdit) return { ...rest, ...edits[0] };
  return tool === "files__edit" && Array.isArray(edits) ? { ...rest, edits: edits.map(ownEdit) } : given;
}

function ownEdit(edit: unknown): unknown {
  if (!isObject(edit)) return edit;
  const ownName = (key: string): string =>
    ["old_string", "new_string", "replace_all"].find((name) => isNameFor(key, name, true)) ?? key;
  return Object.fromEntries(Object.entries(edit).map(([key, value]) => [ownName(key), value]));
}

const isObject = (value: unknown): value is Arguments =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function reshapeCommand({ timeout_ms, timeoutMs, ...given }: Arguments): Arguments {
  const { command, timeout } = given;
  // Nobody waits 30000 seconds for a command, and 3600 or 7200 are not round thousands.
  const isMilliseconds = Number(timeout) > MOST_SECONDS || (Number(timeout) >= 1000 && Number(timeout) % 1000 === 0);
  const milliseconds = Number(timeout_ms ?? timeoutMs ?? (isMilliseconds ? timeout : undefined));
  if (milliseconds > 0) given.timeout = milliseconds / 1000;
  if (!Array.isArray(command)) return given;
  if (command.length === 3 && /(^|\/)(ba|z)?sh$/.test(command[0]) && /^-l?c$/.test(command[1]))
    given.command = command[2];
  // Words that need quoting are not joined, since each shell quotes in its own way.
  else if (command.every((word) => /^[\w./=:-]+$/.test(word))) given.command = command.join(" ");
  return given;
}

function reshapeRange({ view_range, end_line, ...given }: Arguments): Arguments {
  const [first = given.start_line ?? given.offset ?? 1, last = end_line] = Array.isArray(view_range) ? view_range : [];
  if (view_range) given.offset = first;
  if (Number(last) >= Number(first)) given.limit = Number(last) - Number(first) + 1;
  return given;
}
