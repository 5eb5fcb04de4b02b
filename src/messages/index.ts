import { english } from "./en/index.ts";
import { remember } from "./origins.ts";

export type Code = keyof typeof english;

/** Any text in a message's data may be given as an error, whose sentence is then made with the rest. */
type OrError<Data> = {
  [Key in keyof Data]: Data[Key] | (string extends Data[Key] ? Error : string[] extends Data[Key] ? Error[] : never);
};

/** What follows a code in a call: its data, if its sentence needs any. */
export type DataOf<C extends Code> = C extends Code
  ? Parameters<(typeof english)[C]> extends [infer Data]
    ? [data: OrError<Data>]
    : []
  : never;

/** A code, and the data that its sentence needs. */
export type Coded = { [C in Code]: [code: C, ...DataOf<C>] }[Code];

export type MessageData = Record<string, unknown>;

/** What a sentence was made from, as plain JSON. */
export interface Origin {
  code: Code;
  data: MessageData;
}

export function isCode(value: unknown): value is Code {
  return typeof value === "string" && Object.hasOwn(english, value);
}

/** The English sentence of a code. It is what a model, `--json` and a log get. `tell` gives it to a person. */
export function sentence<C extends Code>(code: C, ...[data]: DataOf<C>): string {
  return sentenceOf({ code, data: data ?? {} });
}

/** The same, for a code that is known only when the program runs. */
export function sentenceOf({ code, data }: Origin): string {
  const plain = withCausesAsText(data);
  const text = (english[code] as (data: unknown) => string)(plain);
  remember(text, { code, data: plain });
  return text;
}

export function withCausesAsText(data: MessageData): MessageData {
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, withCauseAsText(value)]));
}

/** A cause is an error, or the `{code, data}` that a `Failure` becomes in JSON. */
function withCauseAsText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withCauseAsText);
  if (value instanceof Error) return value.message;
  const { code, data } = (value ?? {}) as { code?: string; data?: MessageData };
  return isCode(code) && data ? sentenceOf({ code, data }) : value;
}

/** Takes in what `originsOf` gave in another process, so that its sentences can be told here. */
export function learnOrigins(origins: unknown): void {
  for (const origin of Array.isArray(origins) ? origins : []) {
    try {
      sentenceOf(origin);
    } catch {
      // Another release stored it, with a code or data that this one lacks. Its sentence stays English.
    }
  }
}
