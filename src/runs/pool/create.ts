// Turns a request for a job into one that another PC can run. Nothing of this PC's model, keys or environment goes in.
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Setup } from "../../config/load.ts";
import { UsageError } from "../../platform/errors.ts";
import { parseWhen } from "../../scheduler/when.ts";
import { zoneNamed } from "../../scheduler/zone.ts";
import { isDesktopRule, type JobRequest, kindOf } from "../create.ts";
import { type PoolSpec, queueNamed, SPEC_VERSION } from "./job.ts";
import type { OutgoingData } from "./results.ts";
import type { NewPoolJob } from "./states.ts";

const TIMEOUT_SECONDS = 1800;
const WEEK_SECONDS = 7 * 86_400;
/** `--repeatable` allows three starts in all, as on one PC. */
const REPEATABLE_RETRIES = 2;

export interface PoolRequest extends JobRequest {
  queue: string;
  retries?: number;
  limits: { steps?: number; minutes?: number; tokens?: number };
}

/** The caller disposes of `data`. */
export async function planPoolJob(request: PoolRequest, setup: Setup): Promise<NewPoolJob & { data?: OutgoingData }> {
  const { description, limits, repeatable } = request;
  const queue = queueNamed(request.queue);
  const kind = kindOf(request);
  if (kind !== "prompt" && kind !== "flow") throw new UsageError("pool.wrong_kind", { kind });
  const now = Date.now();
  const when = parseWhen(request.scheduled_at, zoneNamed(request.timezone), now);
  if (when.cron) throw new UsageError("pool.no_cron");
  const allow = [...new Set([...(request.allow ?? []), ...(kind === "flow" ? ["gui"] : [])])];
  const packed = kind === "flow" ? await packFlow(request, setup) : undefined;
  const spec: PoolSpec = {
    version: SPEC_VERSION,
    allow,
    deny: setup.config.permissions.deny,
    timeout: request.timeout ?? (packed?.data ? WEEK_SECONDS : TIMEOUT_SECONDS),
    action: packed?.action ?? { kind: "prompt", prompt: description, limits },
  };
  return {
    ...{ queue, description, spec },
    key: randomUUID(),
    lane: packed ? "flow" : allow.some(isDesktopRule) ? "desktop-prompt" : "prompt",
    added_by: hostname(),
    due: when.next_at > now ? new Date(when.next_at) : undefined,
    maxLate: request.max_late ?? WEEK_SECONDS,
    retries: request.retries ?? (repeatable ? REPEATABLE_RETRIES : 0),
    lease: setup.config.jobs.lease,
    data: packed?.data,
  };
}

/** The whitelist and the secrets that the flow needs are each worker's, so they are not checked here. */
async function packFlow({ flow: name = "", params = {}, rows }: PoolRequest, setup: Setup) {
  const [{ findFlow }, { loadFlow }, { checkTemplates }, { bundleOf }] = await Promise.all([
    import("../../flows/find.ts"),
    import("../../flows/load.ts"),
    import("../../flows/needs.ts"),
    import("./bundle.ts"),
  ]);
  const { project } = setup;
  const flow = loadFlow(findFlow(name, project), { project, given: params, forRows: rows !== undefined });
  await checkTemplates(flow);
  const action = { kind: "flow" as const, ...bundleOf(flow), params, maxFailures: rows?.maxFailures };
  return { action, data: rows && (await (await import("./results.ts")).prepareData(flow, rows, setup)) };
}
