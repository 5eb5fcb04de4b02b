import * as z from "zod";
import { validated, type YamlFile } from "../config/yaml-file.ts";
import { chordsOf, modifiersOf } from "../gui/act/keys.ts";
import { remark } from "../gui/remark.ts";
import { type Action, type ActionName, type Condition, condition, MAIN_ARGUMENT } from "../gui/schema.ts";
import { UsageError } from "../platform/errors.ts";
import {
  ACTIONS,
  findSessionTarget,
  isRecord,
  mapText,
  STEP_ARGUMENTS,
  TAKE_TEXT,
  typed,
  type Written,
} from "./format.ts";
import { fill, type Values } from "./params.ts";

/** How long an `if` waits by default. It is short, since its condition often does not come true. */
const IF_SECONDS = 2;
const KINDS = [...ACTIONS, "if"];

export interface Compiled {
  /** For an `if`, the wait for its condition. */
  action: Action;
  /** The name for what a `read` reads. */
  as?: string;
}

/** One step of a file, with its values filled in and all of it checked. */
export function compile(source: YamlFile, values: Values): Compiled {
  const kind = kindOf(source);
  const { then: branch, ...own } = source.value as Written;
  if (own[kind] === null) throw new UsageError("flows.empty_step", { where: source.where([kind]), kind });
  const filled = mapText(expanded(kind === "if" ? own : source.value), (text, keys) => {
    const lookUp = (name: string): string => {
      const value = values.get(name);
      if (value !== undefined) return value;
      throw new UsageError("flows.unknown_name", { where: source.where(keys), name, known: [...values.keys()] });
    };
    return typed(fill(text, lookUp), keys);
  });
  const keys = findSessionTarget(filled);
  if (keys) throw new UsageError("flows.session_target", { where: source.where(keys), key: String(keys.at(-1)) });

  if (kind === "if") {
    const step = validated({ ...source, value: filled }, z.strictObject({ if: condition }));
    if (!Array.isArray(branch) || branch.length === 0)
      throw new UsageError("flows.if_without_then", { where: source.where([]) });
    return { action: { name: "wait", args: { timeout: IF_SECONDS, ...step.if } } };
  }
  const shape = { [kind]: STEP_ARGUMENTS[kind], ...(kind !== "wait" && { expect: condition.optional() }) };
  const step = validated({ ...source, value: filled }, z.strictObject(shape)) as Record<string, Written>;
  const { as, ...args } = step[kind] as Written;
  const action = { name: kind, args, ...(step.expect && { expect: step.expect as Condition }) } as Action;
  try {
    if (action.name === "key" && !action.args.keys.includes("${")) chordsOf(action.args.keys);
    if (action.name === "click") modifiersOf(action.args.hold);
  } catch (error) {
    throw new UsageError("flows.at", { where: source.where([kind]), cause: error as Error });
  }
  return { action, as: as as string | undefined };
}

function kindOf(source: YamlFile): ActionName | "if" {
  const kinds = isRecord(source.value) ? Object.keys(source.value).filter((key) => KINDS.includes(key)) : [];
  if (kinds.length === 1) return kinds[0] as ActionName | "if";
  if (kinds.length > 1) {
    throw new UsageError("flows.two_actions", { where: source.where(kinds.slice(1, 2)), kinds });
  }
  const keys = Object.fromEntries([...KINDS, "expect", "then"].map((key) => [key, z.unknown().optional()]));
  const usage = remark("flows.step_usage", { kinds: KINDS });
  validated(
    source,
    z.strictObject(keys, { error: ({ code }) => (code === "invalid_type" ? usage.message : undefined) }),
  );
  throw new UsageError("flows.at", { where: source.where([]), cause: usage });
}

/** A bare string stands for the main argument of an action, and for the text of a condition or a target. */
function expanded(value: unknown, isStep = true): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => {
      const main = TAKE_TEXT.includes(key)
        ? "text"
        : isStep && Object.hasOwn(MAIN_ARGUMENT, key) && MAIN_ARGUMENT[key as ActionName];
      return [key, main && typeof part === "string" ? { [main]: part } : expanded(part, false)];
    }),
  );
}
