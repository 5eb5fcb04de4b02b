import type { Layer } from "../config/schema.ts";
import type { Answer, Question } from "../policy/question.ts";

/** What `agent.config.yaml` can hold. */
export type Settings = Layer;

export interface CallOptions {
  /** Stops the call, which then throws the signal's reason. */
  signal?: AbortSignal;
}

export interface CommonOptions extends CallOptions {
  /** The folder to work in. The default is the current one. */
  project?: string;
  /** The folder of Deskhand's config, keys, sessions and logs. The default is the command's. */
  home?: string;
  /** A config file over the others, as `--config` gives. */
  configFile?: string;
  /** Settings over all files. */
  config?: Settings;
  /** Rules that allow without asking, as `--allow` gives. */
  allow?: string[];
  deny?: string[];
  /** Variables over this process's own. `undefined` removes one. */
  env?: Record<string, string | undefined>;
  /** Answers what a person would be asked. Without it, whatever would ask is refused. */
  onQuestion?(question: Question, context: { signal: AbortSignal }): Answer | Promise<Answer>;
}

export interface ModelOptions {
  /** `[PROVIDER/]NAME`, as `--model` takes it. The default is the config's. */
  model?: string;
  /** The model's address. Alone, it is an OpenAI-compatible server with no key. */
  baseUrl?: string;
}

export interface Closable {
  /** Settings that were left out, such as those of a project that the user has not trusted. */
  readonly warnings: string[];
  /** Stops what is running, and returns when its processes have ended. */
  close(): Promise<void>;
  [Symbol.asyncDispose](): Promise<void>;
}
