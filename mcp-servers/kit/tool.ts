import type * as z from "zod";
import type { CallScope, ToolDetails, ToolKind } from "../../src/mcp/extension.ts";
import type { Request } from "../../src/policy/authorize.ts";
import type { Policy } from "../../src/policy/decide.ts";
import type { Answer, Question } from "../../src/policy/question.ts";
import type { Group } from "../../src/policy/rules.ts";

/** All that a handler knows of its call. Under another host the session is the server's own, and the turn stays 0. */
export interface CallContext extends CallScope {
  /** The name of the tool that was called. */
  tool: string;
  home: string;
  host: "deskhand" | "other";
  /** For `decide`, where a handler needs a verdict without asking. */
  policy: Policy;
  signal: AbortSignal;
  /** Shown beside the call. It also keeps the call from timing out. */
  progress(message: string): void;
  /**
   * Throws `Refused` unless the rules or the user allow this. `group` is the tool's unless given. Under another
   * host only denies and `alwaysAsk` hold, since other approvals are that host's business.
   */
  authorize(request: Omit<Request, "server" | "tool" | "group"> & { group?: Group }): Promise<void>;
  /** Stands in for `authorize` where the handler has applied the rules in another way, as the desktop's guards do. */
  markAuthorized(): void;
  /** Throws unless the call has been authorized. Code that changes anything calls it first, in case a handler forgot. */
  assertAuthorized(): void;
  /** False for a resolved path that a rule hides. Leave it out of whatever is shown. */
  mayRead(path: string): boolean;
  /** Asks the person. The answer is `cancel` where there is none. `signal` withdraws the question. */
  ask(question: Question, signal?: AbortSignal): Promise<Answer>;
  /** Sends the host a notification. It still works after the call has ended. */
  notify(method: string, params?: Record<string, unknown>): void;
}

export interface ToolOutput {
  text: string;
  /** Base64. */
  images?: { data: string; mimeType: string }[];
  isError?: boolean;
  details?: ToolDetails;
  /** The model now has a use for the tools that are `offeredLater`. */
  needsLaterTools?: true;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  /** What the rules call it. */
  group: Group;
  /** What a front end shows it as. */
  kind: ToolKind;
  input: Input;
  /**
   * The handler calls `authorize` itself, with what it touches, and the call fails if it returns without having done
   * so. Otherwise the call is judged whole before it runs.
   */
  authorizes?: true;
  /** Some of its calls only look, so planning mode leaves the verdict to `authorize`. */
  mayOnlyLook?: true;
  /**
   * It is of no use until another of the server's tools has done something, and says so with `needsLaterTools`.
   * Till then the agent leaves it out of its requests. Other hosts are offered every tool.
   */
  offeredLater?: true;
  /** What it throws goes to the model as an error result. */
  run(args: z.output<Input>, context: CallContext): Promise<string | ToolOutput> | string | ToolOutput;
}

export interface ServerDefinition {
  /** One short line. The model sees it in every request until the tools are loaded. */
  summary: string;
  instructions?: string;
  tools: Tool[];
  /** Runs when a turn of Deskhand's own agent is over. */
  turnEnded?(): Promise<void> | void;
  /** Hears the host's other notifications. */
  notified?(method: string): void;
  /** Runs when the host goes away, before the process exits. It gets two seconds. */
  close?(): Promise<void> | void;
}

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool {
  return tool;
}

export function defineServer(server: ServerDefinition): ServerDefinition {
  return server;
}
