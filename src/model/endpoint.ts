import { storedKey } from "../config/credentials.ts";
import type { ModelConfig, Provider } from "../config/schema.ts";
import { UsageError } from "../platform/errors.ts";
import { LOCAL_CONTEXT_TOKENS, PRESETS, type Preset, USUAL_CONTEXT_TOKENS } from "./presets.ts";

/** A model's config with its preset filled in and its key found. */
export interface Endpoint extends ModelConfig {
  provider: Provider;
  protocol: Preset["protocol"];
  name: string;
  baseUrl: string;
  apiKey?: string;
}

export function chosenProvider({ provider, baseUrl }: ModelConfig): Provider {
  if (provider) return provider;
  if (baseUrl) return "openai-compatible";
  throw new UsageError("model.not_chosen", { providers: Object.keys(PRESETS) });
}

/** For every provider but `local`, which has no address until it runs. Throws where something is missing. */
export function resolveEndpoint(config: ModelConfig, home: string, env: NodeJS.ProcessEnv): Endpoint {
  const provider = chosenProvider(config);
  const preset = PRESETS[provider];
  const baseUrl = (config.baseUrl ?? preset.baseUrl)?.replace(/(\/chat\/completions|\/messages|\/responses)?\/*$/, "");
  if (!baseUrl) throw new UsageError("model.no_address", { provider });
  const name = config.name ?? preset.name ?? (provider === "openai-compatible" ? "default" : undefined);
  if (!name) throw new UsageError("model.no_name", { provider });
  const apiKeyEnv = config.apiKeyEnv ?? preset.apiKeyEnv;
  const apiKey = (apiKeyEnv && env[apiKeyEnv]?.trim()) || storedKey(home, baseUrl);
  // A gateway at an address of the user's may well need no key.
  if (!apiKey && apiKeyEnv && (config.apiKeyEnv || !config.baseUrl)) {
    throw new UsageError("model.no_key", { label: preset.label, variable: apiKeyEnv });
  }
  if (apiKey && /[^ -~]/.test(apiKey)) {
    throw new UsageError("model.garbled_key", { label: preset.label });
  }
  const { protocol, contextWindow, vision } = preset;
  return {
    ...config,
    ...{ provider, protocol, name, baseUrl, apiKey },
    contextWindow: config.contextWindow ?? contextWindow,
    vision: config.vision ?? vision,
  };
}

export interface PlannedModel {
  id: string;
  /** A guess, where only the running server can tell. */
  contextWindow: number;
}

/** What a config will give, without starting or reaching anything. Throws where it is incomplete. */
export function planModel(config: ModelConfig, home: string): PlannedModel {
  if (chosenProvider(config) === "local") {
    return { id: `local/${config.name ?? "default"}`, contextWindow: config.contextWindow ?? LOCAL_CONTEXT_TOKENS };
  }
  const { provider, name, contextWindow = USUAL_CONTEXT_TOKENS } = resolveEndpoint(config, home, process.env);
  return { id: `${provider}/${name}`, contextWindow };
}
