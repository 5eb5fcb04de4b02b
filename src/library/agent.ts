import type { AgentEvent, RunResult } from "../agent/events.ts";
import type { Mode } from "../policy/decide.ts";
import { connect, listener } from "./connect.ts";
import type { CallOptions, Closable, CommonOptions, ModelOptions } from "./options.ts";
import { callTool, declaration, type Tool } from "./tools.ts";

export interface AgentOptions extends CommonOptions, ModelOptions {
  mode?: Mode;
  /** A session's id, or `true` for the project's latest. */
  resume?: string | true;
  /** They run in this process and need no approval. Deny rules still hold. */
  tools?: Tool<unknown>[];
  /** Hears the events that `run --json` prints. */
  onEvent?(event: AgentEvent): void;
}

export interface RunOptions extends CallOptions {
  /** Each `data` is base64. */
  images?: { data: string; mimeType: string }[];
  /** A command that must exit 0 for the run to be done. */
  check?: string;
  /** How often a failed check goes back to the model. The default is 2. */
  retries?: number;
}

/** One conversation. Its calls run one at a time, in order. */
export interface Agent extends Closable {
  readonly session: string;
  /** Runs one turn. It throws unless the turn is done. */
  run(prompt: string, options?: RunOptions): Promise<RunResult>;
  setMode(mode: Mode, options?: CallOptions): Promise<void>;
  /** A unified diff of all that the session changed. */
  diff(options?: CallOptions): Promise<string>;
  /** Takes back the file changes of the last turn, and returns the report. */
  undo(options?: CallOptions): Promise<string>;
  redo(options?: CallOptions): Promise<string>;
}

export async function createAgent({ tools = [], onEvent, ...options }: AgentOptions = {}): Promise<Agent> {
  const settings = { ...options, tools: tools.map(declaration) };
  const { opened, call, closable } = await connect<{ session: string }>("agent", settings, {
    event: listener(onEvent),
    tool: ({ index, input }: { index: number; input: unknown }, signal) =>
      callTool(tools[index] as Tool<unknown>, input, signal),
  });
  return {
    ...closable,
    session: opened.session,
    run: (prompt, { signal, ...rest } = {}) => call("run", { prompt, ...rest }, { signal }),
    setMode: (mode, options) => call("setMode", { mode }, options),
    diff: (options) => call("diff", {}, options),
    undo: (options) => call("undo", {}, options),
    redo: (options) => call("redo", {}, options),
  };
}
