import type { Setup } from "../config/load.ts";
import { createSend, isLoopback } from "../platform/network.ts";
import { withToolCalls } from "./calls/index.ts";
import { chosenProvider, type Endpoint, resolveEndpoint } from "./endpoint.ts";
import { caller } from "./request.ts";
import { withRetries } from "./retry.ts";
import type { Model, ModelCall, ModelEvent } from "./types.ts";
import { contextWindowOf } from "./window.ts";

type Emit = (event: ModelEvent) => void;
export type ModelSetup = Pick<Setup, "home" | "config">;

const RETRIES = 5;
const IDLE_SECONDS = 180;
/** A processor can take many minutes over a long prompt before the first token. */
const LOCAL_IDLE_SECONDS = 1800;

/** Makes the configured model ready. For `local` that may download it, and starts its server. */
export async function openModel(setup: ModelSetup, emit: Emit, signal: AbortSignal): Promise<Model> {
  const { config, home } = setup;
  const { endpoint, stop } =
    chosenProvider(config.model) === "local"
      ? await (await import("./local/index.ts")).startLocalModel(setup, emit, signal)
      : { endpoint: resolveEndpoint(config.model, home, process.env), stop: () => {} };
  const idle = endpoint.idleTimeout ?? (isLoopback(new URL(endpoint.baseUrl)) ? LOCAL_IDLE_SECONDS : IDLE_SECONDS);
  const send = createSend(config.network, idle);
  const connect = async (to: Endpoint): Promise<ModelCall> => {
    const attempt = await caller(to, send);
    return (request, report) =>
      withRetries(() => attempt(request, report), to.retries ?? RETRIES, request.signal, report);
  };
  return {
    id: `${endpoint.provider}/${endpoint.name}`,
    contextWindow: await contextWindowOf(endpoint, send, signal),
    ...(await withToolCalls(endpoint, send, signal, connect)),
    close: stop,
  };
}

/** Makes one tiny request, with no retry, and returns the model's id. What it throws says how to mend the fault. */
export async function checkModel({ home, config }: ModelSetup, emit: Emit, signal: AbortSignal): Promise<string> {
  const model = await openModel({ home, config: { ...config, model: { ...config.model, retries: 0 } } }, emit, signal);
  try {
    const messages = [{ role: "user" as const, text: "Say OK." }];
    // Some models answer a plain request, and refuse any that offers a tool.
    const tools = [{ name: "wait", description: "Not needed.", inputSchema: { type: "object", properties: {} } }];
    await model.call({ system: "This is a connection test.", messages, tools, maxOutputTokens: 16, signal }, () => {});
    return model.id;
  } finally {
    model.close();
  }
}
