import type { Desktop } from "../../desktop/types.ts";
import { Failure } from "../../platform/errors.ts";

/** The desktop cannot be worked just now. That is no fault of the action, which may be tried later. */
export class Unavailable extends Failure {}

export function assertAvailable(desktop: Desktop): void {
  const state = desktop.unavailable();
  if (state) throw new Unavailable("gui.unavailable", { state });
}
