import type { LanguageModelV4, LanguageModelV4CallOptions } from "@ai-sdk/provider";
import type { Endpoint } from "../endpoint.ts";
import type { ModelFailure } from "../failure.ts";

/** One way of talking to a server. Its library is loaded only when it is used. */
export interface Protocol {
  stream(options: LanguageModelV4CallOptions): ReturnType<LanguageModelV4["doStream"]>;
  /** Changes all later requests to avoid a refusal. True if it did, so that the request is worth sending again. */
  adaptTo(refusal: ModelFailure): boolean;
}

export type Body = Record<string, unknown>;

/** A `fetch` that changes the JSON body which the library made. */
export function rewritingBody(send: typeof fetch, rewrite: (body: Body) => Body): typeof fetch {
  return (url, init) => send(url, { ...init, body: JSON.stringify(rewrite(JSON.parse(String(init?.body)))) });
}

export function keyHeaders({ protocol, apiKey }: Pick<Endpoint, "protocol" | "apiKey">): Record<string, string> {
  if (protocol === "anthropic") return { "x-api-key": apiKey ?? "none", "anthropic-version": "2023-06-01" };
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {};
}

/** Claude's refusal of thinking that it wrote under another system prompt, other tools or an earlier history. */
export const STALE_THINKING = /bound to a different conversation/i;
