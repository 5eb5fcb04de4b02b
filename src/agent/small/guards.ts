// Changes that a small model gets wrong. They are mended, or refused with words that say what to do instead.
import type { ToolCall } from "../../model/types.ts";
import type { Situation } from "./choices.ts";
import { asLineEdit } from "./line-edit.ts";
import { asksToRewrite } from "./request.ts";

/** `file` is the one that the call changes, as the project's listing spells it. */
export function guarded(call: ToolCall, file: string, { request, seen, isProtected }: Situation): ToolCall {
  if (isProtected(file))
    return { ...call, fault: `${file} is a test, and the tests are right. Change the code that it tests.` };
  const before = seen.get(file);
  if (before === undefined) return call;
  const { content, old_string, new_string, replace_all } = call.arguments;
  if (typeof old_string === "string" && typeof new_string === "string" && !replace_all)
    return { ...call, arguments: { ...call.arguments, ...asLineEdit(before, { old_string, new_string }) } };
  if (typeof content !== "string" || asksToRewrite(request) || !dropsMost(before, content)) return call;
  return {
    ...call,
    fault: `That would lose the rest of ${file}. Write the complete file, old lines and new. It now holds:\n${before}`,
  };
}

/** The model wrote only the part that it wants to add or change. */
function dropsMost(before: string, after: string): boolean {
  const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);
  const [old, written] = [linesOf(before), linesOf(after)];
  const kept = old.filter((line) => written.includes(line));
  return kept.length < old.length / 2 && written.length < old.length;
}

/** A file's text does not hold the bytes that could not be decoded, and a write gives all lines the same end. */
export function writesBackExactly(text: string): boolean {
  return !text.includes("\uFFFD") && new Set(text.match(/\r\n|\n|\r/g)).size <= 1;
}
