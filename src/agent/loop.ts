import type { Config } from "../config/schema.ts";
import { sentence } from "../messages/index.ts";
import type { Message, ModelReply, ToolCall, ToolMessage } from "../model/types.ts";
import { type CallRunner, startCalls } from "./calls.ts";
import { Repeats, STOP_AT, WARN_AT } from "./repair/repeats.ts";
import { Stop } from "./stop.ts";

/**
 * What the loop needs of its host. The loop keeps no state between turns, and holds to this:
 * - each message is added before anything acts on it, so a crash loses nothing that was done;
 * - each call gets exactly one result, in the calls' order, also when the turn is interrupted;
 * - it returns the reply that ends the turn, or throws: a `Stop`, the model's failure or the signal's reason.
 */
export interface LoopHost {
  limits: Config["limits"];
  tools: CallRunner;
  /** The model's next reply to the conversation, which already holds that reply. */
  step(signal: AbortSignal): Promise<ModelReply>;
  afterCalls(calls: readonly ToolCall[], results: readonly ToolMessage[], signal: AbortSignal): Promise<void>;
  /** Whether a reply without calls ends the turn. If not, the model has been told why. */
  accepts(reply: ModelReply, signal: AbortSignal): Promise<boolean>;
  spent(): { steps: number; tokens: number };
  add(message: Message): void;
  note(text: string): void;
  warn(message: string): void;
  /** Moves the user's queued messages into the conversation, and says whether there were any. */
  takeQueued(): Promise<boolean>;
}

export async function runLoop(host: LoopHost, signal: AbortSignal): Promise<ModelReply> {
  let watch = new Repeats();
  for (;;) {
    const reply = await host.step(signal);
    const { calls } = reply.message;
    const results: ToolMessage[] = [];
    for (const pending of startCalls(calls, host.tools, signal)) {
      const result = await pending;
      host.add(result);
      results.push(result);
    }
    signal.throwIfAborted();
    if (calls.length > 0) await host.afterCalls(calls, results, signal);

    let repeats = 0;
    if (await host.takeQueued()) watch = new Repeats();
    else if (calls.length > 0) repeats = watch.add({ calls, results });
    else if (await host.accepts(reply, signal)) return reply;

    enforceLimits(host, repeats);
    if (repeats >= WARN_AT) {
      host.warn(sentence("agent.repeating", { times: repeats }));
      host.note(
        `You have made the same call ${repeats} times with the same result. Do something else or finish; at ${STOP_AT} the run is stopped.`,
      );
    }
  }
}

export function enforceLimits({ limits, spent }: Pick<LoopHost, "limits" | "spent">, repeats = 0): void {
  const { steps, tokens } = spent();
  if (repeats >= STOP_AT) throw new Stop("limit", "agent.repeats", { times: repeats });
  if (steps >= limits.steps) throw new Stop("limit", "agent.step_limit", { steps: limits.steps });
  if (limits.tokens && tokens >= limits.tokens) throw new Stop("limit", "agent.token_limit", { tokens: limits.tokens });
}
