// A notification is easily missed, so a reminder that has fired stays on the board until a person dismisses it.
import { oneLine } from "../platform/text.ts";
import { jobName } from "../scheduler/job.ts";
import { JobStore } from "../scheduler/store.ts";
import { DAY } from "../scheduler/zone.ts";

const SHOWN_MS = 7 * DAY;
const MOST_SHOWN = 20;
const UNDISMISSED = "lane = 'reminder' AND status = 'completed' AND details ->> 'dismissed' IS NULL";

export interface FiredReminder {
  job: string;
  text: string;
  /** When it was due, in Unix seconds. */
  at: number;
}

/** The newest first. A recurring reminder stands once. */
export function firedReminders(home: string): FiredReminder[] {
  using store = JobStore.existing(home);
  if (!store) return [];
  const latest = `SELECT max(id) FROM runs INDEXED BY runs_finished WHERE finished_at > ? AND ${UNDISMISSED} GROUP BY job`;
  return store
    .runs(`WHERE id IN (${latest}) ORDER BY id DESC LIMIT ?`, store.now() - SHOWN_MS, MOST_SHOWN)
    .map(({ job, due_at }) => ({
      job: jobName(job),
      text: oneLine(store.job(job).description, 1000),
      at: Math.floor(due_at / 1000),
    }));
}

export function dismissReminder(home: string, id: string): void {
  using store = new JobStore(home);
  const sql = `UPDATE runs SET details = json_set(details, '$.dismissed', json('true')) WHERE job = ? AND ${UNDISMISSED}`;
  store.change(sql, store.job(id).id);
}
