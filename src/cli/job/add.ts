import { logOnEntry } from "../../platform/autostart.ts";
import { UsageError } from "../../platform/errors.ts";
import { printable } from "../../platform/text.ts";
import { addJob, jobRequest, planJob } from "../../runs/create.ts";
import { createdOf } from "../../runs/jobs.ts";
import { parseDuration } from "../../scheduler/delay.ts";
import { DAY } from "../../scheduler/zone.ts";
import {
  allowOption,
  configOption,
  jsonOption,
  limitOptions,
  modelOptions,
  parseCommand,
  positiveNumber,
} from "../options.ts";
import { setupFromFlags, warnIfUntrusted } from "../setup.ts";
import { requirePerson } from "./person.ts";
import { workOptions, workPlan } from "./work-options.ts";

const USAGE = `Usage: deskhand job add TEXT --at WHEN [options]

  deskhand job add "Review PR 123" --at "tomorrow 09:00"
  deskhand job add "Fix the lint errors" --prompt --allow write --at "in 2h"
  deskhand job add --flow export.yaml --set month=03 --at "0 2 * * *"
  deskhand job add --work --check "npm test" --allow write --at 23:00

  --at WHEN         an ISO 8601 time, a time of day, a delay, or cron
  --timezone ZONE   such as Asia/Shanghai; the default is yours
  --prompt          give TEXT to the agent. It takes --model, --base-url, --max-steps and --max-tokens
  --flow FILE       replay a flow, with --set NAME=VALUE for each parameter
  --work            work through the board, with the options of "deskhand work"
  --allow RULE      what it may do beyond reading; repeatable
  --timeout TIME    its time limit, such as 90m; the default is 30m, and 8h for work
  --max-late TIME   how late it may still start; the default is 12h, and 7d for a reminder
  --repeatable      it is safe to start again after a crash`;

const text = { type: "string" } as const;
const flag = { type: "boolean" } as const;
const OPTIONS = {
  ...configOption,
  ...jsonOption,
  ...allowOption,
  ...modelOptions,
  ...limitOptions,
  ...workOptions,
  at: text,
  timezone: text,
  timeout: text,
  "max-late": text,
  repeatable: flag,
  prompt: flag,
  work: flag,
  flow: text,
  set: { type: "string", multiple: true },
} as const;

export async function add(args: string[]): Promise<void> {
  const { values, positionals } = parseCommand(args, USAGE, OPTIONS);
  const [kind = "reminder", second] = (["prompt", "flow", "work"] as const).filter((name) => values[name]);
  if (second) throw new UsageError(`A job is one thing: give --${kind} or --${second}, not both.`);
  const description = positionals.join(" ") || (values.work ? "Work through the board" : values.flow);
  if (!description || !values.at) throw new UsageError(`Say what to do, and when.\n\n${USAGE}`);
  const minutes = positiveNumber("max-minutes", values["max-minutes"]);
  const { data: request, error } = jobRequest.safeParse({
    ...values,
    description,
    kind,
    scheduled_at: values.at,
    params: values.set && (await import("../../flows/params.ts")).parseAssignments(values.set),
    timeout: seconds("timeout", values.timeout) ?? (minutes && minutes * 60),
    max_late: seconds("max-late", values["max-late"]),
  });
  if (error) throw new UsageError(error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join("\n"));

  const setup = await setupFromFlags(values);
  warnIfUntrusted(setup);
  const { job, unconfirmed } = await planJob(request, setup, workPlan(values));
  // Anyone can write a file for --config, so what it grants counts as typed.
  const typed = values.config ? [...unconfirmed, ...job.spec.permissions.allow] : unconfirmed;
  if (typed.length > 0) requirePerson(`let a job use ${[...new Set(typed)].join(", ")}`);
  const created = createdOf(await addJob(setup.home, job));
  const when = created.cron ? `runs at "${created.cron}", first at` : "is due at";
  const rights = kind === "reminder" ? "" : `\nIt may: ${["read", ...created.allow].join(", ")}.`;
  const said = `${created.job_id} ${when} ${created.scheduled_at}. It is now ${created.now}.${rights}`;
  console.log(values.json ? JSON.stringify(created) : printable(said));
  const mayMeetRestart = job.cron || (job.next_at ?? 0) > Date.now() + DAY / 3;
  if (mayMeetRestart && !values.json && !(await logOnEntry(setup.home)).exists()) {
    console.error('To keep jobs running after the computer restarts, run "deskhand daemon install".');
  }
}

function seconds(name: string, written: string | undefined): number | undefined {
  if (written === undefined) return undefined;
  const found = parseDuration(written) ?? Number(written);
  if (found > 0) return found;
  throw new UsageError(`--${name} takes seconds, or a time such as 90m, not "${written}".`);
}
