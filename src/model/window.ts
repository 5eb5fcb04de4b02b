import type { Send } from "../platform/network.ts";
import type { Endpoint } from "./endpoint.ts";
import { askServer } from "./http.ts";
import { USUAL_CONTEXT_TOKENS } from "./presets.ts";

/** Ollama and LM Studio cut a long prompt without a word, so the guess for them is their own default. */
const LOCAL_GUESS = 4096;

type Ask = <T>(path: string, body?: object) => Promise<T | undefined>;

/** The context window in tokens. A local server is asked, since it loads a model with less than the model could take. */
export async function contextWindowOf(endpoint: Endpoint, send: Send, signal: AbortSignal): Promise<number> {
  const { provider, name, baseUrl, contextWindow } = endpoint;
  if (contextWindow) return contextWindow;
  if (provider !== "ollama" && provider !== "lmstudio") return USUAL_CONTEXT_TOKENS;
  const ask: Ask = (path, body) => askServer(endpoint, send, new URL(`.${path}`, baseUrl), { body, signal });
  const window = await (provider === "ollama" ? ollamaWindow(name, baseUrl, ask) : lmStudioWindow(name, ask));
  signal.throwIfAborted();
  return window ?? LOCAL_GUESS;
}

async function ollamaWindow(name: string, baseUrl: string, ask: Ask): Promise<number | undefined> {
  // A cloud model is never loaded here, and runs with its whole window.
  if (/[-:]cloud$/.test(name) || new URL(baseUrl).hostname === "ollama.com") {
    const shown = await ask<{ model_info?: Record<string, number> }>("/api/show", { model: name });
    const entry = Object.entries(shown?.model_info ?? {}).find(([key]) => /^[^.]*\.context_length$/.test(key));
    return entry?.[1] ?? USUAL_CONTEXT_TOKENS;
  }
  await ask("/api/generate", { model: name }); // With no prompt this only loads the model.
  const loaded = await ask<{ models?: { name: string; context_length?: number }[] }>("/api/ps");
  return loaded?.models?.find((model) => [name, `${name}:latest`].includes(model.name))?.context_length;
}

interface LmStudioModel {
  key: string;
  loaded_instances?: { id: string; config?: { context_length?: number } }[];
}

/** LM Studio has no figure until the model is loaded. */
async function lmStudioWindow(name: string, ask: Ask): Promise<number | undefined> {
  const list = async () => (await ask<{ models?: LmStudioModel[] }>("/api/v1/models"))?.models;
  const windowIn = (models: LmStudioModel[] = []) =>
    models.flatMap(({ key, loaded_instances = [] }) =>
      loaded_instances.filter(({ id }) => id === name || key === name),
    )[0]?.config?.context_length;
  const models = await list();
  if (!models) return oldLmStudioWindow(name, ask);
  if (windowIn(models)) return windowIn(models);
  await ask("/api/v1/models/load", { model: name });
  return windowIn(await list());
}

/** Before version 0.4, only a request for a reply loads a model. */
async function oldLmStudioWindow(name: string, ask: Ask): Promise<number | undefined> {
  const describe = () => ask<{ state?: string; loaded_context_length?: number }>(`/api/v0/models/${name}`);
  const model = await describe();
  if (model?.state !== "not-loaded") return model?.loaded_context_length;
  await ask("/v1/chat/completions", { model: name, messages: [{ role: "user", content: "Hi" }], max_tokens: 1 });
  return (await describe())?.loaded_context_length;
}
