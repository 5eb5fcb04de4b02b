// A job's own process. Its messages go to stdout and its log to stderr, and the end of stdin tells it to stop.

import { sentence } from "../../messages/index.ts";
import { originsOf } from "../../messages/origins.ts";
import { languageOn, useLanguage } from "../../messages/telling.ts";
import { explainError } from "../../platform/error-log.ts";
import { EXIT } from "../../platform/errors.ts";
import { homeFolder } from "../../platform/home.ts";
import type { ChildMessage } from "../../runs/service.ts";
import { setupOf } from "../../runs/setup.ts";
import type { JobSpec, StoredJob } from "../../runs/spec.ts";
import { noteOn } from "../../runs/told.ts";
import type { Outcome } from "../../scheduler/job.ts";
import { JobStore } from "../../scheduler/store.ts";
import { printNote } from "../print.ts";
import { stderrListener } from "./listener.ts";

const send = (message: ChildMessage): void => void process.stdout.write(`${JSON.stringify(message)}\n`);

function noteLogged(logged: string): void {
  for (const { text, origins } of noteOn(logged)) send({ logged: text, origins });
}

export function execute(id: string): Promise<number> {
  return step(id, "running", async (job, signal) =>
    (await import("../../runs/execute.ts")).executeJob(homeFolder(), job, stderrListener(signal, noteLogged)),
  );
}

export function awaitDesktop(id: string): Promise<number> {
  return step(id, "queued", async (job, signal) => {
    const { awaitOwnDesktop } = await import("../../runs/desktop.ts");
    await awaitOwnDesktop(await setupOf(homeFolder(), job.spec), signal, (waiting) =>
      send({ waiting, origins: originsOf(waiting) }),
    );
    return { status: "completed", result: sentence("jobs.desktop_free") };
  });
}

async function step(
  id: string,
  expected: StoredJob["status"],
  work: (job: StoredJob, signal: AbortSignal) => Promise<Outcome>,
): Promise<number> {
  // The log is a stored record, which is told when it is read.
  await useLanguage(languageOn("screen"), ["screen"]);
  const stop = new AbortController();
  process.stdin.on("close", () => stop.abort()).resume();
  const store = new JobStore<JobSpec>(homeFolder());
  const job = store.job(id);
  store.close();
  const failed = (result: string): Outcome => ({ status: "failed", result });
  const outcome =
    job.status === expected
      ? await work(job, stop.signal).catch((error) => failed(explainError(error)))
      : failed(sentence("jobs.wrong_status", { status: job.status }));
  printNote(outcome.result);
  noteLogged(outcome.result);
  send({ ...outcome, origins: originsOf(outcome.result) });
  return EXIT.done;
}
