import { sentence } from "../../../src/messages/index.ts";
import { Failure } from "../../../src/platform/errors.ts";
import type { CallContext, ToolOutput } from "../../kit/tool.ts";
import { excerptOf } from "../excerpt.ts";
import { editBytes } from "../recode.ts";
import { authorizeChange, currentContent, locateForChange, save } from "../save.ts";
import { checkUnchanged, firstUnreadLine, remember, WHOLE_FILE } from "../seen.ts";
import { syntaxNote } from "../syntax.ts";

const CONTEXT_LINES = 2;
const MAX_SHOWN_LINES = 30;
const MAX_SHOWN_CHARACTERS = 2000;

interface Edit {
  old_string: string;
  new_string: string;
  replace_all?: boolean;
}

export interface EditArguments extends Partial<Edit> {
  path: string;
  edits?: Edit[];
}

export async function editFile(args: EditArguments, context: CallContext): Promise<ToolOutput> {
  const edits = editsOf(args);
  const place = await locateForChange(args.path, context);
  const earlier = currentContent(place, context);
  checkUnchanged(place, earlier.hash, context);
  const edited = applyAll(earlier.bytes, edits, context);
  const syntax = await syntaxNote(place.name, edited, context);
  const diff = await authorizeChange(place, earlier, edited, context);
  const wasReadWhole = firstUnreadLine(place.path, earlier.hash, context) === undefined;
  const notes = await save(place, earlier, edited, context);
  remember(place.path, edited.bytes, wasReadWhole ? [WHOLE_FILE] : [], context);
  const [line = 1] = edited.lines;
  const fitted = edited.fitted ? " The text was fitted to the file's own indentation, spaces and quotes." : "";
  const summary = sentence("outcome.edited", { name: place.name, line, places: edited.lines.length }) + fitted + notes;
  const shown = context.small ? await editedLines(place.name, edited.after, line, edits[0].new_string) : "";
  return { text: summary + shown + syntax, details: { diff } };
}

function editsOf({ old_string, new_string, replace_all, edits = [] }: EditArguments): [Edit, ...Edit[]] {
  const [first, ...rest] = edits;
  // Some providers fill in every field, the unused ones with empty text.
  if (first && !old_string && !new_string) return [first, ...rest];
  if (old_string === undefined || new_string === undefined) throw new Failure("files.no_edit");
  return [{ old_string, new_string, replace_all }, ...edits];
}

/** Each edit sees the text that the one before it left. */
function applyAll(bytes: Buffer, [first, ...rest]: [Edit, ...Edit[]], { small, config }: CallContext) {
  const apply = (to: Buffer, edit: Edit, number: number) => {
    try {
      return editBytes(
        to,
        { from: edit.old_string, to: edit.new_string, all: edit.replace_all, small },
        config.files.encoding,
      );
    } catch (error) {
      throw rest.length > 0 && error instanceof Failure
        ? new Failure("files.one_edit_failed", { number, cause: error })
        : error;
    }
  };
  return rest.reduce(
    (done, edit, index) => {
      const next = apply(done.bytes, edit, index + 2);
      return {
        ...next,
        before: done.before,
        lines: [...done.lines, ...next.lines],
        fitted: done.fitted || next.fitted,
      };
    },
    apply(bytes, first, 1),
  );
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
