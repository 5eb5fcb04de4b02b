// Turns how an action ended into the outcome that its caller and the log get.

import { Failure } from "../../platform/errors.ts";
import { Refused } from "../../policy/authorize.ts";
import { Unavailable } from "../guards/available.ts";
import { Stopped } from "../guards/failsafe.ts";
import { programName } from "../guards/whitelist.ts";
import { type Remark, remark } from "../remark.ts";
import { assertNotBlack, type Pane } from "../see/view.ts";
import type { Outcome } from "../types.ts";
import type { ActionResult } from "./perform.ts";
import type { RunState } from "./run-state.ts";
import type { Step } from "./step.ts";

export function resultOfError(error: unknown, step: Step | undefined): ActionResult {
  const report = error instanceof Error ? error : new Error(String(error));
  if (error instanceof Stopped) return { status: "stopped", report };
  if (step?.signal.aborted) return { status: "stopped", report: remark("gui.cancelled") };
  if (error instanceof Refused)
    return { status: "refused", report, ...(error.needs.length > 0 && { needs: error.needs }) };
  if (error instanceof Unavailable) return { status: "failed", report, ...(!step?.input.sent && { deferred: true }) };
  try {
    // A black screen is the real cause of whatever was not found on it.
    assertNotBlack(step?.latest ?? []);
  } catch (black) {
    return resultOfError(black, step);
  }
  return { status: "failed", report };
}

export function outcomeOf({ report, ...result }: ActionResult, step: Step | undefined): Omit<Outcome, "ms"> {
  const window = step?.window ?? step?.latest[0]?.window;
  return {
    ...result,
    message: report.message,
    ...(report instanceof Failure && report.toJSON()),
    waits: step?.waits ?? [],
    presses: step?.input.presses.length ? step.input.presses : undefined,
    retries: step?.retries ?? 0,
    waitedMs: Math.round(step?.waitedMs ?? 0),
    match: step?.match,
    program: window && programName(window.program),
    window: window?.title,
  };
}

/** Names the other programs' windows that lie over the run's, if there are any. */
export function coversOf({ guard }: RunState, panes: Pane[]): Remark | undefined {
  const names = panes.flatMap(({ foreignCovers }) => foreignCovers.map((window) => guard.describe(window)));
  const covers = [...new Map(names.map((name) => [JSON.stringify(name), name])).values()];
  return covers.length > 0 ? remark("gui.partly_covered", { covers }) : undefined;
}
