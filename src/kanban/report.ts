import { oneLine } from "../platform/text.ts";
import { activeStretches, doneIn, lengthOf, type Span } from "./activity.ts";
import type { AwayEntry } from "./away.ts";
import type { Board } from "./board.ts";
import { secondsSpent } from "./leases.ts";
import { countTasks, listTasks } from "./list.ts";
import { projectName } from "./project.ts";
import { selectTasks } from "./rows.ts";
import { type ShownTask, type Task, withoutSessions } from "./task.ts";
import { clockOf, dayOf, durationOf } from "./time.ts";

export interface Report extends Span {
  done: ShownTask[];
  /** These two and `todo` are as the board stands now, whatever the span. */
  blocked: ShownTask[];
  in_progress: ShownTask[];
  todo: number;
  active_seconds: number;
  active: { start: number; end: number }[];
  away: AwayEntry[];
}

export function buildReport(board: Board, span: Span, away: AwayEntry[]): Report {
  const { project, tag } = span;
  const shown = (task: Task) => withoutSessions({ ...task, seconds_spent: secondsSpent(board, task) });
  const finished = doneIn(span);
  const done = selectTasks(board, `${finished.from} ORDER BY completed_at, rev`, ...finished.values);
  const active = activeStretches(board, span);
  return {
    ...span,
    done: done.map(shown),
    blocked: listTasks(board, { project, tag, statuses: ["blocked"] }).map(shown),
    in_progress: listTasks(board, { project, tag, statuses: ["in_progress"] }).map(shown),
    todo: countTasks(board, { project, tag, statuses: ["todo"] }),
    active_seconds: lengthOf(active),
    active,
    away,
  };
}

/** The report as Markdown that is also readable as plain text. */
export function reportText(report: Report): string {
  const days = [...new Set([dayOf(report.since), dayOf(report.until - 1)])].join(" to ");
  const item = (task: ShownTask, remark: string | null) => {
    const facts = [
      task.id,
      !report.project && projectName(task.project),
      task.seconds_spent > 0 && durationOf(task.seconds_spent),
    ];
    return `- ${markdownLine(task.title)} (${markdownLine(facts.filter(Boolean).join(", "))})${remark ? `: ${markdownLine(remark)}` : ""}`;
  };
  const tag = report.tag ? `, #${markdownLine(report.tag)}` : "";
  const due = report.away.filter(({ outcome }) => outcome === "due");
  const past = report.away.filter(({ outcome }) => outcome !== "due");
  const sections = {
    Done: report.done.map((task) => item(task, task.summary)),
    "Blocked now": report.blocked.map((task) => item(task, task.blocked_reason)),
    "In progress now": report.in_progress.map((task) => item(task, task.note)),
    "While you were away": past.map(awayItem),
    "Due next": due.map(awayItem),
    "Active hours": [...Map.groupBy(report.active, ({ start }) => dayOf(start))].map(([day, stretches]) => {
      const hours = stretches.map(({ start, end }) => `${clockOf(start)}–${clockOf(end)}`).join(", ");
      return `- ${day}: ${durationOf(lengthOf(stretches))} (${hours})`;
    }),
  };
  return [
    `# ${report.project ? markdownLine(projectName(report.project)) : "All projects"}${tag}, ${days}`,
    `${report.done.length} done, ${report.blocked.length} blocked, ${report.in_progress.length} in progress, ` +
      `${report.todo} to do. Active for ${durationOf(report.active_seconds)}.`,
    ...Object.entries(sections).flatMap(([title, items]) =>
      items.length > 0 ? [`## ${title}`, items.join("\n")] : [],
    ),
  ].join("\n\n");
}

function awayItem({ outcome, title, at, facts = {}, detail }: AwayEntry): string {
  const lines = Object.entries(facts).map(([label, value]) => `  - ${label}: ${markdownLine(value)}`);
  // The fence is longer than any inside the text, so nothing in a check's output can end the block.
  const fence = "`".repeat(Math.max(3, ...(detail?.match(/`+/g) ?? []).map((run) => run.length + 1)));
  const block = detail ? [fence, ...detail.trimEnd().split(/\r\n?|\n/), fence].map((line) => `  ${line}`) : [];
  return [`- ${dayOf(at)} ${clockOf(at)} ${outcome}: ${markdownLine(title)}`, ...lines, ...block].join("\n");
}

/** One line, escaped so that Markdown shows any tag, link or image in it as text. */
export function markdownLine(text: string): string {
  return oneLine(text, 2000).replace(/(\\*)([<[])/g, "$1$1\\$2");
}
