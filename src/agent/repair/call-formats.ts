// The ways in which models write a tool call as text. Each family has the one that its chat template taught it.

import { sentence } from "../../messages/index.ts";
import { type ReadArguments, readArguments } from "../../model/arguments.ts";

export interface WrittenCall extends ReadArguments {
  name: string;
  /** The values stood in tags, so all are text. The tool's schema says which of them are JSON. */
  valuesAreText?: boolean;
}

export interface CallFormat {
  /** The text that begins such a call. */
  opening: string;
  /** What follows the opening, up to and with any closing tag. Its first group is given to `read`. */
  rest: RegExp;
  read(body: string): WrittenCall[];
}

const CUT_OFF = sentence("agent.call_cut_off");
const NAME = String.raw`[\w.:-]+`;
/** An escaped quote begins none, or each in a string that was cut off would be followed to the end. */
const STRING = String.raw`(?<!\\)"(?:[^"\\]|\\[\s\S])*"`;
/** Up to the closing tag or the end of the reply. A closing tag inside a JSON string is content. */
const jsonUntil = (closing: string): RegExp => new RegExp(`((?:${STRING}|[\\s\\S])*?)(?:${closing}|$)`, "y");
const until = (closing: string): RegExp => new RegExp(`([\\s\\S]*?)(?:${closing}|$)`, "y");

/** `{"name": N, "arguments": A}`, with other spellings of its keys, or a list or several lines of those. */
export function jsonCalls(body: string): WrittenCall[] {
  const json = body
    .trim()
    .replace(/^```\w*|```$/g, "")
    .trim();
  const list = json.startsWith("[") ? json : `[${json.replace(/\}(?:\s*;|[^\S\n]*\n)\s*(?=\{\s*"name")/g, "},")}]`;
  const several = readArguments(`{"calls": ${list}}`);
  const single = several.fault ? readArguments(json) : undefined;
  if (single?.fault) {
    const name = /["']name["']\s*:\s*["']([^"']+)/.exec(json)?.[1];
    return name ? [{ name, ...single }] : [];
  }
  const calls = (single ? [single.arguments] : (several.arguments.calls as unknown[])).map(jsonCall);
  return calls.every((call) => call !== undefined) ? calls : [];
}

function jsonCall(value: unknown): WrittenCall | undefined {
  const outer = (value ?? {}) as Record<string, unknown>;
  const call = (typeof outer.function === "object" && outer.function ? outer.function : outer) as typeof outer;
  const name = call.name ?? call.tool ?? call.tool_name ?? call.function;
  const given = call.arguments ?? call.parameters ?? call.args ?? call.input ?? call.params;
  // An object with a name and other keys is data, such as a package.json, and one with a description defines a tool.
  if (typeof name !== "string" || (given === undefined ? Object.keys(call).length > 1 : "description" in call))
    return undefined;
  return { name, ...readArguments(JSON.stringify(given ?? {})) };
}

/** Arguments in tags. `pair` has the groups `key` and `value`, and `cut` where the value has no end. Text between pairs was cut off too. */
function taggedCall(name: string, body: string, pair: RegExp, isClosed: boolean): WrittenCall {
  const found = [...body.matchAll(pair)].map(({ groups = {} }) => groups);
  const isWhole = isClosed && found.at(-1)?.cut === undefined && body.replace(pair, "").trim() === "";
  if (!isWhole) return { name, arguments: {}, fault: CUT_OFF };
  const pairs = found.map(({ key, value }) => [key?.trim(), value]);
  return { name, arguments: Object.fromEntries(pairs), valuesAreText: true };
}

/** Qwen3-Coder: `N>`, then `<parameter=K>V</parameter>` or JSON, then `</function>`. */
function functionCall(body: string): WrittenCall[] {
  const [, name, inner = "", closing] = /^([^>\s]+)>([\s\S]*?)(<\/function>)?$/.exec(body.trimEnd()) ?? [];
  if (!name) return [];
  if (inner.trim().startsWith("{")) return [{ name, ...readArguments(inner) }];
  const pair = /<parameter=(?<key>[^<>]+)>\n?(?<value>[\s\S]*?)(?:\n?<\/parameter>|(?<cut>$))/g;
  return [taggedCall(name, inner, pair, closing !== undefined)];
}

/** Inside `<tool_call>`: JSON (Hermes, Qwen), functions (Qwen3-Coder), or a name with keys and values (GLM). */
function toolCallTag(whole: string): WrittenCall[] {
  const body = whole.replace(/<\/tool_call>$/, "").trim();
  if (body.startsWith("<function=")) return body.split(/(?:^|(?<=<\/function>)\s*)<function=/).flatMap(functionCall);
  const [, name, pairs = ""] = new RegExp(`^(${NAME})\\s*(<arg_key>[\\s\\S]*)?$`).exec(body) ?? [];
  if (!name) return jsonCalls(body);
  const pair = /<arg_key>(?<key>[^<\n]*)<\/arg_key>\s*<arg_value>(?<value>[\s\S]*?)(?:<\/arg_value>|(?<cut>$))/g;
  return [taggedCall(name, pairs, pair, whole.endsWith("</tool_call>"))];
}

/** `pattern` gives a name and its JSON arguments. */
function namedJson(body: string, pattern: RegExp): WrittenCall[] {
  return [...body.matchAll(pattern)].map(([, name = "", json = ""]) =>
    json.trim() ? { name, ...readArguments(json) } : { name, arguments: {}, fault: CUT_OFF },
  );
}

function mistralCalls(body: string): WrittenCall[] {
  if (/^\s*[[{]/.test(body)) return jsonCalls(body);
  return namedJson(body, new RegExp(`^\\s*(${NAME})(?:\\[CALL_ID\\][^[]*)?(?:\\[ARGS\\])?([\\s\\S]*)`, "g"));
}

/** Llama 3: JSON, or `N.call(K="V")` for its built-in tools. */
function pythonTag(body: string): WrittenCall[] {
  const [, name, inner = "", closing] = /^\s*(\w+)\.call\(([\s\S]*?)(\))?$/.exec(body.trimEnd()) ?? [];
  if (!name) return jsonCalls(body);
  const members = inner.replace(new RegExp(`${STRING}|'[^']*'|\\b(\\w+)\\s*=`, "g"), (all, key) =>
    key ? `"${key}":` : all,
  );
  return [{ name, ...readArguments(`{${members}${closing ? "}" : ""}`) }];
}

/** gpt-oss: the name, the rest of a header, and JSON. */
const harmonyCall = (body: string) => namedJson(body, /^([\w.-]+)(?![\w.-])[^{\n]*?<\|message\|>([\s\S]*)/g);

function deepSeekCalls(body: string): WrittenCall[] {
  return namedJson(
    body,
    /<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?([\w.-]+)(?:<｜tool▁sep｜>|\n)([\s\S]*?)(?:<｜tool▁call▁end｜>|$)/g,
  );
}

/** DeepSeek 4, whose tags are Claude's with a prefix. */
function invokeCalls(prefix: string): CallFormat["read"] {
  const invoke = new RegExp(`<${prefix}invoke name="([^"]+)">([\\s\\S]*?)(</${prefix}invoke>|$)`, "g");
  const pair = new RegExp(
    `<${prefix}parameter name="(?<key>[^"]+)"[^<>]*>(?<value>[\\s\\S]*?)(?:</${prefix}parameter>|(?<cut>$))`,
    "g",
  );
  return (body) =>
    [...body.matchAll(invoke)].map(([, name = "", inner = "", end]) => taggedCall(name, inner, pair, end !== ""));
}

const HARMONY_REST = jsonUntil(String.raw`<\|call\|>|<\|end\|>`);
const TOOL_CALL_REST = new RegExp(
  String.raw`(\s*[{[](?:${STRING}|[\s\S])*?(?:</tool_call>|(?=<tool_call>)|$)|\s*<function=[\s\S]*?</function>\s*</tool_call>|[\s\S]*?(?:</tool_call>|$))`,
  "y",
);

export const TAGGED_FORMATS: CallFormat[] = [
  { opening: "<tool_call>", rest: TOOL_CALL_REST, read: toolCallTag },
  { opening: "<function=", rest: /([\s\S]*?(?:<\/function>|$))(?:\s*<\/tool_call>)?/y, read: functionCall },
  { opening: "<function_call>", rest: jsonUntil("</function_call>"), read: jsonCalls },
  { opening: "<function_calls>", rest: until("</function_calls>"), read: invokeCalls("") },
  { opening: "<|tool_call|>", rest: jsonUntil(String.raw`(?=<\|tool_call\|>)`), read: jsonCalls },
  { opening: "[TOOL_CALLS]", rest: jsonUntil(String.raw`(?=\[TOOL_CALLS\])`), read: mistralCalls },
  { opening: "[TOOL_REQUEST]", rest: jsonUntil(String.raw`\[END_TOOL_REQUEST\]`), read: jsonCalls },
  { opening: "<|python_tag|>", rest: jsonUntil(String.raw`<\|eo[mt]_id\|>`), read: pythonTag },
  { opening: "<|channel|>commentary to=functions.", rest: HARMONY_REST, read: harmonyCall },
  { opening: "to=functions.", rest: HARMONY_REST, read: harmonyCall },
  { opening: "<｜tool▁calls▁begin｜>", rest: until("<｜tool▁calls▁end｜>"), read: deepSeekCalls },
  { opening: "<｜DSML｜tool_calls>", rest: until("</｜DSML｜tool_calls>"), read: invokeCalls("｜DSML｜") },
  { opening: "<｜DSML｜function_calls>", rest: until("</｜DSML｜function_calls>"), read: invokeCalls("｜DSML｜") },
];

/** Finds the opening of any tagged call. */
export const OPENING = new RegExp(TAGGED_FORMATS.map(({ opening }) => RegExp.escape(opening)).join("|"));
