import type { LanguageModelV4StreamPart, LanguageModelV4ToolCall } from "@ai-sdk/provider";
import { readArguments, readFinalArguments } from "./arguments.ts";
import { ModelFailure } from "./failure.ts";
import { readFinish } from "./finish.ts";
import { ReasoningReader } from "./reasoning.ts";
import type { ModelEvent, ModelReply, ToolCall } from "./types.ts";

/** Gathers one streamed reply. A stream that ends before its finish is a failure, never a short answer. */
export async function readReply(
  stream: AsyncIterable<LanguageModelV4StreamPart>,
  emit: (event: ModelEvent) => void,
): Promise<ModelReply> {
  let text = "";
  const reasoning = new ReasoningReader();
  const streamedCalls: LanguageModelV4ToolCall[] = [];
  let finish: Extract<LanguageModelV4StreamPart, { type: "finish" }> | undefined;
  for await (const part of stream) {
    if (part.type === "error") throw part.error;
    reasoning.read(part);
    if (part.type === "text-delta") text += part.delta;
    if ((part.type === "text-delta" || part.type === "reasoning-delta") && part.delta) {
      emit({ type: part.type === "text-delta" ? "text" : "reasoning", delta: part.delta });
    }
    if (part.type === "tool-call") streamedCalls.push(part);
    if (part.type === "finish") finish = part;
  }
  if (!finish) throw new ModelFailure("transient", "model.reply_unfinished", {});
  const ending = readFinish(finish.finishReason, emit);
  const calls = streamedCalls.map((call) => toCall(call, ending !== "whole" && call === streamedCalls.at(-1)));
  const { inputTokens: input, outputTokens: output } = finish.usage;
  return {
    message: { role: "assistant", text, reasoning: reasoning.blocks, calls },
    usage: { inputTokens: input.total ?? 0, cachedTokens: input.cacheRead ?? 0, outputTokens: output.total ?? 0 },
    truncated: ending === "truncated",
  };
}

function toCall(
  { toolCallId, toolName, input, providerMetadata }: LanguageModelV4ToolCall,
  mayBeCut: boolean,
): ToolCall {
  const signature = providerMetadata?.chat?.thoughtSignature as string | undefined;
  const read = mayBeCut ? readFinalArguments : readArguments;
  return { id: toolCallId, name: toolName, ...read(input), ...(signature && { signature }) };
}
