// A flow on a worker: once, or for as many of the job's rows as this worker gets.

import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Flow } from "../../flows/flow.ts";
import { loadFlow } from "../../flows/load.ts";
import type { Row, RowResult } from "../../flows/rows/play.ts";
import { runFlow, runRows } from "../../flows/run.ts";
import { learnOrigins, sentence } from "../../messages/index.ts";
import { originsOf, withOrigins } from "../../messages/origins.ts";
import { explainError } from "../../platform/error-log.ts";
import { ensureFolder } from "../../platform/home.ts";
import { realPath } from "../../platform/paths.ts";
import { traceOf } from "../trace.ts";
import { unpack } from "./bundle.ts";
import type { PoolSpec } from "./job.ts";
import { claimRow, endRow, type StoredRow } from "./rows.ts";
import type { Performance, Performed } from "./run.ts";

type FlowAction = PoolSpec["action"] & { kind: "flow" };

type Playing = Performance & { onAllowed(): void; plain(text: string): string };

export async function performFlow(action: FlowAction, performance: Performance): Promise<Performed> {
  const { setup, job, signal } = performance;
  // Not in the home folder, from which a flow may not read its templates.
  const folder = realPath(mkdtempSync(join(tmpdir(), "deskhand-flow-")));
  const plain = (text: string): string => withoutFolder(text, folder);
  let hasBegun = false;
  const playing = {
    ...performance,
    say: (line: string) => performance.say(plain(line)),
    onAllowed() {
      hasBegun = true;
    },
    plain,
  };
  const forRows = job.row_count !== null;
  const play = async (): Promise<Performed> => {
    const flow = loadFlow(unpack(action, folder), { project: setup.project, given: action.params, forRows });
    return forRows ? playRows(flow, action, playing) : playOnce(flow, playing);
  };
  const performed = await play()
    .catch((error): Performed => ({ status: "failed", result: explainError(error) }))
    .finally(() => rmSync(folder, { recursive: true, force: true }));
  const mayOthersTry = performed.status === "failed" && !signal.aborted && (forRows || !hasBegun);
  return { ...performed, status: mayOthersTry ? "gave up" : performed.status, result: plain(performed.result) };
}

/** Messages name a file as its sender knows it. Their sentences are made again so, to stay known to `tell`. */
function withoutFolder(text: string, folder: string): string {
  const prefix = new RegExp(`${RegExp.escape(folder)}[\\\\/](_[\\\\/])*`, "g");
  const strip = (_key: string, value: unknown) => (typeof value === "string" ? value.replace(prefix, "") : value);
  if (text.includes(folder)) learnOrigins(JSON.parse(JSON.stringify(originsOf(text), strip)));
  return text.replace(prefix, "");
}

async function playOnce(flow: Flow, { setup, signal, say, onAllowed }: Playing): Promise<Performed> {
  const { status, message, values, deferred, session } = await runFlow(flow, {
    ...{ setup, signal, onAllowed },
    onStep: ({ line, status, summary }) => say(sentence("jobs.step_ended", { line, status, summary })),
  });
  const read = Object.entries(values).map(([name, value]) => `${name}=${value}`);
  return {
    status: deferred ? "returned" : status === "done" ? "completed" : "failed",
    result: [status === "done" ? sentence("jobs.flow_ended") : message, ...read].join("\n"),
    details: { session, trace: traceOf(session, setup.home) },
  };
}

async function playRows(flow: Flow, { maxFailures }: FlowAction, performance: Playing): Promise<Performed> {
  const { place, job, run, setup, signal, say, plain } = performance;
  const { pool, patience, draining, stopping } = place;
  /** This file is there while a row is half entered, so the next run on this PC knows to `recover` first. */
  const inRow = join(ensureFolder(join(setup.home, "jobs")), "pool-row-underway");
  /** The row that is claimed and not begun. */
  let waiting: StoredRow | undefined;
  let claimed = 0;
  let count = 0;
  let isDrained = false;
  const record = (status: RowResult["status"], outcome?: RowResult) =>
    patience.insist(() => endRow(pool, job.id, run.id, { number: claimed, status, outcome }), stopping);
  async function* rows(): AsyncGenerator<Row> {
    while (!signal.aborted && !draining.aborted) {
      waiting = await patience.insist(() => claimRow(pool, job.id, run.id), signal);
      if (!waiting) return;
      claimed = waiting.number;
      yield waiting.input as Row;
    }
    isDrained = true;
  }
  const { status, message, deferred, session } = await runRows(flow, rows(), {
    ...{ setup, signal, maxFailures },
    recoverFirst: existsSync(inRow),
    onRowStart() {
      waiting = undefined;
      writeFileSync(inRow, "");
    },
    async onRowEnd({ number }, result) {
      waiting = undefined;
      count++;
      say(sentence("jobs.row_ended", { row: number, status: result.status, reason: result.message }));
      if (result.status === "done") rmSync(inRow, { force: true });
      // A row that was cut off with its worker stays claimed, and the job's retries decide what becomes of it.
      if (result.status === "unknown" && stopping.aborted) return;
      const message = plain(result.message);
      await record(result.status, withOrigins({ ...result, message }, message));
    },
  }).finally(() => waiting && record("not run"));
  if (status === "done") rmSync(inRow, { force: true });
  const details = { session, trace: traceOf(session, setup.home) };
  if (status !== "done" || signal.aborted)
    return { status: deferred ? "returned" : "failed", result: message, details };
  const took = sentence("pool.took_rows", { count });
  return isDrained
    ? { status: "returned", result: `${took} ${sentence("pool.worker_stopped")}`, details }
    : { status: "completed", result: took, details };
}
