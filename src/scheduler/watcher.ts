import { join } from "node:path";
import { tryLock } from "../platform/lock.ts";
import { hasOpenJobs, nextDueAt, prune, queueDue, recover, replanAfterClockChange } from "./queue.ts";
import { JobStore } from "./store.ts";
import { type Lane, Worker } from "./worker.ts";
import { DAY } from "./zone.ts";

/** Timers stand still in sleep and ignore a changed clock, so none is trusted for longer than this. */
const LONGEST_WAIT_MS = 1000;

export interface WatcherOptions<Spec> {
  home: string;
  lanes: Record<string, Lane<Spec>>;
  now?: () => number;
  onChange(): void;
  onError(error: unknown): void;
}

/** Queues what is due and has the worker run it. A second one on the same home folder stands by. */
export class Watcher<Spec> {
  readonly #options: WatcherOptions<Spec>;
  #active: { store: JobStore<Spec>; worker: Worker<Spec>; release(): void } | undefined;
  #timer: NodeJS.Timeout | undefined;
  #prunedAt = 0;
  #changed = false;
  #failing = false;
  #stopped = false;

  constructor(options: WatcherOptions<Spec>) {
    this.#options = options;
    this.#look();
  }

  /** Looks now, without waiting for the timer. */
  wake(): void {
    this.#lookIn(0);
  }

  busy(): boolean {
    return this.#active !== undefined && (this.#active.worker.busy || hasOpenJobs(this.#active.store));
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    await this.#active?.worker.stop().catch(this.#options.onError);
    this.#active?.store.close();
    this.#active?.release();
    this.#active = undefined;
  }

  #lookIn(ms: number): void {
    clearTimeout(this.#timer);
    if (!this.#stopped) this.#timer = setTimeout(() => this.#look(), ms);
  }

  #look(): void {
    this.#lookIn(LONGEST_WAIT_MS);
    try {
      this.#active ??= this.#takeOver();
      if (this.#active) this.#step(this.#active.store, this.#active.worker);
      this.#failing = false;
    } catch (error) {
      // A lasting fault is reported once, or it would fill the log.
      if (!this.#failing) this.#options.onError(error);
      this.#failing = true;
    }
  }

  #step(store: JobStore<Spec>, worker: Worker<Spec>): void {
    const changedBefore = this.#changed;
    this.#changed = false;
    // First, so that a run which has just ended is not taken for an overlap.
    worker.poll();
    replanAfterClockChange(store);
    if (queueDue(store)) {
      this.#changed = true;
      worker.poll();
    }
    if (changedBefore) this.#options.onChange();
    if (store.now() - this.#prunedAt > DAY) {
      this.#prunedAt = store.now();
      prune(store);
    }
    const untilDue = (nextDueAt(store) ?? Number.POSITIVE_INFINITY) - store.now();
    this.#lookIn(this.#changed ? 0 : Math.max(0, Math.min(untilDue, LONGEST_WAIT_MS)));
  }

  #takeOver() {
    const { home, now, lanes } = this.#options;
    const release = tryLock(join(home, "jobs.lock"));
    if (!release) return undefined;
    let store: JobStore<Spec> | undefined;
    try {
      store = new JobStore(home, now);
      recover(store);
    } catch (error) {
      store?.close();
      release();
      throw error;
    }
    const worker = new Worker(store, lanes, () => {
      this.#changed = true;
      this.wake();
    });
    return { store, worker, release };
  }
}
