import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import type { Desktop } from "../../desktop/types.ts";
import { sentence } from "../../messages/index.ts";
import { EXIT, Failure } from "../../platform/errors.ts";
import { startWorker } from "../../platform/self.ts";
import { WATCH, watchCorner } from "./corner.ts";
import { isStopped, OTHER_HOST, recordStop } from "./stops.ts";

export const STOP_REASON = sentence("gui.stopped");
const STOPPING_MS = 2000;

export class Stopped extends Failure {
  override readonly exitCode: number = EXIT.stopped;
}

export type WatchOrder = { turn: string; notice?: string } | "disarm" | "close";
export type WatchReport = "armed" | "stopped";

export interface FailsafeOptions {
  home: string;
  /** A line that the watching thread writes to standard output at the stop, without waiting for the main thread. */
  notice?: string;
  /** Called at the stop, unless `notice` went out. */
  onStop?(reason: string): void;
  /** A desktop that another thread cannot open. It is watched from this one. */
  desktop?: Desktop;
}

/** Stops the run when the pointer is in the corner. No setting turns it off. */
export class Failsafe {
  readonly #options: FailsafeOptions;
  readonly #flag = new Int32Array(new SharedArrayBuffer(4));
  #stop = new AbortController();
  #worker: Worker | undefined;
  #turn: string | undefined;
  #armed = false;
  #endWatch: (() => void) | undefined;

  constructor(options: FailsafeOptions) {
    this.#options = options;
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** Returns once the corner is watched. Throws if this turn was stopped. */
  async arm(turn: string): Promise<void> {
    const { home, desktop, notice } = this.#options;
    const wasResumed = turn === OTHER_HOST && this.signal.aborted;
    if (isStopped(home, turn)) throw stoppedIn(turn);
    if (turn !== this.#turn || wasResumed) {
      this.disarm();
      this.#turn = turn;
      this.#stop = new AbortController();
      Atomics.store(this.#flag, 0, WATCH.calm);
    }
    this.check();
    if (this.#armed) return;
    if (desktop) {
      this.#endWatch = watchCorner(desktop, () => {
        desktop.releaseAll();
        recordStop(home, turn);
        this.#trip(stoppedIn(turn));
      });
    } else {
      this.#worker ??= this.#start();
      this.#worker.ref();
      this.#order({ turn, notice });
      await once(this.#worker, "message");
      this.#worker?.unref();
    }
    this.#armed = true;
    this.check();
  }

  /** Comes before every input. It reads what the other thread wrote, so it needs no turn of the event loop. */
  check(): void {
    this.#tripIfFlagged();
    this.signal.throwIfAborted();
  }

  /** Stops watching the corner, at the end of a run. */
  disarm(): void {
    this.#armed = false;
    this.#endWatch?.();
    this.#order("disarm");
  }

  close(): void {
    this.disarm();
    this.#order("close");
  }

  #order(order: WatchOrder): void {
    this.#worker?.postMessage(order);
  }

  #start(): Worker {
    const worker = startWorker("src/gui/guards/failsafe.worker.ts", {
      workerData: { flag: this.#flag, home: this.#options.home },
    });
    worker.on("message", (report: WatchReport) => {
      if (report === "stopped") this.#tripIfFlagged();
    });
    return worker.on("error", (error) => {
      this.#worker = undefined;
      this.#trip(new Stopped("gui.failsafe_broken", { cause: error as Error }));
    });
  }

  #tripIfFlagged(): void {
    if (Atomics.load(this.#flag, 0) === WATCH.calm) return;
    // The host must hear of the stop before it gets the call's result, or it would ask the model for another step.
    Atomics.wait(this.#flag, 0, WATCH.stopping, STOPPING_MS);
    this.#trip(stoppedIn(this.#turn), Atomics.load(this.#flag, 0) === WATCH.noticeSent);
  }

  #trip(reason: Stopped, noticeSent = false): void {
    if (this.signal.aborted) return;
    this.#stop.abort(reason);
    if (!noticeSent) this.#options.onStop?.(reason.message);
  }
}

function stoppedIn(turn: string | undefined): Stopped {
  return turn === OTHER_HOST ? new Stopped("gui.stopped_until_resumed") : new Stopped("gui.stopped");
}
