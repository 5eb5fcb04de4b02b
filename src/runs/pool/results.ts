// The result file of a job with rows. It is kept by the same ledger as that of `flow run --data`, so `--resume` goes on
// from it, on this PC or in the pool, and no row is entered twice by adding the job again.

import { setTimeout as sleep } from "node:timers/promises";
import type { Setup } from "../../config/load.ts";
import { type Flow, readsOf } from "../../flows/flow.ts";
import { tellsResults } from "../../flows/rows/language.ts";
import { type Counts, Ledger } from "../../flows/rows/ledger.ts";
import type { RowResult } from "../../flows/rows/play.ts";
import { defaultResultsPath } from "../../flows/rows/results.ts";
import { type DataRequest, readData } from "../../flows/rows/run-file.ts";
import type { Table } from "../../flows/rows/table.ts";
import { sentence } from "../../messages/index.ts";
import { codeOf, Failure, messageOf, UsageError } from "../../platform/errors.ts";
import { absolutePath } from "../../platform/paths.ts";
import { poolJobName } from "./address.ts";
import type { Patience, Pool } from "./connection.ts";
import { withoutOrigins } from "./details.ts";
import { countRows, type NewRow, rowsOf, rowsText, type StoredRow } from "./rows.ts";
import { findPoolJob } from "./view.ts";

const POLL_MS = 1000;

/** All that any PC needs to write the result file. */
interface Sheet {
  table: Table;
  reads: string[];
  /** The data file's path on the PC that added the job. */
  data: string;
  /** The rows that a run before this job entered, by their numbers. */
  earlier: Record<number, RowResult>;
}

export interface OutgoingData extends Disposable {
  sheet: Sheet;
  rows: NewRow[];
  out: string;
  /** Notes in the results that the rows are now in the pool's hands. */
  sent(job: number): Promise<void>;
}

/** Reads the data, and checks it and the earlier results. It holds the result file's lock until it is disposed of. */
export async function prepareData(
  flow: Flow,
  request: DataRequest,
  { home, project, config }: Setup,
): Promise<OutgoingData> {
  const legacyEncoding = config.files.encoding;
  const data = absolutePath(project, request.data);
  const out = request.out === undefined ? defaultResultsPath(data) : absolutePath(project, request.out);
  const table = await readData(flow, request, legacyEncoding);
  const reads = readsOf([...flow.steps, ...(flow.eachRow ?? [])]);
  using cleanup = new DisposableStack();
  const options = { ...request, data, out, reads, home, legacyEncoding, tellsMessages: tellsResults(config.language) };
  const ledger = cleanup.use(await Ledger.open(table, options));
  const pending = new Set(ledger.pending);
  if (pending.size === 0) throw new UsageError("pool.no_rows_left", { path: out });
  await ledger.begin();
  const problems = new Map(ledger.problems.map((problem) => [problem.row, problem]));
  const earlier = table.rows
    .filter((row) => !pending.has(row))
    .map(({ number }) => [number, problems.get(number) ?? { status: "done", message: "", values: {} }]);
  const held = cleanup.move();
  return {
    out,
    sheet: { table, reads, data, earlier: Object.fromEntries(earlier) },
    rows: [...pending].map(({ number, values, fault }) => ({ input: { number, values, fault }, status: "not run" })),
    async sent(job) {
      for (const row of pending) ledger.note(row, inPool(job), poolJobName(job));
      await ledger.save();
    },
    [Symbol.dispose]: () => held.dispose(),
  };
}

function inPool(job: number): RowResult {
  return { status: "unknown", message: sentence("pool.row_in_pool", { job: poolJobName(job) }), values: {} };
}

interface Collecting {
  pool: Pool;
  patience: Patience;
  setup: Setup;
  out: string;
  /** Keep the file current until the job has ended. */
  wait: boolean;
  say(line: string): void;
}

/** Brings the rows' results into the file `out`. */
export async function collectResults(id: number, collecting: Collecting): Promise<{ rows: Counts; isOver: boolean }> {
  const { pool, patience, wait, say } = collecting;
  const ask = <Result>(work: () => Promise<Result>) => (wait ? patience.insist(work) : work());
  if ((await ask(() => findPoolJob(pool, id))).row_count === null)
    throw new UsageError("pool.no_rows", { job: poolJobName(id) });
  const [stored] = await ask(() =>
    pool.sql<{ sheet: string }>("SELECT sheet FROM deskhand.pool_jobs WHERE id = $1", id),
  );
  const sheet: Sheet = JSON.parse(stored?.sheet ?? "");
  let written: string | undefined;
  let complaint: string | undefined;
  for (; ; await sleep(POLL_MS)) {
    const isOver = await ask(() => hasEnded(pool, id));
    const progress = rowsText(await ask(() => countRows(pool.sql, id)));
    if (progress === written && !isOver) continue;
    const started = performance.now();
    const rows = await ask(() => Array.fromAsync(rowsOf(pool, id)));
    try {
      const counts = await write(id, sheet, rows, isOver, collecting);
      if (isOver || !wait) return { rows: counts, isOver };
      written = progress;
      say(progress);
    } catch (error) {
      // A spreadsheet that has the file open, or another command that is writing it, will let go.
      const isInUse =
        codeOf(error) !== undefined || (error instanceof Failure && error.code === "flows.results_in_use");
      if (!wait || !isInUse) throw error;
      if (messageOf(error) !== complaint) say(sentence("cli.warning", { reason: messageOf(error) }));
      complaint = messageOf(error);
    }
    // A large file is written less often.
    await sleep(4 * (performance.now() - started));
  }
}

/** After a cancellation, a worker may still be in a row. */
async function hasEnded({ sql }: Pool, id: number): Promise<boolean> {
  const open = await sql(
    `SELECT 1 FROM deskhand.pool_jobs j WHERE id = $1 AND (finished_at IS NULL OR EXISTS (
       SELECT 1 FROM deskhand.pool_runs WHERE job = j.id AND status = 'running' AND seen_at > now() - make_interval(secs => j.lease)))`,
    id,
  );
  return open.length === 0;
}

async function write(
  id: number,
  sheet: Sheet,
  rows: StoredRow[],
  isOver: boolean,
  { setup, out }: Collecting,
): Promise<Counts> {
  const { table, reads, data, earlier } = sheet;
  const options = { data, out, reads, home: setup.home, resume: true, legacyEncoding: setup.config.files.encoding };
  using ledger = await Ledger.open(table, { ...options, tellsMessages: tellsResults(setup.config.language) });
  await ledger.begin();
  const awaited = inPool(id);
  const messages = new Map(ledger.problems.map(({ row, message }) => [row, message]));
  const blank = new Set(ledger.pending.filter(({ number }) => !messages.has(number)).map(({ number }) => number));
  const results = new Map(
    rows.map((row) => [(row.input as { number: number }).number, resultOf(row, isOver) ?? awaited]),
  );
  for (const row of table.rows) {
    const result = results.get(row.number) ?? earlier[row.number];
    // Anything else in the file is from a later run or a person's decision, and stays.
    const isAwaited = messages.get(row.number)?.startsWith(awaited.message) && result !== awaited;
    if (result && (isAwaited || (blank.has(row.number) && result.status !== "not run")))
      ledger.note(row, withoutOrigins(result), poolJobName(id));
  }
  await ledger.save();
  return ledger.counts;
}

/** Undefined while a worker may still enter it. */
function resultOf({ status, outcome }: StoredRow, isOver: boolean): RowResult | undefined {
  if (status === "done" || status === "failed") return outcome as RowResult;
  if (!isOver) return undefined;
  if (status === "not run") return { status, message: "", values: {} };
  const lost: RowResult = { status: "unknown", message: sentence("pool.row_lost"), values: {} };
  return (outcome as RowResult | undefined)?.status === "unknown" ? (outcome as RowResult) : lost;
}
