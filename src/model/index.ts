import type { LanguageModelV4StreamPart } from "@ai-sdk/provider";
import type { Setup } from "../config/load.ts";
import { createFetch, isLoopback } from "../platform/network.ts";
import { chosenProvider, type Endpoint, resolveEndpoint } from "./endpoint.ts";
import { classify } from "./failure.ts";
import { toPrompt } from "./prompt.ts";
import { createProvider } from "./provider.ts";
import { readReply } from "./reply.ts";
import { withRetries } from "./retry.ts";
import type { Model, ModelEvent, ModelReply, ModelRequest } from "./types.ts";
import { contextWindowOf } from "./window.ts";

type Emit = (event: ModelEvent) => void;
export type ModelSetup = Pick<Setup, "home" | "config">;

const RETRIES = 5;
const IDLE_SECONDS = 180;
/** A processor can take many minutes over a long prompt before the first token. */
const LOCAL_IDLE_SECONDS = 1800;
const ANTHROPIC_OUTPUT_TOKENS = 16_384;

/** Makes the configured model ready. For `local` that may download it, and starts its server. */
export async function openModel(setup: ModelSetup, emit: Emit, signal: AbortSignal): Promise<Model> {
  const { config, home } = setup;
  const { endpoint, stop } =
    chosenProvider(config.model) === "local"
      ? await (await import("./local/index.ts")).startLocalModel(setup, emit, signal)
      : { endpoint: resolveEndpoint(config.model, home, process.env), stop: () => {} };
  const idle = endpoint.idleTimeout ?? (isLoopback(new URL(endpoint.baseUrl)) ? LOCAL_IDLE_SECONDS : IDLE_SECONDS);
  const send = createFetch(config.network, idle);
  const attempt = await caller(endpoint, send);
  return {
    id: `${endpoint.provider}/${endpoint.name}`,
    contextWindow: await contextWindowOf(endpoint, send, signal),
    call: (request, report) =>
      withRetries(() => attempt(request, report), endpoint.retries ?? RETRIES, request.signal, report),
    close: stop,
  };
}

async function caller(
  endpoint: Endpoint,
  send: typeof fetch,
): Promise<(request: ModelRequest, emit: Emit) => Promise<ModelReply>> {
  const provider = await createProvider(endpoint, send);
  const outputLimit =
    endpoint.maxOutputTokens ?? (endpoint.protocol === "anthropic" ? ANTHROPIC_OUTPUT_TOKENS : undefined);
  return async ({ system, messages, tools, maxOutputTokens, schema, temperature, signal }, emit) => {
    try {
      const { stream } = await provider.doStream({
        prompt: toPrompt(system, messages, endpoint),
        tools: tools.map((tool) => ({ type: "function", ...tool })),
        maxOutputTokens: maxOutputTokens ?? outputLimit,
        responseFormat: schema && { type: "json", name: "reply", schema },
        temperature,
        abortSignal: signal,
      });
      return await readReply(stream as unknown as AsyncIterable<LanguageModelV4StreamPart>, emit);
    } catch (error) {
      signal.throwIfAborted();
      throw classify(error, new URL(endpoint.baseUrl).host);
    }
  };
}

/** Makes one tiny request, with no retry, and returns the model's id. What it throws says how to mend the fault. */
export async function checkModel({ home, config }: ModelSetup, emit: Emit, signal: AbortSignal): Promise<string> {
  const model = await openModel({ home, config: { ...config, model: { ...config.model, retries: 0 } } }, emit, signal);
  try {
    const messages = [{ role: "user" as const, text: "Say OK." }];
    await model.call(
      { system: "This is a connection test.", messages, tools: [], maxOutputTokens: 16, signal },
      () => {},
    );
    return model.id;
  } finally {
    model.close();
  }
}
