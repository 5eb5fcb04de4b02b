// `model.toolCalls`: how a model is asked for calls, and how `auto` chooses.

import { sentence } from "../../messages/index.ts";
import type { Send } from "../../platform/network.ts";
import type { Endpoint } from "../endpoint.ts";
import { ModelFailure } from "../failure.ts";
import type { Model, ModelCall, ToolCallMode } from "../types.ts";
import { abilitiesOf } from "./abilities.ts";
import { withConstrainedCalls } from "./constrained.ts";
import { withTextCalls } from "./text.ts";

const MOST_SMALL_PARAMETERS = 10e9;
/** What Ollama, vLLM, llama-server and OpenRouter say of a model or a server that takes no tools. */
const NO_TOOLS = /(not|n't) support (tool|function)|enable-auto-tool-choice|requires --jinja|support tool use/i;
const NO_SCHEMA = /response_format|json[ _]schema|grammar|structured output/i;

/** Gives `connect`'s plain calls the way of calling tools that this server and model can follow. */
export async function withToolCalls(
  endpoint: Endpoint,
  send: Send,
  signal: AbortSignal,
  connect: (endpoint: Endpoint) => Promise<ModelCall>,
): Promise<Pick<Model, "call" | "small" | "toolCalls">> {
  const { toolCalls: wanted = "auto" } = endpoint;
  const { showsCalls, parameters, isLlamaCpp } = await abilitiesOf(endpoint, send, signal);
  const small = endpoint.small ?? (parameters !== undefined && parameters <= MOST_SMALL_PARAMETERS);
  // On a processor, a small model's thinking costs minutes a step.
  const noThinking = small && isLlamaCpp && { chat_template_kwargs: { enable_thinking: false } };
  const native = await connect(
    noThinking ? { ...endpoint, extraBody: { ...noThinking, ...endpoint.extraBody } } : endpoint,
  );
  const modes = { native, text: withTextCalls(native), constrained: withConstrainedCalls(native) };
  let mode: ToolCallMode = wanted !== "auto" ? wanted : showsCalls === false ? "constrained" : "native";

  const call: ModelCall = async (request, emit) => {
    try {
      return await modes[mode](request, emit);
    } catch (error) {
      const next = wanted === "auto" && request.tools.length > 0 && modeAfterRefusal(mode, error);
      if (!next) throw error;
      emit({ type: "warning", message: sentence("model.other_call_mode", { refused: mode, used: next }) });
      mode = next;
      return call(request, emit);
    }
  };
  return { call, small, toolCalls: () => mode };
}

function modeAfterRefusal(mode: ToolCallMode, error: unknown): ToolCallMode | undefined {
  const said = error instanceof ModelFailure ? String(error.data.said ?? "") : "";
  if (mode === "native" && NO_TOOLS.test(said)) return "constrained";
  return mode === "constrained" && NO_SCHEMA.test(said) ? "text" : undefined;
}
