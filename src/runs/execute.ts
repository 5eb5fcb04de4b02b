// What a job does, inside the process that the background process starts for it.

import { openAgent } from "../agent/agent.ts";
import type { AgentEvent } from "../agent/events.ts";
import { childEnvironment } from "../config/child-environment.ts";
import type { Setup } from "../config/load.ts";
import { sentence } from "../messages/index.ts";
import { t } from "../messages/telling.ts";
import { keepAwake } from "../platform/awake.ts";
import { Failure } from "../platform/errors.ts";
import { cutMiddle } from "../platform/output.ts";
import type { Outcome } from "../scheduler/job.ts";
import { takeDesktopLock } from "./desktop-turn.ts";
import { Refusals } from "./refusals.ts";
import { setupOf } from "./setup.ts";
import type { Action, StoredJob } from "./spec.ts";
import { traceOf } from "./trace.ts";

export const RESULT_CHARACTERS = 20_000;
/** `work` stops itself a little before its job's limit, and so ends with a report. */
const WORK_SHARE_OF_LIMIT = 0.98;

export interface JobListener {
  signal: AbortSignal;
  onEvent(event: AgentEvent): void;
  say(line: string): void;
  /** Where one of several workers reports, so that their lines can be told apart. */
  ofWorker?(number: number): Pick<JobListener, "onEvent" | "say">;
}

export async function executeJob(home: string, job: StoredJob, listener: JobListener): Promise<Outcome> {
  const setup = await setupOf(home, job.spec);
  // A key in this environment is that of whoever started the background process, and may be for another account.
  const keyless = childEnvironment(setup.config, { keepSecrets: true });
  for (const name of Object.keys(process.env)) if (!(name in keyless)) delete process.env[name];
  process.chdir(setup.project);
  using cleanup = new DisposableStack();
  // A worker of the pool may be using the same desktop.
  if (job.lane === "desktop") cleanup.defer(await takeDesktopLock(listener.signal, listener.say));
  const release = await keepAwake(t("jobs.keeps_awake"), job.lane === "desktop");
  const outcome = await perform(job, setup, listener).finally(release);
  return { ...outcome, result: cutMiddle(outcome.result, RESULT_CHARACTERS) };
}

async function perform(
  { id, spec: { action }, timeout }: StoredJob,
  setup: Setup,
  listener: JobListener,
): Promise<Outcome> {
  if (action.kind === "prompt") return runPrompt(action, setup, listener);
  if (action.kind === "flow") return (await import("./flow.ts")).runFlowJob(id, action, setup, listener);
  if (action.kind !== "work") throw new Failure("jobs.nothing_to_execute", { kind: action.kind });
  const { plan } = action;
  const minutes = Math.min(plan.limits.minutes ?? timeout, (timeout / 60) * WORK_SHARE_OF_LIMIT);
  const { runNight } = await import("./work/night.ts");
  const night = await runNight(setup, { ...plan, limits: { ...plan.limits, minutes } }, listener, { scheduled: true });
  const details = { usage: night.usage, branch: night.branch };
  return { status: night.status === "done" ? "completed" : "failed", result: night.text, details };
}

export async function runPrompt(
  { prompt, limits }: Action & { kind: "prompt" },
  setup: Setup,
  listener: JobListener,
): Promise<Outcome> {
  const refusals = new Refusals();
  const agent = await openAgent({
    setup: { ...setup, config: { ...setup.config, limits } },
    attended: false,
    onEvent(event) {
      refusals.note(event);
      listener.onEvent(event);
    },
  });
  try {
    listener.signal.throwIfAborted();
    listener.signal.addEventListener("abort", () => agent.interrupt());
    const { status, text, usage, session } = await agent.prompt({ text: prompt });
    const { needs } = refusals;
    const refused = needs.length > 0 ? `${sentence("jobs.lacked_rules", { rules: needs })}\n` : "";
    return {
      status: status === "done" && !refused ? "completed" : "failed",
      result: refused + text,
      details: { usage, session, trace: traceOf(session, setup.home) },
    };
  } finally {
    await agent.close();
  }
}
