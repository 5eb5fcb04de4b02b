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
import type { Listener } from "./execute.ts";
import { setupOf } from "./setup.ts";
import type { Action, JobSpec } from "./spec.ts";
import { traceOf } from "./trace.ts";

const RETRY_MS = 30_000;

type FlowAction = Action & { kind: "flow" };

function load({ flow, params }: Pick<FlowAction, "flow" | "params">, { project }: Setup): Flow {
  return loadFlow(findFlow(flow, project), { project, given: params });
}

/** A template decides what is clicked as much as the steps do. Line endings, which git may change, do not. */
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
  const lacks = Object.entries({
    "in gui.whitelist": unlisted,
    "in gui.secrets": secrets,
    "among the job's allowed rules": rules,
  })
    .filter(([, names]) => names.length > 0)
    .map(([where, names]) => `${names.join(", ")} ${where}`);
  if (lacks.length > 0)
    throw new UsageError(`${loaded.file} could not run unattended. It needs ${lacks.join(", and ")}.`);
  return { kind: "flow", flow, params, hash: hashOf(loaded) };
}

export async function confirmFlow(home: string, id: string): Promise<void> {
  using store = new JobStore<JobSpec>(home);
  const { spec, status, id: number } = store.job(id);
  if (spec.action.kind !== "flow") throw new Failure(`${jobName(number)} is a ${spec.action.kind}, not a flow.`);
  if (["completed", "failed", "cancelled"].includes(status))
    throw new Failure(`${jobName(number)} will not run again. Add a new job.`);
  const action = flowAction(spec.action.flow, spec.action.params, spec.permissions, await setupOf(home, spec));
  store.setSpec(number, { ...spec, action });
}

export async function runFlowJob(
  id: number,
  action: FlowAction,
  setup: Setup,
  { signal, say }: Listener,
): Promise<Outcome> {
  const flow = load(action, setup);
  if (hashOf(flow) !== action.hash) {
    throw new Failure(
      `${flow.file} was edited after it was confirmed, so it did not run. Read it, then run "deskhand job confirm ${jobName(id)}" or add the job again.`,
    );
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
