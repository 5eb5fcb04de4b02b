// A ticket is the pg-boss job that brings one of the pool's jobs to a worker. A job with rows has one for each worker.
import type { Pool, Sql } from "./connection.ts";
import { bossQueue, type Lane, type PoolJob } from "./job.ts";

const DAY_SECONDS = 86_400;
/** pg-boss only delivers. Whether a job may start again is decided when it arrives, by the record of its runs. */
const DELIVERY = {
  retryLimit: 1_000_000,
  retryDelay: 0,
  expireInSeconds: 14 * DAY_SECONDS,
  retentionSeconds: 400 * DAY_SECONDS,
  deleteAfterSeconds: DAY_SECONDS,
};

export interface Ticket {
  queue: string;
  id: string;
  /** With this, pg-boss ignores a worker from whom the ticket has since been taken. */
  retryCount: number;
  job: number;
}

export async function ensureQueue({ boss }: Pool, queue: string, lane: Lane): Promise<void> {
  await boss.createQueue(bossQueue(queue, lane), DELIVERY);
}

/** It is delivered when the job is due, or after `delay` seconds. */
export async function sendTicket({ boss }: Pool, { db }: Sql, job: PoolJob, delay?: number): Promise<void> {
  const options = { db, startAfter: delay ?? job.due_at, heartbeatSeconds: job.lease };
  await boss.send(bossQueue(job.queue, job.lane), { job: job.id }, options);
}

export async function fetchTicket({ boss }: Pool, queue: string, lane: Lane): Promise<Ticket | undefined> {
  const [found] = await boss.fetch<{ job: number }>(bossQueue(queue, lane), { includeMetadata: true });
  return found && { queue: found.name, id: found.id, retryCount: found.retryCount, job: found.data.job };
}

/** The heartbeat. False if the ticket is no longer this worker's. */
export async function renewTicket({ boss }: Pool, { db }: Sql, ticket: Ticket): Promise<boolean> {
  return ((await boss.touch(ticket.queue, attemptOf(ticket), { db })) as { affected: number }).affected > 0;
}

export async function closeTicket({ boss }: Pool, { db }: Sql, ticket: Ticket): Promise<void> {
  await boss.complete(ticket.queue, attemptOf(ticket), undefined, { db });
}

/** It is delivered again, to whichever worker asks next. */
export async function returnTicket({ boss }: Pool, { db }: Sql, ticket: Ticket): Promise<void> {
  await boss.fail(ticket.queue, attemptOf(ticket), undefined, { db });
}

function attemptOf({ id, retryCount }: Ticket) {
  return { id, retryCount };
}
