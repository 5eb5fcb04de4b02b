import { summarise } from "../gui/describe.ts";
import type { Action } from "../gui/schema.ts";
import { type Caller, type Method, type Outcome, type Status, succeeded } from "../gui/types.ts";
import { Failure, messageOf } from "../platform/errors.ts";
import { Refused } from "../policy/authorize.ts";
import type { Written } from "./format.ts";
import { everyStep, type Flow, type FlowStep } from "./load.ts";

export type Perform = (action: Action, caller: Caller) => Promise<Outcome>;

export interface StepReport extends Pick<Outcome, "code" | "data"> {
  line: number;
  summary: string;
  /** `absent` is an `if` whose condition did not come true. `skipped` was never begun. */
  status: Status | "absent" | "skipped";
  message: string;
  method?: Method;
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
  steps: StepReport[];
  /** The steps that it got through. An `if` that it failed inside becomes a `wait` and the steps that passed. */
  passed: Written[];
  /** Its first action found the desktop locked or in use, so it can simply be run again later. */
  deferred?: boolean;
}

export interface ReplayOptions {
  perform: Perform;
  caller: Caller;
  onStep?(report: StepReport): void;
  /** Leaves the window as it is after a failure, for someone who will finish the job. */
  handOver?: boolean;
}

export async function replay(flow: Flow, { perform, caller, onStep, handOver }: ReplayOptions): Promise<Replay> {
  const known = new Map(flow.values);
  const read = new Map<string, string>();
  const reports = new Map<FlowStep, StepReport>();
  const failures: StepReport[] = [];
  let deferred: boolean | undefined;

  async function take(step: FlowStep): Promise<StepReport> {
    const { line, branch, as } = step;
    let action = step.action;
    const report = (more: Partial<StepReport>): StepReport => ({ ...skipped({ ...step, action }), ...more });
    try {
      action = step.resolve(known).action;
      const origin = { file: flow.file, line, ...(branch && { optional: true }) };
      const outcome = await perform(action, { ...caller, folder: flow.folder, origin });
      if (reports.size === 0) deferred = outcome.deferred;
      const { status, message, code, data, match, ms, waitedMs, value } = outcome;
      if (as !== undefined && succeeded(outcome)) for (const values of [known, read]) values.set(as, value ?? "");
      const times = { ms: Math.round(ms), ownMs: Math.round(ms - waitedMs) };
      return report({
        status: branch && outcome.timedOut ? "absent" : status,
        message,
        code,
        data,
        method: match?.method,
        ...times,
      });
    } catch (error) {
      const status = caller.signal.aborted ? "stopped" : error instanceof Refused ? "refused" : "failed";
      return report({ status, message: messageOf(error), ...(error instanceof Failure && error.toJSON()) });
    }
  }

  async function play(steps: FlowStep[], passed: Written[]): Promise<boolean> {
    for (const step of steps) {
      const report = await take(step);
      reports.set(step, report);
      onStep?.(report);
      if (isFailure(report)) {
        failures.push(report);
        return false;
      }
      const inner: Written[] = [{ wait: step.written.if }];
      if (step.branch && report.status !== "absent" && !(await play(step.branch, inner))) {
        passed.push(...inner);
        return false;
      }
      passed.push(step.written);
    }
    return true;
  }

  const passed: Written[] = [];
  const isDone = await play(flow.steps, passed);
  // After a refusal or a stop the person wants no more input. If no step passed, there is nothing to clean up.
  if (isDone || (!handOver && failures[0]?.status === "failed" && passed.length > 0)) await play(flow.cleanup, []);
  return {
    status: failures.some(({ status }) => status === "stopped") ? "stopped" : failures.length > 0 ? "failed" : "done",
    message: failures.map(({ line, summary, message }) => `${flow.file}:${line}: ${summary}: ${message}`).join("\n"),
    values: Object.fromEntries(read),
    steps: everyStep([...flow.steps, ...flow.cleanup]).map((step) => reports.get(step) ?? skipped(step)),
    passed,
    deferred,
  };
}

export function isFailure({ status }: StepReport): boolean {
  return status === "failed" || status === "refused" || status === "stopped";
}

export function describeStep({ action, branch, as }: FlowStep): string {
  const summary = summarise(action, { optional: branch !== undefined });
  return as ? `${summary} as ${as}` : summary;
}

function skipped(step: FlowStep): StepReport {
  return { line: step.line, summary: describeStep(step), status: "skipped", message: "", ms: 0, ownMs: 0 };
}
