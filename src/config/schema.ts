import * as z from "zod";
import { sentence } from "../messages/index.ts";
import { LANGUAGES, languageNamed } from "../messages/languages.ts";
import { ruleSchema } from "./rule.ts";
import { boardSection } from "./sections/board.ts";
import { browser } from "./sections/browser.ts";
import { docs } from "./sections/docs.ts";
import { filesSection } from "./sections/files.ts";
import { gui } from "./sections/gui.ts";
import { hooksSection } from "./sections/hooks.ts";
import { jobsSection } from "./sections/jobs.ts";
import { serversSection } from "./servers.ts";

export const PROVIDERS = [
  ...(["local", "openai", "anthropic", "deepseek", "qwen", "kimi", "glm", "openrouter"] as const),
  ...(["ollama", "lmstudio", "openai-compatible"] as const),
] as const;
export type Provider = (typeof PROVIDERS)[number];

/** Forgives letter case and spaces, as in `LM Studio`. */
export function providerNamed(name: string): Provider | undefined {
  const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  return PROVIDERS.find((provider) => plain(provider) === plain(name));
}

const count = z.int().positive();
const address = z.url({ protocol: /^https?$/, error: sentence("config.expected_address") });

const modelSection = z.strictObject({
  provider: z.preprocess((name) => providerNamed(String(name)) ?? name, z.enum(PROVIDERS)).optional(),
  name: z.string().min(1).optional(),
  baseUrl: address.optional(),
  apiKeyEnv: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, sentence("config.expected_key_variable"))
    .optional(),
  /** How the model is asked for tool calls. Left out, it is `auto`. */
  toolCalls: z.enum(["auto", "native", "text", "constrained"]).optional(),
  /** Whether it gets a short prompt, few tools and more help. Left out, its size decides. */
  small: z.boolean().optional(),
  vision: z.boolean().optional(),
  contextWindow: z.int().min(2048).optional(),
  maxOutputTokens: count.optional(),
  idleTimeout: z.number().positive().max(86_400).optional(),
  retries: z.int().min(0).max(100).optional(),
  /** Merged into each request's body, for a provider's own switches. */
  extraBody: z.record(z.string(), z.unknown()).optional(),
  llamaServer: z.string().optional(),
  llamaArgs: z.array(z.coerce.string()).optional(),
});

export const configSchema = z.strictObject({
  version: z.literal(1, sentence("config.expected_version")).default(1),
  language: z
    .preprocess((name) => languageNamed(String(name)) ?? String(name).toLowerCase(), z.enum(["auto", ...LANGUAGES]))
    .default("auto"),
  model: modelSection.prefault({}),
  permissions: z
    .strictObject({ allow: z.array(ruleSchema).default([]), deny: z.array(ruleSchema).default([]) })
    .prefault({}),
  limits: z
    .strictObject({
      steps: count.default(200),
      minutes: z.number().positive().max(20_000).optional(),
      tokens: count.optional(),
    })
    .prefault({}),
  network: z.strictObject({ proxy: address.optional(), certificates: z.array(z.string()).default([]) }).prefault({}),
  shell: z
    .strictObject({
      program: z.string().optional(),
      timeout: z.number().positive().max(86_400).default(120),
      sandbox: z.boolean().default(false),
    })
    .prefault({}),
  undo: z
    .strictObject({
      /** Whether what commands and other programs change is recorded too. */
      commands: z.boolean().default(true),
      megabytes: z.number().positive().default(1000),
    })
    .prefault({}),
  hooks: hooksSection.default({}),
  files: filesSection.prefault({}),
  mcpServers: serversSection.default({}),
  docs: docs.prefault({}),
  browser: browser.prefault({}),
  gui: gui.prefault({}),
  board: boardSection.prefault({}),
  jobs: jobsSection.prefault({}),
});

export type Config = z.output<typeof configSchema>;
export type ModelConfig = Config["model"];

/** One file's or the flags' settings, with no defaults filled in. */
export type Layer = z.input<typeof configSchema>;
