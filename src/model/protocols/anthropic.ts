import { createAnthropic } from "@ai-sdk/anthropic";
import type { Endpoint } from "../endpoint.ts";
import { type Body, type Protocol, rewritingBody, STALE_THINKING } from "./protocol.ts";

/** The API wants a limit in every request. */
const USUAL_OUTPUT_TOKENS = 16_384;
const DROP_STALE_THINKING = {
  anthropic: { thinking: { type: "adaptive", blockBinding: { prefixMismatchBehavior: "drop_block" } } },
};

/** Anthropic's Messages API. */
export function connect({ name, baseUrl, apiKey, extraBody }: Endpoint, send: typeof fetch): Protocol {
  // Older models refuse this option, so it is sent only once a model has asked for it.
  let dropsStaleThinking = false;
  const withExtras = (body: Body): Body => {
    const thinking = dropsStaleThinking && {
      thinking: { ...(body.thinking as Body), ...(extraBody?.thinking as Body) },
    };
    return { ...body, ...extraBody, ...thinking };
  };
  const fetch = extraBody ? rewritingBody(send, withExtras) : send;
  // Given no key at all, the library would take one from the environment.
  const model = createAnthropic({ baseURL: baseUrl, fetch, apiKey: apiKey ?? "none" }).languageModel(name);
  return {
    stream: (options) =>
      model.doStream({
        ...options,
        maxOutputTokens: options.maxOutputTokens ?? USUAL_OUTPUT_TOKENS,
        providerOptions: dropsStaleThinking ? DROP_STALE_THINKING : undefined,
      }),
    adaptTo({ said }) {
      if (dropsStaleThinking || !STALE_THINKING.test(said)) return false;
      dropsStaleThinking = true;
      return true;
    },
  };
}
