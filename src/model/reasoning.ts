// A model's reasoning goes back to it in the form that it came in, with whatever proves that it is the model's own.
import type { JSONObject, LanguageModelV4ReasoningPart, LanguageModelV4StreamPart } from "@ai-sdk/provider";
import type { Reasoning } from "./types.ts";

interface ChatDelta {
  reasoning_content?: string;
  reasoning?: string;
  reasoning_details?: Record<string, unknown>[];
}

/** Gathers the reasoning of one streamed reply. */
export class ReasoningReader {
  readonly #blocks: Reasoning[] = [];
  /** The library's ids of the blocks, since OpenAI ends one after the next has begun. */
  readonly #open = new Map<string, Reasoning>();
  readonly #details: Record<string, unknown>[] = [];
  /** The chat chunk that the library is reading. */
  #delta: ChatDelta | undefined;

  read(part: LanguageModelV4StreamPart): void {
    if (part.type === "raw") this.#readChunk(part.rawValue);
    if (part.type === "reasoning-start") this.#start(part.id);
    if (part.type !== "reasoning-start" && part.type !== "reasoning-delta" && part.type !== "reasoning-end") return;
    const block = this.#open.get(part.id) ?? this.#start(part.id);
    if (part.type === "reasoning-delta") block.text += part.delta;
    const { anthropic, openai } = part.providerMetadata ?? {};
    Object.assign(block, anthropic);
    if (openai?.itemId) {
      const encrypted = (openai.reasoningEncryptedContent as string | null) ?? block.item?.encrypted;
      block.item = { id: String(openai.itemId), encrypted };
    }
  }

  get blocks(): Reasoning[] {
    if (this.#details.length === 0) return this.#blocks;
    const [first = { text: "" }, ...others] = this.#blocks;
    return [{ ...first, details: this.#details }, ...others];
  }

  #start(id: string): Reasoning {
    const block: Reasoning = { text: "" };
    if (this.#delta && !this.#delta.reasoning_content) block.field = this.#delta.reasoning ? "reasoning" : "content";
    this.#blocks.push(block);
    this.#open.set(id, block);
    return block;
  }

  #readChunk(chunk: unknown): void {
    this.#delta = (chunk as { choices?: { delta?: ChatDelta }[] } | undefined)?.choices?.[0]?.delta;
    const details = this.#delta?.reasoning_details;
    if (Array.isArray(details)) for (const detail of details) this.#addDetail(detail);
  }

  /** A text comes in pieces with its signature last, and the signature holds only for the whole. */
  #addDetail(detail: Record<string, unknown>): void {
    const last = this.#details.at(-1);
    const key = { "reasoning.text": "text", "reasoning.summary": "summary" }[String(detail.type)];
    if (!key || !last || last.type !== detail.type || last.index !== detail.index) {
      this.#details.push({ ...detail });
      return;
    }
    last[key] = `${last[key] ?? ""}${detail[key] ?? ""}`;
    if (detail.signature) last.signature = detail.signature;
  }
}

/** For Anthropic and the Responses API. Each library leaves out a block that lacks its own provider's proof. */
export function reasoningParts(reasoning: Reasoning[]): LanguageModelV4ReasoningPart[] {
  return reasoning.map(({ text, signature, redactedData, item }) => ({
    type: "reasoning",
    text,
    providerOptions: {
      anthropic: { signature, redactedData },
      openai: { itemId: item?.id, reasoningEncryptedContent: item?.encrypted },
    },
  }));
}

/** For a chat server: the fields to add to the assistant's message. */
export function reasoningFields(reasoning: Reasoning[]): JSONObject {
  const fromChat = reasoning.filter(({ signature, item }) => !signature && !item);
  const textIn = (field: Reasoning["field"]) =>
    fromChat.flatMap((block) => (block.field === field ? block.text : [])).join("") || undefined;
  const details = fromChat.flatMap((block) => block.details ?? []) as JSONObject[];
  return {
    reasoning_content: textIn(undefined),
    reasoning: textIn("reasoning"),
    reasoning_details: details.length > 0 ? details : undefined,
  };
}
