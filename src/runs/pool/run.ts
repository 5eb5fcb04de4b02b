// One job on a worker, from its recorded start to its recorded end.

import { setTimeout as sleep } from "node:timers/promises";
import type { Setup } from "../../config/load.ts";
import { sentence } from "../../messages/index.ts";
import { t } from "../../messages/telling.ts";
import { keepAwake } from "../../platform/awake.ts";
import { explainError } from "../../platform/error-log.ts";
import { cutMiddle } from "../../platform/output.ts";
import { type JobListener, RESULT_CHARACTERS, runPrompt } from "../execute.ts";
import { type LogNote, noteOn } from "../told.ts";
import type { Patience, Pool } from "./connection.ts";
import type { RunEnding } from "./endings.ts";
import { type PoolJob, type PoolSpec, parseSpec } from "./job.ts";
import { setupForJob } from "./rights.ts";
import { finishRun, type PoolRun, renewRun } from "./states.ts";

const HEARTBEAT_MS = 1000;
const LOG_CHARACTERS = 1 << 20;
/** They are stored with the run's details, which every look at the job reads. */
const MOST_NOTES = 500;

/** What a worker brings to each of its jobs. */
export interface Workplace {
  pool: Pool;
  patience: Patience;
  setup: Setup;
  /** The most that a job may be given. */
  allow: string[];
  /** Aborts when the worker is to take nothing new. */
  draining: AbortSignal;
  /** Aborts when it is to cut its job off too. */
  stopping: AbortSignal;
  /** Makes a listener that shows a job's events, and gives them as English lines for its log. */
  shownAndLogged(onLogged: (line: string) => void): Pick<JobListener, "onEvent" | "say">;
  say(line: string): void;
}

/** A run, as the code that performs it sees it. */
export interface Performance extends JobListener {
  place: Workplace;
  job: PoolJob;
  run: PoolRun;
  /** With the rules that the job was granted. */
  setup: Setup;
}

/** `modelFailed` tells the worker to take no more prompts until its model answers again. */
export type Performed = RunEnding & { modelFailed?: boolean };

export async function runPoolJob(place: Workplace, job: PoolJob & { spec: string }, run: PoolRun): Promise<Performed> {
  const { pool, patience, stopping } = place;
  const log = new RunLog(pool, run.id);
  const output = place.shownAndLogged((line) => log.add(line));
  const cut = new AbortController();
  const cutOff = (status: RunEnding["status"], result: string): void => cut.abort({ status, result });
  const onStop = (): void => cutOff("unknown", sentence("pool.worker_stopped"));
  stopping.addEventListener("abort", onStop);
  const ended = new AbortController();
  const beating = (async () => {
    for (;;) {
      await sleep(HEARTBEAT_MS, undefined, { signal: ended.signal });
      const reason = await patience.insist(() => renewRun(pool, run), ended.signal);
      if (reason === "cancelled") cutOff("failed", sentence("pool.cancelled_running"));
      if (reason === "replaced") cutOff("unknown", sentence("pool.replaced"));
      await patience.insist(() => log.flush(), ended.signal);
    }
  })().catch((error) => ended.signal.aborted || cutOff("unknown", explainError(error)));

  let timer: NodeJS.Timeout | undefined;
  const perform = async (): Promise<Performed> => {
    if (stopping.aborted) return { status: "returned", result: sentence("pool.worker_stopped") };
    const spec = parseSpec(job.spec);
    timer = setTimeout(
      () => cutOff("failed", sentence("pool.time_up", { seconds: spec.timeout })),
      spec.timeout * 1000,
    );
    const setup = setupForJob(place.setup, place.allow, spec);
    output.say(sentence("jobs.rights", { rules: ["read", ...setup.config.permissions.allow] }));
    const release = await keepAwake(t("pool.keeps_awake"), job.lane !== "prompt");
    return performAction(spec, { ...output, signal: cut.signal, place, job, run, setup }).finally(release);
  };
  const performed = await perform().catch((error): Performed => ({ status: "failed", result: explainError(error) }));
  clearTimeout(timer);
  stopping.removeEventListener("abort", onStop);
  const wasCut = cut.signal.aborted && (performed.status === "failed" || performed.status === "unknown");
  const ending = { ...performed, ...(wasCut && (cut.signal.reason as RunEnding)) };
  ending.result = cutMiddle(ending.result, RESULT_CHARACTERS);
  output.say(ending.result);
  ended.abort();
  await beating;
  const details = { ...ending.details, log_notes: log.notes };
  await patience.insist(() => log.flush().then(() => finishRun(pool, run, { ...ending, details })), stopping);
  return ending;
}

async function performAction({ action }: PoolSpec, performance: Performance): Promise<Performed> {
  if (action.kind === "flow") return (await import("./flow.ts")).performFlow(action, performance);
  const { setup, job } = performance;
  let hasActed = false;
  let modelFailed = false;
  // Only a job of a desktop lane has waited for the desktop, whatever its rules say.
  const { allow, deny } = setup.config.permissions;
  const permissions = { allow, deny: job.lane === "prompt" ? [...deny, "gui"] : deny };
  const outcome = await runPrompt(
    { ...action, limits: setup.config.limits },
    { ...setup, config: { ...setup.config, permissions } },
    {
      ...performance,
      onEvent(event) {
        hasActed ||= event.type === "tool_start";
        modelFailed ||= event.type === "result" && event.cause !== undefined;
        performance.onEvent(event);
      },
    },
  );
  // One worker's broken model must not fail the whole queue.
  return { ...outcome, modelFailed, status: modelFailed && !hasActed ? "returned" : outcome.status };
}

/** Collects a run's lines, and stores them in numbered parts, so that storing one twice adds nothing. */
class RunLog {
  readonly notes: LogNote[] = [];
  readonly #pool: Pool;
  readonly #run: string;
  #length = 0;
  #waiting = "";
  #sending = "";
  #part = 0;

  constructor(pool: Pool, run: string) {
    this.#pool = pool;
    this.#run = run;
  }

  add(line: string): void {
    if (this.#length > LOG_CHARACTERS) return;
    this.#length += line.length + 1;
    const text = this.#length > LOG_CHARACTERS ? sentence("jobs.log_full", { megabytes: 1 }) : line;
    this.#waiting += `${text}\n`;
    if (this.notes.length < MOST_NOTES) this.notes.push(...noteOn(text));
  }

  async flush(): Promise<void> {
    while (this.#sending || this.#waiting) {
      if (!this.#sending) {
        this.#sending = this.#waiting;
        this.#waiting = "";
        this.#part++;
      }
      const sql = "INSERT INTO deskhand.pool_logs VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
      await this.#pool.sql(sql, this.#run, this.#part, this.#sending);
      this.#sending = "";
    }
  }
}
