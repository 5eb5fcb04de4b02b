import { type CallFormat, jsonCalls, OPENING, TAGGED_FORMATS, type WrittenCall } from "./call-formats.ts";

export interface ReadText {
  /** What the model said, without its calls. */
  text: string;
  calls: WrittenCall[];
}

/** Reading one opening can take a look at all that follows it, and a model that loops writes thousands. */
const MOST_OPENINGS = 200;
const MOST_WITHOUT_A_CALL = 20;
const WHOLE_FENCE = /^```(?:json|xml|tool_call|tool_code)?([\s\S]*)```$/;
const WHOLE_TAG = /^<(tools|response|tool_calls)>([\s\S]*)<\/\1>$/;
/** A fenced block, even an unfinished one, a span of code, or a quoted line. */
const QUOTATION = /^[ \t]*(```+|~~~+)[\s\S]*?(?:^[ \t]*\1|$(?![\s\S]))|`[^`\n]*`|^[ \t]*>.*/m;

/**
 * The calls that a reply holds as text: those in tags, or the whole reply where it is nothing but a call to a tool that
 * exists. A call that stands in a fence or a quotation among other words is being talked about, and is left as it is.
 */
export function readWrittenCalls(reply: string, isTool: (name: string) => boolean): ReadText {
  const trimmed = reply.trim();
  const unfenced = WHOLE_FENCE.exec(trimmed)?.[1]?.trim() ?? trimmed;
  const bare = (WHOLE_TAG.exec(unfenced)?.[2] ?? unfenced).trim();
  if (/^(\{|\[\s*\{)/.test(bare)) {
    // JSON with words after it is an explanation, where JSON that just stops was cut off.
    const isWhole = /[}\]]$/.test(bare) || !/[}\]]\s*\n/.test(bare);
    const calls = isWhole ? jsonCalls(bare) : [];
    if (calls.length > 0 && calls.every(({ name }) => isTool(name))) return { text: "", calls };
  }
  const alone = bare === trimmed ? undefined : taggedCalls(bare);
  const read = alone?.text === "" ? alone : taggedCalls(reply);
  return read.calls.length > 0 ? read : { text: reply, calls: [] };
}

function taggedCalls(reply: string): ReadText {
  const next = new RegExp(`${QUOTATION.source}|(?<opening>${OPENING.source})`, "gm");
  const calls: WrittenCall[] = [];
  let before = "";
  let end = 0;
  let openings = 0;
  let withoutACall = 0;
  for (let found = next.exec(reply); found; found = next.exec(reply)) {
    const format = TAGGED_FORMATS.find(({ opening }) => opening === found.groups?.opening);
    if (!format) continue;
    if (++openings > MOST_OPENINGS || withoutACall === MOST_WITHOUT_A_CALL) break;
    const call = readAt(reply, next.lastIndex, format);
    if (!call) {
      withoutACall++;
      continue;
    }
    if (isInSentence(reply.slice(end, found.index), reply.slice(call.end))) {
      next.lastIndex = call.end;
      continue;
    }
    if (calls.length === 0) before = reply.slice(0, found.index);
    calls.push(...call.calls);
    end = call.end;
    next.lastIndex = end;
  }
  // Words after a call were written without its result, which the model has often made up.
  return { text: before.replace(/<\|start\|>assistant\s*$/, "").trim(), calls };
}

function readAt(reply: string, start: number, { rest, read }: CallFormat) {
  rest.lastIndex = start;
  const calls = read(rest.exec(reply)?.[1] ?? "");
  return calls.length > 0 ? { calls, end: rest.lastIndex } : undefined;
}

/** With words on both sides of it on its line, a call is an example. */
function isInSentence(before: string, after: string): boolean {
  const restOfLine = after.split("\n", 1)[0]?.split(OPENING, 1)[0] ?? "";
  return /\p{L}/u.test(before.slice(before.lastIndexOf("\n") + 1)) && /^[^<]*\p{L}/u.test(restOfLine);
}
