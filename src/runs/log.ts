import { appendFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ensureFolder } from "../platform/home.ts";
import { type JobRun, jobName } from "../scheduler/job.ts";

const MAX_BYTES = 4 << 20;
const LOGS_KEPT = 30;

export function logFile(home: string, { job, id }: JobRun): string {
  return join(home, "jobs", jobName(job), `${id}.log`);
}

/** Begins a run's log, drops the job's oldest, and returns the function that adds to it. */
export function openLog(home: string, run: JobRun): (chunk: Buffer) => void {
  const path = logFile(home, run);
  const folder = ensureFolder(dirname(path));
  const newestFirst = readdirSync(folder).sort((a, b) => Number.parseInt(b, 10) - Number.parseInt(a, 10));
  for (const name of newestFirst.slice(LOGS_KEPT - 1)) rmSync(join(folder, name), { force: true });
  writeFileSync(path, "", { mode: 0o600 });
  let bytes = 0;
  return (chunk) => {
    if (bytes > MAX_BYTES) return;
    bytes += chunk.length;
    try {
      appendFileSync(path, bytes > MAX_BYTES ? "\n[The log ends here, at its limit of 4 MB.]\n" : chunk);
    } catch {
      // The run matters more than its log.
    }
  };
}
