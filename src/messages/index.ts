import { english } from "./en/index.ts";

export type Code = keyof typeof english;

/** Any text in a message's data may be given as an error, whose sentence is then made with the rest. */
type OrError<Data> = {
  [Key in keyof Data]: Data[Key] | (string extends Data[Key] ? Error : string[] extends Data[Key] ? Error[] : never);
};

/** A code, and the data that its sentence needs. */
export type Coded = {
  [C in Code]: Parameters<(typeof english)[C]> extends [infer Data] ? [code: C, data: OrError<Data>] : [code: C];
}[Code];

export type MessageData = Record<string, unknown>;

export function isCode(value: unknown): value is Code {
  return typeof value === "string" && Object.hasOwn(english, value);
}

/** The English sentence of a code. It is what a model, `--json` and a log get. */
export function sentence(code: Code, data: MessageData = {}): string {
  const entries = Object.entries(data).map(([key, value]) => [key, withCauseAsText(value)]);
  return (english[code] as (data: unknown) => string)(Object.fromEntries(entries));
}

/** A cause is an error, or the `{code, data}` that a `Failure` becomes in JSON. */
function withCauseAsText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withCauseAsText);
  if (value instanceof Error) return value.message;
  const { code, data } = (value ?? {}) as { code?: string; data?: MessageData };
  return isCode(code) && data ? sentence(code, data) : value;
}
