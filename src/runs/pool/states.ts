// Every change of a pool job's state. Each is one transaction that locks the job, and is harmless if it is repeated,
// since a lost connection can hide that it was committed. A run is on record before it acts: that is why none runs twice.

import { sentence } from "../../messages/index.ts";
import { withOrigins } from "../../messages/origins.ts";
import { Failure } from "../../platform/errors.ts";
import { poolJobName } from "./address.ts";
import type { Pool, Sql } from "./connection.ts";
import { endingOf, type PastRun, type RunEnding, runsOf } from "./endings.ts";
import { JOB_COLUMNS, type Lane, type PoolJob, type PoolSpec, type PoolStatus } from "./job.ts";
import { countRows, insertRows, loseRows, type NewRow } from "./rows.ts";
import { closeTicket, ensureQueue, renewTicket, returnTicket, sendTicket, type Ticket } from "./tickets.ts";

const KEPT_DAYS = 30;
const PASSED_ON_SECONDS = 1;

export interface NewPoolJob extends Pick<PoolJob, "queue" | "description" | "added_by" | "retries" | "lease"> {
  key: string;
  lane: Lane;
  spec: PoolSpec;
  /** Left out, it is now by the server's clock, which may differ from this PC's. */
  due?: Date;
  /** Seconds after `due` that it may still start. */
  maxLate: number;
  data?: { sheet: unknown; rows: NewRow[] };
}

/** One worker's go at a job. */
export interface PoolRun {
  id: string;
  ticket: Ticket;
  workerId: string;
  /** The worker's name. */
  worker: string;
}

export async function addPoolJob(pool: Pool, given: NewPoolJob): Promise<PoolJob> {
  const { key, queue, lane, description, spec, added_by, due, maxLate, retries, lease, data } = given;
  await ensureQueue(pool, queue, lane);
  return pool.transaction(async (sql) => {
    const [added] = await sql<PoolJob>(
      `INSERT INTO deskhand.pool_jobs
         (key, queue, lane, description, spec, added_by, due_at, latest_at, retries, lease, row_count, sheet)
       VALUES ($1, $2, $3, $4, $5, $6, coalesce($7, now()), coalesce($7, now()) + make_interval(secs => $8), $9, $10, $11, $12)
       ON CONFLICT (key) DO NOTHING RETURNING status, ${JOB_COLUMNS}`,
      ...[key, queue, lane, description, JSON.stringify(spec), added_by, due, maxLate, retries, lease],
      ...[data?.rows.length, data && JSON.stringify(data.sheet)],
    );
    if (!added)
      return (await sql(`SELECT status, ${JOB_COLUMNS} FROM deskhand.pool_jobs WHERE key = $1`, key))[0] as PoolJob;
    if (data) await insertRows(sql, added.id, data.rows);
    await sendTicket(pool, sql, added);
    return added;
  });
}

/** Gives the job if this run may now act. Otherwise the ticket has been dealt with. */
export function startRun(pool: Pool, run: PoolRun): Promise<(PoolJob & { spec: string }) | undefined> {
  const { ticket } = run;
  return pool.transaction(async (sql) => {
    const job = await lockJob(sql, ticket.job);
    if (!(await renewTicket(pool, sql, ticket))) return undefined;
    const [isOnRecord] = await sql("SELECT 1 FROM deskhand.pool_runs WHERE id = $1", run.id);
    if (!job || !(isOnRecord || (await admit(pool, sql, job, run)))) {
      await closeTicket(pool, sql, ticket);
      return undefined;
    }
    const [stored] = await sql<{ spec: string }>("SELECT spec FROM deskhand.pool_jobs WHERE id = $1", job.id);
    return { ...job, spec: stored?.spec ?? "" };
  });
}

/** Records the run if the job may start. If it may not, the job is brought to the ending that it has earned. */
async function admit(pool: Pool, sql: Sql, job: PoolJob, { id, ticket, workerId, worker }: PoolRun): Promise<boolean> {
  // The ticket has come round again, so whoever had it is gone.
  const lost = await sql<{ id: string }>(
    `UPDATE deskhand.pool_runs SET status = 'unknown', finished_at = now(), result = $3
     WHERE job = $1 AND ticket = $2 AND status = 'running' RETURNING id`,
    ...[job.id, ticket.id, sentence("pool.worker_lost")],
  );
  for (const run of lost) await loseRows(sql, job, run.id);
  const runs = await runsOf(sql, job.id);
  if (job.finished_at) return false;
  const [late] = await sql("SELECT 1 WHERE now() > $1::timestamptz", job.latest_at);
  if (late && runs.every(({ status }) => status === "returned" && job.row_count === null)) {
    await endJob(sql, job, "failed", sentence("pool.missed"));
    return false;
  }
  if (await endIfOver(sql, job, runs)) return false;
  if (job.row_count !== null && (await countRows(sql, job.id))["not run"] === 0) return false;
  if (runs.some((run) => run.worker_id === workerId && run.status === "gave up")) {
    // A new ticket goes to the back of the queue, where it does not keep this worker from other jobs.
    await sendTicket(pool, sql, job, PASSED_ON_SECONDS);
    return false;
  }
  // Each worker that joins in invites the next, so the rows spread over all that are free.
  if (job.row_count !== null && !runs.some((run) => run.ticket === ticket.id)) await sendTicket(pool, sql, job);
  await sql(
    "INSERT INTO deskhand.pool_runs (id, job, ticket, worker_id, worker) VALUES ($1, $2, $3, $4, $5)",
    ...[id, job.id, ticket.id, workerId, worker],
  );
  await sql("UPDATE deskhand.pool_jobs SET status = 'running' WHERE id = $1", job.id);
  return true;
}

/** The heartbeat of a run. Says why it should stop, if it should. */
export async function renewRun(pool: Pool, run: PoolRun): Promise<"cancelled" | "replaced" | undefined> {
  await renewTicket(pool, pool.sql, run.ticket);
  const [state] = await pool.sql<{ status: PoolStatus; is_replaced: boolean }>(
    `UPDATE deskhand.pool_runs r SET seen_at = now() FROM deskhand.pool_jobs j WHERE r.id = $1 AND j.id = r.job
     RETURNING j.status, j.row_count IS NULL AND EXISTS (
       SELECT 1 FROM deskhand.pool_runs later WHERE later.job = r.job AND later.started_at > r.started_at) AS is_replaced`,
    run.id,
  );
  if (!state || state.status === "cancelled") return "cancelled";
  return state.is_replaced ? "replaced" : undefined;
}

/** A worker that was taken for lost may still come back with the true ending, which then replaces `unknown`. */
export function finishRun(pool: Pool, run: PoolRun, { status, result, details = {} }: RunEnding): Promise<void> {
  return pool.transaction(async (sql) => {
    const job = await lockJob(sql, run.ticket.job);
    if (!job) return;
    const isCancelled = job.status === "cancelled";
    const stored = JSON.stringify(withOrigins(details, result));
    await sql(
      "UPDATE deskhand.pool_runs SET status = $2, finished_at = now(), result = $3, details = $4 WHERE id = $1",
      ...[run.id, isCancelled && status !== "completed" ? "cancelled" : status, result, stored],
    );
    await loseRows(sql, job, run.id);
    const isOver = isCancelled || (await endIfOver(sql, job, await runsOf(sql, job.id)));
    const goesOn = !isOver && status !== "completed" && status !== "failed";
    await (goesOn ? returnTicket : closeTicket)(pool, sql, run.ticket);
  });
}

/** A run under way goes on until its worker's next heartbeat. */
export function cancelPoolJob(pool: Pool, id: number): Promise<void> {
  return pool.transaction(async (sql) => {
    const job = await lockJob(sql, id);
    if (!job) throw new Failure("jobs.no_job", { id: poolJobName(id) });
    if (job.status === "completed" || job.status === "failed") {
      throw new Failure("jobs.already_ended", { job: poolJobName(id), status: job.status });
    }
    if (job.status === "cancelled") return;
    const hasStarted = job.status !== "queued" || (await runsOf(sql, id)).length > 0;
    await endJob(sql, job, "cancelled", sentence(hasStarted ? "pool.cancelled_running" : "pool.cancelled_waiting"));
  });
}

export async function forgetOldJobs({ sql }: Pool): Promise<void> {
  await sql("DELETE FROM deskhand.pool_jobs WHERE finished_at < now() - make_interval(days => $1)", KEPT_DAYS);
  await sql("DELETE FROM deskhand.pool_workers WHERE seen_at < now() - interval '1 day'");
}

/** Sets the job's status from its runs, and says whether it has ended. */
async function endIfOver(sql: Sql, job: PoolJob, runs: PastRun[]): Promise<boolean> {
  if (runs.some(({ status }) => status === "running")) return false;
  const ending = await endingOf(sql, job, runs);
  if (ending) await endJob(sql, job, ending.status, ending.result);
  else await sql("UPDATE deskhand.pool_jobs SET status = 'queued' WHERE id = $1 AND status = 'running'", job.id);
  return ending !== undefined;
}

async function lockJob(sql: Sql, id: number): Promise<PoolJob | undefined> {
  return (
    await sql<PoolJob>(`SELECT status, ${JOB_COLUMNS} FROM deskhand.pool_jobs WHERE id = $1 FOR NO KEY UPDATE`, id)
  )[0];
}

async function endJob(sql: Sql, { id }: PoolJob, status: PoolStatus, result: string): Promise<void> {
  await sql(
    "UPDATE deskhand.pool_jobs SET status = $2, result = $3, finished_at = now() WHERE id = $1",
    id,
    status,
    result,
  );
}
