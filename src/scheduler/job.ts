import type { Origin } from "../messages/index.ts";

export const JOB_STATUSES = ["pending", "queued", "running", "completed", "failed", "cancelled"] as const;
export type JobStatus = (typeof JOB_STATUSES)[number];
export type JobRunStatus = Exclude<JobStatus, "pending"> | "missed" | "skipped";

/** Instants are Unix milliseconds, and lengths of time are seconds. */
export interface NewJob<Spec = unknown> {
  description: string;
  /** The next occurrence that is not queued yet. */
  next_at: number | null;
  cron: string | null;
  zone: string;
  /** Jobs in one lane share its limit on how many run at once. */
  lane: string;
  timeout: number;
  max_late: number;
  /** Whether a run that was cut off may be started again. */
  repeatable: boolean;
  /** What to do. Only the executor reads it. */
  spec: Spec;
}

export interface Job<Spec = unknown> extends NewJob<Spec> {
  id: number;
  status: JobStatus;
  created_at: number;
  first_at: number;
}

/** One occurrence of a job, whether it ran or not. */
export interface JobRun {
  id: number;
  job: number;
  status: JobRunStatus;
  attempt: number;
  due_at: number;
  started_at: number | null;
  finished_at: number | null;
  /** The answer, or the reason why there is none. While it is queued, what it waits for. */
  result: string | null;
  /** What else the executor kept, such as usage. */
  details: Record<string, unknown>;
  /** What the result's sentences were made from. After `learnOrigins`, `tell` can translate it. */
  origins?: Origin[];
}

export interface Outcome {
  status: "completed" | "failed";
  result: string;
  details?: Record<string, unknown>;
  /** It did not reach an end of its own, as after a crash. */
  cutOff?: boolean;
}

export function jobName(id: number): string {
  return `job_${id}`;
}
