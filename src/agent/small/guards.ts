// Changes that a small model gets wrong. They are mended, or refused with words that say what to do instead.

import { sentence } from "../../messages/index.ts";
import type { ToolCall } from "../../model/types.ts";
import type { Situation } from "./choices.ts";
import { asLineEdit } from "./line-edit.ts";
import { asksToAdd, asksToRewrite, isNotText } from "./request.ts";

/** In these, a part that is put at the end is still in a valid place. */
const TAKES_ADDITIONS = /(^|\/)\.?[^./]+$|\.(py|[cm]?[jt]s|sh|rb|go|rs|c|cpp|h|css|md|txt|csv|ini|cfg|env)$/i;

/** `file` is the one that the call changes, as the project's listing spells it. */
export function guarded(call: ToolCall, file: string, { request, seen, isProtected }: Situation): ToolCall {
  if (isProtected(file)) return { ...call, fault: sentence("agent.test_protected", { file }) };
  if (call.name === "files__write" && isNotText(file)) return { ...call, fault: sentence("agent.not_text", { file }) };
  const before = seen.get(file);
  if (before === undefined) return call;
  const { content, old_string, new_string, replace_all } = call.arguments;
  if (typeof old_string === "string" && typeof new_string === "string" && !replace_all)
    return { ...call, arguments: { ...call.arguments, ...asLineEdit(before, { old_string, new_string }) } };
  if (typeof content !== "string") return call;
  const writing = (text: string): ToolCall => {
    const lacksLineEnd = before.endsWith("\n") && text !== "" && !text.endsWith("\n");
    return { ...call, arguments: { ...call.arguments, content: lacksLineEnd ? `${text}\n` : text } };
  };
  const [old, written] = [linesOf(before), linesOf(content)];
  const isOnlyPart = old.filter((line) => written.includes(line)).length < old.length / 2;
  if (!isOnlyPart || asksToRewrite(request)) return writing(content);
  if (asksToAdd(request) && TAKES_ADDITIONS.test(file) && writesBackExactly(before))
    return writing(`${before.trimEnd()}${/\n\s*\n/.test(before) ? "\n\n" : "\n"}${content}`);
  if (written.length >= old.length) return writing(content);
  return {
    ...call,
    fault: `${sentence("agent.would_lose_rest", { file })}\n${before}`,
  };
}

/** The lines that tell one file from another. A lone bracket does not. */
function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => (/[\p{L}\p{N}]/u.test(line) ? line.trim() : []));
}

/** A file's text does not hold the bytes that could not be decoded, and a write gives all lines the same end. */
export function writesBackExactly(text: string): boolean {
  return !text.includes("\uFFFD") && new Set(text.match(/\r\n|\n|\r/g)).size <= 1;
}
