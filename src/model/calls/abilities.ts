import type { Send } from "../../platform/network.ts";
import type { Endpoint } from "../endpoint.ts";
import { askServer } from "../http.ts";

/** What a server tells of itself and its model. A field is missing where it does not tell. */
export interface Abilities {
  /** Whether the chat template shows the model both its tools and its own earlier calls. */
  showsCalls?: boolean;
  parameters?: number;
  isLlamaCpp?: boolean;
}

interface OllamaModel {
  capabilities?: string[];
  model_info?: { "general.parameter_count"?: number };
}

interface LlamaProps {
  chat_template?: string;
  chat_template_caps?: { supports_tools?: boolean; supports_tool_calls?: boolean };
}

interface LlamaModels {
  data?: { meta?: { n_params?: number } }[];
}

const ANSWER_MS = 5000;

/** Asks a server that the user runs. Hosted providers are not asked, since their models all take tools. */
export async function abilitiesOf(endpoint: Endpoint, send: Send, signal: AbortSignal): Promise<Abilities> {
  const { provider, name, baseUrl } = endpoint;
  const ask = async <T>(path: string, body?: object): Promise<T | undefined> => {
    const patience = AbortSignal.any([signal, AbortSignal.timeout(ANSWER_MS)]);
    const answer = await askServer<T>(endpoint, send, new URL(path, baseUrl), { body, signal: patience });
    signal.throwIfAborted();
    return answer;
  };
  const named = { parameters: parametersInName(name) };
  if (provider === "lmstudio") return named;
  if (provider === "ollama") {
    const shown = await ask<OllamaModel>("./api/show", { model: name });
    return {
      showsCalls: shown?.capabilities?.includes("tools"),
      parameters: shown?.model_info?.["general.parameter_count"] || named.parameters,
    };
  }
  if (provider !== "local" && provider !== "openai-compatible") return {};
  const props = await ask<LlamaProps>("./props");
  if (!props?.chat_template && !props?.chat_template_caps) return named;
  const caps = props.chat_template_caps;
  return {
    showsCalls: caps && caps.supports_tools !== false && caps.supports_tool_calls !== false,
    parameters: (await ask<LlamaModels>(`${baseUrl}/models`))?.data?.[0]?.meta?.n_params || named.parameters,
    isLlamaCpp: true,
  };
}

/** The size in a name such as Qwen2.5-3B. In 30B-A3B the larger figure is the size, and 8x7B has none. */
function parametersInName(name: string): number | undefined {
  const billions = [...name.matchAll(/(?<![a-z\d.])(\d+(?:\.\d+)?)b(?![a-z\d])/gi)].map((match) => Number(match[1]));
  return billions.length > 0 ? Math.max(...billions) * 1e9 : undefined;
}
