import { createHash } from "node:crypto";
import type { LanguageModelV4FilePart, LanguageModelV4Message, LanguageModelV4TextPart } from "@ai-sdk/provider";
import { imagesLeftOut, type Sight } from "./images.ts";
import { reasoningFields, reasoningParts } from "./reasoning.ts";
import type { AssistantMessage, Image, Message, ToolMessage } from "./types.ts";

type UserPart = LanguageModelV4TextPart | LanguageModelV4FilePart;

const CACHE_HERE = { anthropic: { cacheControl: { type: "ephemeral" } } };

/** History as the provider library takes it. It is done for each request, so a change of model loses nothing. */
export function toPrompt(system: string, messages: readonly Message[], model: Sight): LanguageModelV4Message[] {
  const prompt: LanguageModelV4Message[] = [{ role: "system", content: system, providerOptions: CACHE_HERE }];
  const leftOut = imagesLeftOut(messages, model);
  // Many providers refuse an image in a tool's result, and many chat templates two user messages in a row.
  let waiting: UserPart[] = [];
  const flush = (): void => {
    if (waiting.length > 0) prompt.push({ role: "user", content: joinTexts(waiting) });
    waiting = [];
  };
  for (const message of messages) {
    if (message.role === "assistant") {
      flush();
      prompt.push(assistantMessage(message, model));
      continue;
    }
    const images = (message.images ?? []).filter((image) => !leftOut.has(image)).map(imagePart);
    const reasons = new Set(message.images?.flatMap((image) => leftOut.get(image) ?? []));
    const notes = [...reasons].map((reason) => `[An image was left out, because ${reason}.]`);
    const text = [message.text, ...notes].join("\n").toWellFormed();
    if (message.role === "user") waiting.push({ type: "text", text: text.trim() ? text : "(no text)" }, ...images);
    else {
      prompt.push(toolMessage(message, text, model));
      if (images.length > 0) waiting.push({ type: "text", text: `The image from ${message.name}:` }, ...images);
    }
  }
  flush();
  return prompt.map((message, index) =>
    index === prompt.length - 1
      ? { ...message, providerOptions: { ...message.providerOptions, ...CACHE_HERE } }
      : message,
  );
}

function joinTexts(parts: UserPart[]): UserPart[] {
  const texts = parts.flatMap((part) => (part.type === "text" ? part.text : []));
  return texts.length === parts.length ? [{ type: "text", text: texts.join("\n\n") }] : parts;
}

function imagePart({ data, mimeType }: Image): LanguageModelV4FilePart {
  return { type: "file", data: { type: "data", data }, mediaType: mimeType };
}

/** Claude and GPT refuse some ids that other models make. Any other model gets its ids back as they were. */
function callId(id: string, { protocol, name }: Sight): string {
  const isStrict = protocol !== "openai" || /claude|gpt-\d/i.test(name);
  if (!isStrict || /^[\w-]{1,40}$/.test(id)) return id;
  return `call_${createHash("sha256").update(id).digest("hex").slice(0, 24)}`;
}

function assistantMessage({ text, reasoning, calls }: AssistantMessage, model: Sight): LanguageModelV4Message {
  const isChat = model.protocol === "openai";
  return {
    role: "assistant",
    providerOptions: isChat ? { openaiCompatible: reasoningFields(reasoning) } : undefined,
    content: [
      ...(isChat ? [] : reasoningParts(reasoning)),
      ...(text.trim() ? [{ type: "text" as const, text }] : []),
      ...calls.map(({ id, name, arguments: input, signature }) => ({
        type: "tool-call" as const,
        toolCallId: callId(id, model),
        toolName: name,
        input,
        providerOptions: { google: { thoughtSignature: signature } },
      })),
    ],
  };
}

function toolMessage({ id, name, isError }: ToolMessage, text: string, model: Sight): LanguageModelV4Message {
  const output = isError
    ? { type: "error-text" as const, value: `Error: ${text}` }
    : { type: "text" as const, value: text || "(no output)" };
  return { role: "tool", content: [{ type: "tool-result", toolCallId: callId(id, model), toolName: name, output }] };
}
