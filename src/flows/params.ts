import { UsageError } from "../platform/errors.ts";
import { absolutePath } from "../platform/paths.ts";
import { NAME, type Parameter } from "./format.ts";

export type Values = Map<string, string>;

const PLACEHOLDER = /\$(\$?)\{([^{}]*)\}/g;

/** `NAME=VALUE`, as typed after --set. A Chinese input method may give a full-width sign. */
export function parseAssignments(assignments: string[]): Record<string, string> {
  return Object.fromEntries(
    assignments.map((text) => {
      const [, name = "", value = ""] = /^([^=＝]*)[=＝](.*)$/s.exec(text) ?? [];
      if (!NAME.test(name)) throw new UsageError("flows.bad_assignment", { text });
      return [name, value];
    }),
  );
}

/** The values that were given, and the defaults of the other parameters. An empty path counts as no value. */
export function bindParameters(
  declared: Record<string, Parameter>,
  given: Record<string, string>,
  project: string,
): Values {
  const values: Values = new Map(Object.entries(given));
  for (const [name, { type, default: fallback }] of Object.entries(declared)) {
    const value = values.get(name) ?? fallback;
    if (value === undefined || (type === "path" && value.trim() === "")) values.delete(name);
    else values.set(name, type === "path" ? absolutePath(project, value) : value);
  }
  return values;
}

export function assertKnown(file: string, given: string[], known: string[]): void {
  const name = given.find((one) => !known.includes(one));
  if (name !== undefined) throw new UsageError("flows.unknown_parameter", { file, name, known });
}

export function assertSet(file: string, names: string[], declared: Record<string, Parameter>, values: Values): void {
  const missing = names
    .filter((name) => !values.has(name))
    .map((name) => ({ name, isPath: declared[name]?.type === "path", description: declared[name]?.description }));
  if (missing.length > 0) throw new UsageError("flows.missing_parameters", { file, missing });
}

/** One pass, so that a value which looks like a placeholder stays as it is. `$${x}` gives the text `${x}`. */
export function fill(text: string, lookUp: (name: string) => string): string {
  return text.replace(PLACEHOLDER, (whole, escaped, name) => (escaped ? whole.slice(1) : lookUp(name.trim())));
}

/** The text that `fill` turns back into this one, with a placeholder wherever a value stands as a word of its own. */
export function withPlaceholders(text: string, values: Values): string {
  const entries = [...values].filter(([, value]) => value !== "").sort((a, b) => b[1].length - a[1].length);
  const standsAt = (value: string, at: number) =>
    text.startsWith(value, at) && !splitsWord(text, at) && !splitsWord(text, at + value.length);
  let result = "";
  let plain = "";
  const escaped = () => plain.replace(PLACEHOLDER, (whole) => `$${whole}`);
  for (let at = 0; at < text.length; ) {
    // After a dollar sign a placeholder would read as an escape.
    const entry =
      text[at - 1] === "$" || /\$\{[^{}]*$/.test(plain) ? undefined : entries.find(([, value]) => standsAt(value, at));
    if (entry) {
      const [name, value] = entry;
      result += `${escaped()}\${${name}}`;
      plain = "";
      at += value.length;
    } else plain += text[at++];
  }
  return result + escaped();
}

function splitsWord(text: string, at: number): boolean {
  return at > 0 && /^\w\w$/.test(text.slice(at - 1, at + 1));
}
