import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tryLock } from "../../platform/lock.ts";
import { Unavailable } from "./available.ts";

/** Only one run at a time holds the mouse of a display. */
export class MouseLock {
  readonly #path: string;
  #release: (() => void) | undefined;

  constructor(home: string) {
    const display = /:(\d+)/.exec(process.env.DISPLAY ?? "")?.[1] ?? "";
    this.#path = join(home, "gui", `mouse${display}.lock`);
  }

  get held(): boolean {
    return this.#release !== undefined;
  }

  tryTake(): boolean {
    this.#release ??= tryLock(this.#path);
    return this.held;
  }

  async take(seconds: number, signal: AbortSignal): Promise<void> {
    for (
      const deadline = performance.now() + seconds * 1000;
      !this.tryTake();
      await sleep(100, undefined, { signal })
    ) {
      if (performance.now() > deadline)
        throw new Unavailable("Another Deskhand run holds the mouse. Try again when it has finished.");
    }
  }

  release(): void {
    this.#release?.();
    this.#release = undefined;
  }
}
