export interface Usage {
  /** All prompt tokens, the cached ones among them. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
}

export interface Image {
  /** Base64. */
  data: string;
  mimeType: string;
}

export interface ToolCall {
  id: string;
  name: string;
  arguments: Record<string, unknown>;
  /** Why the arguments could not be read. Such a call is answered with this, and never run. */
  fault?: string;
  /** Gemini's proof of the thinking behind the call, which it wants back. */
  signature?: string;
  /** Arguments that the model gave and the tool does not have. The call's result names them. */
  ignored?: string[];
}

export interface Reasoning {
  text: string;
  /** Anthropic's proof that the block is its own, or the whole block where that is encrypted. */
  signature?: string;
  redactedData?: string;
  /** OpenAI's reasoning item, which only OpenAI can read. */
  item?: { id: string; encrypted?: string };
  /** Where a chat server sent it, if not in `reasoning_content`. */
  field?: "reasoning" | "content";
  /** OpenRouter's `reasoning_details`, which hold the signatures of the model behind it. */
  details?: Record<string, unknown>[];
}

export interface UserMessage {
  role: "user";
  text: string;
  images?: Image[];
  /** Deskhand wrote it, not the user. */
  note?: true;
}

export interface AssistantMessage {
  role: "assistant";
  text: string;
  reasoning: Reasoning[];
  calls: ToolCall[];
}

export interface ToolMessage {
  role: "tool";
  id: string;
  name: string;
  text: string;
  images?: Image[];
  isError: boolean;
}

/** History is kept in this form, and converted for the model in use at each request. */
export type Message = UserMessage | AssistantMessage | ToolMessage;

export interface ToolSpec {
  name: string;
  description?: string;
  inputSchema: Record<string, unknown>;
}

export interface Choices {
  /** A tool can come several times, each with other arguments. */
  calls: readonly ToolSpec[];
  mayAnswer: boolean;
  /** In place of those. */
  code?: CodeCall;
}

/** A call of which only one argument is open, and that is a program's text. */
export interface CodeCall extends Pick<ToolCall, "name" | "arguments"> {
  field: string;
}

export interface ModelRequest {
  system: string;
  messages: readonly Message[];
  tools: readonly ToolSpec[];
  maxOutputTokens?: number;
  /** A JSON schema that the server holds the reply's text to. It is sent as it is, in its own key order. */
  schema?: Record<string, unknown>;
  /** `model.extraBody` wins over it. */
  temperature?: number;
  /** Narrows what the reply may be. Only a server that takes a schema is held to it. */
  choices?: Choices;
  signal: AbortSignal;
}

export interface ModelReply {
  message: AssistantMessage;
  usage: Usage;
  /** The reply hit the output limit. */
  truncated: boolean;
}

export type ModelEvent =
  | { type: "text" | "reasoning"; delta: string }
  | { type: "retry"; attempt: number; seconds: number; reason: string }
  | { type: "progress"; label: string; done?: number; total?: number }
  | { type: "warning"; message: string };

/** One streamed call, retried where that can help. Throws `ModelFailure`, or the signal's reason. */
export type ModelCall = (request: ModelRequest, emit: (event: ModelEvent) => void) => Promise<ModelReply>;

export type ToolCallMode = "native" | "text" | "constrained";

export interface Model {
  /** `provider/name`. */
  id: string;
  contextWindow: number;
  /** A small model gets a short prompt, few tools and more help. */
  small: boolean;
  call: ModelCall;
  /** How it is asked for calls. Under `auto` that changes if the server refuses. */
  toolCalls(): ToolCallMode;
  close(): void;
}
