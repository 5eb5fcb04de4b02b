// Looking at the pool, in the shape of `--json` and of the page.

import { setTimeout as sleep } from "node:timers/promises";
import { sentence } from "../../messages/index.ts";
import { Failure } from "../../platform/errors.ts";
import { cutMiddle } from "../../platform/output.ts";
import { oneLine } from "../../platform/text.ts";
import { isoIn, zoneNamed } from "../../scheduler/zone.ts";
import { asStored, type Told, toldLog } from "../told.ts";
import { poolJobName } from "./address.ts";
import type { Pool } from "./connection.ts";
import { logNotesIn, withoutOrigins } from "./details.ts";
import { learnEndings } from "./endings.ts";
import { JOB_COLUMNS, type PoolJob, type PoolStatus, WORKER_SILENCE_SECONDS } from "./job.ts";
import { countRows } from "./rows.ts";
import { cancelPoolJob } from "./states.ts";

const STOP_PATIENCE_MS = 15_000;

const IS_ALIVE = "r.status = 'running' AND r.seen_at > now() - make_interval(secs => j.lease)";
/** Only a worker records that another is lost, and there may be none left. So a reader works it out too. */
const STATUS = `CASE
  WHEN j.status = 'queued' AND j.due_at > now() THEN 'pending'
  WHEN j.status != 'running' OR EXISTS (SELECT 1 FROM deskhand.pool_runs r WHERE r.job = j.id AND ${IS_ALIVE}) THEN j.status
  WHEN j.row_count IS NULL AND j.retries <
    (SELECT count(*) FROM deskhand.pool_runs r WHERE r.job = j.id AND r.status IN ('running', 'unknown')) THEN 'unknown'
  ELSE 'queued' END`;
const JOBS = `(SELECT ${STATUS} AS status, ${JOB_COLUMNS} FROM deskhand.pool_jobs j) jobs`;

export type PoolSummary = ReturnType<typeof summaryOf>;
export type PoolDetail = Awaited<ReturnType<typeof poolJobStatus>>;
export type PoolOverview = Awaited<ReturnType<typeof overview>>;

export interface PoolWorker {
  name: string;
  queue: string;
  allow: string[];
  doing: string;
}

const timeOf = (date: Date): string => isoIn(date.getTime(), zoneNamed());

export function summaryOf(job: PoolJob) {
  return {
    job_id: poolJobName(job.id),
    status: job.status,
    scheduled_at: timeOf(job.due_at),
    kind: job.lane === "flow" ? ("flow" as const) : ("prompt" as const),
    description: oneLine(job.description, 200),
    queue: job.queue,
  };
}

export async function findPoolJob({ sql }: Pool, id: number): Promise<PoolJob> {
  const [job] = await sql<PoolJob>(`SELECT * FROM ${JOBS} WHERE id = $1`, id);
  if (!job) throw new Failure("jobs.no_job", { id: poolJobName(id) });
  return job;
}

/** What is under way, then what is due soonest, then what ended last. */
export async function listPoolJobs({ sql }: Pool, filter: { queue?: string; status?: PoolStatus; limit: number }) {
  const jobs = await sql<PoolJob & { total: number }>(
    `SELECT *, count(*) OVER ()::integer AS total FROM ${JOBS}
     WHERE queue = coalesce($1, queue) AND status = coalesce($2, status)
     ORDER BY status != 'running', finished_at DESC NULLS FIRST, due_at, id LIMIT $3`,
    ...[filter.queue, filter.status, filter.limit],
  );
  return { jobs: jobs.map(summaryOf), total: jobs[0]?.total ?? 0 };
}

/** It learns the origins of the results, so that `tell` knows them. */
export async function poolJobStatus(pool: Pool, id: number, told: Told = asStored) {
  const job = await findPoolJob(pool, id);
  const runs = await pool.sql<{
    worker: string;
    status: string;
    started_at: Date;
    finished_at?: Date;
    result?: string;
    details: string;
  }>(
    `SELECT worker, started_at, r.finished_at, r.result, details,
       CASE WHEN r.status != 'running' OR ${IS_ALIVE} THEN r.status ELSE 'unknown' END AS status
     FROM deskhand.pool_runs r JOIN deskhand.pool_jobs j ON j.id = r.job WHERE j.id = $1 ORDER BY started_at DESC`,
    id,
  );
  const rows = job.row_count === null ? undefined : await countRows(pool.sql, id);
  const details = runs.map((run) => withoutOrigins<object>(JSON.parse(run.details)));
  learnEndings(runs, rows);
  return {
    ...summaryOf(job),
    description: cutMiddle(job.description, 4000),
    result: job.result === null ? undefined : told(job.result),
    added_by: job.added_by,
    retries: job.retries,
    rows,
    runs: runs.map(({ worker, status, started_at, finished_at, result }, at) => ({
      ...{ worker, status },
      started_at: timeOf(started_at),
      finished_at: finished_at ? timeOf(finished_at) : undefined,
      result: result && result !== job.result ? oneLine(told(result), 300) : undefined,
      ...details[at],
    })),
  };
}

/** The logs of all its runs, the oldest first. Empty if it has not started. */
export async function poolJobLog(pool: Pool, id: number, told: Told = asStored): Promise<string> {
  await findPoolJob(pool, id);
  const runs = await pool.sql<{ worker: string; started_at: Date; details: string; log: string | null }>(
    `SELECT worker, started_at, details,
       (SELECT string_agg(text, '' ORDER BY part) FROM deskhand.pool_logs WHERE run = r.id) AS log
     FROM deskhand.pool_runs r WHERE job = $1 ORDER BY started_at`,
    id,
  );
  const logs = runs.map(({ worker, started_at, details, log }) => {
    const heading = told(sentence("pool.log_of", { worker, started: timeOf(started_at) }));
    return `${heading}\n${toldLog(log ?? "", logNotesIn(JSON.parse(details)), told)}`;
  });
  return logs.join("\n");
}

/** Resolves once the runs that were under way have ended. */
export async function cancelAndWait(pool: Pool, id: number): Promise<PoolSummary> {
  await cancelPoolJob(pool, id);
  const running = `SELECT 1 FROM deskhand.pool_runs r JOIN deskhand.pool_jobs j ON j.id = r.job WHERE j.id = $1 AND ${IS_ALIVE}`;
  const deadline = performance.now() + STOP_PATIENCE_MS;
  while ((await pool.sql(running, id)).length > 0 && performance.now() < deadline) await sleep(100);
  return summaryOf(await findPoolJob(pool, id));
}

/** What each is `doing` is known to `tell` afterwards. */
export async function poolWorkers({ sql }: Pool, queue?: string): Promise<PoolWorker[]> {
  const workers = await sql<PoolWorker>(
    `SELECT name, queue, allow, doing FROM deskhand.pool_workers
     WHERE queue = coalesce($1, queue) AND seen_at > now() - make_interval(secs => $2) ORDER BY queue, name`,
    ...[queue, WORKER_SILENCE_SECONDS],
  );
  // Their table has no room for origins, and a new column would lock the released workers out of the pool.
  sentence("pool.doing_nothing");
  const waiting = sentence("pool.doing_waiting", { obstacle: "" });
  for (const { doing } of workers) {
    if (doing.startsWith(waiting)) sentence("pool.doing_waiting", { obstacle: doing.slice(waiting.length) });
  }
  return workers;
}

/** Each queue with its workers and the number of jobs in each status, and the jobs that matter most now. */
export async function overview(pool: Pool, limit: number) {
  const counts = await pool.sql<{ queue: string; status: PoolStatus; n: number }>(
    `SELECT queue, status, count(*)::integer AS n FROM ${JOBS} GROUP BY 1, 2 ORDER BY 1, 2`,
  );
  const workers = await poolWorkers(pool);
  const queues = [...new Set([...counts, ...workers].map(({ queue }) => queue))].sort().map((name) => ({
    name,
    counts: counts.filter(({ queue }) => queue === name).map(({ status, n }) => ({ status, n })),
    workers: workers.filter(({ queue }) => queue === name),
  }));
  return { name: pool.name, queues, ...(await listPoolJobs(pool, { limit })) };
}
