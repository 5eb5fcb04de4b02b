// The types of the pool's jobs.

import * as z from "zod";
import { problemOf } from "../../config/problem.ts";
import { ruleSchema } from "../../config/rule.ts";
import { sentence } from "../../messages/index.ts";
import { Failure, UsageError } from "../../platform/errors.ts";
import { oneLine } from "../../platform/text.ts";

/** `unknown`: its worker was lost after it had started, so it may have acted. */
export const POOL_STATUSES = ["pending", "queued", "running", "completed", "failed", "cancelled", "unknown"] as const;
export type PoolStatus = (typeof POOL_STATUSES)[number];

/** What a job needs of a worker. Each has a pg-boss queue of its own, so a worker is only offered what it can do. */
export const LANES = ["prompt", "desktop-prompt", "flow"] as const;
export type Lane = (typeof LANES)[number];

/** A worker that has not reported for this long is no longer counted on. */
export const WORKER_SILENCE_SECONDS = 30;

export const SPEC_VERSION = 1;

const limit = z.number().positive().optional();
const specSchema = z.object({
  version: z.literal(SPEC_VERSION),
  /** The rules that it asks for. */
  allow: z.array(ruleSchema),
  deny: z.array(ruleSchema),
  /** Seconds. */
  timeout: z
    .number()
    .positive()
    .max(7 * 86_400),
  action: z.discriminatedUnion("kind", [
    z.object({
      kind: z.literal("prompt"),
      prompt: z.string(),
      limits: z.object({ steps: limit, minutes: limit, tokens: limit }),
    }),
    z.object({
      kind: z.literal("flow"),
      flow: z.string(),
      files: z.record(z.string(), z.string()),
      params: z.record(z.string(), z.string()),
      /** How many rows may fail one after another on one worker. */
      maxFailures: z.int().positive().optional(),
    }),
  ]),
});

export type PoolSpec = z.output<typeof specSchema>;

/** A row of pool_jobs, without its spec. */
export interface PoolJob {
  id: number;
  queue: string;
  lane: Lane;
  description: string;
  status: PoolStatus;
  result: string | null;
  added_by: string;
  due_at: Date;
  /** It does not start later than this. */
  latest_at: Date;
  finished_at: Date | null;
  /** How often it, or one of its rows, may start again after its worker was lost. */
  retries: number;
  /** Seconds without a heartbeat after which its worker counts as lost. */
  lease: number;
  /** How many rows its flow runs over, if it has data. */
  row_count: number | null;
}

export const JOB_COLUMNS =
  "id, queue, lane, description, result, added_by, due_at, latest_at, finished_at, retries, lease, row_count";

/** Whoever can write to the database can write anything here, so a worker checks it as it would a user's input. */
export function parseSpec(text: string): PoolSpec {
  const value = JSON.parse(text);
  if (value?.version > SPEC_VERSION) throw new Failure("pool.newer_job");
  const { data, error } = specSchema.safeParse(value);
  if (!error) return data;
  const faults = error.issues.slice(0, 5).map((issue) => ({ field: issue.path.join("."), reason: problemOf(issue) }));
  const said = oneLine(z.prettifyError(error), 300);
  throw new Failure("pool.bad_job", { reason: sentence("pool.bad_fields", { said, faults }) });
}

/** Letter case does not count, so that `Office` and `office` are not two queues. */
export function queueNamed(given: string): string {
  const name = given.normalize("NFKC").trim().toLowerCase();
  if (/^[\p{L}\p{M}\p{N}_.-]{1,40}$/u.test(name)) return name;
  throw new UsageError("pool.bad_queue", { given: oneLine(given, 60) });
}

/** The name of pg-boss's queue, which must be ASCII. */
export function bossQueue(queue: string, lane: Lane): string {
  return `${encodeURIComponent(queue).replaceAll("%", "/")}/${lane}`;
}
