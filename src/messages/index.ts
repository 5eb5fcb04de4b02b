import { english } from "./en/index.ts";

export type Code = keyof typeof english;

/** Any text in a message's data may be given as an error, whose sentence is then made with the rest. */
type OrError<Data> = { [Key in keyof Data]: Data[Key] | (string extends Data[Key] ? Error : never) };

/** A code, and the data that its sentence needs. */
export type Coded = {
  [C in Code]: Parameters<(typeof english)[C]> extends [infer Data] ? [code: C, data: OrError<Data>] : [code: C];
}[Code];

export type MessageData = Record<string, unknown>;

/** The English sentence of a code. It is what a model, `--json` and a log get. */
export function sentence(code: Code, data: MessageData = {}): string {
  const entries = Object.entries(data).map(([key, value]) => [key, value instanceof Error ? value.message : value]);
  return (english[code] as (data: unknown) => string)(Object.fromEntries(entries));
}
