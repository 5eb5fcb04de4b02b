// Changes that a small model makes by mistake. They are refused with words that say what to do instead.
import type { ToolCall } from "../../model/types.ts";
import type { Situation } from "./choices.ts";
import { asksToRewrite } from "./request.ts";

export const CHANGES_FILES = /^files__(edit|write|move|delete)$/;

/** `file` is the call's path, as the project's listing spells it. */
export function mistakeIn(call: ToolCall, file: string, { request, seen, isProtected }: Situation): string | undefined {
  if (!CHANGES_FILES.test(call.name)) return undefined;
  if (isProtected(file)) return `${file} is a test, and the tests are right. Change the code that it tests.`;
  const { content } = call.arguments;
  const before = seen.get(file);
  if (typeof content !== "string" || before === undefined || asksToRewrite(request)) return undefined;
  if (!dropsMost(before, content)) return undefined;
  return `That would lose the rest of ${file}. Write the complete file, old lines and new, or use files__edit.`;
}

/** The model wrote only the part that it wants to add or change. */
function dropsMost(before: string, after: string): boolean {
  const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);
  const [old, written] = [linesOf(before), linesOf(after)];
  const kept = old.filter((line) => written.includes(line));
  return kept.length < old.length / 2 && written.length < old.length;
}
