import { OpenAICompatibleChatLanguageModel } from "@ai-sdk/openai-compatible";
import type { Endpoint } from "../endpoint.ts";
import { withEveryType } from "../tool-schema.ts";
import { type Body, keyHeaders, type Protocol, STALE_THINKING } from "./protocol.ts";

interface ChatMessage extends Body {
  role: string;
  tool_calls?: Body[];
}

interface ChatBody extends Body {
  messages: ChatMessage[];
  tools?: { function: { parameters: Body } }[];
  response_format?: { json_schema?: { strict?: boolean } };
}

const REASONING_FIELD = /\breasoning(_content|_details)?\b|extra_content/;
const NOT_ACCEPTED = /unsupported|not (permitted|allowed)|extra_forbidden|unknown (field|name|param)|unrecognized/i;
/** What Google documents for a call that Gemini did not make itself. */
const NO_SIGNATURE = { google: { thought_signature: "skip_thought_signature_validator" } };

/** Chat Completions, with each server's departures from it. */
export function connect(endpoint: Endpoint, send: typeof fetch): Protocol {
  let sendsReasoning = endpoint.provider !== "openai";
  const model = new OpenAICompatibleChatLanguageModel(endpoint.name, {
    provider: "chat",
    url: ({ path }) => endpoint.baseUrl + path,
    headers: () => keyHeaders(endpoint),
    fetch: send,
    includeUsage: true,
    supportsStructuredOutputs: true,
    transformRequestBody(given) {
      const body = adaptBody(given as ChatBody, endpoint);
      const adapt = (message: ChatMessage) =>
        sendsReasoning ? adaptReply(message, endpoint) : withoutReasoning(message);
      const messages = body.messages.map((message) => (message.role === "assistant" ? adapt(message) : message));
      return { ...body, messages, ...endpoint.extraBody };
    },
  });
  return {
    // Only the raw chunks show which field the reasoning came in.
    stream: (options) => model.doStream({ ...options, includeRawChunks: true }),
    adaptTo({ said }) {
      const refusesReasoning = (REASONING_FIELD.test(said) && NOT_ACCEPTED.test(said)) || STALE_THINKING.test(said);
      if (!sendsReasoning || !refusesReasoning) return false;
      sendsReasoning = false;
      return true;
    },
  };
}

function adaptBody(body: ChatBody, { provider, name }: Endpoint): ChatBody {
  // With `strict: true` some servers refuse optional fields, and with `false` some do not enforce the schema.
  delete body.response_format?.json_schema?.strict;
  if (provider === "openai") return { ...body, max_tokens: undefined, max_completion_tokens: body.max_tokens };
  // Claude caches only when asked to.
  if (provider === "openrouter" && /^~?anthropic\//.test(name))
    return { ...body, cache_control: { type: "ephemeral" } };
  if (!/kimi|moonshot/i.test(`${provider} ${name}`)) return body;
  const tools = body.tools?.map((tool) => ({
    ...tool,
    function: { ...tool.function, parameters: withEveryType(tool.function.parameters) },
  }));
  return { ...body, tools };
}

function adaptReply(message: ChatMessage, { provider, name }: Endpoint): ChatMessage {
  // These answer 400 when an assistant message lacks the field, even where there was no reasoning.
  if (provider === "deepseek" || provider === "kimi") {
    return { ...withoutReasoning(message), reasoning_content: message.reasoning_content ?? message.reasoning ?? "" };
  }
  if (/deepseek|kimi/i.test(name) && !message.reasoning)
    return { ...message, reasoning_content: message.reasoning_content ?? "" };
  // Gemini signs the first call of a reply, and refuses a history in which that has no signature.
  const [first, ...others] = message.tool_calls ?? [];
  if (!first || !/gemini/i.test(name) || provider === "openrouter") return message;
  return { ...message, tool_calls: [{ extra_content: NO_SIGNATURE, ...first }, ...others] };
}

function withoutReasoning({ reasoning, reasoning_content, reasoning_details, ...message }: ChatMessage): ChatMessage {
  return { ...message, tool_calls: message.tool_calls?.map(({ extra_content, ...call }) => call) };
}
