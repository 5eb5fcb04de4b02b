import type { CallContext, ToolOutput } from "../../kit/tool.ts";
import { excerptOf } from "../excerpt.ts";
import { editBytes } from "../recode.ts";
import { authorizeChange, currentContent, locateForChange, save } from "../save.ts";
import { checkUnchanged, firstUnreadLine, remember, WHOLE_FILE } from "../seen.ts";

const CONTEXT_LINES = 2;
const MAX_SHOWN_LINES = 30;
const MAX_SHOWN_CHARACTERS = 2000;

export interface EditArguments {
  path: string;
  old_string: string;
  new_string: string;
  replace_all?: boolean;
}

export async function editFile(args: EditArguments, context: CallContext): Promise<ToolOutput> {
  const place = await locateForChange(args.path, context);
  const earlier = currentContent(place, context);
  checkUnchanged(place, earlier.hash, context);
  const request = { from: args.old_string, to: args.new_string, all: args.replace_all, small: context.small };
  const edited = editBytes(earlier.bytes, request, context.config.files.encoding);
  const diff = await authorizeChange(place, earlier, edited, context);
  const wasReadWhole = firstUnreadLine(place.path, earlier.hash, context) === undefined;
  const notes = await save(place, earlier, edited, context);
  remember(place.path, edited.bytes, wasReadWhole ? [WHOLE_FILE] : [], context);
  const [line = 1] = edited.lines;
  const where = edited.lines.length === 1 ? `at line ${line}` : `in ${edited.lines.length} places`;
  const fitted = edited.fitted ? " The text was fitted to the file's own indentation, spaces and quotes." : "";
  const summary = `Edited ${place.name} ${where}.${fitted}${notes}`;
  const shown = context.small ? await editedLines(place.name, edited.after, line, args.new_string) : "";
  return { text: summary + shown, details: { diff } };
}

/** A small model does not picture the result of its edit, so it is shown the first edited place. */
async function editedLines(name: string, text: string, line: number, inserted: string): Promise<string> {
  const first = Math.max(1, line - CONTEXT_LINES);
  const count = line - first + inserted.replace(/\n$/, "").split("\n").length + CONTEXT_LINES;
  const window = { first, limit: Math.min(count, MAX_SHOWN_LINES), room: MAX_SHOWN_CHARACTERS, bare: true };
  const { lines } = await excerptOf(name, [text.replace(/\0/g, "␀")], window);
  if (lines.length === 0) return "";
  return ` Lines ${first} to ${first + lines.length - 1} are now:\n${lines.join("\n")}`;
}
