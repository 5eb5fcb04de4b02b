import * as z from "zod";
import { validated, type YamlFile } from "../config/yaml-file.ts";
import { chordsOf, modifiersOf } from "../gui/act/keys.ts";
import { type Action, type ActionName, type Condition, condition, MAIN_ARGUMENT } from "../gui/schema.ts";
import { messageOf, UsageError } from "../platform/errors.ts";
import { ACTIONS, isRecord, type Keys, mapText, STEP_ARGUMENTS, TAKE_TEXT, typed, type Written } from "./format.ts";
import { fill, type Values } from "./params.ts";

/** A dialog that comes only sometimes is not worth the whole wait that an expected one gets. */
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
  const fault = (keys: Keys, message: string) => new UsageError(`${source.where(keys)}: ${message}`);
  const kind = kindOf(source);
  const { then: branch, ...own } = source.value as Written;
  if (own[kind] === null) throw fault([kind], `${kind} is empty. Put text that begins with # in quotes.`);
  const filled = mapText(expanded(kind === "if" ? own : source.value), (text, keys) => {
    const lookUp = (name: string): string => {
      const value = values.get(name);
      if (value !== undefined) return value;
      const known = [...values.keys()].join(", ") || "none";
      throw fault(
        keys,
        `\${${name}} is not a parameter, nor surely read before this step. Known here: ${known}. For the text itself write $\${${name}}.`,
      );
    };
    return typed(fill(text, lookUp), keys);
  });
  const passing = keysTo(filled).find((keys) => keys.at(-1) === "ref" || keys.at(-1) === "point");
  if (passing)
    throw fault(passing, `a ${passing.at(-1)} lasts for one session only. Name the target by text, role or template.`);

  if (kind === "if") {
    const step = validated({ ...source, value: filled }, z.strictObject({ if: condition }));
    if (!Array.isArray(branch) || branch.length === 0) throw fault([], "if needs then, with a list of steps.");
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
    throw fault([kind], messageOf(error));
  }
  return { action, as: as as string | undefined };
}

function kindOf(source: YamlFile): ActionName | "if" {
  const kinds = isRecord(source.value) ? Object.keys(source.value).filter((key) => KINDS.includes(key)) : [];
  if (kinds.length === 1) return kinds[0] as ActionName | "if";
  if (kinds.length > 1) {
    throw new UsageError(
      `${source.where(kinds.slice(1, 2))}: one step has ${kinds.join(" and ")}. Begin each with a dash.`,
    );
  }
  const keys = Object.fromEntries([...KINDS, "expect", "then"].map((key) => [key, z.unknown().optional()]));
  const usage = `a step is written as "- click: OK", with one of: ${KINDS.join(", ")}`;
  validated(source, z.strictObject(keys, { error: ({ code }) => (code === "invalid_type" ? usage : undefined) }));
  throw new UsageError(`${source.where([])}: ${usage}`);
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

function keysTo(value: unknown, keys: Keys = []): Keys[] {
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, part]) => [[...keys, key], ...keysTo(part, [...keys, key])]);
}
