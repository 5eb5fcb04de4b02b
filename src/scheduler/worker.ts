import { sentence } from "../messages/index.ts";
import { messageOf } from "../platform/errors.ts";
import type { Job, JobRun, Outcome } from "./job.ts";
import { CUT_OFF, finishRun, missIfLate, noteWaiting, openRuns, startRun } from "./queue.ts";
import type { JobStore } from "./store.ts";

const TIME_UP = Symbol("the time limit of a job");

export interface Lane<Spec> {
  /** How many of its jobs run at once. */
  limit: number;
  /**
   * Resolves when the job can start, or with a failed outcome if it never can. Until then the job stays queued, so a
   * crash during the wait does not count as an attempt.
   */
  ready?(job: Job<Spec>, signal: AbortSignal, waiting: (reason: string) => void): Promise<Outcome | undefined>;
  /** Must settle soon after the signal, with all that it started ended. */
  execute(job: Job<Spec>, run: JobRun, signal: AbortSignal): Promise<Outcome>;
}

interface TakenRun<Spec> {
  job: Job<Spec>;
  run: JobRun;
  started: boolean;
  abort: AbortController;
  ended?: Promise<void>;
}

/** Takes queued runs as their lanes have room, and records how each ends. */
export class Worker<Spec> {
  readonly #store: JobStore<Spec>;
  readonly #lanes: Record<string, Lane<Spec>>;
  readonly #changed: () => void;
  readonly #taken = new Map<number, TakenRun<Spec>>();
  /** Endings that the database has not accepted yet, as on a full disk. */
  readonly #unrecorded: (() => void)[] = [];
  #stopping = false;

  constructor(store: JobStore<Spec>, lanes: Record<string, Lane<Spec>>, changed: () => void) {
    this.#store = store;
    this.#lanes = lanes;
    this.#changed = changed;
  }

  get busy(): boolean {
    return this.#taken.size + this.#unrecorded.length > 0;
  }

  poll(): void {
    this.#record();
    for (const { job, run, started, abort } of this.#taken.values()) {
      const cancelled = this.#store.job(job.id).status === "cancelled";
      if (cancelled || (!started && missIfLate(this.#store, job, run))) abort.abort();
    }
    for (const [name, lane] of Object.entries(this.#lanes)) {
      const room = lane.limit - [...this.#taken.values()].filter(({ job }) => job.lane === name).length;
      const queued = openRuns(this.#store, "queued", name, lane.limit).filter(({ id }) => !this.#taken.has(id));
      for (const run of queued.slice(0, room)) this.#take(lane, run);
    }
  }

  async stop(): Promise<void> {
    this.#stopping = true;
    for (const { abort } of this.#taken.values()) abort.abort();
    await Promise.all([...this.#taken.values()].map(({ ended }) => ended));
    this.#record();
  }

  #record(): void {
    for (; this.#unrecorded[0]; this.#unrecorded.shift()) this.#unrecorded[0]();
  }

  #take(lane: Lane<Spec>, run: JobRun): void {
    const job = this.#store.job(run.job);
    if (missIfLate(this.#store, job, run)) {
      this.#changed();
      return;
    }
    const taken: TakenRun<Spec> = { job, run, started: false, abort: new AbortController() };
    if (!lane.ready && !this.#start(taken)) return;
    this.#taken.set(run.id, taken);
    taken.ended = this.#awaitAndExecute(lane, taken)
      .catch((error): Outcome => ({ status: "failed", result: messageOf(error) }))
      .then((outcome) => {
        const cutOff = this.#stopping && outcome?.status === "failed";
        // A run that was aborted before it started needs no ending here: it is already cancelled or missed, or it
        // stays queued for the next process.
        if (outcome && (taken.started || !taken.abort.signal.aborted)) {
          this.#unrecorded.push(() => finishRun(this.#store, run, { ...outcome, ...(cutOff && CUT_OFF) }));
        }
        this.#taken.delete(run.id);
        this.#changed();
      });
  }

  #start(taken: TakenRun<Spec>): boolean {
    taken.started = startRun(this.#store, taken.run);
    this.#changed();
    return taken.started;
  }

  async #awaitAndExecute(lane: Lane<Spec>, taken: TakenRun<Spec>): Promise<Outcome | undefined> {
    const { job, run, abort } = taken;
    if (lane.ready) {
      const wait = await lane.ready(job, abort.signal, (reason) => noteWaiting(this.#store, run, reason));
      if (wait?.status === "failed") return wait;
      if (abort.signal.aborted || missIfLate(this.#store, job, run) || !this.#start(taken)) return undefined;
    }
    const timer = setTimeout(() => abort.abort(TIME_UP), job.timeout * 1000);
    const outcome = await lane.execute(job, run, abort.signal).finally(() => clearTimeout(timer));
    if (abort.signal.reason !== TIME_UP || outcome.status !== "failed") return outcome;
    return { ...outcome, result: sentence("jobs.time_up", { seconds: job.timeout }) };
  }
}
