// How one tool call looks, while it runs and when it has ended. The look goes by the tool's kind, never by its name.
import stringWidth from "string-width";
import { subjectOf } from "../../agent/call-subject.ts";
import type { AgentEvent } from "../../agent/events.ts";
import { t } from "../../messages/telling.ts";
import { clip, quoted } from "../lines.ts";
import { bold, dim, dotted, glyph } from "../theme.ts";
import { diffRows } from "./diff.ts";

export type ToolEnd = Extract<AgentEvent, { type: "tool_end" }>;
export type CallResult = Pick<ToolEnd, "kind" | "text" | "isError" | "details">;

export interface ShownCall {
  name: string;
  arguments: Record<string, unknown>;
  progress?: string;
  /** A sub-agent made it. */
  isDelegated?: boolean;
  /** The diff that the user was asked to approve. */
  previewed?: string;
}

/** A few words for the call's own row, and the rows under it. */
export interface CallOutcome {
  summary: string;
  body: string[];
}

export const foldedNote = (): string => dim(`  ... ${t("terminal.folded")}`);

const MAX_ROWS = { diff: 40, error: 5, output: 3 };

export function outcomeOf({ kind, text, isError, details }: CallResult, call: ShownCall, width: number): CallOutcome {
  if (details?.diff) return diffOutcome(details.diff, call.previewed, width);
  // The user has just said no, and need not read what the model is told about it.
  if (details?.error?.code === "policy.user_refused") return { summary: t("terminal.you_refused"), body: [] };
  const lines = text.trimEnd().split("\n");
  const count = t("terminal.lines", { count: lines.length });
  if (isError || (kind === "execute" && lines.length > 1)) {
    const limit = isError ? MAX_ROWS.error : MAX_ROWS.output;
    const filled = lines.filter((line) => line.trim());
    // Our own failures begin with what went wrong. Another program's output ends with it.
    const isOurs = kind !== "execute" && (details?.error !== undefined || kind === "desktop");
    const excerpt = isOurs ? filled.slice(0, limit) : filled.slice(-limit);
    const body = excerpt.flatMap((line) => quoted(line.slice(0, 3 * width), width).slice(0, 3));
    return { summary: lines.length > limit ? dotted(count, "Ctrl+O") : "", body };
  }
  if (lines.length === 1) return { summary: lines[0] || count, body: [] };
  const hasHeadline = kind === "desktop" || kind === "board";
  return { summary: dotted(hasHeadline && lines[0], count), body: [] };
}

function diffOutcome(diff: string, previewed: string | undefined, width: number): CallOutcome {
  const changes = changedLines(diff);
  const summary = `+${changes.match(/^\+/gm)?.length ?? 0} -${changes.match(/^-/gm)?.length ?? 0}`;
  if (previewed !== undefined && changedLines(previewed) === changes) return { summary, body: [] };
  const rows = diffRows(diff.split("\n", 2 * MAX_ROWS.diff).join("\n"), width);
  return { summary, body: rows.length > MAX_ROWS.diff ? [...rows.slice(0, MAX_ROWS.diff), foldedNote()] : rows };
}

function changedLines(diff: string): string {
  return (diff.slice(Math.max(0, diff.indexOf("\n@@"))).match(/^[+-].*/gm) ?? []).join("\n");
}

export function callRow(mark: string, call: ShownCall, after: string, width: number): string {
  const name = clip(
    `${call.isDelegated ? `delegate ${glyph.prompt} ` : ""}${call.name.replace("__", " ")}`,
    Math.floor(width / 2),
  );
  const about = subjectOf(call.arguments);
  const room = width - stringWidth(name) - 5;
  const left = clip(about, Math.max(Math.floor(room * 0.6), room - stringWidth(clip(after, room))));
  return `${mark} ${bold(name)}${left && ` ${left}`}  ${dim(clip(after, room - stringWidth(left)))}`.trimEnd();
}
