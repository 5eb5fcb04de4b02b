import { type Code, type Coded, type MessageData, sentenceOf } from "../messages/index.ts";

export const EXIT = { done: 0, failed: 1, usage: 2, limit: 3, stopped: 130 } as const;

/**
 * An expected failure, shown to the user or the model without a stack. Code decides by `code` and `data`, never by
 * `message`, which is the English sentence from src/messages.
 */
export class Failure extends Error {
  readonly exitCode: number = EXIT.failed;
  readonly code: Code;
  readonly data: MessageData;

  constructor(...coded: Coded) {
    const [code, data = {}] = coded as [Code, MessageData?];
    super(sentenceOf({ code, data }));
    this.code = code;
    this.data = data;
  }

  /** The code and data as plain JSON. A cause in the data becomes its own code and data, or else its message. */
  toJSON(): { code: Code; data: MessageData } {
    const plain = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(plain);
      if (value instanceof Failure) return value.toJSON();
      return value instanceof Error ? value.message : value;
    };
    const entries = Object.entries(this.data).map(([key, value]) => [key, plain(value)]);
    return { code: this.code, data: Object.fromEntries(entries) };
  }
}

/** Wrong arguments or a bad config. */
export class UsageError extends Failure {
  override readonly exitCode: number = EXIT.usage;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export { codeOf, unlessMissing } from "./system-errors.ts";
