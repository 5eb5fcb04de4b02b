import { storeKey } from "../config/credentials.ts";
import { sentence } from "../messages/index.ts";
import { onStdout } from "../messages/telling.ts";
import { resolveEndpoint } from "../model/endpoint.ts";
import { daemonStatus } from "../platform/daemon.ts";
import { EXIT, Failure, UsageError } from "../platform/errors.ts";
import { credentialsFile, homeFolder } from "../platform/home.ts";
import { oneLine, printable } from "../platform/text.ts";
import { cancel, type JobDetail, type JobSummary, jobStatus, listJobs } from "../runs/jobs.ts";
import { readLog } from "../runs/log.ts";
import { poolJobNumber } from "../runs/pool/address.ts";
import { toldTitle } from "../runs/told.ts";
import { JOB_STATUSES } from "../scheduler/job.ts";
import { defineCommand, type Group, Misuse, toggle, unlisted, valued } from "./command.ts";
import { isAgentShell } from "./job/person.ts";
import { listLines, resultLines, toldOnStdout } from "./job/text.ts";
import { configOption, jsonOption, modelOptions, rowLimit } from "./options.ts";
import { print, printResult, printWarning } from "./print.ts";
import { setupFromFlags } from "./setup.ts";

const DEFAULT_LIMIT = 50;

const listCommand = defineCommand({
  flags: {
    status: valued("STATUS", ["job list --status", JOB_STATUSES]),
    limit: valued("N", ["job list --limit", DEFAULT_LIMIT]),
    queue: valued("NAME", "job list --queue"),
    ...jsonOption,
  },
  async run({ values }) {
    const limit = rowLimit(values.limit) ?? DEFAULT_LIMIT;
    if (values.queue !== undefined)
      return (await import("./job/pool.ts")).list({ ...values, queue: values.queue }, limit);
    const wanted = JOB_STATUSES.find((name) => name === values.status?.toLowerCase());
    if (values.status && !wanted) throw new UsageError("cli.bad_job_status", { statuses: [...JOB_STATUSES] });
    const { jobs, total } = listJobs(homeFolder(), wanted, limit);
    printResult(values, jobs, listLines(jobs.map(line), total).join("\n"));
    if (jobs.some((job) => job.status === "pending" || job.status === "queued") && !(await daemonStatus())) {
      printWarning(sentence("jobs.no_daemon"));
    }
    return EXIT.done;
  },
});

const storeKeyCommand = defineCommand({
  flags: { ...modelOptions, ...configOption },
  ignoresPositionals: true,
  async run({ values }) {
    const { home, config } = await setupFromFlags(values);
    const endpoint = config.model.provider === "local" ? undefined : resolveEndpoint(config.model, home, process.env);
    if (!endpoint?.apiKey) throw new Failure("cli.model_needs_no_key");
    storeKey(home, endpoint.baseUrl, endpoint.apiKey);
    print(onStdout("jobs.key_stored", { host: new URL(endpoint.baseUrl).host, path: credentialsFile(home) }));
    return EXIT.done;
  },
});

const resultCommand = defineCommand({
  flags: {
    out: valued("FILE", "job result --out"),
    wait: toggle("job result --wait"),
    ...jsonOption,
  },
  miscounted: () => new Misuse("cli.one_job"),
  async run({ values, positionals: [id = ""] }) {
    const number = poolJobNumber(id);
    if (number === undefined) throw new UsageError("pool.not_a_pool_job", { id: oneLine(id, 60) });
    return (await import("./job/pool.ts")).result(number, values);
  },
});

type JobAction = (id: string, values: { json?: boolean }) => Promise<number> | number;

/** The part of an entry that every subcommand on one job shares. */
function onOneJob(action: JobAction, flags = jsonOption) {
  const command = defineCommand({
    flags,
    miscounted: () => new Misuse("cli.one_job"),
    run: ({ values, positionals: [id = ""] }) => action(id, values),
  });
  return { positionals: ["ID"], load: () => command };
}

/** An id such as `pool_12` goes to the pool's action of that name. */
function orInPool(name: "status" | "log" | "cancel", local: JobAction): JobAction {
  return async (id, values) => {
    const number = poolJobNumber(id);
    return number === undefined ? local(id, values) : (await import("./job/pool.ts"))[name](number, values);
  };
}

export const group: Group = {
  default: "list",
  subcommands: [
    {
      name: "add",
      aliases: ["create"],
      positionals: ["[TEXT...]"],
      summary: "job add",
      load: async () => (await import("./job/add.ts")).command,
    },
    { name: "list", summary: "job list", load: () => listCommand },
    {
      name: "status",
      aliases: ["show"],
      summary: "job status",
      ...onOneJob(orInPool("status", showStatus)),
    },
    {
      name: "log",
      summary: "job log",
      ...onOneJob(orInPool("log", showLog), unlisted(jsonOption)),
    },
    {
      name: "cancel",
      summary: "job cancel",
      ...onOneJob(orInPool("cancel", cancelJob)),
    },
    {
      name: "result",
      positionals: ["ID"],
      summary: "job result",
      load: () => resultCommand,
    },
    { name: "confirm", summary: "job confirm", ...onOneJob(confirmJob) },
    {
      name: "store-key",
      summary: "job store-key",
      load: () => storeKeyCommand,
    },
    // The background process starts these two.
    { name: "execute", ...onOneJob(async (id) => (await import("./job/child.ts")).execute(id)) },
    { name: "await-desktop", ...onOneJob(async (id) => (await import("./job/child.ts")).awaitDesktop(id)) },
  ],
};

function showStatus(id: string, values: { json?: boolean }): number {
  const job = jobStatus(homeFolder(), id, toldOnStdout);
  return printResult(values, job, detailText(job));
}

function showLog(id: string): number {
  const job = jobStatus(homeFolder(), id);
  const path = job.runs.find((run) => run.log)?.log;
  if (!path)
    throw new Failure(job.kind === "reminder" ? "cli.reminder_has_no_log" : "cli.job_has_not_run", { id: job.job_id });
  process.stdout.write(printable(readLog(path, toldOnStdout)));
  return EXIT.done;
}

async function cancelJob(id: string, values: { json?: boolean }): Promise<number> {
  const job = await cancel(homeFolder(), id);
  return printResult(values, job, line(job));
}

async function confirmJob(id: string, values: { json?: boolean }): Promise<number> {
  if (isAgentShell()) throw new Failure("cli.only_person_confirms");
  await (await import("../runs/flow.ts")).confirmFlow(homeFolder(), id);
  const job = jobStatus(homeFolder(), id);
  return printResult(values, job, onStdout("jobs.confirmed", { job: job.job_id, flow: job.flow }));
}

function line({ job_id, status, scheduled_at, kind, description, cron, last_run }: JobSummary): string {
  const remarks = [cron, last_run !== status && last_run && onStdout("jobs.last_run", { status: last_run })]
    .filter(Boolean)
    .join("; ");
  const title = oneLine(toldTitle(description, toldOnStdout), 80);
  // Scripts read these columns, so they are the same in every language.
  const columns = [job_id.padEnd(7), status.padEnd(9), scheduled_at, kind.padEnd(8), title];
  return columns.join("  ") + (remarks && ` (${remarks})`);
}

function detailText(job: JobDetail): string {
  const runs = job.runs.map(({ status, due_at, result, started_at: _started, finished_at: _finished, ...facts }) =>
    [
      `  ${due_at}  ${status}${result ? `: ${result}` : ""}`,
      ...Object.entries(facts).flatMap(([name, value]) =>
        value ? `    ${onStdout("jobs.run_fact", { name, value })}` : [],
      ),
    ].join("\n"),
  );
  return [
    line(job),
    onStdout("jobs.folder", { folder: job.folder }),
    job.kind !== "reminder" &&
      onStdout("jobs.rights_and_limit", { rules: ["read", ...job.allow], seconds: job.timeout }),
    ...resultLines(job.result, runs),
  ]
    .filter(Boolean)
    .join("\n");
}
