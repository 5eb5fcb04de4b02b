import type { Setup } from "../config/load.ts";
import { sentence } from "../messages/index.ts";
import { ModelFailure } from "../model/failure.ts";
import type { ModelReply, Usage } from "../model/types.ts";
import { explainError } from "../platform/error-log.ts";
import { Failure, UsageError } from "../platform/errors.ts";
import type { Check, Prompt } from "./api.ts";
import type { CallRunner } from "./calls.ts";
import type { AgentEvent, RunResult } from "./events.ts";
import { touchedGuides } from "./guides.ts";
import { addUsage, type Conversation } from "./history/conversation.ts";
import { fitPrompt } from "./history/long-prompt.ts";
import { type LoopHost, runLoop } from "./loop.ts";
import { Review, type TurnCheck } from "./review.ts";
import type { Coach } from "./small/coach.ts";
import type { Stepper } from "./stepper.ts";
import { Stop } from "./stop.ts";
import type { ToolboxHost } from "./tools/toolbox.ts";

export interface TurnHost {
  setup: Setup;
  conversation: Conversation;
  tools: CallRunner;
  check?: Check;
  /** Makes the model ready, which for a local one can take a download. */
  prepare(): Promise<Stepper>;
  /** In tokens. It is a guess until the model is ready. */
  contextWindow(): number;
  isPlanning(): boolean;
  isOffered(tool: string): boolean;
  takeQueued(): Prompt[];
  hasQueued(): boolean;
  hooks?: TurnHooks;
  /** A sub-agent adds to its parent's. */
  spent: { steps: number; tokens: number; usage: Usage };
  watch: ToolboxHost["watch"];
  emit(event: AgentEvent): void;
}

export interface TurnHooks {
  prompt(text: string, signal: AbortSignal): Promise<{ blocked?: string; context?: string }>;
  /** Why the model must go on, if it must. */
  answer(text: string, signal: AbortSignal): Promise<string | undefined>;
}

const MOST_HOOK_OBJECTIONS = 8;

type Outcome = Pick<RunResult, "status" | "text" | "cause" | "error">;

/** One prompt to its result: the loop, with the clock, the counting, and every way of ending made a result. */
export async function runTurn(prompt: Prompt, host: TurnHost, abort: AbortController): Promise<RunResult> {
  const { conversation, spent, emit } = host;
  const { minutes } = host.setup.config.limits;
  const timer =
    minutes && setTimeout(() => abort.abort(new Stop("limit", "agent.time_limit", { minutes })), minutes * 60_000);
  let outcome: Outcome;
  try {
    const { blocked, context } = (await host.hooks?.prompt(prompt.text, abort.signal)) ?? {};
    if (blocked) throw new Failure("agent.hook_blocked_prompt", { reason: blocked });
    conversation.beginTurn(prompt.text);
    say(prompt, host, context);
    abort.signal.throwIfAborted();
    const reply = await runLoop(await loopHost(prompt, host, abort.signal), abort.signal);
    outcome = { status: reply.truncated ? "limit" : "done", text: reply.message.text };
  } catch (error) {
    outcome = outcomeOf(abort.signal.aborted ? abort.signal.reason : error);
    abort.abort(error); // Calls that are still running must not outlive their turn.
  }
  clearTimeout(timer);
  const { steps, usage } = spent;
  const result: RunResult = { type: "result", ...outcome, session: conversation.id, steps, usage };
  emit(result);
  return result;
}

function say(prompt: Prompt, { conversation, contextWindow, setup, emit }: TurnHost, context?: string): void {
  const text = fitPrompt(prompt.text, contextWindow(), setup.home, (message) => emit({ type: "warning", message }));
  conversation.add({ role: "user", ...prompt, text });
  if (context) conversation.note(context);
  emit({ type: "user", text: prompt.text });
}

async function loopHost(prompt: Prompt, host: TurnHost, signal: AbortSignal): Promise<LoopHost> {
  const { conversation, spent, emit, isPlanning } = host;
  const note = (text: string): void => conversation.note(text);
  const warn = (message: string): void => emit({ type: "warning", message });
  const stepper = await host.prepare();
  const check = host.check && turnCheck(host.check, host);
  const review = new Review({ check, isPlanning, note, warn });
  let coach: Coach | undefined;
  if (stepper.model.small) {
    coach = new (await import("./small/coach.ts")).Coach(prompt.text, { ...host, check });
    await coach.brief(signal);
  }
  const count = (usage: Usage): void => {
    // A server that counts nothing must not escape the token limit.
    spent.tokens += usage.inputTokens + usage.outputTokens || stepper.context.used;
    spent.usage = addUsage(spent.usage, usage);
  };
  let objections = 0;
  const hooksAccept = async ({ message }: ModelReply): Promise<boolean> => {
    const reason = await host.hooks?.answer(message.text, signal);
    signal.throwIfAborted();
    if (!reason) return true;
    if (++objections > MOST_HOOK_OBJECTIONS)
      throw new Failure("agent.hook_never_content", { times: objections, reason });
    for (const tell of [warn, note]) tell(sentence("agent.hook_says", { text: reason }));
    return false;
  };
  return {
    limits: host.setup.config.limits,
    tools: heldByMessages(coach?.tools ?? host.tools, host),
    spent: () => spent,
    add: (message) => conversation.add(message),
    note,
    warn,
    async takeQueued() {
      let hasSaid = false;
      for (const next of host.takeQueued()) {
        const { blocked, context } = (await host.hooks?.prompt(next.text, signal)) ?? {};
        if (blocked) {
          warn(sentence("agent.hook_blocked_prompt", { reason: blocked }));
          continue;
        }
        say(next, host, context);
        coach?.hear(next.text);
        hasSaid = true;
      }
      return hasSaid;
    },
    async step() {
      const reply = await stepper.step(signal, count, coach?.steering(stepper.tools()));
      emit({ type: "step", step: ++spent.steps, usage: reply.usage, context: stepper.context });
      return reply;
    },
    async afterCalls(calls, results) {
      review.sawCall();
      const made = calls.filter((_, index) => !results[index]?.isError);
      for (const text of touchedGuides(made, conversation.messages, host.setup, warn))
        conversation.add({ role: "user", text, note: true });
      await coach?.afterCalls(calls, results, signal);
    },
    async accepts(reply: ModelReply) {
      // A small model's replies are kept short on purpose, so one that ran on without an answer is asked again.
      if (reply.truncated && (reply.message.text.trim() || !coach)) {
        warn(sentence("agent.answer_cut_off"));
        return true;
      }
      const accepted =
        review.isAnswer(reply) &&
        (coach?.accepts() ?? true) &&
        (await review.passesCheck(signal)) &&
        (await hooksAccept(reply));
      if (!accepted) coach?.sentBack();
      return accepted;
    },
  };
}

/** A message that the user types may call off what the model has planned, so no further call starts before it is read. */
function heldByMessages(tools: CallRunner, { hasQueued }: TurnHost): CallRunner {
  return {
    ...tools,
    run: (call, signal) => tools.run(hasQueued() ? { ...call, fault: sentence("agent.call_held") } : call, signal),
  };
}

function turnCheck(check: Check, { setup, emit, watch }: TurnHost): TurnCheck {
  return {
    ...check,
    async run(signal) {
      const { runCommand } = await import("./user-command.ts");
      const result = await watch(() => runCommand(check.command, setup, signal), signal);
      emit({ type: "check", command: check.command, ...result });
      return result;
    },
  };
}

function outcomeOf(error: unknown): Outcome {
  const told = { text: explainError(error), ...(error instanceof Failure && { error: error.toJSON() }) };
  if (error instanceof Stop) return { status: error.status, ...told };
  const ofModel = error instanceof ModelFailure && (error.kind === "transient" ? "outage" : "model");
  return { status: "failed", ...told, cause: error instanceof UsageError ? "config" : ofModel || undefined };
}
