import * as z from "zod";
import { type ActionName, ARGUMENTS, condition, MAIN_ARGUMENT } from "../gui/schema.ts";

export const VERSION = 1;
export const ACTIONS = Object.keys(ARGUMENTS) as ActionName[];

/** A step as the file has it: each scalar is text, and each `${name}` is still in place. */
export type Written = Record<string, unknown>;

export const NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;
export const name = z.string().regex(NAME, "a name has letters, digits, _ and -, and begins with a letter");

export const parameter = z.strictObject({
  type: z.enum(["text", "path"]).optional().describe("A path is made absolute and native."),
  default: z.string().optional().describe("Without one, the parameter must be set."),
  description: z.string().optional(),
});
export type Parameter = z.infer<typeof parameter>;

/** The top of a file, around its steps. */
export function outline<Step extends z.ZodType, Param extends z.ZodType>(step: Step, param: Param) {
  return z.strictObject({
    version: z.literal(VERSION, `begin the file with "version: ${VERSION}"`),
    description: z.string().optional(),
    app: z
      .union([z.string().min(1), z.array(z.string().min(1))], "name a program, or a list of programs")
      .optional()
      .describe("The programs that the flow works."),
    params: z.record(name, param).optional().describe("Values to set with --set. Bare text is a default."),
    steps: z.array(step, "give a list of steps, each beginning with a dash").min(1, "give at least one step"),
    finally: z.array(step).optional().describe("Steps that clean up, whether or not the others succeeded."),
  });
}

/** What a step's own key holds. Only a flow's `read` has a name for its value. */
export const STEP_ARGUMENTS = { ...ARGUMENTS, read: ARGUMENTS.read.safeExtend({ as: name }) };

/** The keys of a condition or a target, where a bare string stands for its text. */
export const TAKE_TEXT = ["expect", "if", "gone", "fail_on", "into", "to"];

const TYPED_KEYS: Record<string, "number" | "boolean"> = {
  nth: "number",
  x: "number",
  y: "number",
  timeout: "number",
  count: "number",
  down: "number",
  right: "number",
  enabled: "boolean",
  checked: "boolean",
  change: "boolean",
  replace: "boolean",
};

/** For editors. The loader checks more, such as that each `${name}` is declared. */
export function jsonSchema(): object {
  const expect = condition.optional().describe("What must come true after the action.");
  const actions = ACTIONS.map((action) => {
    const full = STEP_ARGUMENTS[action];
    return z.strictObject({
      [action]: action in MAIN_ARGUMENT ? z.union([z.string(), full]) : full,
      ...(action !== "wait" && { expect }),
    });
  });
  // biome-ignore lint/suspicious/noThenProperty: it is the format's key, and its value is a list
  const step: z.ZodType = z.union([...actions, z.strictObject({ if: condition, then: z.array(z.lazy(() => step)) })]);
  const schema = z.toJSONSchema(outline(step, z.union([z.string(), z.null(), parameter])), {
    target: "draft-7",
    override: ({ jsonSchema: part }) => loosen(part),
  });
  return { title: "Deskhand flow", ...schema };
}

/** An editor reads 007 as a number and `${name}` as text, and a flow may have either where the other is meant. */
function loosen(part: Record<string, unknown>): void {
  const properties = (part.properties ?? {}) as Record<string, object>;
  for (const key of ["ref", "point"]) delete properties[key];
  for (const key of TAKE_TEXT) {
    const full = properties[key];
    if (full && !("anyOf" in full)) properties[key] = { anyOf: [{ type: ["string", "number"] }, full] };
  }
  // A pattern with Unicode classes needs a flag that JSON Schema cannot give.
  delete part.propertyNames;
  delete part.pattern;
  if (part.type === "string" && !part.enum) part.type = ["string", "number", "boolean"];
  else if (["number", "integer", "boolean"].includes(part.type as string) && part.const === undefined) {
    Object.assign(part, { type: [part.type, "string"], pattern: "^\\$\\{.+\\}$" });
  }
}

export function isRecord(value: unknown): value is Written {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A copy with each string changed. `keys` leads to it. */
export function mapText(value: unknown, change: (text: string, keys: Keys) => unknown, keys: Keys = []): unknown {
  if (typeof value === "string") return change(value, keys);
  if (Array.isArray(value)) return value.map((item, at) => mapText(item, change, [...keys, at]));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, mapText(part, change, [...keys, key])]));
}

export type Keys = readonly (string | number)[];

/** Converts text to a number or a truth value where the key takes one. All other text stays as it was written. */
export function typed(text: string, keys: Keys): string | number | boolean {
  const type = TYPED_KEYS[String(keys.at(-1))];
  if (type === "number" && /^[-+]?(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  if (type === "boolean" && /^(true|yes|on|false|no|off)$/i.test(text)) return /^(true|yes|on)$/i.test(text);
  return text;
}

/** The keys that lead to a `ref` or a `point`. Those last for one session, so a flow cannot have them. */
export function findSessionTarget(step: unknown): Keys | undefined {
  return keysTo(step).find((keys) => keys.at(-1) === "ref" || keys.at(-1) === "point");
}

function keysTo(value: unknown, keys: Keys = []): Keys[] {
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, part]) => [[...keys, key], ...keysTo(part, [...keys, key])]);
}
