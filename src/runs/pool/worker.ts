// `deskhand worker`: takes the jobs of one queue, one at a time, until it is stopped.

import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { sentence } from "../../messages/index.ts";
import { oneLine } from "../../platform/text.ts";
import { isDesktopRule } from "../create.ts";
import { poolJobName } from "./address.ts";
import { explained, Patience, Pool } from "./connection.ts";
import { bossQueue, LANES } from "./job.ts";
import { Readiness } from "./readiness.ts";
import { runPoolJob, type Workplace } from "./run.ts";
import { forgetOldJobs, startRun } from "./states.ts";
import { ensureQueue, fetchTicket, type Ticket } from "./tickets.ts";

const POLL_MS = 400;
const ROUND_MS = 2000;
/** After an outage every heartbeat is old. The others get this long to send one before they are taken for lost. */
const GRACE_MS = 5000;
const TIDY_MS = 3_600_000;

export interface WorkerOptions extends Omit<Workplace, "pool" | "patience"> {
  queue: string;
  name?: string;
}

export async function runWorker(options: WorkerOptions): Promise<void> {
  const { setup, allow, draining, say } = options;
  const readiness = await Readiness.of(setup, allow);
  const patience = new Patience(say);
  let pool: Pool | undefined;
  try {
    pool = await patience.insist(() => Pool.open(), draining);
    await new PoolWorker({ ...options, pool, patience }, readiness).run();
  } catch (error) {
    if (!(draining.aborted && (error as Error).name === "AbortError")) throw pool ? explained(error, pool.name) : error;
  } finally {
    readiness.close();
    await pool?.close();
  }
}

class PoolWorker {
  readonly #id = randomUUID();
  readonly #name: string;
  readonly #place: Workplace & WorkerOptions;
  readonly #readiness: Readiness;
  #doing = sentence("pool.doing_nothing");

  constructor(place: Workplace & WorkerOptions, readiness: Readiness) {
    this.#name = place.name ?? `${hostname()} (pid ${process.pid})`;
    this.#place = place;
    this.#readiness = readiness;
  }

  async run(): Promise<void> {
    const { pool, patience, queue, allow, setup, draining, say } = this.#place;
    for (const lane of LANES) await patience.insist(() => ensureQueue(pool, queue, lane), draining);
    await patience.insist(() => this.#announce(), draining);
    say(sentence("pool.taking_jobs", { queue, pool: pool.name, folder: setup.project, rules: ["read", ...allow] }));
    if (this.#readiness.noModel) say(sentence("pool.only_flows", { cause: this.#readiness.noModel }));
    const ended = new AbortController();
    const rounds = this.#makeRounds(ended.signal);
    try {
      while (!draining.aborted) if (!(await this.#takeOne())) await sleep(POLL_MS);
    } finally {
      ended.abort();
      await rounds;
      await pool.sql("DELETE FROM deskhand.pool_workers WHERE id = $1", this.#id).catch(() => {});
    }
  }

  /** Says whether there was a ticket. */
  async #takeOne(): Promise<boolean> {
    const { pool, patience, queue, draining, say } = this.#place;
    const obstacleBefore = this.#readiness.obstacle;
    const { lanes, releaseDesktop } = await this.#readiness.look(draining);
    const { obstacle } = this.#readiness;
    if (obstacle && obstacle !== obstacleBefore) say(sentence("pool.some_must_wait", { obstacle }));
    this.#doing = obstacle
      ? sentence("pool.doing_waiting", { obstacle: oneLine(obstacle, 200) })
      : sentence("pool.doing_nothing");
    try {
      const askedAt = performance.now();
      for (const lane of lanes) {
        // An outage may be long, and the desktop in use by its end. So after one, this looks again first.
        const fetch = async () =>
          patience.lostAt > askedAt ? void (await this.#announce()) : fetchTicket(pool, queue, lane);
        const ticket = await patience.insist(fetch, draining);
        if (!ticket) continue;
        if (lane === "prompt") releaseDesktop?.();
        await this.#perform(ticket);
        if (lane !== "prompt") this.#readiness.leftDesktop();
        return true;
      }
      return false;
    } finally {
      releaseDesktop?.();
    }
  }

  async #perform(ticket: Ticket): Promise<void> {
    const { pool, patience, stopping, say } = this.#place;
    const run = { id: randomUUID(), ticket, workerId: this.#id, worker: this.#name };
    const job = await patience.insist(() => startRun(pool, run), stopping);
    if (!job) return;
    this.#doing = `${poolJobName(job.id)}: ${oneLine(job.description, 100)}`;
    say(this.#doing);
    const { status, result, modelFailed } = await runPoolJob(this.#place, job, run);
    say(sentence("pool.run_ended", { job: poolJobName(job.id), status }));
    if (modelFailed) this.#readiness.modelFailed(result);
    // Gives another worker the chance to take what this one has handed back.
    if (status === "returned") await sleep(POLL_MS * 2);
  }

  /** Shows that this worker lives, and has pg-boss take back the tickets of those that do not. */
  async #makeRounds(ended: AbortSignal): Promise<void> {
    const { pool, patience, queue, say } = this.#place;
    let tidiedAt = Number.NEGATIVE_INFINITY;
    const round = async (): Promise<void> => {
      await this.#announce();
      if (performance.now() - patience.lostAt < GRACE_MS) return;
      for (const lane of LANES) await pool.boss.supervise(bossQueue(queue, lane));
      if (performance.now() - tidiedAt < TIDY_MS) return;
      tidiedAt = performance.now();
      await forgetOldJobs(pool);
    };
    while (await sleep(ROUND_MS, true, { signal: ended }).catch(() => false)) {
      await patience
        .insist(round, ended)
        .catch((error) => ended.aborted || say(sentence("cli.warning", { reason: explained(error, pool.name) })));
    }
  }

  async #announce(): Promise<void> {
    const { pool, queue, allow } = this.#place;
    await pool.sql(
      `INSERT INTO deskhand.pool_workers VALUES ($1, $2, $3, $4, $5, $6, now())
       ON CONFLICT (id) DO UPDATE SET doing = excluded.doing, seen_at = now()`,
      ...[this.#id, this.#name, queue, allow, allow.some(isDesktopRule), this.#doing],
    );
  }
}
