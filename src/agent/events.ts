import type { BackgroundCommand, ToolDetails, ToolKind } from "../mcp/extension.ts";
import type { Usage } from "../model/types.ts";
import type { Answer, Question } from "../policy/question.ts";

export type RunStatus = "done" | "failed" | "limit" | "stopped";

export interface RunResult {
  type: "result";
  status: RunStatus;
  /** The model's answer, or why there is none. */
  text: string;
  /** Of a failure: the model could not be reached, it refused the request, or the config is wrong. */
  cause?: "outage" | "model" | "config";
  /** What `text` says, as a code and data, where the turn ended in an expected failure or at a limit. */
  error?: ToolDetails["error"];
  session: string;
  steps: number;
  usage: Usage;
}

/**
 * Everything that the core has to say. The terminal and `run --json` both read this stream. Of a sub-agent it has the
 * steps and the calls, each with the id of the `delegate` call as `parent`.
 */
export type AgentEvent =
  /** A message of the user's entered the conversation. A queued one comes when its step begins. */
  | { type: "user"; text: string }
  | { type: "text"; delta: string }
  | { type: "reasoning"; delta: string }
  /** One reply of the model is complete. `usage` is that call's; `context` is in tokens. */
  | { type: "step"; step: number; usage: Usage; context: { used: number; window: number }; parent?: string }
  /** The text and reasoning streamed since the last `step` are void: the call is made again. */
  | { type: "retry"; attempt: number; seconds: number; reason: string }
  | {
      type: "tool_start";
      id: string;
      name: string;
      kind: ToolKind;
      arguments: Record<string, unknown>;
      parent?: string;
    }
  | { type: "tool_progress"; id: string; message: string }
  | {
      type: "tool_end";
      id: string;
      name: string;
      kind: ToolKind;
      text: string;
      isError: boolean;
      details?: ToolDetails;
      parent?: string;
    }
  /** Waits for `Agent.answer`. Only an attended agent asks, one question at a time. `call` is its `tool_start`'s id. */
  | { type: "question"; id: string; call?: string; server: string; question: Question }
  /** The question is closed, by an answer or because its call ended. */
  | { type: "answered"; id: string; action: Answer["action"] }
  /** Slow preparation, such as a download. `done` and `total` are bytes. */
  | { type: "progress"; label: string; done?: number; total?: number }
  /** The turn's check has run. */
  | { type: "check"; command: string; passed: boolean; output: string }
  /** The commands that now run in the background. */
  | { type: "background"; commands: BackgroundCommand[] }
  | { type: "compacted"; before: number; after: number }
  | { type: "warning"; message: string }
  | RunResult;
