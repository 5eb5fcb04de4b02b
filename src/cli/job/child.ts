// A job's own process. Its messages go to stdout and its log to stderr, and the end of stdin tells it to stop.

import { explainError } from "../../platform/error-log.ts";
import { EXIT } from "../../platform/errors.ts";
import { homeFolder } from "../../platform/home.ts";
import { printable } from "../../platform/text.ts";
import type { ChildMessage } from "../../runs/service.ts";
import { setupOf } from "../../runs/setup.ts";
import type { JobSpec, StoredJob } from "../../runs/spec.ts";
import type { Outcome } from "../../scheduler/job.ts";
import { JobStore } from "../../scheduler/store.ts";
import { stderrListener } from "./listener.ts";

const send = (message: ChildMessage): void => void process.stdout.write(`${JSON.stringify(message)}\n`);
const say = (line: string): void => console.error(printable(line));

export function execute(id: string): Promise<number> {
  return step(id, "running", async (job, signal) =>
    (await import("../../runs/execute.ts")).executeJob(homeFolder(), job, stderrListener(signal)),
  );
}

export function awaitDesktop(id: string): Promise<number> {
  return step(id, "queued", async (job, signal) => {
    const { awaitOwnDesktop } = await import("../../runs/desktop.ts");
    await awaitOwnDesktop(await setupOf(homeFolder(), job.spec), signal, (waiting) => send({ waiting }));
    return { status: "completed", result: "The desktop is free." };
  });
}

async function step(
  id: string,
  expected: StoredJob["status"],
  work: (job: StoredJob, signal: AbortSignal) => Promise<Outcome>,
): Promise<number> {
  const stop = new AbortController();
  process.stdin.on("close", () => stop.abort()).resume();
  const store = new JobStore<JobSpec>(homeFolder());
  const job = store.job(id);
  store.close();
  const failed = (result: string): Outcome => ({ status: "failed", result });
  const outcome =
    job.status === expected
      ? await work(job, stop.signal).catch((error) => failed(explainError(error)))
      : failed(`The job is ${job.status}.`);
  say(outcome.result);
  send(outcome);
  return EXIT.done;
}
