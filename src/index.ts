// The library's surface. docs/library.md describes it, and what is not named here is private.
/// <reference lib="esnext.disposable" preserve="true" />
export type { AgentEvent, RunResult } from "./agent/events.ts";
export type { Condition, Target } from "./gui/schema.ts";
export { type Agent, type AgentOptions, createAgent, type RunOptions } from "./library/agent.ts";
export {
  type ActionInput,
  type ActionResult,
  type Desktop,
  type DesktopOptions,
  openDesktop,
} from "./library/desktop.ts";
export { DeskhandError, type ErrorCode } from "./library/error.ts";
export { type FlowOptions, type FlowResult, type FlowRow, type FlowStep, runFlow } from "./library/flow.ts";
export type { CallOptions, CommonOptions, Settings } from "./library/options.ts";
export { defineTool, type Tool } from "./library/tools.ts";
export type { Answer, Approval, Form, Question } from "./policy/question.ts";
