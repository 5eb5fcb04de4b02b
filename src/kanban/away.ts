/** Something that unattended work did, failed to do, or will do. The page and the report show these. */
export interface AwayEntry {
  outcome: "done" | "blocked" | "failed" | "missed" | "skipped" | "reminder" | "running" | "due";
  title: string;
  /** Unix seconds. */
  at: number;
  project?: string;
  /** The id of the job that it is a run of. */
  job?: string;
  /** Short facts under their labels, such as Branch, Trace and Tokens. */
  facts?: Record<string, string>;
  /** A reason, a result or a check's output. */
  detail?: string;
}
