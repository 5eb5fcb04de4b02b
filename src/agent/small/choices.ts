// Narrows a small model's next call to those that can make sense. The shell stays, so no task becomes impossible.
import type { ToolSpec } from "../../model/types.ts";
import { LOAD_TOOLS } from "../tools/catalogue.ts";
import { asksToAdd, asksToMove, asksToRemove, isQuestion, mayNeedServer, namesIn } from "./request.ts";

export interface Situation {
  request: string;
  /** Those that are worth reading. */
  files: readonly string[];
  /** The files that the model has read or written. */
  opened: readonly string[];
  /** The text of the short ones among them. */
  seen: ReadonlyMap<string, string>;
  /** Whether the model has changed or run anything. */
  hasActed?: boolean;
  isProtected(path: string): boolean;
}

type Fields = Record<string, object>;
const TEXT = { type: "string" };
const MOST_EDITED_LINES = 3;
/** A small model adds to a file this short best by writing all of it again. */
const REWRITTEN_CHARACTERS = 1200;

/** A tool can come several times, each with other arguments. */
export function sensibleCalls(tools: readonly ToolSpec[], situation: Situation): ToolSpec[] {
  const { request, files, seen } = situation;
  const hasSeenAll = files.every((path) => seen.has(path));
  const mayChange = !isQuestion(request);
  return tools.flatMap((tool): ToolSpec[] => {
    const allowedIf = (condition: boolean): ToolSpec[] => (condition ? [tool] : []);
    switch (tool.name) {
      case "files__read":
      case "files__search":
        return allowedIf(!hasSeenAll);
      case "files__edit":
        return mayChange ? edits(situation).map((fields) => withFields(tool, fields)) : [];
      case "files__write":
        return allowedIf(mayChange);
      case "files__move":
        return allowedIf(mayChange && asksToMove(request));
      case "files__delete":
        return allowedIf(mayChange && asksToRemove(request));
      case LOAD_TOOLS: {
        const { server } = tool.inputSchema.properties as { server: { enum: string[] } };
        const wanted = server.enum.filter((name) => mayNeedServer(request, name));
        return wanted.length > 0 ? [withFields(tool, { server: { enum: wanted } })] : [];
      }
      default:
        return [tool];
    }
  });
}

export function withFields(tool: ToolSpec, properties: Fields): ToolSpec {
  return { ...tool, inputSchema: { type: "object", properties, required: Object.keys(properties) } };
}

/** A small model miscopies the text to replace, so in a file that it has seen it picks that text from a list. */
function edits({ request, opened, seen, hasActed, isProtected }: Situation): Fields[] {
  const names = namesIn(request);
  const ofSeen = [...seen].flatMap(([file, text]): Fields[] => {
    if (isProtected(file) || (asksToAdd(request) && !hasActed && text.length <= REWRITTEN_CHARACTERS)) return [];
    const path = { const: file };
    const lines = uniqueParts(text);
    const repeated = names.filter((name) => text.split(name).length > 2);
    const everywhere = { path, old_string: { enum: repeated }, new_string: TEXT, replace_all: { const: true } };
    return [
      ...(lines.length > 0 ? [{ path, old_string: { enum: lines }, new_string: TEXT }] : []),
      ...(repeated.length > 0 ? [everywhere] : []),
    ];
  });
  const long = opened.filter((file) => !seen.has(file) && !isProtected(file));
  return long.length > 0 ? [...ofSeen, { path: { enum: long }, old_string: TEXT, new_string: TEXT }] : ofSeen;
}

/** Each run of a few lines that occurs once, with and without its first line's indentation. */
function uniqueParts(whole: string): string[] {
  const text = whole.replaceAll("\r\n", "\n");
  const lines = text.split("\n");
  const runs = lines.flatMap((_, first) =>
    Array.from({ length: MOST_EDITED_LINES }, (_, more) => lines.slice(first, first + more + 1)),
  );
  const parts = runs.filter((run) => run[0]?.trim() && run.at(-1)?.trim()).map((run) => run.join("\n"));
  const occursOnce = (part: string): boolean => text.indexOf(part) === text.lastIndexOf(part);
  return [...new Set(parts.flatMap((part) => [part, part.trimStart()]))].filter(occursOnce);
}
