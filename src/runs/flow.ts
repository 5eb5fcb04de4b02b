import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Setup } from "../config/load.ts";
import { lacksOf } from "../flows/consent.ts";
import { findFlow } from "../flows/find.ts";
import { type Flow, stepsOf } from "../flows/flow.ts";
import { loadFlow } from "../flows/load.ts";
import { templatesOf } from "../flows/needs.ts";
import type { StepReport } from "../flows/report.ts";
import type { RowsEnding } from "../flows/rows/play.ts";
import type { DataRequest } from "../flows/rows/run-file.ts";
import { callerFrom } from "../gui/guards/caller.ts";
import { sentence } from "../messages/index.ts";
import { Failure, UsageError } from "../platform/errors.ts";
import { readText } from "../platform/text.ts";
import type { Permissions } from "../policy/rules.ts";
import { jobName, type Outcome } from "../scheduler/job.ts";
import { JobStore } from "../scheduler/store.ts";
import { awaitOwnDesktop } from "./desktop.ts";
import type { JobListener } from "./execute.ts";
import { setupOf } from "./setup.ts";
import type { Action, JobSpec } from "./spec.ts";
import { traceOf } from "./trace.ts";

const RETRY_MS = 30_000;

type FlowAction = Action & { kind: "flow" };

type FlowRequest = Pick<FlowAction, "flow" | "params" | "rows">;

function load({ flow, params, rows }: FlowRequest, { project }: Setup): Flow {
  return loadFlow(findFlow(flow, project), { project, given: params, forRows: rows !== undefined });
}

/**
 * Covers the called flows and the templates too, since they decide what is clicked, but not the data, which is meant to
 * change. It ignores line endings, which git may change.
 */
function hashOf(flow: Flow): string {
  const hash = createHash("sha256");
  for (const path of new Set([flow.path, ...stepsOf(flow).map(({ source }) => source.path)])) {
    hash.update(readText(path).replaceAll("\r\n", "\n"));
  }
  for (const { value } of templatesOf(flow)) hash.update(readFileSync(value));
  return hash.digest("hex");
}

/** Checks that the flow could run with these permissions and nobody to ask. */
export async function flowAction(request: FlowRequest, permissions: Permissions, setup: Setup): Promise<FlowAction> {
  const { flow, params, rows } = request;
  const loaded = load(request, setup);
  if (rows) await (await import("../flows/rows/run-file.ts")).checkDataRequest(loaded, rows, setup);
  const policy = { ...setup, permissions, mode: "ask" as const };
  const caller = callerFrom(policy, { turn: "", signal: new AbortController().signal });
  const { unlisted, secrets, rules } = lacksOf(loaded, caller, policy, setup.config.gui);
  if (unlisted.length + secrets.length + rules.length > 0)
    throw new UsageError("jobs.flow_lacks", { file: loaded.file, programs: unlisted, secrets, rules });
  return { kind: "flow", flow, params, hash: hashOf(loaded), ...(rows && { rows }) };
}

export async function confirmFlow(home: string, id: string): Promise<void> {
  using store = new JobStore<JobSpec>(home);
  const { spec, status, id: number } = store.job(id);
  if (spec.action.kind !== "flow")
    throw new Failure("jobs.not_a_flow", { job: jobName(number), kind: spec.action.kind });
  if (["completed", "failed", "cancelled"].includes(status))
    throw new Failure("jobs.will_not_run", { job: jobName(number) });
  const action = await flowAction(spec.action, spec.permissions, await setupOf(home, spec));
  store.setSpec(number, { ...spec, action });
}

export async function runFlowJob(
  id: number,
  action: FlowAction,
  setup: Setup,
  listener: JobListener,
): Promise<Outcome> {
  const { signal, say } = listener;
  const flow = load(action, setup);
  if (hashOf(flow) !== action.hash) {
    throw new Failure("jobs.flow_edited", { file: flow.file, job: jobName(id) });
  }
  const play = () => (action.rows ? playRows(flow, action.rows, setup, listener) : playOnce(flow, setup, listener));
  let played = await play();
  // Somebody came back, or locked the screen, between the wait and the first action. Nothing was done yet.
  for (; played.deferred; played = await play()) {
    say(played.message);
    await sleep(RETRY_MS, undefined, { signal });
    await awaitOwnDesktop(setup, signal, say);
  }
  const { status, message, session } = played;
  return {
    status: status === "done" ? "completed" : "failed",
    result: message,
    details: { session, trace: session && traceOf(session, setup.home) },
  };
}

type Played = RowsEnding & { session?: string };

async function playOnce(flow: Flow, setup: Setup, { signal, say }: JobListener): Promise<Played> {
  const { runFlow } = await import("../flows/run.ts");
  const onStep = ({ line, status, summary }: StepReport) => say(sentence("jobs.step_ended", { line, status, summary }));
  const played = await runFlow(flow, { setup, signal, onStep });
  const read = Object.entries(played.values).map(([name, value]) => `${name}=${value}`);
  const ending = played.status === "done" ? sentence("jobs.flow_ended") : played.message;
  return { ...played, message: [ending, ...read].join("\n") };
}

async function playRows(flow: Flow, rows: DataRequest, setup: Setup, { signal, say }: JobListener): Promise<Played> {
  const { runDataFile } = await import("../flows/rows/run-file.ts");
  const played = await runDataFile(flow, rows, {
    setup,
    signal,
    onWarning: say,
    onRowEnd: ({ number }, { status, message }) =>
      say(sentence("jobs.row_ended", { row: number, status, reason: message })),
  });
  const lines = [sentence("jobs.rows_ended", { rows: played.rows, out: played.out }), played.message];
  return { ...played, message: lines.filter(Boolean).join("\n") };
}
