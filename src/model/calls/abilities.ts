import type { Endpoint } from "../endpoint.ts";

/** What a server tells of itself and its model. A field is missing where it does not tell. */
export interface Abilities {
  /** Whether the chat template shows the model both its tools and its own earlier calls. */
  showsCalls?: boolean;
  parameters?: number;
  isLlamaCpp?: boolean;
}

const ANSWER_MS = 5000;

/** Asks a server that the user runs. Hosted providers are not asked, since their models all take tools. */
export async function abilitiesOf(endpoint: Endpoint, send: typeof fetch, signal: AbortSignal): Promise<Abilities> {
  const { provider, name, baseUrl, apiKey } = endpoint;
  const ask = async (path: string, body?: object) => {
    try {
      const response = await send(new URL(path, baseUrl), {
        headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
        signal: AbortSignal.any([signal, AbortSignal.timeout(ANSWER_MS)]),
        ...(body && { method: "POST", body: JSON.stringify(body) }),
      });
      return await response.json();
    } catch {
      // The first real request reports a server that is down.
      return signal.throwIfAborted();
    }
  };
  const named = { parameters: parametersInName(name) };
  if (provider === "lmstudio") return named;
  if (provider === "ollama") {
    const shown = await ask("./api/show", { model: name });
    return {
      showsCalls: shown?.capabilities?.includes("tools"),
      parameters: shown?.model_info?.["general.parameter_count"] || named.parameters,
    };
  }
  if (provider !== "local" && provider !== "openai-compatible") return {};
  const props = await ask("./props");
  if (!props?.chat_template && !props?.chat_template_caps) return named;
  const caps = props.chat_template_caps;
  return {
    showsCalls: caps && caps.supports_tools !== false && caps.supports_tool_calls !== false,
    parameters: (await ask(`${baseUrl}/models`))?.data?.[0]?.meta?.n_params || named.parameters,
    isLlamaCpp: true,
  };
}

/** The size in a name such as Qwen2.5-3B. In 30B-A3B the larger figure is the size, and 8x7B has none. */
function parametersInName(name: string): number | undefined {
  const billions = [...name.matchAll(/(?<![a-z\d.])(\d+(?:\.\d+)?)b(?![a-z\d])/gi)].map((match) => Number(match[1]));
  return billions.length > 0 ? Math.max(...billions) * 1e9 : undefined;
}
