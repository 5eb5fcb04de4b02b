// A question that nobody asked for must not get an answer that was meant for something else.
import type { Window } from "../../desktop/types.ts";
import { Failure } from "../../platform/errors.ts";
import { brief } from "../see/elements.ts";

/**
 * The windows of the run that its caller knows about: those that were there when it began, that it was shown or has
 * named, and that an action opened of which it had said nothing else. Any other is a surprise.
 */
export class ExpectedWindows {
  /** The last action may still open a window, into which keys may then go. */
  mayOpen = false;
  readonly #ids = new Set<number>();

  add(windows: Window[]): void {
    for (const { id } of windows) this.#ids.add(id);
  }

  /** Those of the run's windows that are not expected. Menus and lists come and go, so they never are. */
  surprisesAmong(windows: Window[]): Window[] {
    // A dialog that is shown again has the same id, and is a new surprise.
    for (const id of this.#ids) if (!windows.some((window) => window.id === id)) this.#ids.delete(id);
    return windows.filter(({ id, kind, minimized }) => kind !== "popup" && !minimized && !this.#ids.has(id));
  }
}

export function unexpected({ title }: Window): Failure {
  return new Failure("gui.unexpected_window", { title: brief(title) });
}
