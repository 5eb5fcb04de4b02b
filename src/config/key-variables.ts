import type { Provider } from "./schema.ts";

/** The environment variable that holds each provider's key, unless `model.apiKeyEnv` names another. */
export const KEY_VARIABLES: Partial<Record<Provider, string>> = {
  openai: "OPENAI_API_KEY",
  anthropic: "ANTHROPIC_API_KEY",
  deepseek: "DEEPSEEK_API_KEY",
  qwen: "DASHSCOPE_API_KEY",
  kimi: "MOONSHOT_API_KEY",
  glm: "ZHIPU_API_KEY",
  openrouter: "OPENROUTER_API_KEY",
};
