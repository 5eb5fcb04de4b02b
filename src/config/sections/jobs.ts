import * as z from "zod";
import { ruleSchema } from "../rule.ts";

export const jobsSection = z.strictObject({
  /** Every new job gets these rules, with no confirmation. `permissions.allow` does not reach jobs. */
  allow: z.array(ruleSchema).default([]),
  /** Seconds without mouse or keyboard input before a desktop job starts. */
  idle: z.number().min(0).max(86_400).default(30),
  /** Prompts and `work` that run at once. It is read from the home folder's file alone. */
  concurrency: z.int().min(1).max(32).default(2),
  /** Seconds without a heartbeat after which the worker of a pool job counts as lost. Read when the job is added. */
  lease: z.int().min(10).max(3600).default(30),
});
