import type { Status } from "../gui/types.ts";
import { connect, listener } from "./connect.ts";
import type { DesktopOptions } from "./desktop.ts";
import type { ErrorCode } from "./error.ts";

export interface FlowOptions extends DesktopOptions {
  /** The flow's parameters, as `--set` gives them. */
  params?: Record<string, string | number | boolean>;
  /** Where to write the run as one HTML page, however it ends. */
  trace?: string;
  onStep?(step: FlowStep): void;
}

export interface FlowStep {
  line: number;
  summary: string;
  /** `absent` is an `if` whose condition did not come true. `skipped` was never begun. */
  status: Status | "absent" | "skipped";
  message: string;
  code?: ErrorCode;
  ms: number;
}

export interface FlowResult {
  status: "done" | "failed" | "stopped";
  message: string;
  /** What the `read` steps read. */
  values: Record<string, string>;
  steps: FlowStep[];
  /** Names its audit log, as in `deskhand gui log SESSION`. */
  session: string;
  warnings: string[];
}

/** Replays a flow with no model. `flow` is a file, or a name from `deskhand flow list`. It throws unless it is done. */
export async function runFlow(flow: string, { onStep, ...options }: FlowOptions = {}): Promise<FlowResult> {
  const { call, closable } = await connect("flow", options, { step: listener(onStep) });
  try {
    return { ...(await call<FlowResult>("run", { flow }, options)), warnings: closable.warnings };
  } finally {
    await closable.close();
  }
}
