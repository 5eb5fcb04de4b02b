// A tool's call as an editor shows it: a title, a kind, places and diffs.
import type { ToolKind as EditorKind, ToolCall, ToolCallContent, ToolCallUpdate } from "@agentclientprotocol/sdk";
import { parsePatch } from "diff";
import { subjectOf } from "../agent/call-subject.ts";
import type { AgentEvent } from "../agent/events.ts";
import { toldDiffNote } from "../agent/told.ts";
import type { ToolKind } from "../mcp/extension.ts";
import { absolutePath } from "../platform/paths.ts";
import { oneLine } from "../platform/text.ts";
import { type Editor, editorPath } from "./editor.ts";

const KINDS: Record<ToolKind, EditorKind> = {
  read: "read",
  search: "search",
  edit: "edit",
  move: "move",
  delete: "delete",
  execute: "execute",
  browse: "fetch",
  desktop: "other",
  board: "think",
  other: "other",
};
const FILE_KINDS: ToolKind[] = ["read", "edit", "move", "delete"];

type Shown = Pick<ToolCallUpdate, "content" | "locations">;

export function describeCall(editor: Editor, call: AgentEvent & { type: "tool_start" }): Omit<ToolCall, "toolCallId"> {
  const { name, kind, arguments: args, parent } = call;
  const paths = FILE_KINDS.includes(kind) ? [args.path, args.from, args.to] : [];
  const line = Number.isInteger(args.offset) && Number(args.offset) > 0 ? Number(args.offset) : undefined;
  return {
    title: oneLine(`${parent ? "delegate › " : ""}${name.replace("__", " ")} ${subjectOf(args)}`, 200),
    name,
    kind: KINDS[kind],
    rawInput: args,
    locations: paths
      .filter((path) => typeof path === "string")
      .map((path) => ({ path: editorPath(editor, absolutePath(editor.project, path)), line })),
  };
}

/** Editors draw text as Markdown, so it goes in a fence that nothing in it can close. */
export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}

export function textContent(text: string, language?: string): ToolCallContent[] {
  return text.trim() ? [{ type: "content", content: { type: "text", text: fenced(text, language) } }] : [];
}

/** A diff with our own remarks in the user's language. */
export function toldDiff(diff: string): string {
  return diff.replace(/(?<=^|\n)[^-+@ \\\n].*/g, (line) => toldDiffNote(line));
}

/** Each hunk of a unified diff as the text before and after. One that was cut short is shown as it is. */
export function diffContent(editor: Editor, diff: string): Shown {
  const hunks = hunksOf(diff);
  if (hunks.length === 0) return { content: textContent(toldDiff(diff), "diff") };
  const side = (lines: string[], sign: string): string =>
    lines
      .map((line, index) => {
        const end = lines[index + 1]?.startsWith("\\") ? "" : "\n";
        return line[0] === " " || line[0] === sign ? line.slice(1) + end : "";
      })
      .join("");
  return {
    content: hunks.map(({ name, lines }) => ({
      type: "diff",
      path: editorPath(editor, name),
      oldText: side(lines, "-") || null,
      newText: side(lines, "+"),
    })),
    locations: hunks.map(({ name, lines, newStart }) => ({
      path: editorPath(editor, name),
      line: Math.max(1, newStart + lines.findIndex((line) => line[0] !== " ")),
    })),
  };
}

function hunksOf(diff: string): { name: string; lines: string[]; newStart: number }[] {
  const isCut = /^\[/m.test(diff);
  if (isCut) return [];
  return parsePatch(diff).flatMap(({ newFileName: name = "", hunks }) => hunks.map((hunk) => ({ name, ...hunk })));
}
