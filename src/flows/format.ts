import * as z from "zod";
import { type ActionName, ARGUMENTS, condition } from "../gui/schema.ts";
import { sentence } from "../messages/index.ts";

export const VERSION = 1;
export const ACTIONS = Object.keys(ARGUMENTS) as ActionName[];

/** A step as the file has it: each scalar is text, and each `${name}` is still in place. */
export type Written = Record<string, unknown>;

export const NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;
export const name = z.string().regex(NAME, sentence("flows.expected_name"));

/** Stands for the row's number in the spreadsheet, unless the data has a column of this name. */
export const ROW_NUMBER = "row_number";

export const parameter = z.strictObject({
  type: z
    .enum(["text", "path", "lines"])
    .optional()
    .describe("A path is made absolute and native. Only for lines may a cell hold tabs and line breaks."),
  default: z.string().optional().describe("Without one, the parameter must be set."),
  description: z.string().optional(),
});
export type Parameter = z.infer<typeof parameter>;

/** The top of a file, around its steps. */
export function outline<Step extends z.ZodType, Param extends z.ZodType>(parts: {
  step: Step;
  handler: Step;
  param: Param;
}) {
  const steps = z.array(parts.step, sentence("flows.expected_steps"));
  const someSteps = steps.min(1, sentence("flows.expected_a_step"));
  return z.strictObject({
    version: z.literal(VERSION, sentence("flows.expected_version", { version: VERSION })),
    description: z.string().optional(),
    app: z
      .union([z.string().min(1), z.array(z.string().min(1))], sentence("flows.expected_app"))
      .optional()
      .describe("The programs that the flow works."),
    params: z.record(name, parts.param).optional().describe("Values to set with --set. Bare text is a default."),
    handlers: z
      .array(parts.handler, sentence("flows.expected_handlers"))
      .optional()
      .describe("What to do about things that can come up at any time, such as a dialog."),
    steps: someSteps.describe("Run once. Without each_row, they run for each row of --data."),
    each_row: someSteps.optional().describe("Run for each row of --data, whose columns are their parameters."),
    recover: steps.optional().describe("Run after a row fails, before the next."),
    finally: steps.optional().describe("Steps that clean up, whether or not the others succeeded."),
  });
}

export const retry = z.int().min(0).max(20).optional().describe("How many more times to try the step if it fails.");

export function repeatArguments<Steps extends z.ZodType>(steps: Steps) {
  return z.strictObject(
    {
      until: condition,
      max: z.int(sentence("flows.expected_max")).min(1).max(10_000),
      steps,
    },
    { error: ({ code }) => (code === "invalid_type" ? sentence("flows.expected_repeat") : undefined) },
  );
}

export const callArguments = z.strictObject({
  flow: z.string().min(1).describe("A file beside this one, or a flow's name."),
  with: z.record(z.string(), z.string()).optional().describe("Its parameters."),
});

/** What a step's own key holds. Only a flow's `read` has a name for its value. */
export const STEP_ARGUMENTS = { ...ARGUMENTS, read: ARGUMENTS.read.safeExtend({ as: name }) };

/** The keys of a condition or a target, where a bare string stands for its text. */
export const TAKE_TEXT = ["expect", "if", "until", "gone", "fail_on", "into", "to"];

const TYPED_KEYS: Record<string, "number" | "boolean"> = {
  nth: "number",
  x: "number",
  y: "number",
  timeout: "number",
  count: "number",
  max: "number",
  retry: "number",
  down: "number",
  right: "number",
  enabled: "boolean",
  checked: "boolean",
  change: "boolean",
  replace: "boolean",
};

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

/** As people mark a column of a spreadsheet, where an empty cell is a no. */
const YES = /^(true|yes|on|y|1|x|是|✓|√)$/i;
const NO = /^(false|no|off|n|0|否|)$/i;

/** Converts text to a number or a truth value where the key takes one. All other text stays as it was written. */
export function typed(text: string, keys: Keys): string | number | boolean {
  // A called flow's parameters may have any name, and are all text.
  const type = keys.at(-2) === "with" ? undefined : TYPED_KEYS[String(keys.at(-1))];
  if (type === "number" && /^[-+]?(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  if (type === "boolean" && (YES.test(text) || NO.test(text))) return YES.test(text);
  return text;
}

/** What a step is checked with in place of a value that it gets only as the flow runs. */
export function standIn(text: string, keys: Keys): string | number | boolean {
  const one = typed("1", keys);
  return typeof one === "string" ? text : one;
}

/** The keys that lead to a `ref` or a `point`. Those last for one session, so a flow cannot have them. */
export function findSessionTarget(step: unknown): Keys | undefined {
  return keysTo(step).find((keys) => keys.at(-1) === "ref" || keys.at(-1) === "point");
}

function keysTo(value: unknown, keys: Keys = []): Keys[] {
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, part]) => [[...keys, key], ...keysTo(part, [...keys, key])]);
}
