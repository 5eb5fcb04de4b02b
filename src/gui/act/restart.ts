import type { Code } from "../../messages/index.ts";
import { Failure } from "../../platform/errors.ts";
import type { Step } from "./step.ts";

/** Failures that say only that something got in the way. */
const MISHAPS = new Set<Code>([
  "gui.keyboard_elsewhere",
  "gui.caret_elsewhere",
  "gui.list_closed",
  "gui.no_list",
  "gui.state_did_not_follow",
  "gui.row_moved",
]);

/**
 * Runs work that sets a value again after a mishap, and after a surprise that the caller has dealt with.
 * `isSafe` tells whether doing it twice comes to the same as doing it once.
 */
export async function withRestarts<T>(step: Step, work: () => Promise<T>, isSafe = () => true): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Failure) || step.retries >= step.config.retries || !isSafe()) throw error;
      const isHandled = error.code === "gui.unexpected_window" && (await step.interrupt(await step.look()));
      // If the mouse was moved, a person has taken over, and is not fought.
      if (!isHandled && !(MISHAPS.has(error.code) && step.input.hasPointer())) throw error;
      await step.startOver();
    }
  }
}
