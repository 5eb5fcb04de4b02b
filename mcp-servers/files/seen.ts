import { hashOf } from "../../src/checkpoints/state.ts";
import { Failure } from "../../src/platform/errors.ts";
import type { Place } from "./locate.ts";

/** Files above this are read in pieces, and cannot be edited. */
export const MAX_EDIT_BYTES = 16 * 1024 * 1024;

/** Each file's content as the model last read or wrote it. */
const seen = new Map<string, string>();

export function remember(path: string, bytes: Uint8Array): void {
  seen.set(path, hashOf(bytes));
}

export function forget(path: string): void {
  seen.delete(path);
}

export function checkUnchanged({ path, name }: Place, bytes: Uint8Array): void {
  if (seen.has(path) && seen.get(path) !== hashOf(bytes)) {
    throw new Failure(`${name} has changed since you read it. Read it again, then redo your change.`);
  }
}
