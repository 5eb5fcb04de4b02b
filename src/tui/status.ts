import { homedir } from "node:os";
import { basename } from "node:path";
import prettyBytes from "pretty-bytes";
import stringWidth from "string-width";
import type { AgentStatus } from "../agent/api.ts";
import type { Task } from "../kanban/task.ts";
import { t, tell } from "../messages/telling.ts";
import { isInside } from "../platform/paths.ts";
import type { Mode } from "../policy/decide.ts";
import { clip, pad, scrollTo } from "./lines.ts";
import { bold, cyan, dim, dotted, glyph, green, magenta, red, type Style } from "./theme.ts";

/** Each mode's look, in the order that Shift+Tab goes through them. */
export const MODES: Record<Mode, Style> = { ask: dim, edits: magenta, plan: cyan };

const PLAN_ROWS = 5;

export function progressText({ label, done, total }: { label: string; done?: number; total?: number }): string {
  const part = done !== undefined && prettyBytes(done);
  return dotted(tell(label), part && total ? t("terminal.bytes_of", { part, total: prettyBytes(total) }) : part);
}

/** One row where it all fits, else two. A `hint` takes the mode's place. */
export function statusRows(status: AgentStatus | undefined, project: string, hint: string, width: number): string[] {
  const { used = 0, window = 0 } = status?.context ?? {};
  const spent = status ? status.usage.inputTokens + status.usage.outputTokens : 0;
  const figures = dotted(
    t("terminal.context_used", { percent: window ? Math.round((100 * used) / window) : 0 }),
    t("terminal.tokens_spent", { count: spent }),
    status?.sandbox && t("terminal.sandbox"),
    !!status?.background.length && t("terminal.in_background", { count: status.background.length }),
  );
  const current = status?.mode ?? "ask";
  const mode = hint ? bold(hint) : `${MODES[current](t("terminal.mode", { mode: current }))} ${dim("(Shift+Tab)")}`;
  const path = isInside(homedir(), project) ? `~${project.slice(homedir().length)}` : project;
  const place = dotted(status?.model, stringWidth(path) > width / 3 ? basename(project) : path);
  const row = (left: string, right: string) => `  ${pad(left, width - 2 - stringWidth(right))}${right}`;
  const all = dotted(clip(place, width), figures);
  if (stringWidth(all + mode) + 4 <= width) return [row(dim(all), mode)];
  return [
    `  ${dim(clip(place, width - 2))}`,
    row(dim(clip(figures, Math.max(10, width - stringWidth(mode) - 4))), mode),
  ];
}

/** The part of the plan that is around the task at hand. */
export function planRows(plan: Task[], width: number): string[] {
  if (plan.length === 0) return [];
  const active = plan.findIndex(({ status }) => status === "in_progress");
  const top = scrollTo(
    active >= 0 ? active : plan.findIndex(({ status }) => status !== "done"),
    plan.length,
    PLAN_ROWS,
  );
  const rows = plan.slice(top, top + PLAN_ROWS).map(({ status, title, blocked_reason }) => {
    const text = clip(
      status === "blocked" ? t("terminal.blocked_task", { title, reason: blocked_reason }) : title,
      width - 4,
    );
    if (status === "done") return `  ${green(glyph.done)} ${dim(text)}`;
    if (status === "blocked") return `  ${red("!")} ${text}`;
    return status === "todo" ? `  ${dim(glyph.waiting)} ${text}` : `  ${cyan(glyph.active)} ${bold(text)}`;
  });
  const done = plan.filter(({ status }) => status === "done").length;
  return [
    "",
    dim(dotted(t("terminal.plan"), t("terminal.plan_progress", { count: done, total: plan.length }), "/board")),
    ...rows,
  ];
}
