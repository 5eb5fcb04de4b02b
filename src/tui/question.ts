import { asAscii } from "../agent/full-width.ts";
import { toldApproval } from "../agent/told.ts";
import { problemWith } from "../config/problem.ts";
import { t, tell } from "../messages/telling.ts";
import type { Answer, Approval, Form, Question } from "../policy/question.ts";
import { approve } from "./approval.ts";
import { ask, choose, type Dialog, type Option, type TypeAhead } from "./dialogs.ts";
import { hang, quoted, shown, wrap } from "./lines.ts";
import { diffRows } from "./output/diff.ts";
import type { Screen } from "./screen.ts";
import { bold, magenta } from "./theme.ts";

type Asking = { signal: AbortSignal; guard: TypeAhead };

/**
 * Puts a question to the user, and gives `cancel` for Esc. What is asked about goes to the scrollback first, where
 * there is room for all of it.
 */
export function putQuestion(screen: Screen, server: string, asked: Question, asking: Asking): Promise<Answer> {
  const question = asked.kind === "approval" ? toldApproval(asked) : asked;
  const title = question.kind === "approval" ? question.title : t("terminal.server_asks", { server });
  const rows = question.kind === "approval" ? preview(question, screen.width) : quoted(question.message, screen.width);
  screen.print(["", ...hang(magenta("? "), wrap(bold(shown(title)), screen.width - 2)), ...rows]);
  screen.bell();
  return question.kind === "approval" ? approve(screen, question, asking) : fillIn(screen, server, question, asking);
}

function preview({ format, preview }: Approval, width: number): string[] {
  return format === "diff" ? diffRows(preview, width) : quoted(preview, width);
}

async function fillIn(screen: Screen, server: string, { schema }: Form, asking: Asking): Promise<Answer> {
  const fields = Object.entries(schema.properties) as [string, Field][];
  const accepted = await choose(screen, {
    ...asking,
    title: t("terminal.answer_server", { server }),
    options: [
      { label: fields.length > 0 ? t("terminal.fill_in") : t("terminal.accept"), value: true, means: true },
      { label: t("terminal.decline"), value: false, means: false },
    ],
  });
  if (!accepted) return { action: accepted === false ? "decline" : "cancel" };
  const content: [string, unknown][] = [];
  for (const [name, field] of fields) {
    const required = schema.required?.includes(name) ?? false;
    const label = field.title ?? name;
    const title = required ? label : t("terminal.optional_field", { title: label });
    const value = await askField(screen, { title, note: field.description, signal: asking.signal }, field, required);
    if (value === undefined) return { action: "cancel" };
    if (value !== SKIPPED) content.push([name, value]);
  }
  return { action: "accept", content: Object.fromEntries(content) };
}

interface Choices {
  enum?: string[];
  enumNames?: string[];
  oneOf?: { const: string; title?: string }[];
  anyOf?: Choices["oneOf"];
}

interface Field extends Choices {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  items?: Choices;
}

const SKIPPED = Symbol("skipped");

function optionsOf(field: Choices): Option<unknown>[] | undefined {
  return (
    (field.oneOf ?? field.anyOf)?.map((each) => ({ label: String(each.title ?? each.const), value: each.const })) ??
    field.enum?.map((value, index) => ({ label: String(field.enumNames?.[index] ?? value), value }))
  );
}

async function askField(screen: Screen, dialog: Dialog, field: Field, required: boolean): Promise<unknown> {
  if (field.type === "array") return askSeveral(screen, dialog, field, required);
  const yesNo = [
    { label: t("terminal.yes"), value: true, means: true },
    { label: t("terminal.no"), value: false, means: false },
  ];
  const options = field.type === "boolean" ? yesNo : optionsOf(field);
  if (options) {
    const all = required ? options : [...options, { label: t("terminal.skip"), value: SKIPPED }];
    const selected = all.findIndex(({ value }) => value === field.default);
    return choose(screen, { ...dialog, options: all, selected });
  }
  const problemIn = await checker(field);
  const typed = (text: string) => (field.type === "number" || field.type === "integer" ? Number(asAscii(text)) : text);
  const check = (text: string) => (text ? problemIn(typed(text)) : required ? t("terminal.field_required") : undefined);
  const text = await ask(screen, { ...dialog, initial: String(field.default ?? ""), check });
  return text === "" ? SKIPPED : text && typed(text);
}

async function askSeveral(screen: Screen, dialog: Dialog, field: Field, required: boolean): Promise<unknown> {
  const ticked = new Set(Array.isArray(field.default) ? field.default : []);
  const options = optionsOf(field.items ?? {}) ?? [];
  const problemIn = await checker(field);
  let note = dialog.note;
  for (let selected = 0; ; ) {
    const boxes = options.map(({ label, value }, index) => ({
      label: `[${ticked.has(value) ? "x" : " "}] ${label}`,
      value: index,
    }));
    const index = await choose(screen, {
      ...dialog,
      note,
      selected,
      options: [...boxes, { label: t("terminal.done"), value: -1 }],
    });
    if (index === undefined) return undefined;
    const option = options[index];
    if (option) {
      if (!ticked.delete(option.value)) ticked.add(option.value);
      selected = index;
    } else if (ticked.size === 0 && !required) return SKIPPED;
    else {
      const problem = problemIn([...ticked]);
      if (!problem) return [...ticked];
      note = tell(problem);
    }
  }
}

/** Gives a function that says what is wrong with a value. */
async function checker(field: Field): Promise<(value: unknown) => string | undefined> {
  const { fromJSONSchema } = await import("zod");
  const schema = fromJSONSchema(field as Parameters<typeof fromJSONSchema>[0]);
  return (value) => problemWith(schema, value);
}
