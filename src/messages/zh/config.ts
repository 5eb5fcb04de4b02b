import type { BrokenRule, config as english, Hint } from "../en/config.ts";
import type { Translated } from "../languages.ts";
import { list, quote } from "./words.ts";

const HINTS: Record<Hint, string> = {
  syntax: "请检查缩进；含有 : # * 或 [ 的值要放在英文单引号中。",
  tab: "请用空格缩进，不要用制表符。",
  duplicate: "同一个键出现了两次，请合并为一处。",
  backslash: "Windows 路径请放在英文单引号中，或改用正斜杠。",
  two_documents: "请删除 --- 这一行。",
  wide_colon: "请使用英文冒号加一个空格，不要用全角的“：”。",
  wide_characters: "请把全角字符或中文引号改为半角。",
  odd_space: "请把全角空格或不间断空格改为普通空格。",
  code_fence: "请删除首尾的 ``` 行。",
  quoted: "请去掉引号。",
};

const TYPES: Record<string, string> = {
  string: "文本",
  number: "数字",
  int: "整数",
  boolean: " true 或 false",
  array: "列表",
  tuple: "列表",
  object: "“键: 值”形式的映射",
  record: "“键: 值”形式的映射",
};

/** zod's own Chinese names types in English, and would have to be loaded beside the schemas. */
function ruleInWords({
  code,
  expected = "",
  origin,
  bound,
  inclusive,
  values = [],
  format,
  keys = [],
}: BrokenRule): string {
  const unit = origin === "string" ? "个字符" : origin === "array" ? "项" : undefined;
  switch (code) {
    case "invalid_type":
      return expected in TYPES ? `应为${TYPES[expected]}` : "缺少此项，或类型不正确";
    case "too_small":
      if (unit) return bound === "1" ? "不能为空" : `至少需要 ${bound} ${unit}`;
      return `${inclusive ? "不能小于" : "必须大于"} ${bound}`;
    case "too_big":
      return unit ? `最多 ${bound} ${unit}` : `${inclusive ? "不能大于" : "必须小于"} ${bound}`;
    case "invalid_value":
      return `只能是 ${list(values.map(String))}`;
    case "invalid_format":
      return format === "url" ? "不是有效的网址" : "格式不正确";
    case "unrecognized_keys":
      return `未知的键 ${list(keys)}`;
    default:
      return "值无效";
  }
}

export const config: Translated<typeof english> = {
  "config.missing": ({ path }) => `配置文件 ${path} 不存在。`,
  "config.no_file": ({ path }) => `文件 ${path} 不存在。`,
  "config.unreadable": ({ path, cause }) => `无法读取 ${path}：${cause}`,
  "config.too_large": ({ path, megabytes }) => `${path} 超过了 ${megabytes} MB 的上限，请确认没有选错文件。`,

  // The parsers' own words are English, so the place and the hint stand for them.
  "config.bad_yaml": ({ where, hint }) => `${where}：YAML 语法错误。${HINTS[hint]}`,
  "config.invalid": ({ faults }) => faults.join("\n"),
  "config.bad_value": ({ where, key, problem, hint }) =>
    `${where}：${key || "文件内容"}：${problem}${hint ? `。${HINTS[hint]}` : ""}`,

  "config.bad_json": ({ source, cause, hasWideMarks }) => {
    const [, line, column] = /line (\d+) column (\d+)/.exec(cause) ?? [];
    const hint = hasWideMarks ? "请使用英文的引号、冒号和逗号。" : "Windows 路径中的 \\ 要写成 \\\\。";
    return `${source}：不是有效的 JSON${line ? `（第 ${line} 行第 ${column} 列）` : ""}。${hint}`;
  },
  "config.pasted_entry": () => "粘贴的条目",
  "config.entry_without_name": ({ source }) => `${source}：只有一个条目，且没有名称。请为它指定名称。`,
  "config.no_entries": ({ source }) => `${source}：内容应为 {"mcpServers": {"NAME": {…}}}。`,
  "config.bad_entry": ({ key, problem }) => `${key}：${problem}`,

  "config.unknown_language": ({ given, known }) =>
    `警告：DESKHAND_LANG 的值${quote(given)}无效，已忽略。可选值：auto、${list(known)}。`,
  "config.schema_says": ({ rule }) => ruleInWords(rule),

  "config.misspelt_key": ({ guess }) => `未知的键。你是不是想写 ${guess}？`,
  "config.unknown_key": ({ known }) => `未知的键。此处可用的键：${list(known)}`,
  "config.expected_version": () => "当前的 Deskhand 只支持版本 1，请升级 Deskhand",
  "config.expected_address": () => "应为地址，例如 http://localhost:8080/v1",
  "config.expected_key_variable": () => "应填写环境变量的名称，而不是密钥本身",
  "config.expected_token_variable": () => "应填写环境变量的名称，而不是令牌本身",
  "config.expected_rule": () => "应为规则，例如 write、git、files__edit 或 shell__run(npm test *)",
  "config.expected_text": () => "应为文本",
  "config.expected_oauth": () =>
    "应为 false，或包含以下键的映射：clientId、clientSecret、privateKeyFile、clientMetadataUrl、callbackPort（数字）、scopes、grant（authorization_code 或 client_credentials）",
  "config.expected_command_or_url": () => "command 和 url 必须且只能填写一个",
  "config.expected_encoding": () => "应为编码名称，例如 gb18030、big5、shift_jis、euc-kr 或 windows-1252",
  "config.expected_matcher": () => "应为正则表达式，例如 files__edit|files__write",
};
