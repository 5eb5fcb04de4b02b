import { KEY_VARIABLES } from "../config/key-variables.ts";
import type { Provider } from "../config/schema.ts";

export interface Preset {
  label: string;
  /** A file of protocols/: `openai` is Chat Completions, which nearly every server speaks. */
  protocol: "openai" | "responses" | "anthropic";
  baseUrl?: string;
  /** Absent where the provider needs no key. */
  apiKeyEnv?: string;
  /** The model to use where the config names none. */
  name?: string;
  /** Tokens. Absent where the server is asked. */
  contextWindow?: number;
  vision?: boolean;
}

/** Too large a guess is corrected at the first overflow. */
export const USUAL_CONTEXT_TOKENS = 128_000;
export const LOCAL_CONTEXT_TOKENS = 16_384;

const chat = (label: string, baseUrl: string, apiKeyEnv?: string, name?: string): Preset => ({
  label,
  protocol: "openai",
  baseUrl,
  apiKeyEnv,
  name,
  contextWindow: USUAL_CONTEXT_TOKENS,
});

export const PRESETS: Record<Provider, Preset> = {
  local: { label: "A local model (llama.cpp)", protocol: "openai" },
  openai: {
    ...chat("OpenAI", "https://api.openai.com/v1", KEY_VARIABLES.openai, "gpt-6.1-sol"),
    protocol: "responses",
    vision: true,
  },
  anthropic: {
    label: "Anthropic",
    protocol: "anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    apiKeyEnv: KEY_VARIABLES.anthropic,
    name: "claude-sonnet-5-5",
    contextWindow: 200_000,
    vision: true,
  },
  deepseek: chat("DeepSeek", "https://api.deepseek.com/v1", KEY_VARIABLES.deepseek, "deepseek-flash"),
  qwen: chat("Qwen", "https://dashscope.aliyuncs.com/compatible-mode/v1", KEY_VARIABLES.qwen, "qwen-plus"),
  kimi: chat("Kimi", "https://api.moonshot.cn/v1", KEY_VARIABLES.kimi, "kimi-k3"),
  glm: chat("GLM", "https://open.bigmodel.cn/api/paas/v4", KEY_VARIABLES.glm, "glm-4.7"),
  openrouter: chat("OpenRouter", "https://openrouter.ai/api/v1", KEY_VARIABLES.openrouter, "openrouter/auto"),
  ollama: { label: "Ollama", protocol: "openai", baseUrl: "http://127.0.0.1:11434/v1" },
  lmstudio: { label: "LM Studio", protocol: "openai", baseUrl: "http://127.0.0.1:1234/v1" },
  "openai-compatible": { label: "Another OpenAI-compatible server", protocol: "openai" },
};
