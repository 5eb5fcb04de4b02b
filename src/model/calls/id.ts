import { randomBytes } from "node:crypto";

/** For a call that the model wrote without an id. */
export function newCallId(): string {
  return `call_${randomBytes(4).toString("hex")}`;
}
