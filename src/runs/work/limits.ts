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

/** A listener that adds each step to `spent`, and whose signal also aborts at the night's limits. */
export function withLimits(
  listener: JobListener,
  limits: WorkPlan["limits"],
  spent: { steps: number; usage: Usage },
  cleanup: DisposableStack,
): NightListener {
  const abort = new AbortController();
  const stop = (reason: string): void => abort.abort(new EarlyEnd("stopped", reason));
  const minutes = limits.minutes ?? NIGHT_MINUTES;
  cleanup.use(setTimeout(() => abort.abort(limitReached(Math.ceil(minutes), "minute")), minutes * 60_000));
  const interrupt = (): void => stop(sentence("jobs.work_stopped"));
  if (listener.signal.aborted) interrupt();
  listener.signal.addEventListener("abort", interrupt);
  let tokens = 0;
  const onEvent = (event: AgentEvent): void => {
    listener.onEvent(event);
    if (event.type !== "step") return;
    spent.steps++;
    spent.usage = addUsage(spent.usage, event.usage);
    // Where the server reports no usage, the size of the context stands in, so that the limit still holds.
    tokens += event.usage.inputTokens + event.usage.outputTokens || event.context.used;
    if (limits.steps && spent.steps >= limits.steps) abort.abort(limitReached(limits.steps, "step"));
    if (limits.tokens && tokens >= limits.tokens) abort.abort(limitReached(limits.tokens, "token"));
  };
  return { signal: abort.signal, say: listener.say, onEvent, stop };
}
