// The scheduler as the background process runs it. Only reminders run in this process, which must stay small.

import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { learnOrigins, type Origin, sentence } from "../messages/index.ts";
import { spawnTree } from "../platform/processes.ts";
import { selfCommand } from "../platform/self.ts";
import type { JobRun, Outcome } from "../scheduler/job.ts";
import { Watcher } from "../scheduler/watcher.ts";
import { environmentOf } from "./environment.ts";
import { type JobLog, openLog } from "./log.ts";
import { remind } from "./reminder.ts";
import type { JobSpec, StoredJob } from "./spec.ts";

/** Time for a run to hand back its claim and let go of keys, before its tree is ended. */
const GRACE_MS = 3000;
const REMINDERS_AT_ONCE = 4;

/** A line that a job's process prints. `logged` is a text that it has written to its log. */
export type ChildMessage = ({ waiting: string } | { logged: string } | Outcome) & { origins?: Origin[] };

interface Options {
  home: string;
  concurrency: number;
  onChange(): void;
  onError(error: unknown): void;
}

export function startScheduler({ home, concurrency, onChange, onError }: Options): Watcher<JobSpec> {
  const execute = (job: StoredJob, run: JobRun, signal: AbortSignal) =>
    inChild(home, job, "execute", signal, { log: openLog(home, run) });
  const ready = (job: StoredJob, signal: AbortSignal, waiting: (reason: string) => void) =>
    inChild(home, job, "await-desktop", signal, { waiting });
  const lanes = {
    reminder: { limit: REMINDERS_AT_ONCE, execute: remind },
    agent: { limit: concurrency, execute },
    desktop: { limit: 1, ready, execute },
  };
  return new Watcher<JobSpec>({ home, lanes, onChange, onError });
}

async function inChild(
  home: string,
  job: StoredJob,
  step: "execute" | "await-desktop",
  signal: AbortSignal,
  { log, waiting }: { log?: JobLog; waiting?(reason: string): void },
): Promise<Outcome> {
  const { command, args } = selfCommand(["job", step, String(job.id)]);
  const env = { ...environmentOf(job.spec), DESKHAND_HOME: home };
  const { child, kill } = await spawnTree(command, args, { cwd: home, env, stdio: "pipe" });
  let outcome: Outcome | undefined;
  let timer: NodeJS.Timeout | undefined;
  child.stderr?.on("data", (chunk) => log?.add(chunk));
  createInterface(child.stdout as Readable).on("line", (line) => {
    try {
      const { origins = [], ...message }: ChildMessage = JSON.parse(line);
      if ("logged" in message) return log?.note({ text: message.logged, origins });
      learnOrigins(origins);
      if ("waiting" in message) waiting?.(message.waiting);
      else outcome = message;
    } catch {
      log?.add(Buffer.from(`${line}\n`));
    }
  });
  // Closing its stdin asks the child to stop. Unlike a signal, that also works on Windows.
  const stop = (): void => {
    child.stdin?.on("error", () => {}).end();
    timer = setTimeout(kill, GRACE_MS);
  };
  if (signal.aborted) stop();
  else signal.addEventListener("abort", stop);
  child.once("exit", kill);
  const [code, killedBy] = await once(child, "close");
  signal.removeEventListener("abort", stop);
  clearTimeout(timer);
  const result = sentence("jobs.no_result", { signal: killedBy, exitCode: code });
  return outcome ?? { status: "failed", result, cutOff: !signal.aborted };
}
