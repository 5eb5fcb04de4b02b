import { sentence } from "../messages/index.ts";
import { EXIT, Failure } from "../platform/errors.ts";
import { defineCommand, type Input, Misuse, repeated, valued } from "./command.ts";
import { shownAndLogged } from "./job/listener.ts";
import { isAgentShell } from "./job/person.ts";
import { configOption, limitOptions, modelOptions, sandboxOption } from "./options.ts";
import { printNote } from "./print.ts";
import { setupFromFlags, warnIfUntrusted } from "./setup.ts";

const flags = {
  queue: valued("NAME", "worker --queue"),
  allow: repeated("RULE", "worker --allow"),
  name: valued("NAME", "worker --name"),
  ...sandboxOption,
  ...modelOptions,
  ...limitOptions,
  ...configOption,
};

export const command = defineCommand({
  details: "worker: details",
  flags,
  run,
});

async function run({ values }: Input<typeof flags>): Promise<number> {
  if (!values.queue) throw new Misuse("pool.no_queue");
  if (isAgentShell()) throw new Failure("pool.only_person_works");
  const [{ queueNamed }, { runWorker }] = await Promise.all([
    import("../runs/pool/job.ts"),
    import("../runs/pool/worker.ts"),
  ]);
  const setup = await setupFromFlags(values);
  warnIfUntrusted(setup);
  const draining = new AbortController();
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      if (stopping.signal.aborted) process.exit(EXIT.stopped);
      if (draining.signal.aborted || signal !== "SIGINT") stopping.abort();
      else printNote(sentence("pool.draining"));
      draining.abort();
    });
  }
  await runWorker({
    ...{ setup, say: printNote, shownAndLogged },
    queue: queueNamed(values.queue),
    name: values.name,
    // As with a job on one PC, `permissions.allow` and "always" answers are for a person's own sessions.
    allow: [...new Set([...setup.config.jobs.allow, ...(values.allow ?? [])])],
    draining: draining.signal,
    stopping: stopping.signal,
  });
  return EXIT.done;
}
