// Looking at jobs and cancelling them, in the shape that both the tools and `--json` give.

import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { learnOrigins } from "../messages/index.ts";
import { ensureDaemon } from "../platform/daemon.ts";
import { restoredPath } from "../platform/home.ts";
import { cutMiddle } from "../platform/output.ts";
import { oneLine } from "../platform/text.ts";
import { JOB_STATUSES, type JobRun, type JobStatus, jobName } from "../scheduler/job.ts";
import { cancelJob } from "../scheduler/queue.ts";
import { JobStore } from "../scheduler/store.ts";
import { isoIn, zoneNamed } from "../scheduler/zone.ts";
import { logFile } from "./log.ts";
import type { JobSpec, StoredJob } from "./spec.ts";
import { asStored, type Told } from "./told.ts";

const RUNS_SHOWN = 10;
const STOP_PATIENCE_MS = 15_000;

export type JobSummary = ReturnType<typeof summaryOf>;
export type JobDetail = ReturnType<typeof jobStatus>;

export function summaryOf(job: StoredJob, last?: JobRun) {
  return {
    job_id: jobName(job.id),
    status: job.status,
    scheduled_at: isoIn(job.next_at ?? last?.due_at ?? job.first_at, job.zone),
    kind: job.spec.action.kind,
    description: oneLine(job.description, 200),
    cron: job.cron ?? undefined,
    last_run: last?.status,
  };
}

export function createdOf(job: StoredJob) {
  return { ...summaryOf(job), now: isoIn(Date.now(), job.zone), timezone: job.zone, allow: job.spec.permissions.allow };
}

export function listJobs(home: string, status: JobStatus | undefined, limit: number) {
  using store = JobStore.existing<JobSpec>(home);
  const statuses = status ? [status] : JOB_STATUSES;
  const jobs = store?.list(statuses, limit).map((job) => summaryOf(job, store.history(job.id, 1)[0])) ?? [];
  return { jobs, total: store?.count(statuses) ?? 0, now: isoIn(Date.now(), zoneNamed()) };
}

export function jobStatus(home: string, id: string, told: Told = asStored) {
  using store = new JobStore<JobSpec>(home);
  const job = store.job(id);
  const history = store.history(job.id, RUNS_SHOWN);
  for (const run of history) learnOrigins(run.origins);
  const latest = history[0]?.result;
  const time = (instant: number | null) => (instant === null ? undefined : isoIn(instant, job.zone));
  const runs = history.map((run, at) => ({
    status: run.status,
    due_at: time(run.due_at),
    started_at: time(run.started_at),
    finished_at: time(run.finished_at),
    result: at === 0 || !run.result ? undefined : oneLine(told(run.result), 300),
    log: [logFile(home, run)].find(existsSync),
    ...run.details,
  }));
  const { action, folder, permissions } = job.spec;
  return {
    ...summaryOf(job, history[0]),
    description: cutMiddle(job.description, 4000),
    result: (latest && told(latest)) ?? undefined,
    now: time(Date.now()),
    folder: restoredPath(home, folder),
    flow: action.kind === "flow" ? action.flow : undefined,
    allow: permissions.allow,
    timeout: job.timeout,
    runs,
  };
}

/** Resolves once a run that was under way has ended. */
export async function cancel(home: string, id: string): Promise<JobSummary> {
  using store = new JobStore<JobSpec>(home);
  const before = cancelJob(store, id);
  const isRunning = () => store.runs("WHERE job = ? AND status = 'running'", before.id).length > 0;
  if (isRunning()) await ensureDaemon();
  for (const deadline = performance.now() + STOP_PATIENCE_MS; isRunning() && performance.now() < deadline; )
    await sleep(25);
  return summaryOf({ ...before, status: "cancelled" }, store.history(before.id, 1)[0]);
}
