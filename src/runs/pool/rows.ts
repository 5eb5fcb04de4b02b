// The rows of a flow's data. A worker claims one before it acts on it, so no row is entered twice.
import { sentence } from "../../messages/index.ts";
import type { Pool, Sql } from "./connection.ts";
import type { PoolJob } from "./job.ts";

const STATUSES = ["done", "failed", "unknown", "started", "not run"] as const;
const ROWS_IN_A_STATEMENT = 1000;

export type RowStatus = (typeof STATUSES)[number];
export type RowCounts = Record<RowStatus, number>;

/** `input` and `outcome` are JSON that only the flow's code reads. */
export interface NewRow {
  input: unknown;
  status: RowStatus;
  outcome?: unknown;
}

export type StoredRow = NewRow & { number: number };

export async function insertRows(sql: Sql, job: number, rows: NewRow[]): Promise<void> {
  for (let first = 0; first < rows.length; first += ROWS_IN_A_STATEMENT) {
    const some = rows.slice(first, first + ROWS_IN_A_STATEMENT);
    await sql(
      `INSERT INTO deskhand.pool_rows (job, number, input, status, outcome)
       SELECT $1, $2 + place, input, status, outcome
       FROM unnest($3::text[], $4::text[], $5::text[]) WITH ORDINALITY AS given (input, status, outcome, place)`,
      ...[job, first, some.map(({ input }) => JSON.stringify(input)), some.map(({ status }) => status)],
      some.map(({ outcome }) => JSON.stringify(outcome)),
    );
  }
}

/**
 * The next row for this run, or none if the rows are all taken, the job is cancelled or the run was taken for lost.
 * A run holds one row at a time, so asking again after a lost answer gives the same row.
 */
export function claimRow(pool: Pool, job: number, run: string): Promise<StoredRow | undefined> {
  return pool.transaction(async (sql) => {
    // The lock keeps the run from being marked as lost while it takes a row, which nobody would then mark.
    const [isLive] = await sql(
      `SELECT 1 FROM deskhand.pool_runs r JOIN deskhand.pool_jobs j ON j.id = r.job
       WHERE r.id = $1 AND r.status = 'running' AND j.status = 'running' FOR SHARE OF r`,
      run,
    );
    if (!isLive) return undefined;
    const [held] = await sql<RawRow>(
      "SELECT * FROM deskhand.pool_rows WHERE job = $1 AND status = 'started' AND run = $2",
      job,
      run,
    );
    if (held) return parsed(held);
    const [claimed] = await sql<RawRow>(
      `UPDATE deskhand.pool_rows SET status = 'started', run = $2, tries = tries + 1 WHERE job = $1 AND number = (
         SELECT number FROM deskhand.pool_rows WHERE job = $1 AND status = 'not run'
         ORDER BY number LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING *`,
      ...[job, run],
    );
    return claimed && parsed(claimed);
  });
}

/** It also corrects `unknown`, unless another run has taken the row since. */
export async function endRow({ sql }: Pool, job: number, run: string, row: Omit<StoredRow, "input">): Promise<void> {
  await sql(
    "UPDATE deskhand.pool_rows SET status = $4, outcome = $5 WHERE job = $1 AND number = $3 AND run = $2",
    ...[job, run, row.number, row.status, JSON.stringify(row.outcome)],
  );
}

/** The row in which a run was cut off is left for a person to decide, unless the job has retries. */
export async function loseRows(sql: Sql, job: PoolJob, run: string): Promise<void> {
  if (job.row_count === null) return;
  await sql(
    `UPDATE deskhand.pool_rows SET status = CASE WHEN tries > $3 THEN 'unknown' ELSE 'not run' END
     WHERE job = $1 AND status = 'started' AND run = $2`,
    ...[job.id, run, job.status === "cancelled" ? 0 : job.retries],
  );
}

export async function countRows(sql: Sql, job: number): Promise<RowCounts> {
  const counts = await sql<{ status: RowStatus; n: number }>(
    "SELECT status, count(*)::integer AS n FROM deskhand.pool_rows WHERE job = $1 GROUP BY 1",
    job,
  );
  const countOf = (wanted: RowStatus) => counts.find(({ status }) => status === wanted)?.n ?? 0;
  return Object.fromEntries(STATUSES.map((status) => [status, countOf(status)])) as RowCounts;
}

export function rowsText(counts: RowCounts): string {
  return sentence("jobs.rows", { rows: counts });
}

/** In their order. */
export async function* rowsOf({ sql }: Pool, job: number): AsyncGenerator<StoredRow> {
  for (let after = 0; ; after += ROWS_IN_A_STATEMENT) {
    const rows = await sql<RawRow>(
      "SELECT * FROM deskhand.pool_rows WHERE job = $1 AND number > $2 ORDER BY number LIMIT $3",
      ...[job, after, ROWS_IN_A_STATEMENT],
    );
    yield* rows.map(parsed);
    if (rows.length < ROWS_IN_A_STATEMENT) return;
  }
}

interface RawRow {
  number: number;
  status: RowStatus;
  input: string;
  outcome: string | null;
}

function parsed({ number, status, input, outcome }: RawRow): StoredRow {
  return { number, status, input: JSON.parse(input), outcome: outcome === null ? undefined : JSON.parse(outcome) };
}
