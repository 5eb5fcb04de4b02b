const countsText = (rows: Record<string, number>): string =>
  Object.entries(rows)
    .flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []))
    .join(", ");

/** What a run waits for, says in its log, and ends with. Times are ISO 8601, with the offset of the job's zone. */
export const runs = {
  "jobs.missed_all": ({ from, until }: { from: string; until: string }) =>
    `Every occurrence from ${from} until before ${until} was missed: the computer was off or asleep, or Deskhand was not running.`,
  "jobs.missed_late": ({ seconds, reason }: { seconds: number; reason: string }) =>
    `Missed: it could not start within ${seconds} s of its time. ${reason}`.trim(),
  "jobs.skipped": ({ status }: { status: string }) => `Skipped: the run before it was still ${status}.`,
  "jobs.cut_off": () => "Cut off: the background process ended during the run.",
  "jobs.no_result": ({ signal, exitCode }: { signal: string | null; exitCode: number | null }) =>
    `Cut off: the job's process ended with no result (${signal ?? `exit code ${exitCode}`}).`,
  "jobs.cancelled_running": () => "Cancelled while it ran.",
  "jobs.cancelled_waiting": () => "Cancelled before it started.",
  "jobs.time_up": ({ seconds }: { seconds: number }) => `Stopped at its time limit of ${seconds} s.`,
  "jobs.wrong_status": ({ status }: { status: string }) => `The job is ${status}.`,
  "jobs.lacked_rules": ({ rules }: { rules: string[] }) =>
    `It needed permissions that it was not given: ${rules.join(", ")}.`,
  "jobs.keeps_awake": () => "A scheduled job is running",
  "jobs.log_full": ({ megabytes }: { megabytes: number }) => `[The log ends here, at its limit of ${megabytes} MB.]`,

  "jobs.screen_locked": () => "The screen is locked.",
  "jobs.screen_disconnected": () => "The screen is disconnected.",
  "jobs.desktop_in_use": () => "Somebody is using the mouse or keyboard.",
  "jobs.desktop_taken": () => "Another job is using the desktop.",
  "jobs.desktop_free": () => "The desktop is free.",

  "jobs.reminder": () => "Reminder",
  "jobs.late_reminder": ({ due }: { due: string }) => `Reminder from ${due.slice(0, 16).replace("T", " ")}`,
  "jobs.reminder_shown": () => "Shown on the desktop and on the board.",
  "jobs.reminder_on_board": ({ cause }: { cause: string }) => `Shown on the board only. ${cause}`,

  "jobs.step_ended": ({ line, status, summary }: { line: number; status: string; summary: string }) =>
    `line ${line}, ${status}: ${summary}`,
  "jobs.row_ended": ({ row, status, reason }: { row: number; status: string; reason: string }) =>
    `row ${row}, ${status}${reason && `: ${reason}`}`,
  "jobs.flow_ended": () => "The flow ran to its end.",
  "jobs.rows_ended": ({ rows, out }: { rows: Record<string, number>; out: string }) =>
    `Rows: ${countsText(rows)}. Results: ${out}`,
  "jobs.rows": ({ rows }: { rows: Record<string, number> }) => `Rows: ${countsText(rows) || "none"}.`,

  "jobs.name_and_kind": ({ job, kind }: { job: string; kind: string }) => `${job} (${kind})`,
  "jobs.tokens": ({ input, output }: { input: number; output: number }) => `${input} in, ${output} out`,
};
