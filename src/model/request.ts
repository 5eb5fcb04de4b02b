import type { LanguageModelV4StreamPart } from "@ai-sdk/provider";
import type { Send } from "../platform/network.ts";
import type { Endpoint } from "./endpoint.ts";
import { classify, ModelFailure } from "./failure.ts";
import { modelFetch } from "./http.ts";
import { withLiveNames } from "./names.ts";
import { PRESETS } from "./presets.ts";
import { toPrompt } from "./prompt.ts";
import type { Protocol } from "./protocols/protocol.ts";
import { readReply } from "./reply.ts";
import type { Model } from "./types.ts";

const PROTOCOLS = {
  openai: () => import("./protocols/chat.ts"),
  responses: () => import("./protocols/responses.ts"),
  anthropic: () => import("./protocols/anthropic.ts"),
};

/** Gives the function that makes one request. It does not wait and retry, but it does act on a refusal that it can mend. */
export async function caller(endpoint: Endpoint, send: Send): Promise<Model["call"]> {
  const call = await callerIn(endpoint, send);
  // A gateway that stands in for OpenAI may know only Chat Completions.
  const mayLackResponses = endpoint.protocol === "responses" && endpoint.baseUrl !== PRESETS[endpoint.provider].baseUrl;
  let chat: Model["call"] | undefined;
  const callOrFallBack: Model["call"] = async (request, emit) => {
    try {
      return await (chat ?? call)(request, emit);
    } catch (error) {
      const noRoute = error instanceof ModelFailure && [404, 405, 501].includes(error.status ?? 0);
      if (chat || !mayLackResponses || !noRoute) throw error;
      chat = await callerIn({ ...endpoint, protocol: "openai" }, send);
      return chat(request, emit);
    }
  };
  return (request, emit) =>
    callOrFallBack(request, emit).catch(async (error) => {
      throw await withLiveNames(error, endpoint, send, request.signal);
    });
}

async function callerIn(endpoint: Endpoint, send: Send): Promise<Model["call"]> {
  const protocol: Protocol = (await PROTOCOLS[endpoint.protocol]()).connect(endpoint, modelFetch(send));
  return async ({ system, messages, tools, maxOutputTokens, schema, temperature, signal }, emit) => {
    for (;;) {
      try {
        const { stream } = await protocol.stream({
          prompt: toPrompt(system, messages, endpoint),
          tools: tools.map((tool) => ({ type: "function", ...tool })),
          maxOutputTokens: maxOutputTokens ?? endpoint.maxOutputTokens,
          responseFormat: schema && { type: "json", name: "reply", schema },
          temperature,
          abortSignal: signal,
        });
        return await readReply(stream as unknown as AsyncIterable<LanguageModelV4StreamPart>, emit);
      } catch (error) {
        signal.throwIfAborted();
        const failure = classify(error, new URL(endpoint.baseUrl).host);
        const refused = failure instanceof ModelFailure && failure.code === "model.refused";
        if (!refused || !protocol.adaptTo(failure)) throw failure;
      }
    }
  };
}
