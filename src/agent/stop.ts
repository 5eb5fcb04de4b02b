import type { Coded } from "../messages/index.ts";
import { Failure } from "../platform/errors.ts";

/** Ends a turn that did not fail: a person stopped it, or it reached a limit. */
export class Stop extends Failure {
  readonly status: "stopped" | "limit";

  constructor(status: Stop["status"], ...coded: Coded) {
    super(...coded);
    this.status = status;
  }
}
