import { distance } from "fastest-levenshtein";
import type { Send } from "../platform/network.ts";
import type { Endpoint } from "./endpoint.ts";
import { ModelFailure } from "./failure.ts";
import { askServer } from "./http.ts";

const LIST_SECONDS = 10;
const NOT_FOR_CHAT = /embed|rerank|whisper|\btts\b|dall-e|moderation|transcribe/i;
const NAME_REFUSED =
  /model.*(not (be )?found|not exist|not available|no longer|deprecated|decommissioned|retired)|(invalid|unknown|unsupported|valid|such|supported API) model|模型不存在/i;

/** The models that a server offers for chat, in its order. Empty where it does not say. */
export async function listModels(
  endpoint: Pick<Endpoint, "protocol" | "baseUrl" | "apiKey">,
  send: Send,
  stop: AbortSignal,
): Promise<string[]> {
  // Anthropic gives 20 unless asked for more.
  const url = `${endpoint.baseUrl}/models${endpoint.protocol === "anthropic" ? "?limit=1000" : ""}`;
  const signal = AbortSignal.any([stop, AbortSignal.timeout(LIST_SECONDS * 1000)]);
  const answer = await askServer<{ data?: unknown }>(endpoint, send, url, { signal });
  stop.throwIfAborted();
  const entries = Array.isArray(answer) ? answer : answer?.data;
  if (!Array.isArray(entries)) return [];
  // Gemini lists "models/NAME".
  const ids = entries.flatMap((entry) =>
    typeof entry?.id === "string" ? entry.id.replace(/^models\/(?=gem)/, "") : [],
  );
  return [...new Set<string>(ids)].filter((id) => /^\P{C}+$/u.test(id) && !NOT_FOR_CHAT.test(id));
}

/** Where the server refused the model's name, a failure that lists its models, the most alike first. Else `error`. */
export async function withLiveNames(
  error: unknown,
  endpoint: Endpoint,
  send: Send,
  signal: AbortSignal,
): Promise<unknown> {
  if (!(error instanceof ModelFailure)) return error;
  const { code, said, status } = error;
  if (code !== "model.not_found" && !(code === "model.refused" && NAME_REFUSED.test(said))) return error;
  const { name, baseUrl } = endpoint;
  const live = await listModels(endpoint, send, signal);
  if (live.length === 0 || live.includes(name) || live.includes(`${name}:latest`)) return error;
  const models = live.toSorted((a, b) => distance(name, a) - distance(name, b));
  return new ModelFailure("fatal", "model.unknown_name", {
    address: new URL(baseUrl).host,
    said,
    status,
    name,
    models,
  });
}
