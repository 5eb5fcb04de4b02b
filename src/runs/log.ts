// A run's log is plain English text. Beside it are notes on the sentences in it, by which a person gets them told.
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sentence } from "../messages/index.ts";
import { unlessMissing } from "../platform/errors.ts";
import { ensureFolder } from "../platform/home.ts";
import { type JobRun, jobName } from "../scheduler/job.ts";
import { type LogNote, noteOn, type Told, toldLog } from "./told.ts";

const MEGABYTES = 4;
const LOGS_KEPT = 30;

export interface JobLog {
  add(chunk: Buffer): void;
  note(note: LogNote): void;
}

export function logFile(home: string, { job, id }: JobRun): string {
  return join(home, "jobs", jobName(job), `${id}.log`);
}

const notesFile = (log: string): string => `${log}.origins`;

/** Begins a run's log, and drops the job's oldest. */
export function openLog(home: string, run: JobRun): JobLog {
  const path = logFile(home, run);
  const folder = ensureFolder(dirname(path));
  const logs = readdirSync(folder).filter((name) => name.endsWith(".log"));
  const newestFirst = logs.sort((a, b) => Number.parseInt(b, 10) - Number.parseInt(a, 10));
  for (const name of newestFirst.slice(LOGS_KEPT - 1)) {
    for (const old of [name, notesFile(name)]) rmSync(join(folder, old), { force: true });
  }
  const addNote = openLimited(notesFile(path), "");
  return {
    add: openLimited(path, `\n${sentence("jobs.log_full", { megabytes: MEGABYTES })}\n`),
    note: (note) => addNote(Buffer.from(`${JSON.stringify(note)}\n`)),
  };
}

/** Begins a file, and returns the function that adds to it. At the limit it gets `ending`, and nothing more. */
function openLimited(path: string, ending: string): (chunk: Buffer) => void {
  writeFileSync(path, "", { mode: 0o600 });
  let bytes = 0;
  return (chunk) => {
    if (bytes > MEGABYTES << 20) return;
    bytes += chunk.length;
    try {
      appendFileSync(path, bytes > MEGABYTES << 20 ? ending : chunk);
    } catch {
      // The run matters more than its log.
    }
  };
}

export function readLog(path: string, told: Told): string {
  const lines = unlessMissing(() => readFileSync(notesFile(path), "utf8"))?.split("\n") ?? [];
  const notes = lines.flatMap((line): LogNote[] => {
    try {
      return [JSON.parse(line)];
    } catch {
      // The last line is empty, or still being written.
      return [];
    }
  });
  const full = noteOn(sentence("jobs.log_full", { megabytes: MEGABYTES }));
  return toldLog(readFileSync(path, "utf8"), [...notes, ...full], told);
}
