// How a step and a flow ended.
import type { Method, Outcome, Status } from "../gui/types.ts";
import { describeStep, type FlowStep } from "./flow.ts";
import type { Written } from "./format.ts";

export interface StepReport extends Pick<Outcome, "code" | "data"> {
  line: number;
  /** Set where the line is not in the flow itself, but in one that it calls. */
  calledFile?: string;
  summary: string;
  /** `absent` is an `if` whose condition did not come true. `skipped` was never begun. */
  status: Status | "absent" | "skipped";
  message: string;
  method?: Method;
  /** Of a step that failed: what it waited for, in order. */
  waits?: string[];
  ms: number;
  /** `ms` without the time spent waiting for the program or the person. */
  ownMs: number;
}

export interface Replay {
  status: "done" | "failed" | "stopped";
  /** For a failure: the file and line, what was expected and what was there. */
  message: string;
  /** What the `read` steps read. */
  values: Record<string, string>;
  /** A step that ran more than once is reported as it ended last. */
  steps: StepReport[];
  /** The steps that it got through. An `if` that it failed inside becomes a `wait` and the steps that passed. */
  passed: Written[];
  /** Its first action found the desktop locked or in use, so it can simply be run again later. */
  deferred?: boolean;
}

export function isFailure({ status }: Pick<StepReport, "status">): boolean {
  return status === "failed" || status === "refused" || status === "stopped";
}

export function skipped(step: FlowStep, flowFile: string): StepReport {
  const { line, source } = step;
  const calledFile = source.file !== flowFile && { calledFile: source.file };
  return { line, ...calledFile, summary: describeStep(step), status: "skipped", message: "", ms: 0, ownMs: 0 };
}
