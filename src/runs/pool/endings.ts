// Whether a job has come to its end, and to which, judged by the record of its runs.
import { sentence } from "../../messages/index.ts";
import type { Sql } from "./connection.ts";
import { type PoolJob, type PoolStatus, WORKER_SILENCE_SECONDS } from "./job.ts";
import { countRows, type RowCounts, rowsText } from "./rows.ts";

/** A job that goes back or is cut off this often is taken to be the cause, and must not go round for ever. */
const MOST_FALSE_STARTS = 10;

export interface RunEnding {
  /**
   * After `returned`, any worker may go on with the job: this one did nothing, or stopped between two rows.
   * After `gave up`, any other may: this one lacks what the flow needs, or could not go on with the rows.
   */
  status: "completed" | "failed" | "unknown" | "returned" | "gave up";
  result: string;
  details?: Record<string, unknown>;
}

export interface PastRun {
  ticket: string;
  worker_id: string;
  worker: string;
  status: RunEnding["status"] | "running" | "cancelled";
  result: string;
}

export function runsOf(sql: Sql, job: number): Promise<PastRun[]> {
  const columns = "ticket, worker_id, worker, status, result";
  return sql(`SELECT ${columns} FROM deskhand.pool_runs WHERE job = $1 ORDER BY started_at`, job);
}

/** For a job of which no run is under way. Undefined if a worker is still to go on with it. */
export async function endingOf(
  sql: Sql,
  job: PoolJob,
  runs: PastRun[],
): Promise<{ status: PoolStatus; result: string } | undefined> {
  const withStatus = (...wanted: PastRun["status"][]) => runs.filter(({ status }) => wanted.includes(status));
  const reasons = withStatus("failed", "gave up").map(reportOf);
  const lost = withStatus("unknown");
  if (job.row_count !== null) {
    const counts = await countRows(sql, job.id);
    const isLooping = [...Map.groupBy(lost, ({ ticket }) => ticket).values()].some(
      ({ length }) => length >= MOST_FALSE_STARTS,
    );
    const isStopped = isLooping || withStatus("failed").length > 0 || (await haveAllGivenUp(sql, job, runs));
    if (counts["not run"] > 0 && !isStopped) return undefined;
    return {
      status: counts.done === job.row_count ? "completed" : "failed",
      result: [rowsText(counts), ...reasons].join("\n"),
    };
  }
  const ended = withStatus("completed").at(-1) ?? withStatus("failed").at(-1);
  if (ended) return { status: ended.status as PoolStatus, result: ended.result };
  if (lost.length > job.retries) {
    return { status: "unknown", result: mayHaveActed(String(lost.at(-1)?.worker)) };
  }
  if (await haveAllGivenUp(sql, job, runs)) return { status: "failed", result: reasons.join("\n") };
  const returned = withStatus("returned");
  return returned.length >= MOST_FALSE_STARTS ? { status: "failed", result: returned.at(-1)?.result ?? "" } : undefined;
}

/** A job's result is stored without origins. A reader makes each sentence that `endingOf` can put in it again. */
export function learnEndings(runs: { worker: string; result?: string }[], rows?: RowCounts): void {
  if (rows) rowsText(rows);
  for (const { worker, result } of runs) {
    if (result) reportOf({ worker, result });
    mayHaveActed(worker);
  }
}

function reportOf({ worker, result }: { worker: string; result: string }): string {
  return sentence("pool.worker_reported", { worker, reason: result });
}

function mayHaveActed(worker: string): string {
  return sentence("pool.may_have_acted", { worker });
}

/** One PC that lacks a program must not fail a flow that the others can run. */
async function haveAllGivenUp(sql: Sql, { queue }: PoolJob, runs: PastRun[]): Promise<boolean> {
  const unfit = runs.filter(({ status }) => status === "gave up").map(({ worker_id }) => worker_id);
  if (unfit.length === 0) return false;
  const others = await sql(
    `SELECT 1 FROM deskhand.pool_workers
     WHERE queue = $1 AND has_desktop AND id != ALL($2::uuid[]) AND seen_at > now() - make_interval(secs => $3) LIMIT 1`,
    ...[queue, unfit, WORKER_SILENCE_SECONDS],
  );
  return others.length === 0;
}
