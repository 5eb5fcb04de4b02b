import { type Coded, sentence } from "../messages/index.ts";
import { Failure } from "../platform/errors.ts";
import type { Outcome } from "./types.ts";

/**
 * A coded sentence that is reported and not thrown: what an action did, or what was seen instead. It is a `Failure`,
 * since that is how one sentence is nested in the data of another.
 */
export type Remark = Failure;

export function remark(...coded: Coded): Remark {
  return new Failure(...coded);
}

/** Adds a sentence to the end of an outcome's message. */
export function withNote(outcome: Outcome, note: Remark | undefined): Outcome {
  if (!note) return outcome;
  return {
    ...outcome,
    message: sentence("gui.with_note", { earlier: outcome.message, next: note }),
    notes: [...(outcome.notes ?? []), note.toJSON()],
  };
}
