import * as z from "zod";
import type { Setup } from "../config/load.ts";
import { ruleSchema } from "../config/rule.ts";
import type { DataRequest } from "../flows/rows/run-file.ts";
import { projectOf } from "../kanban/project.ts";
import { sentence } from "../messages/index.ts";
import { chosenProvider, resolveEndpoint } from "../model/endpoint.ts";
import { ensureDaemon } from "../platform/daemon.ts";
import { Failure, UsageError } from "../platform/errors.ts";
import { repositoryTop } from "../platform/git.ts";
import { storedPath } from "../platform/home.ts";
import { literalPattern, type Permissions, parseRule } from "../policy/rules.ts";
import { jobName, type NewJob } from "../scheduler/job.ts";
import { cancelJob } from "../scheduler/queue.ts";
import { JobStore } from "../scheduler/store.ts";
import { parseWhen } from "../scheduler/when.ts";
import { zoneNamed } from "../scheduler/zone.ts";
import { environmentToKeep } from "./environment.ts";
import { type Action, type JobSpec, KINDS, type StoredJob, type WorkPlan } from "./spec.ts";

const HOUR = 3600;
const WEEK = 7 * 24 * HOUR;
const TIMEOUT = { reminder: 60, prompt: HOUR / 2, flow: HOUR / 2, rows: 8 * HOUR, work: 8 * HOUR };
/** How late a job may still start. A late reminder is still of use, but last week's night job is not. */
const MAX_LATE = { reminder: WEEK, prompt: 12 * HOUR, flow: 12 * HOUR, work: 12 * HOUR };

const text = (most: number) =>
  z
    .string()
    .trim()
    .min(1, sentence("jobs.empty_text"))
    .max(most, { error: () => sentence("jobs.long_text", { most }) });

export const jobRequest = z.object({
  description: text(20_000).describe("The reminder's text, or the prompt. For a flow or work, a title."),
  scheduled_at: z
    .string()
    .describe('ISO 8601 (no offset: the user\'s zone), "tomorrow 09:00", a delay such as "in 90m", or cron'),
  kind: z
    .enum(KINDS)
    .optional()
    .describe("Default reminder. prompt runs the agent; work takes the board's ready tasks."),
  allow: z
    .array(ruleSchema.max(1000))
    .max(100)
    .optional()
    .describe('Rules it needs beyond reading, such as "write". The user confirms them.'),
  flow: text(1000).optional().describe("A flow's file or name"),
  params: z.record(z.string(), z.coerce.string().max(10_000)).optional().describe("The flow's parameters"),
  setup: text(2000).optional().describe("For work: a command that prepares the worktree"),
  check: text(2000).optional().describe("For work: a command that must pass"),
  timezone: z.string().optional(),
  timeout: z.number().positive().max(WEEK).optional().describe("Seconds"),
  max_late: z
    .number()
    .min(1)
    .max(366 * 24 * HOUR)
    .optional()
    .describe("Seconds after its time that it may still start"),
  repeatable: z.boolean().optional().describe("Safe to start again after a crash"),
});
/** Only a person gives `rows`, by the flags of `job add`, since they name files to read and to write. */
export type JobRequest = z.output<typeof jobRequest> & { rows?: DataRequest };

export interface Planned {
  job: NewJob<JobSpec>;
  /** What it may do beyond reading that the config does not grant to jobs. A person must confirm these. */
  unconfirmed: string[];
}

/** Checks all that can be checked now, since nobody will be there when it runs. Nothing is stored. */
export async function planJob(request: JobRequest, setup: Setup, work: WorkPlan = { limits: {} }): Promise<Planned> {
  const { home, project, config, configFile } = setup;
  const zone = zoneNamed(request.timezone);
  const when = parseWhen(request.scheduled_at, zone, Date.now());
  const kind = kindOf(request);
  const usesModel = kind === "prompt" || kind === "work";
  if (usesModel) requireStoredKey(setup);

  const asked = [...(request.allow ?? []), ...(kind === "flow" ? ["gui"] : [])];
  const commands = [request.setup ?? [], request.check ?? []]
    .flat()
    .map((line) => `shell__run(${literalPattern(line)})`);
  const granted = kind === "reminder" ? [] : config.jobs.allow;
  // Only a job that asks for the desktop waits until it is free, so the others get no desktop rule from `jobs.allow`.
  const isDesktop = asked.some(isDesktopRule);
  const allow = [...new Set([...granted.filter((rule) => isDesktop || !isDesktopRule(rule)), ...asked])];
  const permissions = { allow, deny: config.permissions.deny };
  const action = await actionOf({ ...request, kind }, permissions, setup, work);
  if (isDesktop) await (await import("./desktop.ts")).requireDesktop();

  const spec: JobSpec = {
    action,
    folder: storedPath(home, project),
    project: projectOf(project),
    configFile: configFile && storedPath(home, configFile),
    model: usesModel ? config.model : undefined,
    permissions,
    whitelist: config.gui.whitelist,
    environment: environmentToKeep(),
  };
  const job = {
    ...when,
    description: request.description,
    zone,
    lane: kind === "reminder" ? "reminder" : isDesktop ? "desktop" : "agent",
    timeout: request.timeout ?? TIMEOUT[request.rows ? "rows" : kind],
    max_late: request.max_late ?? MAX_LATE[kind],
    repeatable: request.repeatable ?? (kind === "reminder" || request.rows?.resume === true),
    spec,
  };
  return { job, unconfirmed: [...new Set([...asked, ...commands])].filter((rule) => !isGranted(rule, granted)) };
}

/** Stores the job, and starts the background process if it is not running. */
export async function addJob(home: string, job: NewJob<JobSpec>): Promise<StoredJob> {
  using store = new JobStore<JobSpec>(home);
  const added = store.add(job);
  try {
    await ensureDaemon();
  } catch (error) {
    // The background process may have started the job even though it answered too late.
    if (store.job(added.id).status !== "pending") return added;
    // The user will add the job again. If this one stayed pending, both would run.
    try {
      cancelJob(store, added.id);
    } catch (cause) {
      throw new Failure("jobs.stored_unstarted", { job: jobName(added.id), cause: cause as Error });
    }
    throw new Failure("jobs.not_scheduled", { cause: error as Error });
  }
  return added;
}

/** Only the same spelling grants a rule, because a pattern can widen one: `write(/etc)` reaches further than `write`. */
function isGranted(rule: string, granted: string[]): boolean {
  return rule === "read" || granted.includes(rule);
}

export function isDesktopRule(rule: string): boolean {
  return /^gui(__|$)/i.test(parseRule(rule).name);
}

export function kindOf(request: JobRequest): Action["kind"] {
  const { flow, params, check, allow } = request;
  const kind = request.kind ?? (flow ? "flow" : "reminder");
  const misplaced = Object.entries({
    flow: kind !== "flow" && flow,
    params: kind !== "flow" && Object.keys(params ?? {}).length,
    data: kind !== "flow" && request.rows,
    setup: kind !== "work" && request.setup,
    check: kind !== "work" && check,
    allow: kind === "reminder" && allow?.length,
  }).find(([, given]) => given);
  if (misplaced) throw new UsageError("jobs.misplaced_field", { kind, field: misplaced[0], kinds: KINDS });
  return kind;
}

async function actionOf(request: JobRequest, permissions: Permissions, setup: Setup, work: WorkPlan): Promise<Action> {
  const { kind, flow, params, check } = request;
  if (kind === "reminder") return { kind };
  if (kind === "prompt") return { kind, prompt: request.description, limits: setup.config.limits };
  if (kind === "work" && (work.parallel ?? 1) > 1 && !repositoryTop(setup.project)) {
    throw new UsageError("jobs.work_parallel_needs_git");
  }
  if (kind === "work") return { kind, plan: { ...work, setup: request.setup, check } };
  if (!flow) throw new UsageError("jobs.no_flow");
  return (await import("./flow.ts")).flowAction({ flow, params: params ?? {}, rows: request.rows }, permissions, setup);
}

function requireStoredKey({ config: { model }, home }: Setup): void {
  if (chosenProvider(model) === "local") return;
  // Try first as if every variable held a key, so that other faults are not reported as a missing key.
  resolveEndpoint(model, home, new Proxy({}, { get: () => "key" }));
  try {
    resolveEndpoint(model, home, {});
  } catch {
    throw new UsageError("jobs.no_stored_key");
  }
}
