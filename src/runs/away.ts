import type { AwayEntry } from "../kanban/away.ts";
import { learnOrigins, sentence } from "../messages/index.ts";
import type { Usage } from "../model/types.ts";
import { homeFolder } from "../platform/home.ts";
import { cutMiddle } from "../platform/output.ts";
import { oneLine } from "../platform/text.ts";
import { type JobRun, type JobRunStatus, jobName } from "../scheduler/job.ts";
import { JobStore } from "../scheduler/store.ts";
import { logFile } from "./log.ts";
import type { JobSpec, StoredJob } from "./spec.ts";
import { asStored, type Told, toldTitle } from "./told.ts";
import { tokensText, workEntries } from "./work/journal.ts";

const MOST_PAST = 200;
const MOST_DUE = 20;
const OUTCOMES: Record<JobRunStatus, AwayEntry["outcome"]> = {
  queued: "due",
  running: "running",
  completed: "done",
  failed: "failed",
  cancelled: "skipped",
  missed: "missed",
  skipped: "skipped",
};
/** A reminder is for the person, whichever project they look at. */
const IN_PROJECT = "(?1 IS NULL OR lane = 'reminder' OR spec ->> 'project' = ?1)";
const OF_PROJECT = `EXISTS (SELECT 1 FROM jobs WHERE jobs.id = job AND ${IN_PROJECT})`;

/**
 * What unattended work did in a span of Unix seconds, newest first, then what is due, soonest first. The origins of
 * its sentences are learnt, so `tell` knows them. A week can hold more than are remembered, so for a person it is
 * best to pass `tell` as `told`, which is applied to each entry as it is read.
 */
export function awayEntries(
  span: { since: number; until: number; project?: string },
  home = homeFolder(),
  told: Told = asStored,
): AwayEntry[] {
  using store = JobStore.existing<JobSpec>(home);
  if (!store) return [];
  const project = span.project ?? null;
  const ended = store.runs(
    `WHERE finished_at >= ?2 AND finished_at < ?3 AND ${OF_PROJECT} ORDER BY finished_at DESC LIMIT ?4`,
    ...[project, span.since * 1000, span.until * 1000, MOST_PAST],
  );
  const open = store.runs(
    `WHERE finished_at IS NULL AND ${OF_PROJECT} ORDER BY status DESC LIMIT ?2`,
    project,
    MOST_DUE,
  );
  const due = store.jobs(`WHERE next_at IS NOT NULL AND ${IN_PROJECT} ORDER BY next_at LIMIT ?2`, project, MOST_DUE);
  const ofRun = (run: JobRun): AwayEntry => runEntry(home, store.job(run.job), run, told);
  return [
    ...open.map(ofRun),
    ...[...ended.map(ofRun), ...workEntries(home, span, MOST_PAST, told)].sort((a, b) => b.at - a.at),
    ...due.map((job) => jobEntry(job, "due", job.next_at ?? 0, told)),
  ];
}

function jobEntry(job: StoredJob, outcome: AwayEntry["outcome"], at: number, told: Told): AwayEntry {
  const { kind } = job.spec.action;
  const name = told(sentence("jobs.name_and_kind", { job: jobName(job.id), kind }));
  const facts = { Job: name, ...(job.cron && { Repeats: job.cron }) };
  const title = oneLine(toldTitle(job.description, told), 200);
  return { outcome, title, at: Math.floor(at / 1000), project: job.spec.project, facts, job: jobName(job.id) };
}

function runEntry(home: string, job: StoredJob, run: JobRun, told: Told): AwayEntry {
  learnOrigins(run.origins);
  const isReminder = job.lane === "reminder";
  const outcome = isReminder && run.status === "completed" ? "reminder" : OUTCOMES[run.status];
  const entry = jobEntry(
    job,
    outcome,
    run.started_at === null ? run.due_at : (run.finished_at ?? run.started_at),
    told,
  );
  const { usage, session, branch, trace } = run.details as Record<string, string | undefined> & { usage?: Usage };
  const log = run.started_at !== null && !isReminder && logFile(home, run);
  const more = { Branch: branch, Trace: trace, Session: session, Tokens: usage && told(tokensText(usage)), Log: log };
  const facts = Object.fromEntries(Object.entries({ ...entry.facts, ...more }).filter(([, value]) => value));
  const detail = outcome === "reminder" || !run.result ? undefined : cutMiddle(told(run.result), 2000);
  return { ...entry, facts: facts as Record<string, string>, detail };
}
