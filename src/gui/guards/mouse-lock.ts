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
    const deadline = performance.now() + seconds * 1000;
    while (!this.tryTake()) {
      if (performance.now() > deadline) throw new Unavailable("gui.mouse_held");
      await sleep(100, undefined, { signal });
    }
  }

  release(): void {
    this.#release?.();
    this.#release = undefined;
  }
}
