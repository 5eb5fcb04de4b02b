import type { Config } from "../config/schema.ts";
import type { Message, ModelReply, ToolMessage } from "../model/types.ts";
import { type CallRunner, startCalls } from "./calls.ts";
import type { RunResult } from "./events.ts";
import { repetitions, STOP_AT, stepSignature, WARN_AT } from "./repair/repeats.ts";

/**
 * What the loop needs of its host. The loop keeps no state between turns, and holds to this:
 * - each message is added before anything acts on it, so a crash loses nothing that was done;
 * - each call gets exactly one result, in the calls' order, also when the turn is interrupted;
 * - it ends by returning, or by throwing the model's failure or the signal's reason.
 */
export interface LoopHost {
  limits: Config["limits"];
  tools: CallRunner;
  /** The model's next reply to the conversation, which already holds that reply. */
  step(signal: AbortSignal): Promise<ModelReply>;
  spent(): { steps: number; tokens: number };
  add(message: Message): void;
  note(text: string): void;
  warn(message: string): void;
  /** Moves the user's queued messages into the conversation, and says whether there were any. */
  takeQueued(): boolean;
}

export type Outcome = Pick<RunResult, "status" | "text">;

export async function runLoop(host: LoopHost, signal: AbortSignal): Promise<Outcome> {
  const signatures: string[] = [];
  for (;;) {
    const { message, truncated } = await host.step(signal);
    const results: ToolMessage[] = [];
    for (const pending of startCalls(message.calls, host.tools, signal)) {
      const result = await pending;
      host.add(result);
      results.push(result);
    }
    signal.throwIfAborted();

    if (host.takeQueued()) signatures.length = 0;
    else if (message.calls.length === 0) return finish(message.text, truncated, host);
    else signatures.push(stepSignature(message.calls, results));

    const repeats = repetitions(signatures);
    const limit = limitReached(host, repeats);
    if (limit) return { status: "limit", text: `Stopped: ${limit}.` };
    if (repeats >= WARN_AT) {
      host.warn(`The model has made the same calls ${repeats} times, with the same results.`);
      host.note(
        `You have made the same call ${repeats} times with the same result. Do something else or finish; at ${STOP_AT} the run is stopped.`,
      );
    }
  }
}

function finish(text: string, truncated: boolean, host: LoopHost): Outcome {
  if (truncated)
    host.warn("The answer was cut off at the model's output limit. Raise model.maxOutputTokens, or ask it to go on.");
  else if (!text.trim()) host.warn("The model ended its turn without an answer.");
  return { status: truncated ? "limit" : "done", text };
}

function limitReached({ limits, spent }: LoopHost, repeats: number): string | undefined {
  const { steps, tokens } = spent();
  if (repeats >= STOP_AT) return `the model repeated the same call ${repeats} times with the same result`;
  if (steps >= limits.steps) return `the limit of ${limits.steps} steps was reached. Raise it with --max-steps`;
  if (limits.tokens && tokens >= limits.tokens)
    return `the limit of ${limits.tokens} tokens was reached. Raise it with --max-tokens`;
  return undefined;
}
