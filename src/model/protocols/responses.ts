import { OpenAIResponsesLanguageModel } from "@ai-sdk/openai/internal";
import type { Endpoint } from "../endpoint.ts";
import { type Body, keyHeaders, type Protocol, rewritingBody } from "./protocol.ts";

/** OpenAI keeps nothing, so its reasoning travels in the history, encrypted. A strict schema allows no optional field. */
const OPTIONS = { openai: { store: false, strictJsonSchema: false } };

/** OpenAI's Responses API, the only one in which its newer models can call tools. */
export function connect(endpoint: Endpoint, send: typeof fetch): Protocol {
  let sendsReasoning = true;
  const rewrite = (body: Body): Body => ({
    ...body,
    input: (body.input as Body[]).filter(({ type }) => sendsReasoning || type !== "reasoning"),
    ...inResponsesTerms(endpoint.extraBody ?? {}),
  });
  const model = new OpenAIResponsesLanguageModel(endpoint.name, {
    provider: "openai.responses",
    url: ({ path }) => endpoint.baseUrl + path,
    headers: () => keyHeaders(endpoint),
    fetch: rewritingBody(send, rewrite),
  });
  return {
    stream: (options) => model.doStream({ ...options, providerOptions: OPTIONS }),
    adaptTo({ said }) {
      // Reasoning that was encrypted for another account or model cannot be read.
      if (!sendsReasoning || !/encrypted[ _]content|of type 'reasoning'/i.test(said)) return false;
      sendsReasoning = false;
      return true;
    },
  };
}

/** A config may name these switches as Chat Completions does. */
function inResponsesTerms({ reasoning_effort, max_completion_tokens, verbosity, ...rest }: Body): Body {
  return {
    ...(reasoning_effort !== undefined && { reasoning: { effort: reasoning_effort } }),
    ...(max_completion_tokens !== undefined && { max_output_tokens: max_completion_tokens }),
    ...(verbosity !== undefined && { text: { verbosity } }),
    ...rest,
  };
}
