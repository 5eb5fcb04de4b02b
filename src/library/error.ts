import { type Code, type MessageData, sentenceOf } from "../messages/index.ts";

export type ErrorCode = Code;

/** An error as it crosses between the two processes. */
export interface PlainError {
  message: string;
  code: ErrorCode;
  data: MessageData;
  needs?: string[];
  result?: unknown;
}

/** Every failure of the library. Decide by `code`, never by the message. */
export class DeskhandError extends Error {
  override readonly name = "DeskhandError";
  readonly code: ErrorCode;
  /** The values that the message was made from. */
  readonly data: Record<string, unknown>;
  /** The rules that would have allowed it, where nobody could be asked. */
  readonly needs: string[];
  /** Where a run, an action or a flow began and did not succeed: what it would have returned. */
  readonly result: unknown;

  constructor({ message, code, data, needs = [], result }: PlainError) {
    super(message);
    this.code = code;
    this.data = data;
    this.needs = needs;
    this.result = result;
  }
}

export function libraryError(code: ErrorCode, data: MessageData = {}): DeskhandError {
  return new DeskhandError({ message: sentenceOf({ code, data }), code, data });
}
