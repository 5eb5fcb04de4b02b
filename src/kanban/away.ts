import type { Wording } from "./wording.ts";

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

/** Call it soon after the entry was read, which is when the origins of its sentences are known. Labels stay English. */
export function toldEntry(entry: AwayEntry, { tell }: Wording): AwayEntry {
  const { title, facts, detail } = entry;
  const toldFacts = facts && Object.fromEntries(Object.entries(facts).map(([label, value]) => [label, tell(value)]));
  return { ...entry, title: tell(title), facts: toldFacts, detail: detail && tell(detail) };
}
