import { jsonrepair } from "jsonrepair";
import { sentence } from "../messages/index.ts";
import type { ToolCall } from "./types.ts";

export type ReadArguments = Pick<ToolCall, "arguments" | "fault">;

const UNREADABLE = sentence("model.unreadable_arguments");
const FENCED = /^```[a-z]*(?![a-z])([\s\S]*)```$/i;
/** A quoted string, a comment, a bare word or number, or any other single character. */
const TOKEN =
  /(?<!\\)"[^"\\]*(?:\\[\s\S][^"\\]*)*"|(?<!\\)'[^'\\]*(?:\\[\s\S][^'\\]*)*'|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|[\w$.+-]+|\S/g;
const LITERAL = /^(true|false|null|True|False|None|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|[\s\S])/g;

/**
 * A call's arguments, as the model plainly meant them. Punctuation is mended, but never a string's content, and nothing
 * that was cut off is completed: half of a file would be written as if it were whole.
 */
export function readArguments(input: string): ReadArguments {
  const text = input.trim().replace(FENCED, "$1").trim() || "{}";
  // Some models escape the whole object and leave out the quotes around it.
  const json = text.startsWith('{\\"') ? `"${text}"` : text;
  const value = parse(json);
  if (value !== undefined) return accept(value, json);
  const mended = mend(json);
  return mended === undefined ? refuse(UNREADABLE) : accept(parse(mended), mended);
}

/** For the last call of a reply that hit the output limit, where only valid JSON shows that the call is whole. */
export function readFinalArguments(input: string): ReadArguments {
  return parse(input) === undefined ? refuse(UNREADABLE) : readArguments(input);
}

function refuse(fault: string): ReadArguments {
  return { arguments: {}, fault };
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function accept(value: unknown, json: string): ReadArguments {
  if (typeof value === "string") return readArguments(value);
  if (typeof value !== "object" || Array.isArray(value)) return refuse(UNREADABLE);
  const rounded = /\d{16}/.test(json) && json.match(TOKEN)?.find(isRoundedInteger);
  if (rounded) return refuse(sentence("model.rounded_number", { digits: rounded }));
  return { arguments: (value ?? {}) as ToolCall["arguments"] };
}

function isRoundedInteger(token: string): boolean {
  return /^-?\d{16,}$/.test(token) && String(Number(token)) !== token;
}

/**
 * Valid JSON, where that takes only a change of punctuation. `jsonrepair` would guess at strings, close what is open and
 * invent missing values, so it is given numbered stand-ins for the strings and its result is compared with the input.
 */
function mend(text: string): string | undefined {
  const tokens = wholeObject((text.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token)));
  if (!tokens) return undefined;
  const strings: string[] = [];
  const masked: string[] = [];
  for (const [index, token] of tokens.entries()) {
    const isBareKey = tokens[index + 1] === ":" && /^[\w$]/.test(token);
    if (isBareKey || /^["']./s.test(token)) {
      const content = isBareKey ? token : stringContent(token);
      // Two strings in a row are more likely one string with quotes in it, unless the second is a key.
      if (content === undefined || (masked.at(-1)?.startsWith('"') && tokens[index + 1] !== ":")) return undefined;
      masked.push(`"${strings.push(content) - 1}"`);
    } else if (LITERAL.test(token) || "{}[]:,".includes(token)) masked.push(token);
    else return undefined;
  }
  try {
    const repaired = jsonrepair(masked.join(" "));
    if (withoutCommas(repaired.match(TOKEN) ?? []).length !== withoutCommas(masked).length) return undefined;
    return repaired.replace(/"(\d+)"/g, (_, index) => JSON.stringify(strings[Number(index)]));
  } catch {
    return undefined;
  }
}

function withoutCommas(tokens: string[]): string[] {
  return tokens.filter((token) => token !== ",");
}

/** The tokens of one closed object, without any spare closing brackets after it. */
function wholeObject(tokens: string[]): string[] | undefined {
  if (tokens[0] !== "{") return undefined;
  const awaited: string[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token === "{") awaited.push("}");
    if (token === "[") awaited.push("]");
    if ((token === "}" || token === "]") && awaited.pop() !== token) return undefined;
    if (awaited.length > 0) continue;
    return tokens.slice(index + 1).every((rest) => "}],;".includes(rest)) ? tokens.slice(0, index + 1) : undefined;
  }
  return undefined;
}

/** What a quoted string holds, or `undefined` where its backslashes can be read in two ways. */
function stringContent(token: string): string | undefined {
  const body = token.slice(1, -1);
  const escapedQuote = `\\${token[0]}`;
  const escapes = (body.match(ESCAPE) ?? []).filter((sequence) => sequence !== escapedQuote);
  const unknown = escapes.filter((sequence) => parse(`"${sequence}"`) === undefined);
  // In C:\Users\new, or in a \n between real line breaks, the backslash may or may not begin an escape.
  if (unknown.length > 0 && unknown.length < escapes.length) return undefined;
  if (body.includes("\n") && unknown.length < escapes.length) return undefined;
  // These are escapes in Python and JavaScript, though not in JSON.
  if (unknown.some((sequence) => /['x0\n]/.test(sequence))) return undefined;
  return body.replace(ESCAPE, (sequence) =>
    sequence === escapedQuote ? sequence.slice(1) : ((parse(`"${sequence}"`) as string | undefined) ?? sequence),
  );
}
