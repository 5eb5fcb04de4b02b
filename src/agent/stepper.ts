import { sentence } from "../messages/index.ts";
import { ModelFailure } from "../model/failure.ts";
import type { Message, Model, ModelEvent, ModelReply, ModelRequest, ToolSpec, Usage } from "../model/types.ts";
import type { AgentEvent } from "./events.ts";
import { compact } from "./history/compaction.ts";
import { ContextGauge, textTokens, tokensOf } from "./history/context.ts";
import type { Conversation } from "./history/conversation.ts";
import { repairHistory } from "./history/valid.ts";
import { LiveText } from "./repair/live-text.ts";
import { type KnownTool, repairReply } from "./repair/reply.ts";

export interface Preamble {
  /** Builds the system prompt afresh. */
  system(): string;
  tools(): ToolSpec[];
  /** Every tool that a call may name, whether or not it is offered. */
  known(): KnownTool[];
}

/** How one request differs from the usual. None of it changes the prompt's beginning, so the server's cache holds. */
export interface Steering extends Pick<ModelRequest, "temperature" | "maxOutputTokens" | "choices"> {
  /** Messages that stay in the log, and are not sent. */
  leftOut?: ReadonlySet<Message>;
}
/** Is told what each request cost, those for a summary too. */
type Count = (usage: Usage) => void;

/** Asks one model for its next reply, and keeps the conversation small enough for it. */
export class Stepper {
  readonly model: Model;
  /** The tools that this model is offered now. */
  readonly tools: Preamble["tools"];
  beforeCompaction?: (trigger: "auto" | "manual", signal: AbortSignal) => Promise<unknown>;
  readonly #gauge: ContextGauge;
  readonly #conversation: Conversation;
  readonly #preamble: Preamble;
  readonly #emit: (event: AgentEvent) => void;
  /** It changes only at a compaction, which spoils the provider's cache anyway. */
  #system = "";
  #warnedOfCut = false;

  constructor(model: Model, conversation: Conversation, preamble: Preamble, emit: (event: AgentEvent) => void) {
    this.model = model;
    this.tools = preamble.tools;
    this.#gauge = new ContextGauge(model.contextWindow);
    this.#conversation = conversation;
    this.#preamble = preamble;
    this.#emit = emit;
  }

  get window(): number {
    return this.#gauge.window;
  }

  get context(): { used: number; window: number } {
    return { used: this.#gauge.used(this.#estimate()), window: this.window };
  }

  async step(signal: AbortSignal, count: Count, steering?: Steering): Promise<ModelReply> {
    this.#system ||= this.#preamble.system();
    // Where the instructions and tools alone nearly fill the window, a summary would gain nothing.
    const gains = tokensOf(this.#conversation.messages) > this.window * 0.35;
    if (gains && this.#gauge.isFull(this.#estimate())) await this.compact(signal, count);
    try {
      return await this.#call(signal, count, steering);
    } catch (error) {
      if (!(error instanceof ModelFailure) || error.kind !== "overflow") throw error;
      this.#gauge.overflowed(this.#estimate());
      await this.compact(signal, count);
      return this.#call(signal, count, steering);
    }
  }

  async compact(signal: AbortSignal, count?: Count): Promise<void> {
    await this.beforeCompaction?.(count ? "auto" : "manual", signal);
    const before = this.context.used;
    this.#emit({ type: "progress", label: sentence("agent.compacting") });
    const { model, window } = this;
    const { messages, home } = this.#conversation;
    const { usage, ...rest } = await compact(messages, { model, window, home, signal, emit: this.#emit });
    this.#conversation.record({ type: "usage", usage });
    count?.(usage);
    this.#conversation.record({ type: "compacted", ...rest });
    this.#system = this.#preamble.system();
    this.#emit({ type: "compacted", before, after: this.context.used });
  }

  #estimate(messages = this.#conversation.messages): number {
    return textTokens(this.#system) + tokensOf(this.#preamble.tools()) + tokensOf(messages);
  }

  async #call(signal: AbortSignal, count: Count, { leftOut, ...steering }: Steering = {}): Promise<ModelReply> {
    const conversation = this.#conversation;
    const messages = leftOut ? conversation.messages.filter((message) => !leftOut.has(message)) : conversation.messages;
    const estimated = this.#estimate(messages);
    const request = {
      system: this.#system,
      messages: repairHistory(messages),
      tools: this.#preamble.tools(),
      ...steering,
      signal,
    };
    let live = new LiveText(this.#emit);
    const relay = (event: ModelEvent): void => {
      if (event.type === "retry") live = new LiveText(this.#emit);
      if (event.type === "text") live.add(event.delta);
      else this.#emit(event);
    };
    const raw = await this.model.call(request, relay).catch((error) => {
      const { shown } = live;
      // The user has read this much, and may refer to it.
      if (signal.aborted && shown) conversation.add({ role: "assistant", text: shown, reasoning: [], calls: [] });
      throw error;
    });
    const reply = { ...raw, message: repairReply(raw.message, this.#preamble.known()) };
    live.finish(reply.message.text);
    conversation.add(reply.message);
    if (!this.#gauge.calibrate(estimated, reply.usage.inputTokens)) this.#warnOfCut(estimated, reply.usage.inputTokens);
    conversation.record({ type: "usage", usage: reply.usage, context: this.context });
    count(reply.usage);
    return reply;
  }

  #warnOfCut(estimated: number, counted: number): void {
    if (this.#warnedOfCut) return;
    this.#warnedOfCut = true;
    this.#emit({ type: "warning", message: sentence("agent.prompt_may_be_cut", { counted, estimated }) });
  }
}
