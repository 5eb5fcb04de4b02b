import { oneLine } from "../platform/text.ts";
import { activeStretches, doneIn, lengthOf, type Span } from "./activity.ts";
import type { AwayEntry } from "./away.ts";
import type { Board } from "./board.ts";
import { secondsSpent } from "./leases.ts";
import { countTasks, listTasks } from "./list.ts";
import { toldTask } from "./origins.ts";
import { projectName } from "./project.ts";
import { selectTasks } from "./rows.ts";
import { type ShownTask, type Task, withoutSessions } from "./task.ts";
import { startOfDay } from "./time.ts";
import { ENGLISH, type Wording } from "./wording.ts";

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

export function buildReport(board: Board, span: Span, away: AwayEntry[], wording = ENGLISH): Report {
  const { project, tag } = span;
  const shown = (task: Task) =>
    withoutSessions({ ...toldTask(board, task, wording), seconds_spent: secondsSpent(board, task) });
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
export function reportText(report: Report, wording = ENGLISH): string {
  const { say } = wording;
  const item = ({ id, title, project, seconds_spent }: ShownTask, remark: string | null) =>
    say("board.report_task", {
      id,
      title: markdownLine(title),
      project: report.project ? undefined : markdownLine(projectName(project)),
      seconds: seconds_spent,
      remark: remark ? markdownLine(remark) : undefined,
    });
  const due = report.away.filter(({ outcome }) => outcome === "due");
  const past = report.away.filter(({ outcome }) => outcome !== "due");
  const hours = [...Map.groupBy(report.active, ({ start }) => startOfDay(start))].map(([at, stretches]) =>
    say("board.report_day", { at, seconds: lengthOf(stretches), stretches }),
  );
  const sections: [title: string, items: string[]][] = [
    [say("board.report_done"), report.done.map((task) => item(task, task.summary))],
    [say("board.report_blocked"), report.blocked.map((task) => item(task, task.blocked_reason))],
    [say("board.report_in_progress"), report.in_progress.map((task) => item(task, task.note))],
    [say("board.report_away"), past.map((entry) => awayItem(entry, wording))],
    [say("board.report_due"), due.map((entry) => awayItem(entry, wording))],
    [say("board.report_hours"), hours],
  ];
  const title = say("board.report_title", {
    project: report.project ? markdownLine(projectName(report.project)) : undefined,
    tag: report.tag && markdownLine(report.tag),
    first: report.since,
    final: report.until - 1,
  });
  const totals = say("board.report_totals", {
    finished: report.done.length,
    blocked: report.blocked.length,
    inProgress: report.in_progress.length,
    todo: report.todo,
    seconds: report.active_seconds,
  });
  const lists = sections.flatMap(([heading, items]) =>
    items.length > 0 ? [`## ${heading}`, items.map((text) => `- ${text}`).join("\n")] : [],
  );
  return [`# ${title}`, totals, ...lists].join("\n\n");
}

function awayItem({ outcome, title, at, facts = {}, detail }: AwayEntry, { say }: Wording): string {
  const lines = Object.entries(facts).map(
    ([label, value]) => `  - ${say("board.report_fact", { label, value: markdownLine(value) })}`,
  );
  // The fence is longer than any inside the text, so nothing in a check's output can end the block.
  const fence = "`".repeat(Math.max(3, ...(detail?.match(/`+/g) ?? []).map((run) => run.length + 1)));
  const block = detail ? [fence, ...detail.trimEnd().split(/\r\n?|\n/), fence].map((line) => `  ${line}`) : [];
  return [say("board.report_entry", { at, outcome, title: markdownLine(title) }), ...lines, ...block].join("\n");
}

/** One line, escaped so that Markdown shows any tag, link or image in it as text. */
export function markdownLine(text: string): string {
  return oneLine(text, 2000).replace(/(\\*)([<[])/g, "$1$1\\$2");
}
