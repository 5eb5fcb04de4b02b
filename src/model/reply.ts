import type { LanguageModelV4StreamPart } from "@ai-sdk/provider";
import { readArguments, readFinalArguments } from "./arguments.ts";
import { ModelFailure } from "./failure.ts";
import type { AssistantMessage, ModelEvent, ModelReply, Reasoning } from "./types.ts";

/** Gathers one streamed reply. A stream that ends before its finish is a failure, never a short answer. */
export async function readReply(
  stream: AsyncIterable<LanguageModelV4StreamPart>,
  emit: (event: ModelEvent) => void,
): Promise<ModelReply> {
  const message: AssistantMessage = { role: "assistant", text: "", reasoning: [], calls: [] };
  let reply: ModelReply | undefined;
  const calls: { toolCallId: string; toolName: string; input: string }[] = [];
  for await (const part of stream) {
    if (part.type === "error") throw part.error;
    if (part.type === "text-delta") message.text += part.delta;
    if (part.type === "reasoning-start") message.reasoning.push({ text: "" });
    if (part.type === "reasoning-start" || part.type === "reasoning-delta") {
      const block = message.reasoning.at(-1) as Reasoning;
      Object.assign(block, part.providerMetadata?.anthropic);
      if (part.type === "reasoning-delta") block.text += part.delta;
    }
    if ((part.type === "text-delta" || part.type === "reasoning-delta") && part.delta) {
      emit({ type: part.type === "text-delta" ? "text" : "reasoning", delta: part.delta });
    }
    if (part.type === "tool-call") calls.push(part);
    if (part.type === "finish") {
      const { unified: reason, raw = "no reason was given" } = part.finishReason;
      if (["interrupted", "error"].includes(reason))
        throw new ModelFailure("transient", "model.replyUnfinished", { said: raw });
      if (reason === "content-filter") emit({ type: "warning", message: "The provider's filter cut the reply short." });
      const { inputTokens: input, outputTokens: output } = part.usage;
      const usage = {
        inputTokens: input.total ?? 0,
        cachedTokens: input.cacheRead ?? 0,
        outputTokens: output.total ?? 0,
      };
      reply = { message, usage, truncated: reason === "length" };
    }
  }
  if (!reply) throw new ModelFailure("transient", "model.replyUnfinished", {});
  for (const call of calls) {
    const read = reply.truncated && call === calls.at(-1) ? readFinalArguments : readArguments;
    message.calls.push({ id: call.toolCallId, name: call.toolName, ...read(call.input) });
  }
  return reply;
}
