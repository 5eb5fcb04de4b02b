// Narrows a small model's next call to those that can make sense. The shell stays, so no task becomes impossible.
import type { ToolSpec } from "../../model/types.ts";
import { LOAD_TOOLS } from "../tools/catalogue.ts";
import { asksToAdd, asksToMove, asksToRemove, isQuestion, mayNeedServer, namesIn } from "./request.ts";

export interface Situation {
  request: string;
  files: readonly string[];
  /** The text of each short file that the model has seen. */
  seen: ReadonlyMap<string, string>;
  isProtected(path: string): boolean;
}

type Fields = Record<string, object>;
const TEXT = { type: "string" };
const MOST_OFFERED_PATHS = 100;
/** A small model adds to a file this short best by writing all of it again. */
const REWRITTEN_CHARACTERS = 1200;

/** A tool can come several times, each with other arguments. */
export function sensibleCalls(tools: readonly ToolSpec[], situation: Situation): ToolSpec[] {
  const { request, files, seen } = situation;
  const unseen = files.filter((path) => !seen.has(path));
  const mayChange = !isQuestion(request);
  return tools.flatMap((tool): ToolSpec[] => {
    const allowedIf = (condition: boolean): ToolSpec[] => (condition ? [tool] : []);
    switch (tool.name) {
      case "files__read":
      case "files__search":
        return allowedIf(unseen.length > 0);
      case "files__edit":
        return mayChange ? edits(unseen, situation).map((fields) => withFields(tool, fields)) : [];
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

function withFields(tool: ToolSpec, properties: Fields): ToolSpec {
  return { ...tool, inputSchema: { type: "object", properties, required: Object.keys(properties) } };
}

/** A small model miscopies the text to replace, so in a file that it has seen it picks that text from a list. */
function edits(unseen: string[], { request, seen, isProtected }: Situation): Fields[] {
  const names = namesIn(request);
  const ofSeen = [...seen].flatMap(([file, text]): Fields[] => {
    if (isProtected(file) || (asksToAdd(request) && text.length <= REWRITTEN_CHARACTERS)) return [];
    const path = { const: file };
    const lines = uniqueLines(text);
    const repeated = names.filter((name) => text.split(name).length > 2);
    const everywhere = { path, old_string: { enum: repeated }, new_string: TEXT, replace_all: { const: true } };
    return [
      ...(lines.length > 0 ? [{ path, old_string: { enum: lines }, new_string: TEXT }] : []),
      ...(repeated.length > 0 ? [everywhere] : []),
    ];
  });
  const others = unseen.filter((file) => !isProtected(file));
  if (others.length === 0) return ofSeen;
  const path = others.length <= MOST_OFFERED_PATHS ? { enum: others } : TEXT;
  return [...ofSeen, { path, old_string: TEXT, new_string: TEXT }];
}

/** Each line that occurs once, with and without its indentation. One that occurs again comes with a neighbour. */
function uniqueLines(whole: string): string[] {
  const text = whole.replaceAll("\r\n", "\n");
  const lines = text.split("\n");
  const isUnique = (part: string): boolean => text.indexOf(part) === text.lastIndexOf(part);
  const parts = lines.flatMap((line, index) => {
    if (!line.trim()) return [];
    if (isUnique(line)) return [line, line.trim()];
    return [lines.slice(index, index + 2), lines.slice(Math.max(0, index - 1), index + 1)].map((two) => two.join("\n"));
  });
  return [...new Set(parts)].filter(isUnique);
}
