import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Setup } from "../config/load.ts";
import { lacksOf } from "../flows/consent.ts";
import { findFlow } from "../flows/find.ts";
import { type Flow, loadFlow } from "../flows/load.ts";
import { templatesOf } from "../flows/needs.ts";
import { callerFrom } from "../gui/guards/caller.ts";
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

function load({ flow, params }: Pick<FlowAction, "flow" | "params">, { project }: Setup): Flow {
  return loadFlow(findFlow(flow, project), { project, given: params });
}

/** Covers the templates too, since they decide what is clicked. It ignores line endings, which git may change. */
function hashOf(flow: Flow): string {
  const hash = createHash("sha256").update(readText(flow.path).replaceAll("\r\n", "\n"));
  for (const { value } of templatesOf(flow)) hash.update(readFileSync(value));
  return hash.digest("hex");
}

/** Checks that the flow could run with these permissions and nobody to ask. */
export function flowAction(
  flow: string,
  params: Record<string, string>,
  permissions: Permissions,
  setup: Setup,
): FlowAction {
  const loaded = load({ flow, params }, setup);
  const policy = { ...setup, permissions, mode: "ask" as const };
  const caller = callerFrom(policy, { turn: "", signal: new AbortController().signal });
  const { unlisted, secrets, rules } = lacksOf(loaded, caller, policy, setup.config.gui);
  if (unlisted.length + secrets.length + rules.length > 0)
    throw new UsageError("jobs.flow_lacks", { file: loaded.file, programs: unlisted, secrets, rules });
  return { kind: "flow", flow, params, hash: hashOf(loaded) };
}

export async function confirmFlow(home: string, id: string): Promise<void> {
  using store = new JobStore<JobSpec>(home);
  const { spec, status, id: number } = store.job(id);
  if (spec.action.kind !== "flow")
    throw new Failure("jobs.not_a_flow", { job: jobName(number), kind: spec.action.kind });
  if (["completed", "failed", "cancelled"].includes(status))
    throw new Failure("jobs.will_not_run", { job: jobName(number) });
  const action = flowAction(spec.action.flow, spec.action.params, spec.permissions, await setupOf(home, spec));
  store.setSpec(number, { ...spec, action });
}

export async function runFlowJob(
  id: number,
  action: FlowAction,
  setup: Setup,
  { signal, say }: JobListener,
): Promise<Outcome> {
  const flow = load(action, setup);
  if (hashOf(flow) !== action.hash) {
    throw new Failure("jobs.flow_edited", { file: flow.file, job: jobName(id) });
  }
  const { runFlow } = await import("../flows/run.ts");
  const play = () =>
    runFlow(flow, { setup, signal, onStep: (step) => say(`line ${step.line}, ${step.status}: ${step.summary}`) });
  let played = await play();
  // Somebody came back, or locked the screen, between the wait and the first action. Nothing was done yet.
  for (; played.deferred; played = await play()) {
    say(played.message);
    await sleep(RETRY_MS, undefined, { signal });
    await awaitOwnDesktop(setup, signal, say);
  }
  const { status, message, values, session } = played;
  const read = Object.entries(values).map(([name, value]) => `${name}=${value}`);
  return {
    status: status === "done" ? "completed" : "failed",
    result: [status === "done" ? "The flow ran to its end." : message, ...read].join("\n"),
    details: { session, trace: traceOf(session, setup.home) },
  };
}
