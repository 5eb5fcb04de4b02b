// What ends a night early: its limits, Ctrl+C and the failsafe.
import type { AgentEvent } from "../../agent/events.ts";
import { addUsage } from "../../agent/history/conversation.ts";
import { sentence } from "../../messages/index.ts";
import type { Usage } from "../../model/types.ts";
import type { JobListener } from "../execute.ts";
import type { WorkPlan } from "../spec.ts";

const NIGHT_MINUTES = 480;

/** The reason with which a night's signal aborts. */
export class EarlyEnd extends Error {
  readonly status: "stopped" | "limit";

  constructor(status: EarlyEnd["status"], message: string) {
    super(message);
    this.status = status;
  }
}

export function limitReached(count: number, unit: "minute" | "step" | "token" | "task"): EarlyEnd {
  return new EarlyEnd("limit", sentence("jobs.work_limit", { count, unit }));
}

export interface NightListener extends JobListener {
  /** Ends the night, by aborting `signal`. */
  stop(reason: string): void;
}

export interface NightLimits {
  signal: AbortSignal;
  /** Ends the night for all workers, because of what happened to one. */
  fail(error: unknown): void;
  /** A listener that reports to `output`, and counts its steps towards the limits. */
  listener(output: Pick<JobListener, "onEvent" | "say">): NightListener;
}

/** Adds each step to `spent`. Its signal aborts with `stopped`, and at the night's limits. */
export function withLimits(
  stopped: AbortSignal,
  limits: WorkPlan["limits"],
  spent: { steps: number; usage: Usage },
  cleanup: DisposableStack,
): NightLimits {
  const abort = new AbortController();
  const stop = (reason: string): void => abort.abort(new EarlyEnd("stopped", reason));
  const minutes = limits.minutes ?? NIGHT_MINUTES;
  cleanup.use(setTimeout(() => abort.abort(limitReached(Math.ceil(minutes), "minute")), minutes * 60_000));
  const interrupt = (): void => stop(sentence("jobs.work_stopped"));
  if (stopped.aborted) interrupt();
  stopped.addEventListener("abort", interrupt);
  let tokens = 0;
  const count = (event: AgentEvent): void => {
    if (event.type !== "step") return;
    spent.steps++;
    spent.usage = addUsage(spent.usage, event.usage);
    // Where the server reports no usage, the size of the context stands in, so that the limit still holds.
    tokens += event.usage.inputTokens + event.usage.outputTokens || event.context.used;
    if (limits.steps && spent.steps >= limits.steps) abort.abort(limitReached(limits.steps, "step"));
    if (limits.tokens && tokens >= limits.tokens) abort.abort(limitReached(limits.tokens, "token"));
  };
  const { signal } = abort;
  const listener: NightLimits["listener"] = ({ say, onEvent }) => ({
    ...{ signal, say, stop },
    onEvent(event) {
      onEvent(event);
      count(event);
    },
  });
  return { signal, listener, fail: (error) => abort.abort(error) };
}
