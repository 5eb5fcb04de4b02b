import * as z from "zod";
import { CELL_ADDRESS } from "../desktop/cell-address.ts";
import { sentence } from "../messages/index.ts";

const words = z.string().min(1).max(2000);
const point = z.strictObject({ x: z.number(), y: z.number() });
const nameOrNumber = z.union([words, z.int().min(1).max(10_000_000)]);
const seconds = z.number().min(0).max(3600);

export const targetShape = {
  ref: words.optional(),
  text: words.optional(),
  role: words.optional(),
  /** The name that a Windows program gives a control in UI Automation. It is the same in every language. */
  automation_id: words.optional(),
  template: words.optional(),
  /** In the pixels of the screenshot `shot`, which is the latest unless named. */
  point: point.extend({ shot: words.optional() }).optional(),
  near: words.optional(),
  /** A table's row, by the text of one of its cells, or by its number from 1. */
  row: nameOrNumber.optional(),
  /** A table's column, by its heading or its number from 1. */
  column: nameOrNumber.optional(),
  /** A spreadsheet's cell, such as B7. In a flow, a parameter may give a part of it. */
  cell: words
    .refine((cell) => CELL_ADDRESS.test(cell) || cell.includes("${"), sentence("gui.expected_cell"))
    .optional(),
  window: words.optional(),
  /** From 1, in reading order. */
  nth: z.int().min(1).optional(),
  /** From the centre of the match, in pixels at 100 % scale. */
  offset: point.optional(),
};

export type Target = z.infer<z.ZodObject<typeof targetShape>>;

const LOCATORS = ["ref", "text", "role", "automation_id", "template", "point", "near", "row", "cell"] as const;
const noTarget = (): string => sentence("gui.expected_target", { keys: LOCATORS });

export function hasTarget(value: Target): boolean {
  return LOCATORS.some((key) => value[key] !== undefined);
}

/** The target among an action's or a condition's other keys. */
export function targetOf(value: Target): Target {
  return Object.fromEntries(Object.entries(value).filter(([key, part]) => key in targetShape && part !== undefined));
}

function checkTarget(value: Target, context: z.RefinementCtx): void {
  const given = (["ref", "text", "template", "point"] as const).filter((key) => value[key] !== undefined);
  if (given.length > 1) context.addIssue(sentence("gui.expected_one_locator", { keys: given }));
  if (value.column !== undefined && value.row === undefined) context.addIssue(sentence("gui.column_without_row"));
  if (value.cell !== undefined && value.row !== undefined) context.addIssue(sentence("gui.cell_and_row"));
  const other = given.find((key) => key !== "text");
  if (value.automation_id !== undefined && other)
    context.addIssue(sentence("gui.expected_one_locator", { keys: ["automation_id", other] }));
  const rival = (["ref", "automation_id", "template", "point", "near"] as const).find(
    (key) => value[key] !== undefined,
  );
  if (rival && (value.row ?? value.cell) !== undefined)
    context.addIssue(sentence("gui.cell_and_locator", { key: rival }));
}

function needTarget(value: Target, context: z.RefinementCtx): void {
  if (!hasTarget(value)) context.addIssue(noTarget());
  checkTarget(value, context);
}

export const target = z.strictObject(targetShape).superRefine(needTarget);

export interface Condition extends Target {
  value?: string;
  enabled?: boolean;
  checked?: boolean;
  file?: string;
  contains?: string;
  gone?: Condition;
  change?: true;
  timeout?: number;
  fail_on?: Condition;
}

function checkCondition(value: Condition, context: z.RefinementCtx): void {
  const kinds = [hasTarget(value) || value.window !== undefined, value.file, value.gone, value.change].filter(Boolean);
  if (kinds.length !== 1) context.addIssue(sentence("gui.expected_one_condition"));
  if (value.contains !== undefined && !value.file) context.addIssue(sentence("gui.contains_without_file"));
  if ((value.value ?? value.enabled ?? value.checked) !== undefined && !hasTarget(value)) context.addIssue(noTarget());
  if (value.point) context.addIssue(sentence("gui.point_as_condition"));
  if (value.gone?.change) context.addIssue(sentence("gui.change_gone"));
  checkTarget(value, context);
}

export const condition: z.ZodType<Condition> = z
  .strictObject({
    ...targetShape,
    value: z.string().optional(),
    enabled: z.boolean().optional(),
    checked: z.boolean().optional(),
    file: words.optional(),
    contains: words.optional(),
    get gone() {
      return condition.optional();
    },
    change: z.literal(true).optional(),
    timeout: seconds.optional(),
    get fail_on() {
      return condition.optional();
    },
  })
  .superRefine(checkCondition);

/** What each action takes, apart from `expect`. A tool and a flow's step of the same name take the same. */
export const ARGUMENTS = {
  launch: z.strictObject({ program: words, args: z.array(z.string()).optional(), cwd: words.optional() }),
  /** Chooses the window that the run keeps to, by part of its title or by its program, and brings it forward. */
  focus: z.strictObject({ window: words }),
  click: z
    .strictObject({
      ...targetShape,
      button: z.enum(["left", "right", "middle"]).optional(),
      count: z.int().min(1).max(3).optional(),
      /** Keys held meanwhile, such as `Ctrl+Shift`. */
      hold: words.optional(),
    })
    .superRefine(needTarget),
  type: z
    .strictObject({
      text: z.string().max(20_000).optional(),
      /** The name of an environment variable that `gui.secrets` lists. */
      secret: words.optional(),
      into: target.optional(),
      replace: z.boolean().optional(),
    })
    .refine(
      (value) => (value.text === undefined) !== (value.secret === undefined),
      sentence("gui.expected_text_or_secret"),
    ),
  /** Chords, with spaces between them: `Ctrl+A Delete`. */
  key: z.strictObject({ keys: words, window: words.optional() }),
  set: z
    .strictObject({ ...targetShape, value: z.string().optional(), checked: z.boolean().optional() })
    .superRefine(needTarget)
    .refine(
      (value) => (value.value === undefined) !== (value.checked === undefined),
      sentence("gui.expected_value_or_checked"),
    ),
  pointer: z
    .strictObject({
      action: z.enum(["hover", "drag", "scroll"]),
      ...targetShape,
      to: target.optional(),
      /** Notches of the wheel. Negative is up or left. */
      down: z.int().min(-100).max(100).optional(),
      right: z.int().min(-100).max(100).optional(),
    })
    .superRefine(needTarget)
    .refine((value) => (value.action === "drag") === (value.to !== undefined), sentence("gui.expected_drag_end"))
    .refine(
      (value) => (value.action === "scroll") === Boolean(value.down || value.right),
      sentence("gui.expected_scroll_way"),
    ),
  wait: condition,
  read: target,
};

export type ActionName = keyof typeof ARGUMENTS;
export type Arguments<Name extends ActionName> = z.infer<(typeof ARGUMENTS)[Name]>;

/** The argument that a bare string stands for in a flow. */
export const MAIN_ARGUMENT: Partial<Record<ActionName, string>> = {
  launch: "program",
  focus: "window",
  click: "text",
  type: "text",
  key: "keys",
  wait: "text",
};

export type Action = { [Name in ActionName]: { name: Name; args: Arguments<Name>; expect?: Condition } }[ActionName];
