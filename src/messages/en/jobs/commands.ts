import { plural } from "../../words.ts";

type Timing = { cron?: string | null; first: string };

/** What the `job` commands, the scheduler's questions and `doctor` say. Times are ISO 8601 with an offset. */
export const commands = {
  "jobs.added": ({ job, cron, first, now }: Timing & { job: string; now: string }) =>
    `${job} ${cron ? `runs at "${cron}", first at` : "is due at"} ${first}. It is now ${now}.`,
  "jobs.added_rights": ({ rules }: { rules: string[] }) => `It may: ${rules.join(", ")}.`,
  "jobs.install_daemon": () => 'To keep jobs running after the computer restarts, run "deskhand daemon install".',
  "jobs.no_daemon": () =>
    'no job will run until "deskhand daemon start". "deskhand daemon install" starts it at log-on.',
  "jobs.key_stored": ({ host, path }: { host: string; path: string }) => `The key for ${host} is stored in ${path}.`,
  "jobs.confirmed": ({ job, flow }: { job: string; flow?: string }) => `${job} will run ${flow} as it is now.`,
  "jobs.empty_text": () => "must not be empty",
  "jobs.long_text": ({ most }: { most: number }) => `is over ${most} characters`,

  "jobs.none": () => "No jobs.",
  "jobs.more": ({ count }: { count: number }) => `…and ${count} more. Raise --limit to see them.`,
  "jobs.last_run": ({ status }: { status: string }) => `last run ${status}`,
  "jobs.folder": ({ folder }: { folder: string }) => `Folder: ${folder}`,
  "jobs.rights_and_limit": ({ rules, seconds }: { rules: string[]; seconds: number }) =>
    `It may: ${rules.join(", ")}, for up to ${seconds} s`,
  "jobs.result": ({ detail }: { detail: string }) => `Result: ${detail}`,
  "jobs.runs": () => "Runs:",
  "jobs.run_fact": ({ name, value }: { name: string; value: unknown }) =>
    `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`,

  "jobs.ask_schedule": ({ kind }: { kind: string }) => `Schedule a ${kind} job`,
  "jobs.ask_cancel": ({ job }: { job: string }) => `Cancel ${job}`,
  "jobs.rights": ({ rules }: { rules: string[] }) => `It may: ${rules.join(", ")}`,
  "jobs.ask_when": ({ cron, first, seconds }: Timing & { seconds: number }) =>
    `When: ${cron ? `${cron}, first at ${first}` : first}, for up to ${seconds} s`,
  "jobs.ask_where": ({ folder }: { folder: string }) => `In: ${folder}`,
  "jobs.ask_flow": ({ flow, params }: { flow: string; params: Record<string, string> }) =>
    `Flow: ${flow} ${JSON.stringify(params)}`,

  "jobs.waiting": ({ count }: { count: number }) => `${plural(count, "job")} waiting`,
  "jobs.waiting_for_daemon": ({ count }: { count: number }) =>
    `${plural(count, "job")} waiting, but the background process is not running.`,
  "jobs.waiting_until_restart": ({ count }: { count: number }) =>
    `${plural(count, "job")} waiting, but none will run after the computer restarts.`,
  "jobs.run_daemon": ({ command }: { command: "start" | "install" }) => `Run "deskhand daemon ${command}".`,
};
