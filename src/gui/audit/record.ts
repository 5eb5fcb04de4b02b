import type { Origin as SentenceOrigin } from "../../messages/index.ts";
import type { Box } from "../../platform/pixels.ts";
import type { Action } from "../schema.ts";
import type { Origin, Outcome } from "../types.ts";

/** The step of a flow that an action comes from, and what it was run for. */
export interface FlowOrigin extends Origin {
  /** The row of the data file. */
  row?: number;
  part?: "handler" | "recover" | "finally" | "heal";
}

export interface Picture {
  /** A PNG beside the log. The limit on disk use may have removed it. */
  file: string;
  /** The part of the desktop that it shows, pixel for pixel. */
  box: Box;
}

/**
 * A line of `audit/SESSION/log.jsonl` in the home folder. An action has one as it begins, with the status
 * `unfinished`, and one as it ends, which replaces the first when the log is read.
 */
export interface AuditRecord extends Omit<Outcome, "status"> {
  version: 1;
  /** The same in both lines of an action. Older logs have only the second line, and no id. */
  id?: string;
  status: Outcome["status"] | "unfinished";
  /** ISO 8601, at the start of the action. */
  time: string;
  turn: string;
  origin?: FlowOrigin;
  action: Action;
  /** The action in words, such as `click "Configure"`. */
  summary: string;
  /** What its message and waits were made from, so that they can be told in another language. Older logs lack it. */
  origins?: SentenceOrigin[];
  before?: Picture;
  after?: Picture;
}
