// The values that a row gives a flow, and whether the flow can take them.
import { Failure } from "../../platform/errors.ts";
import type { Flow, FlowStep } from "../flow.ts";
import { ROW_NUMBER } from "../format.ts";
import { bindParameters, type Values } from "../params.ts";

export interface Row {
  /** Names it in messages and in the trace: its row in the spreadsheet. */
  number: number;
  /** By the flow's names for its columns. */
  values: Record<string, string>;
  /** Why it cannot be entered, where reading it has shown that. */
  fault?: string;
}

export const rowSteps = (flow: Flow): FlowStep[] => flow.eachRow ?? flow.steps;

/** `shared` has the parameters, and what was read before the first row. */
export function valuesFor(flow: Flow, row: Row, shared: Values): Values {
  const known = new Map([[ROW_NUMBER, String(row.number)], ...shared]);
  const bound = bindParameters(flow.params, row.values, flow.project);
  for (const name of Object.keys(row.values)) known.set(name, bound.get(name) ?? "");
  return known;
}

/** What can be known to go wrong before the first click, so that no half of the row is entered. */
export function faultOfRow(flow: Flow, row: Row): string | undefined {
  if (row.fault !== undefined) return row.fault;
  const known = valuesFor(flow, row, flow.values);
  try {
    for (const name of flow.columns) checkCell(flow, name, known.get(name), Object.hasOwn(row.values, name));
    checkSteps(rowSteps(flow), known);
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error.message;
    throw error;
  }
}

function checkCell({ params }: Flow, name: string, value: string | undefined, isFromRow: boolean): void {
  const type = params[name]?.type;
  if (value === undefined || (type === "path" && value === "")) throw new Failure("flows.row_lacks", { name });
  if (!isFromRow) return;
  // These would be typed as Tab or Enter, and could send half a form.
  if (type !== "lines" && /[\t\r\n]/.test(value)) throw new Failure("flows.cell_has_lines", { name });
  if (/[^\P{Cc}\t\r\n]/u.test(value)) throw new Failure("flows.cell_has_control", { name });
}

/** Steps in a branch are left out: the row may be one for which they do not run. */
function checkSteps(steps: FlowStep[], known: Values): void {
  for (const { resolve, callee } of steps) {
    const step = resolve(known);
    if (callee && step.kind === "call" && step.late.length === 0) {
      checkSteps(callee.steps, bindParameters(callee.params, step.with, callee.project));
    }
  }
}
