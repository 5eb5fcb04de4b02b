import type { Status } from "../gui/types.ts";
import { connect, listener } from "./connect.ts";
import type { DesktopOptions } from "./desktop.ts";
import type { ErrorCode } from "./error.ts";
import type { ModelOptions } from "./options.ts";

/** Those that `flow run` has mean the same as its flags. `data` and `out` are paths from the project. */
export interface FlowOptions extends DesktopOptions, ModelOptions {
  /** The flow's parameters, as `--set` gives them. */
  params?: Record<string, string | number | boolean>;
  /** A CSV or .xlsx file. The flow runs for each of its rows. */
  data?: string;
  /** Where the rows go with their results. */
  out?: string;
  /** Goes on with the rows that an earlier run did not begin. */
  resume?: boolean;
  /** Enters every row, even those that an earlier run entered. */
  again?: boolean;
  sheet?: string;
  encoding?: string;
  maxFailures?: number;
  /** Has the model find a target that is gone, and propose a patch. */
  heal?: boolean;
  /** Where to write the run as one HTML page, whether or not its steps succeed. */
  trace?: string;
  onStep?(step: FlowStep): void;
  onRow?(row: FlowRow): void;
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

export interface FlowRow {
  /** As a spreadsheet numbers it. */
  row: number;
  /** `unknown` was cut off in the middle, so the program may or may not have it. */
  status: "done" | "failed" | "unknown" | "not run";
  message: string;
  /** What its `read` steps read. */
  values: Record<string, string>;
}

export interface FlowResult {
  /** With `data`, `done` means that every row is. */
  status: "done" | "failed" | "stopped";
  message: string;
  /** What the `read` steps read. With `data`, this and `steps` are empty. */
  values: Record<string, string>;
  steps: FlowStep[];
  /** With `data`: the file of results, and how many rows have each status. */
  out?: string;
  rows?: Record<FlowRow["status"], number>;
  /** With `heal`: the file of the changes that the model proposes. */
  patch?: string;
  /** Names its audit log, as in `deskhand gui log SESSION`. It is missing where no row was left to enter. */
  session?: string;
  warnings: string[];
}

/** Replays a flow. `flow` is a file, or a name from `deskhand flow list`. It throws unless it is done. */
export async function runFlow(flow: string, { onStep, onRow, ...options }: FlowOptions = {}): Promise<FlowResult> {
  const { call, closable } = await connect("flow", options, { step: listener(onStep), row: listener(onRow) });
  try {
    const result = await call<FlowResult>("run", { flow }, options);
    return { ...result, warnings: [...closable.warnings, ...result.warnings] };
  } finally {
    await closable.close();
  }
}
