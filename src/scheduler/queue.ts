// Every change of a job's state. Each is one transaction that reads what it changes, so racing processes agree.
import { learnOrigins, sentence } from "../messages/index.ts";
import { Failure } from "../platform/errors.ts";
import { latestOccurrence, nextOccurrence } from "./cron.ts";
import { type Job, type JobRun, type JobRunStatus, type JobStatus, jobName, type Outcome } from "./job.ts";
import { type JobStore, storedDetails } from "./store.ts";
import { DAY, isoIn, MINUTE } from "./zone.ts";

/** Small enough that a backlog does not hold the database, or the process, for long. */
const BATCH = 100;
const MAX_ATTEMPTS = 3;
const KEEP_MS = 90 * DAY;

type Ending = Omit<Outcome, "status"> & { status: JobRunStatus };

export function nextDueAt(store: JobStore): number | undefined {
  return store.value("SELECT min(next_at) FROM jobs WHERE next_at IS NOT NULL") as number | undefined;
}

export function hasOpenJobs(store: JobStore): boolean {
  return store.value("SELECT 1 FROM jobs WHERE status IN ('pending', 'queued', 'running') LIMIT 1") !== undefined;
}

/** Queues one batch of what is due, and says whether there was any. */
export function queueDue(store: JobStore): boolean {
  const now = store.now();
  if ((nextDueAt(store) ?? Number.POSITIVE_INFINITY) > now) return false;
  store.write(() => {
    for (const job of store.jobs("WHERE next_at <= ? ORDER BY next_at LIMIT ?", now, BATCH)) queueJob(store, job, now);
  });
  return true;
}

function queueJob(store: JobStore, job: Job, now: number): void {
  const first = job.next_at ?? now;
  const due = job.cron ? latestOccurrence(job.cron, job.zone, first, now) : first;
  plan(store, job, now);
  const sql = "SELECT 1 FROM runs WHERE job = ? AND due_at = ? AND status != 'missed'";
  // After the clock was set back, the same occurrence can come due twice.
  if (store.value(sql, job.id, due)) return;
  if (due > first) {
    const result = sentence("jobs.missed_all", { from: isoIn(first, job.zone), until: isoIn(due, job.zone) });
    addRun(store, job, first, { status: "missed", result });
  }
  if (job.status === "pending") addRun(store, job, due);
  else addRun(store, job, due, { status: "skipped", result: sentence("jobs.skipped", { status: job.status }) });
}

function plan(store: JobStore, job: Job, now: number): void {
  const next = job.cron ? nextOccurrence(job.cron, job.zone, now) : undefined;
  store.change("UPDATE jobs SET next_at = ?, planned_at = ? WHERE id = ?", next ?? null, now, job.id);
}

/** Plans again the recurring jobs that were planned while the clock ran ahead, which would otherwise start too late. */
export function replanAfterClockChange(store: JobStore): void {
  const now = store.now();
  const ahead = () =>
    store.jobs("WHERE cron IS NOT NULL AND next_at IS NOT NULL AND planned_at > ? LIMIT ?", now + MINUTE, BATCH);
  if (ahead().length === 0) return;
  store.write(() => {
    for (const job of ahead()) plan(store, job, now);
  });
}

export function openRuns(store: JobStore, status: "queued" | "running", lane: string, limit: number): JobRun[] {
  return store.runs(
    "WHERE finished_at IS NULL AND status = ? AND lane = ? ORDER BY due_at LIMIT ?",
    status,
    lane,
    limit,
  );
}

/** Ends a queued run that is too late to be of use, and says whether it did. */
export function missIfLate(store: JobStore, job: Job, run: JobRun): boolean {
  if (store.now() - run.due_at <= job.max_late * 1000) return false;
  store.write(() => {
    const [queued] = store.runs("WHERE id = ? AND status = 'queued'", run.id);
    if (!queued) return;
    learnOrigins(queued.origins);
    const result = sentence("jobs.missed_late", { seconds: job.max_late, reason: queued.result ?? "" });
    endRun(store, queued, { status: "missed", result });
  });
  return true;
}

export function noteWaiting(store: JobStore, run: JobRun, reason: string): void {
  const sql = "UPDATE runs SET result = ?, details = ? WHERE id = ? AND status = 'queued'";
  store.change(sql, reason, storedDetails(reason), run.id);
}

/** Marks a queued run as running. Where several callers race, only one gets true. */
export function startRun(store: JobStore, run: JobRun): boolean {
  return store.write(() => {
    const sql =
      "UPDATE runs SET status = 'running', started_at = ?, result = NULL, details = '{}' WHERE id = ? AND status = 'queued'";
    if (store.change(sql, store.now(), run.id) === 0) return false;
    setStatus(store, run.job, "running");
    return true;
  });
}

export const CUT_OFF: Outcome = {
  status: "failed",
  result: sentence("jobs.cut_off"),
  cutOff: true,
};

/** Nobody knows how far a run got that was cut off, so it is repeated only where the job says that is safe. */
export function finishRun(store: JobStore, run: JobRun, outcome: Outcome): void {
  store.write(() => {
    const job = store.job(run.job);
    const cancelled = job.status === "cancelled" && outcome.status === "failed";
    const result = cancelled ? sentence("jobs.cancelled_running") : outcome.result;
    endRun(store, run, { ...outcome, result, status: cancelled ? "cancelled" : outcome.status });
    if (outcome.cutOff && job.repeatable && job.status === "running" && run.attempt < MAX_ATTEMPTS) {
      addRun(store, job, run.due_at, undefined, run.attempt + 1);
    }
  });
}

/** Ends the runs that a dead process left running. Call it only while holding the scheduler's lock. */
export function recover(store: JobStore): void {
  for (const run of store.runs("WHERE finished_at IS NULL AND status = 'running'")) finishRun(store, run, CUT_OFF);
}

/** A run under way goes on until its worker sees this. Returns the job as it was. */
export function cancelJob<Spec>(store: JobStore<Spec>, id: number | string): Job<Spec> {
  return store.write(() => {
    const job = store.job(id);
    if (job.status === "completed" || job.status === "failed") {
      throw new Failure("jobs.already_ended", { job: jobName(job.id), status: job.status });
    }
    store.change("UPDATE jobs SET status = 'cancelled', next_at = NULL WHERE id = ?", job.id);
    for (const run of store.runs("WHERE job = ? AND status = 'queued'", job.id)) {
      endRun(store, run, { status: "cancelled", result: sentence("jobs.cancelled_waiting") });
    }
    return job;
  });
}

/** Forgets the old runs of recurring jobs, which would pile up for ever. */
export function prune(store: JobStore): void {
  store.change(
    `DELETE FROM runs WHERE finished_at < ? AND (SELECT cron FROM jobs WHERE id = job) IS NOT NULL
       AND id < (SELECT max(id) FROM runs later WHERE later.job = runs.job)`,
    store.now() - KEEP_MS,
  );
}

function addRun(store: JobStore, job: Job, due: number, ended?: Ending, attempt = 1): void {
  store.change(
    "INSERT INTO runs (job, lane, attempt, due_at, status, finished_at, result, details) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    ...[job.id, job.lane, attempt, due],
    ...(ended ? [ended.status, store.now(), ended.result, storedDetails(ended.result)] : ["queued", null, null, "{}"]),
  );
  if (!ended) setStatus(store, job.id, "queued");
}

function endRun(store: JobStore, run: JobRun, { status, result, details }: Ending): void {
  const sql =
    "UPDATE runs SET status = ?, finished_at = ?, result = ?, details = ? WHERE id = ? AND finished_at IS NULL";
  if (store.change(sql, status, store.now(), result, storedDetails(result, details), run.id) === 0) return;
  const last = status === "completed" ? "completed" : "failed";
  setStatus(store, run.job, store.job(run.job).next_at === null ? last : "pending");
}

function setStatus(store: JobStore, id: number, status: JobStatus): void {
  store.change("UPDATE jobs SET status = ? WHERE id = ? AND status != 'cancelled'", status, id);
}
