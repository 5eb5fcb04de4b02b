import type { Setup } from "../config/load.ts";
import type { ModelConfig } from "../config/schema.ts";
import type { BackgroundCommand, ToolKind } from "../mcp/extension.ts";
import type { McpPrompt, McpResource, OpenTransport } from "../mcp/types.ts";
import type { Message, ToolMessage, Usage, UserMessage } from "../model/types.ts";
import type { Mode } from "../policy/decide.ts";
import type { Answer } from "../policy/question.ts";
import type { Group, Permissions } from "../policy/rules.ts";
import type { AgentEvent, RunResult } from "./events.ts";
import type { ProgramTools } from "./tools/program-tools.ts";

export type Prompt = Omit<UserMessage, "role">;

/** The user's own test of the work. A turn that has one is done only when the command exits 0. */
export interface Check {
  command: string;
  /** How many times a failure goes back to the model. */
  retries?: number;
}

export const DEFAULT_RETRIES = 2;

export interface TurnOptions {
  check?: Check;
  /** Stops this turn, as `interrupt` would, also while it waits for an earlier one. */
  signal?: AbortSignal;
}

export interface AgentOptions {
  setup: Setup;
  /** Whether a person answers questions. Where nobody does, whatever would ask is refused. */
  attended: boolean;
  /** A session's id or the start of one, or `true` for this project's latest session. */
  resume?: string | true;
  /** The files server, where the caller has started it ahead. */
  filesServer?: OpenTransport;
  /** The tools of a program that embeds the agent. */
  programTools?: ProgramTools;
  /** In an editor: the first of these files that has unsaved changes. The file tools leave such a file alone. */
  firstUnsaved?(paths: string[], signal: AbortSignal): Promise<string | undefined>;
  onEvent(event: AgentEvent): void;
}

export interface ServerStatus {
  name: string;
  builtIn: boolean;
  state: "not started" | "running" | "failed";
  error?: string;
  /** Whether the model is offered its tools now. */
  loaded: boolean;
  tools: { name: string; description?: string; group: Group }[];
}

export interface AgentStatus {
  model: string;
  mode: Mode;
  permissions: Permissions;
  /** Of the whole session. */
  usage: Usage;
  context: { used: number; window: number };
  /** The rules among `permissions` that end with the session. */
  sessionRules: string[];
  sandbox: boolean;
  background: BackgroundCommand[];
}

export interface PastTurn {
  turn: number;
  prompt: string;
  /** Those that it changed, unless that is undone. */
  files: string[];
}

/** What goes back. With `dryRun` nothing does, and the report says what would become of the files. */
export interface Rewind {
  files?: boolean;
  conversation?: boolean;
  dryRun?: boolean;
}

/** One conversation. Front ends read its events and call these. Only one of the async operations runs at a time. */
export interface Agent {
  readonly session: string;
  /** Runs one turn. It never rejects: a failure is a result, which is also the turn's last event. */
  prompt(prompt: Prompt, options?: TurnOptions): Promise<RunResult>;
  /** Adds a message to the running turn, for its next step. Calls that have not started are not made. */
  queue(prompt: Prompt): void;
  /** Stops what is running at once. Returns the queued messages that the model never saw. */
  interrupt(): Prompt[];
  /** Answers a `question` event. `always` keeps the approval's rules for this project. */
  answer(id: string, answer: Answer): void;
  /** Calls a tool, such as `shell__run`, for the user, who needs no approval. The model is shown the result. */
  callTool(name: string, args: Record<string, unknown>): Promise<ToolMessage>;
  compact(): Promise<void>;
  /** Takes back the last turn's file changes, tells the model, and returns the report for the user. */
  undo(): Promise<string>;
  /** Makes again what the last undo took back. */
  redo(): Promise<string>;
  /** The turns that `rewind` can go back to, the oldest first. */
  pastTurns(): Promise<PastTurn[]>;
  /** Goes back to the start of a turn, and returns the report for the user. */
  rewind(turn: number, what: Rewind): Promise<string>;
  /** The model stops waiting for the command that is running, which goes on in the background. */
  sendToBackground(): void;
  /** A unified diff of all that this session changed. */
  diff(): Promise<string>;
  setMode(mode: Mode): void;
  /** Merges over the model in use, as a later config layer would. Throws where that is incomplete. */
  setModel(model: ModelConfig): Promise<void>;
  /** Drops a rule that was kept by `always`. */
  forgetRule(rule: string): void;
  /** What kind of thing a tool does, for showing calls from the history. */
  toolKind(name: string): ToolKind;
  status(): AgentStatus;
  history(): readonly Message[];
  servers(): ServerStatus[];
  /** What configured servers offer besides tools. It starts only a server that it has never seen. */
  offers(): Promise<{ server: string; resources: McpResource[]; prompts: McpPrompt[] }[]>;
  readResource(server: string, uri: string): Promise<Prompt>;
  getPrompt(server: string, name: string, args: Record<string, string>): Promise<Prompt>;
  close(): Promise<void>;
}
