import { clockOf, dayOf, durationOf } from "./times.ts";

type Totals = { finished: number; blocked: number; inProgress: number; todo: number; seconds: number };
type Stretch = { start: number; end: number };

/** The lines of `deskhand report`. The texts that they are given are already escaped for Markdown. */
export const report = {
  "board.report_title": ({
    project,
    tag,
    first,
    final,
  }: {
    project?: string;
    tag?: string;
    first: number;
    final: number;
  }) =>
    `${project ?? "All projects"}${tag ? `, #${tag}` : ""}, ${[...new Set([dayOf(first), dayOf(final)])].join(" to ")}`,
  "board.report_totals": ({ finished, blocked, inProgress, todo, seconds }: Totals) =>
    `${finished} done, ${blocked} blocked, ${inProgress} in progress, ${todo} to do. Active for ${durationOf(seconds)}.`,
  "board.report_done": () => "Done",
  "board.report_blocked": () => "Blocked now",
  "board.report_in_progress": () => "In progress now",
  "board.report_away": () => "While you were away",
  "board.report_due": () => "Due next",
  "board.report_hours": () => "Active hours",
  "board.report_task": (task: { title: string; id: string; project?: string; seconds: number; remark?: string }) => {
    const facts = [task.id, task.project, task.seconds > 0 && durationOf(task.seconds)].filter(Boolean);
    return `${task.title} (${facts.join(", ")})${task.remark === undefined ? "" : `: ${task.remark}`}`;
  },
  "board.report_entry": ({ at, outcome, title }: { at: number; outcome: string; title: string }) =>
    `${dayOf(at)} ${clockOf(at)} ${outcome}: ${title}`,
  "board.report_fact": ({ label, value }: { label: string; value: string }) => `${label}: ${value}`,
  "board.report_day": ({ at, seconds, stretches }: { at: number; seconds: number; stretches: Stretch[] }) => {
    const hours = stretches.map(({ start, end }) => `${clockOf(start)}–${clockOf(end)}`);
    return `${dayOf(at)}: ${durationOf(seconds)} (${hours.join(", ")})`;
  },
};
