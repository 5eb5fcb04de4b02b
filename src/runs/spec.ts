import type { Config, ModelConfig } from "../config/schema.ts";
import type { DataRequest } from "../flows/rows/run-file.ts";
import type { Permissions } from "../policy/rules.ts";
import type { Job } from "../scheduler/job.ts";

export const KINDS = ["reminder", "prompt", "flow", "work"] as const;

export const MOST_PARALLEL = 16;

export interface WorkPlan {
  setup?: string;
  check?: string;
  /** How often a failed check goes back to the model. */
  retries?: number;
  /** The check may fail before any work is done. */
  startFailing?: boolean;
  /** How many tasks are worked on at once. */
  parallel?: number;
  /** For the whole night, and shared by its workers. */
  limits: { minutes?: number; steps?: number; tokens?: number; tasks?: number };
}

export type Action =
  | { kind: "reminder" }
  | { kind: "prompt"; prompt: string; limits: Config["limits"] }
  /** `flow` is as the user named it, and `hash` is of the files that were confirmed. */
  | { kind: "flow"; flow: string; params: Record<string, string>; hash: string; rows?: DataRequest }
  | { kind: "work"; plan: WorkPlan };

/** All that is fixed when a job is made. Paths are in the form of `storedPath`. */
export interface JobSpec {
  action: Action;
  folder: string;
  /** The board's name for the folder. */
  project: string;
  configFile?: string;
  model?: ModelConfig;
  permissions: Permissions;
  whitelist: string[];
  /** The maker's display and PATH, which the background process may lack. */
  environment: Record<string, string>;
}

export type StoredJob = Job<JobSpec>;
