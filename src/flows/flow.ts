// A flow once it is loaded and checked.
import { summarise } from "../gui/describe.ts";
import { quote } from "../gui/see/elements.ts";
import type { Keys, Parameter, Written } from "./format.ts";
import type { Values } from "./params.ts";
import type { Compiled } from "./step.ts";

export type FlowStep = Compiled & {
  written: Written;
  /** The file that it stands in, which for a step of a called flow is that flow's. */
  source: Source;
  keys: Keys;
  line: number;
  /** The step again with these values. A name that they lack stays as `${name}`. */
  resolve(values: Values): Compiled;
  /** The steps under `then`, or those of a `repeat`. */
  branch?: FlowStep[];
  /** The steps under `else`. */
  otherwise?: FlowStep[];
  /** The flow of a `call`. */
  callee?: Flow;
};

export interface Source {
  path: string;
  /** The path as the user is shown it. */
  file: string;
  folder: string;
  project: string;
}

export interface Flow extends Source {
  description?: string;
  params: Record<string, Parameter>;
  /** The parameters that were given, and the defaults of the others. */
  values: Values;
  /** The names of those that were given. */
  given: string[];
  /** The names that the steps of a row use, and so the columns that a data file can supply. */
  columns: string[];
  /** With those of the flows that it calls. */
  programs: string[];
  handlers: FlowStep[];
  steps: FlowStep[];
  /** Without these, the whole flow runs for each row. */
  eachRow?: FlowStep[];
  recover: FlowStep[];
  cleanup: FlowStep[];
}

/** The lists of steps that a flow has, by their keys in the file. */
export function sectionsOf({ handlers, steps, eachRow = [], recover, cleanup }: Flow): [string, FlowStep[]][] {
  const sections = { handlers, steps, each_row: eachRow, recover, finally: cleanup };
  return Object.entries(sections).filter(([, list]) => list.length > 0);
}

/** Every step of a flow and of the flows that it calls. */
export function stepsOf(flow: Flow): FlowStep[] {
  return everyStep(topSteps(flow));
}

/** These steps, each followed by those nested in it. */
export function everyStep(steps: FlowStep[]): FlowStep[] {
  return steps.flatMap((step) => [step, ...everyStep(nestedIn(step))]);
}

/** The names under which these steps read values, once each. */
export function readsOf(steps: FlowStep[]): string[] {
  return [...new Set(everyStep(steps).flatMap(({ as }) => as ?? []))];
}

function topSteps(flow: Flow): FlowStep[] {
  return sectionsOf(flow).flatMap(([, steps]) => steps);
}

function nestedIn({ branch = [], otherwise = [], callee }: FlowStep): FlowStep[] {
  return [...branch, ...otherwise, ...(callee ? topSteps(callee) : [])];
}

export function describeStep(step: Compiled): string {
  if (step.kind === "call") return `call ${quote(step.flow)}`;
  const summary = summarise(step.action, { optional: step.kind !== "action" });
  if (step.kind === "repeat") return `repeat until ${summary.replace(/^if /, "")}`;
  return step.as ? `${summary} as ${step.as}` : summary;
}

/** The flow for a person to read: a line for each step, indented as it is nested, and the keys that stand between. */
export function listSteps(flow: Flow, indent = ""): { text: string; line?: number }[] {
  const list = (steps: FlowStep[], at: string): { text: string; line?: number }[] =>
    steps.flatMap((step) => [
      { text: at + describeStep(step), line: step.line },
      ...list(step.branch ?? [], `${at}  `),
      ...(step.otherwise ? [{ text: `${at}else` }, ...list(step.otherwise, `${at}  `)] : []),
      ...(step.callee ? listSteps(step.callee, `${at}  `) : []),
    ]);
  const sections = sectionsOf(flow);
  if (sections.length === 1) return list(flow.steps, indent);
  return sections.flatMap(([key, steps]) => [{ text: `${indent}${key}:` }, ...list(steps, `${indent}  `)]);
}
