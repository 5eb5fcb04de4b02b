import type { LanguageModelV4 } from "@ai-sdk/provider";
import type { Endpoint } from "./endpoint.ts";

interface ChatBody {
  messages?: { role: string; reasoning_content?: string }[];
  response_format?: { json_schema?: { strict?: boolean } };
  [key: string]: unknown;
}

export async function createProvider(endpoint: Endpoint, send: typeof fetch): Promise<LanguageModelV4> {
  const { protocol, name, baseUrl: baseURL, apiKey, extraBody } = endpoint;
  const withExtras: typeof fetch = (url, init) =>
    send(url, { ...init, body: JSON.stringify({ ...JSON.parse(String(init?.body)), ...extraBody }) });
  const shared = { baseURL, fetch: extraBody ? withExtras : send };
  if (protocol === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // Given no key at all, the library would take one from the environment.
    return createAnthropic({ ...shared, apiKey: apiKey ?? "none" }).languageModel(name);
  }
  const { OpenAICompatibleChatLanguageModel } = await import("@ai-sdk/openai-compatible");
  return new OpenAICompatibleChatLanguageModel(name, {
    provider: "chat",
    url: ({ path }) => baseURL + path,
    headers: () => (apiKey ? { authorization: `Bearer ${apiKey}` } : {}),
    fetch: shared.fetch,
    includeUsage: true,
    supportsStructuredOutputs: true,
    transformRequestBody: (body) => adapt(body, endpoint),
  });
}

function adapt(body: ChatBody, { provider, name }: Endpoint): ChatBody {
  // With `strict: true` some servers refuse optional fields, and with `false` some do not enforce the schema.
  delete body.response_format?.json_schema?.strict;
  if (provider === "openai") {
    const messages = body.messages?.map((message) => ({ ...message, reasoning_content: undefined }));
    return { ...body, messages, max_tokens: undefined, max_completion_tokens: body.max_tokens };
  }
  // These answer 400 when an assistant message lacks the field, even where there was no reasoning.
  if (!/deepseek|kimi/i.test(`${provider} ${name}`)) return body;
  return {
    ...body,
    messages: body.messages?.map((message) =>
      message.role === "assistant" ? { reasoning_content: "", ...message } : message,
    ),
  };
}
