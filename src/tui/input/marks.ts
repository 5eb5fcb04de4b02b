// A Chinese input method types 、 or ／ for the key /, and ！ for the key !.
import { type Draft, insert } from "./editor.ts";

/**
 * Inserts typed text, and turns a mark that begins a command into the real one, so that the draft shows what Enter
 * will do. A sentence may begin with ！ too, so that one counts only once a program's name follows it.
 */
export function typeInto(draft: Draft, typed: string): Draft {
  const before = draft.text.slice(0, draft.cursor);
  const next = insert(draft, typed);
  if (draft.text === "" && /^[、／]/.test(typed)) return { ...next, text: `/${next.text.slice(1)}` };
  const beginsShell = /^(！ *[.~]*)?$/.test(before) && /^！ *([a-z]|[.~]{0,2}[/\\])/i.test(before + typed);
  return beginsShell ? { ...next, text: `!${next.text.slice(1)}` } : next;
}
