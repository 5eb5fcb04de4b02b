import type { Box } from "../../platform/pixels.ts";
import type { Action } from "../schema.ts";
import type { Origin, Outcome } from "../types.ts";

export interface Picture {
  /** A PNG beside the log. The limit on disk use may have removed it. */
  file: string;
  /** The part of the desktop that it shows, pixel for pixel. */
  box: Box;
}

/** A line of `audit/SESSION/log.jsonl` in the home folder. */
export interface AuditRecord extends Outcome {
  version: 1;
  /** ISO 8601, at the start of the action. */
  time: string;
  turn: string;
  origin?: Origin;
  action: Action;
  /** The action in words, such as `click "Configure"`. */
  summary: string;
  before?: Picture;
  after?: Picture;
}
