// What the `job` commands do with a queue or a job of the pool. It is loaded only then.

import { setTimeout as sleep } from "node:timers/promises";
import { loadSetup, type Setup } from "../../config/load.ts";
import { sentence } from "../../messages/index.ts";
import { onStdout } from "../../messages/telling.ts";
import { startDetached } from "../../platform/detached.ts";
import { EXIT, Failure, UsageError } from "../../platform/errors.ts";
import { absolutePath } from "../../platform/paths.ts";
import { selfCommand } from "../../platform/self.ts";
import { oneLine, printable } from "../../platform/text.ts";
import { poolJobName } from "../../runs/pool/address.ts";
import { explained, Patience, type Pool, withPool } from "../../runs/pool/connection.ts";
import { type PoolRequest, planPoolJob } from "../../runs/pool/create.ts";
import { POOL_STATUSES, queueNamed } from "../../runs/pool/job.ts";
import { rowsText } from "../../runs/pool/rows.ts";
import { addPoolJob } from "../../runs/pool/states.ts";
import {
  cancelAndWait,
  findPoolJob,
  listPoolJobs,
  type PoolDetail,
  type PoolSummary,
  poolJobLog,
  poolJobStatus,
  poolWorkers,
  summaryOf,
} from "../../runs/pool/view.ts";
import { Misuse } from "../command.ts";
import { printNote, printResult } from "../print.ts";
import { isAgentShell } from "./person.ts";
import { listLines, resultLines, toldOnStdout } from "./text.ts";

const ADD_PATIENCE_MS = 30_000;
const POLL_MS = 500;
const LOST_MS = 5000;

type Output = { json?: boolean };

export async function add(request: PoolRequest, setup: Setup, values: Output & { wait?: boolean }): Promise<number> {
  const asked = [...(request.allow ?? []), ...(request.flow ? ["gui"] : [])];
  if (asked.length > 0 && isAgentShell()) throw new Failure("cli.only_person_allows", { rules: asked });
  return withPool(async (pool) => {
    const { added, id, out } = await send(pool, request, setup);
    const lines = [
      sentence("pool.added", { job: added.job_id, queue: added.queue, rows: added.rows, due: added.scheduled_at }),
      sentence("pool.asks_for", { rules: ["read", ...added.allow] }),
      ...(out ? [sentence("pool.results_will_come", { out })] : []),
    ];
    if (values.wait) printNote(lines.join("\n"));
    else printResult(values, { ...added, out }, lines.join("\n"));
    const workers = await poolWorkers(pool, added.queue).catch(() => undefined);
    if (workers?.length === 0) printNote(sentence("pool.no_worker_yet", { queue: added.queue }));
    if (values.wait) return out ? collect(pool, id, setup, { ...values, out }) : awaitEnd(pool, id, values);
    if (out) {
      const { command, args } = selfCommand(["job", "result", added.job_id, "--wait", "--out", out]);
      await startDetached(command, args, setup.project);
    }
    return EXIT.done;
  });
}

async function send(pool: Pool, request: PoolRequest, setup: Setup) {
  const planned = await planPoolJob(request, setup);
  using data = planned.data;
  const job = await new Patience(printNote)
    .insist(() => addPoolJob(pool, planned), AbortSignal.timeout(ADD_PATIENCE_MS))
    .catch((error) => {
      throw error?.name === "AbortError"
        ? new Failure("pool.maybe_added", { pool: pool.name })
        : explained(error, pool.name);
    });
  await data?.sent(job.id);
  const summary = summaryOf({ ...job, status: planned.due ? "pending" : job.status });
  return {
    id: job.id,
    out: data?.out,
    added: { ...summary, allow: planned.spec.allow, rows: job.row_count ?? undefined },
  };
}

export async function result(id: number, values: Output & { out?: string; wait?: boolean }): Promise<number> {
  const { out } = values;
  if (out === undefined && !values.wait) throw new Misuse("pool.no_out");
  const setup = await loadSetup();
  return withPool((pool) =>
    out === undefined ? awaitEnd(pool, id, values) : collect(pool, id, setup, { ...values, out }),
  );
}

async function collect(
  pool: Pool,
  id: number,
  setup: Setup,
  values: Output & { out: string; wait?: boolean },
): Promise<number> {
  const { collectResults } = await import("../../runs/pool/results.ts");
  const out = absolutePath(setup.project, values.out);
  const { rows, isOver } = await collectResults(id, {
    pool,
    setup,
    out,
    say: printNote,
    patience: new Patience(printNote),
    wait: values.wait === true,
  });
  const job = await poolJobStatus(pool, id, toldOnStdout);
  const lines = [
    job.result ?? onStdout("pool.not_ended", { job: job.job_id, counts: job.rows && rowsText(job.rows) }),
    onStdout("pool.results", { out }),
  ];
  printResult(values, { ...job, out }, lines.join("\n"));
  return isOver && rows.failed + rows.unknown + rows["not run"] === 0 ? EXIT.done : EXIT.failed;
}

async function awaitEnd(pool: Pool, id: number, values: Output): Promise<number> {
  const patience = new Patience(printNote);
  // Just after an outage every worker looks lost, so that counts only once it has lasted.
  for (let lostFor = 0; lostFor < LOST_MS; await sleep(POLL_MS)) {
    const { finished_at, status } = await patience.insist(() => findPoolJob(pool, id));
    if (finished_at) break;
    lostFor = status === "unknown" ? lostFor + POLL_MS : 0;
  }
  const job = await patience.insist(() => poolJobStatus(pool, id, toldOnStdout));
  printResult(values, job, detailText(job));
  return job.status === "completed" ? EXIT.done : EXIT.failed;
}

export function list(values: Output & { queue: string; status?: string }, limit: number): Promise<number> {
  const queue = queueNamed(values.queue);
  const status = POOL_STATUSES.find((name) => name === values.status?.toLowerCase());
  if (values.status && !status) throw new UsageError("cli.bad_job_status", { statuses: [...POOL_STATUSES] });
  return withPool(async (pool) => {
    const { jobs, total } = await listPoolJobs(pool, { queue, status, limit });
    const workers = (await poolWorkers(pool, queue)).map(({ name, doing }) =>
      onStdout("pool.worker_doing", { name, action: doing }),
    );
    const lines = [
      ...listLines(jobs.map(line), total),
      ...(workers.length > 0 ? workers : [onStdout("pool.no_workers")]),
    ];
    return printResult(values, jobs, lines.join("\n"));
  });
}

export async function status(id: number, values: Output): Promise<number> {
  const job = await withPool((pool) => poolJobStatus(pool, id, toldOnStdout));
  return printResult(values, job, detailText(job));
}

export async function log(id: number): Promise<number> {
  const text = await withPool((pool) => poolJobLog(pool, id, toldOnStdout));
  if (!text) throw new Failure("cli.job_has_not_run", { id: poolJobName(id) });
  process.stdout.write(printable(text));
  return EXIT.done;
}

export async function cancel(id: number, values: Output): Promise<number> {
  const job = await withPool((pool) => cancelAndWait(pool, id));
  return printResult(values, job, line(job));
}

function line({ job_id, status, scheduled_at, kind, description }: PoolSummary): string {
  return [job_id.padEnd(9), status.padEnd(9), scheduled_at, kind.padEnd(6), oneLine(description, 80)].join("  ");
}

function detailText(job: PoolDetail): string {
  const runs = job.runs.map(
    ({ started_at, status, worker, result }) =>
      `  ${started_at}  ${onStdout("pool.run", { status, worker, detail: result })}`,
  );
  const rows = job.rows && toldOnStdout(rowsText(job.rows));
  return [
    line(job),
    onStdout("pool.queue_and_sender", { queue: job.queue, pc: job.added_by }),
    rows && !job.result?.startsWith(rows) && rows,
    ...resultLines(job.result, runs),
  ]
    .filter(Boolean)
    .join("\n");
}
