import { problemOf } from "../../config/problem.ts";
import { sentence } from "../../messages/index.ts";
import { onStdout } from "../../messages/telling.ts";
import { logOnEntry } from "../../platform/autostart.ts";
import { EXIT, Failure, UsageError } from "../../platform/errors.ts";
import { addJob, jobRequest, planJob } from "../../runs/create.ts";
import { createdOf } from "../../runs/jobs.ts";
import { parseDuration } from "../../scheduler/delay.ts";
import { DAY } from "../../scheduler/zone.ts";
import { defineCommand, type Input, Misuse, repeated, toggle, valued } from "../command.ts";
import { dataFlags, dataRequest } from "../flow/data-flags.ts";
import { configOption, jsonOption, limitOptions, modelOptions, positiveNumber } from "../options.ts";
import { printNote, printResult } from "../print.ts";
import { setupFromFlags, warnIfUntrusted } from "../setup.ts";
import { isAgentShell } from "./person.ts";
import { workOptions, workPlan } from "./work-options.ts";

const flags = {
  at: valued("WHEN", "job --at"),
  timezone: valued("ZONE", "job --timezone"),
  allow: repeated("RULE", "job --allow"),
  timeout: valued("TIME", "job --timeout"),
  "max-late": valued("TIME", "job --max-late"),
  repeatable: toggle("job --repeatable"),
  prompt: toggle("job --prompt"),
  ...modelOptions,
  ...limitOptions,
  flow: valued("FILE", "job --flow"),
  set: repeated("NAME=VALUE", "job --set"),
  ...dataFlags,
  work: toggle("job --work"),
  ...workOptions,
  queue: valued("NAME", "job --queue"),
  retries: valued("N", "job --retries"),
  wait: toggle("job --wait"),
  ...configOption,
  ...jsonOption,
};

export const command = defineCommand({
  details: "job add: details",
  flags,
  run,
});

async function run({ values, positionals }: Input<typeof flags>): Promise<number> {
  const { queue } = values;
  // A reminder makes no sense in the pool, so there a bare text is a prompt.
  const [kind = queue === undefined ? "reminder" : "prompt", second] = (["prompt", "flow", "work"] as const).filter(
    (name) => values[name],
  );
  if (second) throw new UsageError("cli.one_kind_of_job", { kind, other: second });
  const description = positionals.join(" ") || (values.work ? sentence("work.title") : values.flow);
  const at = values.at ?? (queue === undefined ? undefined : "now");
  if (values.wait && queue === undefined) throw new UsageError("pool.only_with_queue", { flag: "wait" });
  if (!description || !at) throw new Misuse("cli.job_what_and_when");
  const minutes = positiveNumber("max-minutes", values["max-minutes"]);
  const { data: request, error } = jobRequest.safeParse({
    ...values,
    description,
    kind,
    scheduled_at: at,
    params: values.set && (await import("../../flows/params.ts")).parseAssignments(values.set),
    timeout: seconds("timeout", values.timeout) ?? (minutes && minutes * 60),
    max_late: seconds("max-late", values["max-late"]),
  });
  if (error) {
    const faults = error.issues.map((issue) => ({ field: String(issue.path[0]), reason: problemOf(issue) }));
    throw new UsageError("cli.bad_job", { faults });
  }

  const setup = await setupFromFlags(values);
  warnIfUntrusted(setup);
  if (queue !== undefined) {
    const flag = (["model", "base-url"] as const).find((name) => values[name] !== undefined);
    if (flag) throw new UsageError("pool.worker_chooses", { flag });
    const { retries, limits } = workPlan(values);
    const asked = { ...request, rows: dataRequest(values), queue, retries, limits };
    return (await import("./pool.ts")).add(asked, setup, values);
  }
  const { job, unconfirmed } = await planJob({ ...request, rows: dataRequest(values) }, setup, workPlan(values));
  // The agent could have written the file that --config names, so a person must confirm its rules too.
  const typed = values.config ? [...unconfirmed, ...job.spec.permissions.allow] : unconfirmed;
  if (typed.length > 0 && isAgentShell()) throw new Failure("cli.only_person_allows", { rules: [...new Set(typed)] });
  const created = createdOf(await addJob(setup.home, job));
  const { job_id, cron, scheduled_at, now, allow } = created;
  const lines = [
    onStdout("jobs.added", { job: job_id, cron, first: scheduled_at, now }),
    ...(kind === "reminder" ? [] : [onStdout("jobs.added_rights", { rules: ["read", ...allow] })]),
  ];
  printResult(values, created, lines.join("\n"));
  const mayMeetRestart = job.cron || (job.next_at ?? 0) > Date.now() + DAY / 3;
  if (mayMeetRestart && !values.json && !(await logOnEntry(setup.home)).exists()) {
    printNote(sentence("jobs.install_daemon"));
  }
  return EXIT.done;
}

function seconds(name: string, written: string | undefined): number | undefined {
  if (written === undefined) return undefined;
  const found = parseDuration(written) ?? Number(written.normalize("NFKC"));
  if (found > 0) return found;
  throw new UsageError("cli.bad_duration", { flag: name, given: written });
}
