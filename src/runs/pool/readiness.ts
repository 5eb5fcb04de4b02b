// Which kinds of job a worker can take just now. It takes none that it would only keep waiting.
import type { Setup } from "../../config/load.ts";
import type { Desktop } from "../../desktop/types.ts";
import { chosenProvider, resolveEndpoint } from "../../model/endpoint.ts";
import { checkModel } from "../../model/index.ts";
import { messageOf, UsageError } from "../../platform/errors.ts";
import { isDesktopRule } from "../create.ts";
import { tryDesktopLock, whyDesktopIsBusy } from "../desktop-turn.ts";
import type { Lane } from "./job.ts";

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 300_000;
const MODEL_PATIENCE_MS = 60_000;

export class Readiness {
  readonly #setup: Setup;
  readonly #desktop: Desktop | undefined;
  /** Why it has no model, if it has none. Such a worker takes only flows. */
  readonly noModel: string | undefined;
  #modelFault: { reason: string; retryAt: number; pause: number } | undefined;
  #leftDesktopAt = Number.NEGATIVE_INFINITY;
  /** What keeps it from some jobs at the moment. */
  obstacle: string | undefined;

  private constructor(setup: Setup, desktop: Desktop | undefined, noModel: string | undefined) {
    this.#setup = setup;
    this.#desktop = desktop;
    this.noModel = noModel;
  }

  /** Throws if this worker could never take a job. */
  static async of(setup: Setup, allow: string[]): Promise<Readiness> {
    const desktop = allow.some(isDesktopRule)
      ? await (await import("../../desktop/index.ts")).openDesktop().catch((error) => {
          throw new UsageError("pool.no_desktop", { cause: error as Error });
        })
      : undefined;
    try {
      const { model } = setup.config;
      if (chosenProvider(model) !== "local") resolveEndpoint(model, setup.home, process.env);
      return new Readiness(setup, desktop, undefined);
    } catch (error) {
      if (!desktop) throw error;
      return new Readiness(setup, desktop, messageOf(error));
    }
  }

  /** The lanes that it could take jobs from, and the lock of the desktop if any of them needs it. */
  async look(signal: AbortSignal): Promise<{ lanes: Lane[]; releaseDesktop?: () => void }> {
    const hasModel = !this.noModel && (await this.#modelAnswers(signal));
    // A job's own clicks count as input, and are no reason to wait before the next.
    const idle = Math.min(this.#setup.config.jobs.idle, (performance.now() - this.#leftDesktopAt) / 1000 - 0.2);
    const busy = this.#desktop && whyDesktopIsBusy(this.#desktop, idle);
    const releaseDesktop = this.#desktop && !busy ? tryDesktopLock() : undefined;
    this.obstacle = this.#modelFault?.reason ?? busy;
    const lanes: Lane[] = [];
    // Fewer workers can take a desktop job, so those come first.
    if (releaseDesktop) lanes.push("flow");
    if (releaseDesktop && hasModel) lanes.push("desktop-prompt");
    if (hasModel) lanes.push("prompt");
    return { lanes, releaseDesktop };
  }

  leftDesktop(): void {
    this.#leftDesktopAt = performance.now();
  }

  modelFailed(reason: string): void {
    const pause = this.#modelFault ? Math.min(this.#modelFault.pause * 2, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    this.#modelFault = { reason, pause, retryAt: performance.now() + pause };
  }

  close(): void {
    this.#desktop?.close();
  }

  async #modelAnswers(signal: AbortSignal): Promise<boolean> {
    if (this.#modelFault && performance.now() >= this.#modelFault.retryAt) {
      try {
        await checkModel(this.#setup, () => {}, AbortSignal.any([signal, AbortSignal.timeout(MODEL_PATIENCE_MS)]));
        this.#modelFault = undefined;
      } catch (error) {
        this.modelFailed(messageOf(error));
      }
    }
    return !this.#modelFault;
  }
}
