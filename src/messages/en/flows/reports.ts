import { plural } from "../../words.ts";

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.round(seconds / 60);
  if (seconds < 100) return `${seconds} s`;
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** What is asked and said as a flow is listed, checked, run and saved. `notation` is a step, as in gui/log.ts. */
export const reports = {
  "flows.listed": (data: { name: string; params: string[]; forRows: boolean; description?: string }) =>
    `${data.name}(${data.params.join(", ")})${data.forRows ? " for each row" : ""}${data.description === undefined ? "" : `: ${data.description}`}`,
  "flows.listed_unreadable": ({ name, line }: { name: string; line: string }) => `${name}: cannot be read. ${line}`,
  "flows.outline_line": ({ notation }: { notation: string }) => notation,
  "flows.valid": ({ file }: { file: string }) => `${file} is valid.`,
  "flows.data_rows": ({ path, count, first }: { path: string; count: number; first?: Record<string, string> }) =>
    `${path} has ${plural(count, "row")}. The first: ${JSON.stringify(first)}`,
  "flows.column_defaulted": ({ column }: { column: string }) =>
    `It has no column "${column}", so every row gets the flow's default.`,
  "flows.row_unfit": ({ row, fault }: { row: number; fault: string }) => `row ${row} cannot be entered: ${fault}`,

  "flows.consent_title": (data: { file: string; steps: number; programs: string[]; rows?: number }) =>
    `Replay ${data.file}: ${plural(data.steps, "step")} in ${data.programs.join(", ")}${data.rows === undefined ? "" : `, for ${plural(data.rows, "row")}`}`,
  "flows.consent_steps": ({ outline, runsCode }: { outline: string[]; runsCode: boolean }) =>
    [...outline, ...(runsCode ? ["", "A program among these can run any command."] : [])].join("\n"),
  "flows.go_ahead": () => "Go ahead?",

  "flows.step_time": ({ ms }: { ms: number }) => `(${ms} ms)`,
  "flows.step_failed": ({ where, notation, cause }: { where: string; notation: string; cause: string }) =>
    `${where}: ${notation}: ${cause}`,
  "flows.progress": ({
    ended,
    total,
    failed,
    msLeft,
  }: {
    ended: number;
    total: number;
    failed: number;
    msLeft?: number;
  }) =>
    [`${ended} of ${total} rows`, failed > 0 && `${failed} failed`, msLeft !== undefined && `${duration(msLeft)} left`]
      .filter(Boolean)
      .join(", "),
  "flows.row_ended": ({ row, status, line }: { row: number; status: string; line: string }) =>
    `row ${row}: ${status}: ${line}`,
  "flows.counts": ({ byStatus }: { byStatus: Record<string, number> }) =>
    Object.entries(byStatus)
      .flatMap(([status, count]) => (count > 0 ? [`${count} ${status}`] : []))
      .join(", "),
  "flows.rows_ended": ({ counts, ms, out }: { counts: string; ms: number; out: string }) =>
    `Rows: ${counts}, after ${duration(ms)}. Results: ${out}`,
  "flows.done_in": ({ ms }: { ms: number }) => `Done in ${(ms / 1000).toFixed(1)} s.`,
  "flows.trace_hint": ({ session }: { session: string }) => `Trace: deskhand gui log ${session}`,

  "flows.save_title": ({ file, isNew }: { file: string; isNew: boolean }) => `${isNew ? "Create" : "Replace"} ${file}`,
  "flows.saved": ({ steps, file }: { steps: number; file: string }) =>
    `Saved ${plural(steps, "step")} as ${file}. Replay it with: deskhand flow run ${/\s/.test(file) ? `"${file}"` : file}`,
  "flows.earlier_kept": ({ file }: { file: string }) => `The earlier file is kept as ${file}.bak.`,
  "flows.kept_without_expect": ({ notation }: { notation: string }) =>
    `Kept without its expect, which did not come true: ${notation}`,
  "flows.left_out_failed": ({ notation }: { notation: string }) =>
    `Left out, since it failed, though it may have had an effect: ${notation}`,
  "flows.left_out_unfinished": ({ notation }: { notation: string }) =>
    `Left out, since its end is not recorded, though it may have had an effect: ${notation}`,
};
