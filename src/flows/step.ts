// Checks one step of a file, and fills in its values.
import * as z from "zod";
import { validated, type YamlFile } from "../config/yaml-file.ts";
import { chordsOf, modifiersOf } from "../gui/act/keys.ts";
import { remark } from "../gui/remark.ts";
import { type Action, type ActionName, type Condition, condition, MAIN_ARGUMENT } from "../gui/schema.ts";
import { UsageError } from "../platform/errors.ts";
import {
  ACTIONS,
  callArguments,
  findSessionTarget,
  isRecord,
  type Keys,
  mapText,
  ROW_NUMBER,
  repeatArguments,
  retry,
  STEP_ARGUMENTS,
  standIn,
  TAKE_TEXT,
  typed,
  type Written,
} from "./format.ts";
import { fill } from "./params.ts";

/** How long an `if` and an `until` wait by default. It is short, since the condition often does not come true. */
const IF_SECONDS = 2;
const UNTIL_SECONDS = 1;
const KINDS = [...ACTIONS, "if", "repeat", "call"] as const;

export type Compiled = {
  /** The names in it that had no value yet, and still stand as `${name}`. */
  late: string[];
  retry?: number;
  /** The name for what a `read` reads. */
  as?: string;
} & (
  | { kind: "action"; action: Action }
  /** The action of an `if` or a `repeat` is the wait for its condition. */
  | { kind: "if"; action: Action }
  | { kind: "repeat"; action: Action; max: number }
  | { kind: "call"; action?: undefined; flow: string; with: Record<string, string> }
);

/** The value of a name, or undefined if it gets one only as the flow runs. It throws for a name that is unknown. */
export type LookUp = (name: string, where: () => string) => string | undefined;

/** One step of a file, with its values filled in and all of it checked, except for the steps nested in it. */
export function compile(source: YamlFile, lookUp: LookUp): Compiled {
  const kind = kindOf(source);
  const written = source.value as Written;
  if (written[kind] === null) throw new UsageError("flows.empty_step", { where: source.where([kind]), kind });
  const late: string[] = [];
  const unfilled: { keys: Keys; text: string }[] = [];
  const filled = mapText(expanded(withoutNestedSteps(kind, written)), (text, keys) => {
    const lateBefore = late.length;
    const result = fill(text, (name) => {
      const value = lookUp(name, () => source.where(keys));
      if (value === undefined) late.push(name);
      return value ?? `\${${name}}`;
    });
    const isRowNumber = keys.at(-1) === "row" && keys.at(-2) !== "with" && text === `\${${ROW_NUMBER}}`;
    if (isRowNumber && /^[1-9]\d*$/.test(result)) return Number(result);
    if (late.length === lateBefore) return typed(result, keys);
    unfilled.push({ keys, text: result });
    return standIn(result, keys);
  });
  const keys = kind === "call" ? undefined : findSessionTarget(filled);
  if (keys) throw new UsageError("flows.session_target", { where: source.where(keys), key: String(keys.at(-1)) });
  const check = <Shape extends z.ZodRawShape>(shape: Shape) => {
    const step = validated({ ...source, value: filled }, z.strictObject(shape));
    // A step that still lacks values is only shown, and a person must see `${name}` there and not its stand-in.
    for (const { keys, text } of unfilled) {
      const holder = keys.slice(0, -1).reduce((part, key) => part[key] as Written, step as Written);
      holder[keys.at(-1) as string] = text;
    }
    return step;
  };

  if (kind === "if") {
    const step = check({ if: condition, ...NESTED });
    if (!isSteps(written.then)) throw new UsageError("flows.if_without_then", { where: source.where([]) });
    if (written.else !== undefined) needSteps(source, ["else"], written.else);
    return { kind, late, action: { name: "wait", args: { timeout: IF_SECONDS, ...step.if } } };
  }
  if (kind === "repeat") {
    const { until, max } = check({ repeat: repeatArguments(z.unknown().optional()) }).repeat;
    needSteps(source, ["repeat", "steps"], (written.repeat as Written).steps);
    return { kind, late, max, action: { name: "wait", args: { timeout: UNTIL_SECONDS, ...until } } };
  }
  if (kind === "call") {
    const step = check({ call: callArguments, retry });
    return { kind, late, flow: step.call.flow, with: step.call.with ?? {}, retry: step.retry };
  }
  const shape = { [kind]: STEP_ARGUMENTS[kind], ...(kind !== "wait" && { expect: condition.optional() }), retry };
  const step = check(shape) as Written;
  const { as, ...args } = step[kind] as Written;
  const action = { name: kind, args, ...(step.expect !== undefined && { expect: step.expect as Condition }) } as Action;
  try {
    if (action.name === "key" && !action.args.keys.includes("${")) chordsOf(action.args.keys);
    if (action.name === "click" && !action.args.hold?.includes("${")) modifiersOf(action.args.hold);
  } catch (error) {
    throw new UsageError("flows.at", { where: source.where([kind]), cause: error as Error });
  }
  return { kind: "action", late, action, as: as as string | undefined, retry: step.retry as number | undefined };
}

/** Named so that a misspelt one gets its hint. */
const NESTED = Object.fromEntries(["then", "else"].map((key) => [key, z.unknown().optional()]));

function withoutNestedSteps(kind: string, written: Written): Written {
  if (kind === "repeat" && isRecord(written.repeat)) {
    const { steps: _, ...repeat } = written.repeat;
    return { ...written, repeat };
  }
  const { then: _, else: __, ...own } = written;
  return kind === "if" ? own : written;
}

function isSteps(value: unknown): boolean {
  return Array.isArray(value) && value.length > 0;
}

function needSteps(source: YamlFile, keys: Keys, value: unknown): void {
  if (!isSteps(value)) throw new UsageError("flows.no_steps", { where: source.where(keys), key: String(keys.at(-1)) });
}

function kindOf(source: YamlFile): (typeof KINDS)[number] {
  const present = isRecord(source.value) ? Object.keys(source.value) : [];
  const kinds = present.flatMap((key) => KINDS.filter((kind) => kind === key));
  if (kinds.length > 1) throw new UsageError("flows.two_actions", { where: source.where(kinds.slice(1, 2)), kinds });
  if (kinds[0]) return kinds[0];
  if (present.includes("else")) throw new UsageError("flows.else_alone", { where: source.where([]) });
  const keys = Object.fromEntries([...KINDS, "expect", "retry"].map((key) => [key, z.unknown().optional()]));
  const usage = remark("flows.step_usage", { kinds: [...KINDS] });
  validated(
    source,
    z.strictObject(
      { ...keys, ...NESTED },
      { error: ({ code }) => (code === "invalid_type" ? usage.message : undefined) },
    ),
  );
  throw new UsageError("flows.at", { where: source.where([]), cause: usage });
}

/** A bare string stands for the main argument of a step, and for the text of a condition or a target. */
export function expanded(value: unknown, isStep = true): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => {
      if (key === "with") return [key, part];
      const ofStep = key === "call" ? "flow" : Object.hasOwn(MAIN_ARGUMENT, key) && MAIN_ARGUMENT[key as ActionName];
      const main = TAKE_TEXT.includes(key) ? "text" : isStep && ofStep;
      return [key, main && typeof part === "string" ? { [main]: part } : expanded(part, false)];
    }),
  );
}
