import { dirname } from "node:path";
import { visit } from "yaml";
import * as z from "zod";
import { readYamlFile, validated, type YamlFile } from "../config/yaml-file.ts";
import { Failure, messageOf, UsageError } from "../platform/errors.ts";
import { shownPath } from "../platform/paths.ts";
import { oneLine } from "../platform/text.ts";
import { isRecord, type Keys, outline, type Parameter, parameter, VERSION, type Written } from "./format.ts";
import { bindParameters, type Values } from "./params.ts";
import { type Compiled, compile } from "./step.ts";

const MAX_DEPTH = 24;
const MAX_STEPS = 2000;
const SHOWN_FAULTS = 10;

export interface FlowStep extends Compiled {
  written: Written;
  line: number;
  /** The step again, once the values that earlier steps read are known. */
  resolve(values: Values): Compiled;
  /** The steps under an `if`. */
  branch?: FlowStep[];
}

interface Header {
  description?: string;
  params: Record<string, Parameter>;
}

export interface Flow extends Header {
  path: string;
  /** The path as the user is shown it. */
  file: string;
  folder: string;
  project: string;
  values: Values;
  programs: string[];
  steps: FlowStep[];
  cleanup: FlowStep[];
}

export interface LoadOptions {
  /** The parameters, as typed. */
  given?: Record<string, string>;
  /** What a relative path starts from. */
  project: string;
  /** For a check with no run: a parameter that has no value stays a placeholder. */
  lenient?: boolean;
}

/** Reads a flow and checks all of it with these parameters. A fault is a `UsageError` with the file and line. */
export function loadFlow(path: string, { given = {}, project, lenient }: LoadOptions): Flow {
  const { yaml, top, header } = readOutline(path);
  const file = shownPath(project, path);
  const values = bindParameters(header.params, given, { file, project, lenient });
  const faults: UsageError[] = [];
  let count = 0;

  const stepsAt = (list: unknown[], keys: Keys, known: Values): FlowStep[] =>
    list.flatMap((written, at): FlowStep[] => {
      if (++count > MAX_STEPS) throw new UsageError("flows.too_many_steps", { file, limit: MAX_STEPS });
      if (faults.length >= SHOWN_FAULTS) return [];
      const where: YamlFile["where"] = (more) => yaml.where([...keys, at, ...more]);
      const resolve = (now: Values) => compile({ ...yaml, value: written, where }, now);
      const line = Number(where([]).slice(path.length + 1));
      // A `read` under an `if` may not run, so its name is known only inside that branch.
      const inner = isRecord(written) && written.then;
      const branch = () => (Array.isArray(inner) ? stepsAt(inner, [...keys, at, "then"], new Map(known)) : undefined);
      try {
        const step = resolve(known);
        if (step.as !== undefined && known.has(step.as))
          throw new UsageError("flows.name_taken", { where: where([]), name: step.as });
        if (step.as !== undefined) known.set(step.as, `\${${step.as}}`);
        return [{ ...step, written: written as Written, line, resolve, branch: branch() }];
      } catch (error) {
        if (!(error instanceof UsageError) || count > MAX_STEPS) throw error;
        faults.push(error);
        return [];
      }
    });

  const steps = stepsAt(top.steps, ["steps"], new Map(values));
  const cleanup = stepsAt(top.finally ?? [], ["finally"], new Map(values));
  if (faults.length > 0) throw faults.reduce((earlier, next) => new UsageError("flows.faults", { earlier, next }));
  const launched = everyStep([...steps, ...cleanup]).flatMap(({ action }) =>
    action.name === "launch" ? action.args.program : [],
  );
  const programs = [...new Set([top.app ?? [], launched].flat())];
  if (programs.length === 0) throw new UsageError("flows.no_app", { where: yaml.where([]) });
  return { ...header, path, file, folder: dirname(path), project, values, programs, steps, cleanup };
}

/** A line for a list of flows. */
export function describeFlow({ name, path }: { name: string; path: string }): string {
  try {
    const { description, params } = readOutline(path).header;
    const names = Object.entries(params).map(([key, one]) => (one.default === undefined ? key : `${key}?`));
    return `${name}(${names.join(", ")})${description ? `: ${oneLine(description, 120)}` : ""}`;
  } catch (error) {
    return `${name}: cannot be read. ${oneLine(messageOf(error), 200)}`;
  }
}

export function everyStep(steps: FlowStep[]): FlowStep[] {
  return steps.flatMap((step) => [step, ...everyStep(step.branch ?? [])]);
}

function readOutline(path: string) {
  const yaml = readAsWritten(path);
  const { version } = isRecord(yaml.value) ? yaml.value : { version: undefined };
  if (Number(version) > VERSION) {
    throw new UsageError("flows.newer", { path, version, supported: VERSION });
  }
  const value = isRecord(yaml.value) ? { ...yaml.value, version: Number(version) } : yaml.value;
  const short = z.preprocess((given) => (typeof given === "string" ? { default: given } : (given ?? {})), parameter);
  const top = validated({ ...yaml, value }, outline(z.unknown(), short));
  return { yaml, top, header: { description: top.description, params: top.params ?? {} } };
}

/** YAML would make 7 of `007`, 1.1 of `1.10` and nothing of `null`. What is typed must be what was written. */
function readAsWritten(path: string): YamlFile {
  let yaml: YamlFile;
  try {
    yaml = readYamlFile(path);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    // The parser takes the brace of a bare `${name}` for the start of a map, and says so in its message.
    const isBareParameter = error.message.includes("flow-map-start");
    throw isBareParameter ? new UsageError("flows.unquoted_parameter", { cause: error }) : error;
  }
  visit(yaml.document, {
    Scalar(_, node) {
      if (typeof node.value !== "string" && node.source) node.value = node.source;
    },
  });
  const value = yaml.document.toJS() ?? {};
  if (depthOf(value) > MAX_DEPTH) throw new UsageError("flows.too_deep", { path, limit: MAX_DEPTH });
  return { ...yaml, value };
}

function depthOf(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return 1 + Object.values(value).reduce((deepest: number, part) => Math.max(deepest, depthOf(part)), 0);
}
