import * as z from "zod";
import { sentence } from "../../src/messages/index.ts";
import { restoredPath } from "../../src/platform/home.ts";
import { Refused } from "../../src/policy/authorize.ts";
import { addJob, jobRequest, type Planned, planJob } from "../../src/runs/create.ts";
import { cancel, createdOf, jobStatus, listJobs } from "../../src/runs/jobs.ts";
import { JOB_STATUSES } from "../../src/scheduler/job.ts";
import { isoIn } from "../../src/scheduler/zone.ts";
import { type CallContext, defineServer, defineTool } from "../kit/tool.ts";

const byId = z.object({ job_id: z.coerce.string().describe("Such as job_12") });

const create = defineTool({
  name: "task.create",
  description: "Schedules a job, once or recurring. It runs in the background, also after this session has ended.",
  group: "execute",
  kind: "other",
  authorizes: true,
  input: jobRequest,
  async run(request, context) {
    const planned = await planJob(request, { ...context, config: { ...context.config, mcpServers: {} } });
    await confirm(planned, context);
    return JSON.stringify(createdOf(await addJob(context.home, planned.job)));
  },
});

/** A person must confirm a job's rights, whatever the rules allow. Otherwise a model could schedule itself any right. */
async function confirm({ job, unconfirmed }: Planned, { home, authorize, attended }: CallContext): Promise<void> {
  if (unconfirmed.length > 0 && !attended) {
    throw new Refused("jobs.unconfirmed", { rules: unconfirmed });
  }
  const { action, folder, permissions } = job.spec;
  const first = isoIn(job.next_at ?? 0, job.zone);
  const lines = [
    sentence("jobs.rights", { rules: ["read", ...new Set([...permissions.allow, ...unconfirmed])] }),
    sentence("jobs.ask_when", { cron: job.cron, first, seconds: job.timeout }),
    sentence("jobs.ask_where", { folder: restoredPath(home, folder) }),
    ...(action.kind === "flow" ? [sentence("jobs.ask_flow", { flow: action.flow, params: action.params })] : []),
    "",
    job.description,
  ];
  await authorize({
    group: action.kind === "reminder" ? "board" : "execute",
    alwaysAsk: unconfirmed.length > 0,
    describe: () => ({
      title: sentence("jobs.ask_schedule", { kind: action.kind }),
      preview: lines.join("\n"),
      format: "text",
    }),
  });
}

const list = defineTool({
  name: "task.list",
  description: "Lists jobs, those due soonest first, and tells the time now.",
  group: "read",
  kind: "read",
  input: z.object({ status: z.enum(JOB_STATUSES).optional(), limit: z.int().min(1).max(100).default(30) }),
  run: ({ status, limit }, { home }) => JSON.stringify(listJobs(home, status, limit)),
});

const status = defineTool({
  name: "task.status",
  description: "A job's status, result and latest runs.",
  group: "read",
  kind: "read",
  input: byId,
  run: ({ job_id }, { home }) => JSON.stringify(jobStatus(home, job_id)),
});

const cancelTool = defineTool({
  name: "task.cancel",
  description: "Cancels a job, and stops it if it is running.",
  group: "execute",
  kind: "other",
  authorizes: true,
  input: byId,
  async run({ job_id }, { home, authorize }) {
    const job = jobStatus(home, job_id);
    await authorize({
      group: job.kind === "reminder" ? "board" : "execute",
      describe: () => ({
        title: sentence("jobs.ask_cancel", { job: job.job_id }),
        preview: job.description,
        format: "text",
      }),
    });
    return JSON.stringify(await cancel(home, job_id));
  },
});

export default defineServer({
  summary: "later or repeated reminders, prompts, flows, board work",
  tools: [create, list, status, cancelTool],
});
