import type { Config } from "../config/schema.ts";
import { ModelFailure } from "../model/failure.ts";
import { explainError } from "../platform/error-log.ts";
import { Failure, UsageError } from "../platform/errors.ts";
import type { Prompt } from "./api.ts";
import type { CallRunner } from "./calls.ts";
import type { AgentEvent, RunResult } from "./events.ts";
import { addUsage, type Conversation, NO_USAGE } from "./history/conversation.ts";
import { type LoopHost, type Outcome, runLoop } from "./loop.ts";
import type { Stepper } from "./stepper.ts";

/** Why a turn was aborted. */
export class Stop extends Failure {
  readonly status: "stopped" | "limit";

  constructor(status: Stop["status"], message: string) {
    super(message);
    this.status = status;
  }
}

export interface TurnHost {
  limits: Config["limits"];
  conversation: Conversation;
  tools: CallRunner;
  /** Makes the model ready, which for a local one can take a download. */
  prepare(): Promise<Stepper>;
  takeQueued(): Prompt[];
  emit(event: AgentEvent): void;
}

/** One prompt to its result: the loop, with the clock, the counting, and every way of ending made a result. */
export async function runTurn(prompt: Prompt, host: TurnHost, abort: AbortController): Promise<RunResult> {
  const { limits, conversation, tools, emit } = host;
  const spent = { steps: 0, tokens: 0, usage: NO_USAGE };
  const timeUp = new Stop(
    "limit",
    `Stopped: the limit of ${limits.minutes} minutes was reached. Raise it with --max-minutes.`,
  );
  const timer =
    limits.minutes === undefined ? undefined : setTimeout(() => abort.abort(timeUp), limits.minutes * 60_000);
  const say = (said: Prompt): void => {
    conversation.add({ role: "user", ...said });
    emit({ type: "user", text: said.text });
  };
  const loopHost = (stepper: Stepper): LoopHost => ({
    limits,
    tools,
    spent: () => spent,
    add: (message) => conversation.add(message),
    note: (text) => conversation.note(text),
    warn: (message) => emit({ type: "warning", message }),
    takeQueued: () => host.takeQueued().map(say).length > 0,
    async step(signal) {
      const reply = await stepper.step(signal);
      const { usage } = reply;
      const { context } = stepper;
      // A server that counts nothing must not escape the token limit.
      spent.tokens += usage.inputTokens + usage.outputTokens || context.used;
      spent.usage = addUsage(spent.usage, usage);
      emit({ type: "step", step: ++spent.steps, usage, context });
      return reply;
    },
  });

  let outcome: Outcome & Pick<RunResult, "cause">;
  try {
    conversation.beginTurn(prompt.text);
    say(prompt);
    outcome = await runLoop(loopHost(await host.prepare()), abort.signal);
  } catch (error) {
    outcome = outcomeOf(abort.signal.aborted ? abort.signal.reason : error);
    abort.abort(error); // Calls that are still running must not outlive their turn.
  }
  clearTimeout(timer);
  const result: RunResult = {
    type: "result",
    ...outcome,
    session: conversation.id,
    steps: spent.steps,
    usage: spent.usage,
  };
  emit(result);
  return result;
}

function outcomeOf(error: unknown): Outcome & Pick<RunResult, "cause"> {
  if (error instanceof Stop) return { status: error.status, text: error.message };
  const ofModel = error instanceof ModelFailure && (error.kind === "transient" ? "outage" : "model");
  return {
    status: "failed",
    text: explainError(error),
    cause: error instanceof UsageError ? "config" : ofModel || undefined,
  };
}
