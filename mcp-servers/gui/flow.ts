import { existsSync } from "node:fs";
import * as z from "zod";
import type { Replay } from "../../src/flows/replay.ts";
import { sentence } from "../../src/messages/index.ts";
import { Failure, messageOf } from "../../src/platform/errors.ts";
import { realPath, shownPath } from "../../src/platform/paths.ts";
import { plural, readText } from "../../src/platform/text.ts";
import { authorize, type Request } from "../../src/policy/authorize.ts";
import { type CallContext, defineTool, type ToolOutput } from "../kit/tool.ts";
import { callerFor, handsFor } from "./context.ts";

export const flow = defineTool({
  name: "flow",
  description:
    "save: NAME keeps this session's successful actions as a flow; each of params (name: the value as typed) becomes a parameter. run: NAME replays one with params. Neither lists them.",
  group: "gui",
  kind: "desktop",
  authorizes: true,
  input: z.object({
    save: z.string().optional(),
    run: z.string().optional(),
    params: z.record(z.string(), z.coerce.string()).optional(),
    description: z.string().optional(),
  }),
  run({ save: saved, run: name, params, description }, context) {
    if (saved !== undefined && name !== undefined) throw new Failure("flows.save_or_run");
    if (saved !== undefined) return save({ name: saved, params, description }, context);
    return name === undefined ? list(context) : run(name, params, context);
  },
});

async function list({ project, mayRead, markAuthorized }: CallContext): Promise<string> {
  markAuthorized(); // It shows only the flows that may be read.
  const [{ listFlows }, { describeFlow }] = await Promise.all([
    import("../../src/flows/find.ts"),
    import("../../src/flows/load.ts"),
  ]);
  return listFlows(project)
    .filter(({ path }) => mayRead(realPath(path)))
    .map((one) => describeFlow(one))
    .join("\n");
}

async function save(
  request: { name: string; params?: Record<string, string>; description?: string },
  context: CallContext,
): Promise<ToolOutput> {
  const [{ planSave, commitSave }, { unifiedDiff }] = await Promise.all([
    import("../../src/flows/save.ts"),
    import("../../src/checkpoints/unified-diff.ts"),
  ]);
  const { session, project } = context;
  const plan = planSave({ ...request, session, project });
  const shown = shownPath(project, plan.path);
  const isNew = !existsSync(plan.path);
  const diff = unifiedDiff(shown, isNew || !context.mayRead(realPath(plan.path)) ? "" : readText(plan.path), plan.yaml);
  // Judged as the files server's write, since under this server's name the rule `gui` would allow it.
  const write: Request = {
    server: "files",
    tool: "write",
    group: "write",
    subjects: [...plan.files.keys()].map((path) => ({ kind: "path", path: realPath(path) })),
    describe: () => ({ title: sentence("flows.save_title", { file: shown, isNew }), preview: diff, format: "diff" }),
  };
  await authorize(
    write,
    context.policy,
    context.host === "deskhand" ? context.ask : async () => ({ action: "accept" }),
  );
  context.markAuthorized();
  context.signal.throwIfAborted();
  return { text: `${commitSave(session, plan)}\n\n${plan.yaml}`, details: { diff } };
}

async function run(name: string, given: Record<string, string> | undefined, context: CallContext): Promise<ToolOutput> {
  const [{ findFlow, listFlows }, { loadFlow }, { isFailure }, { runInSession }] = await Promise.all([
    import("../../src/flows/find.ts"),
    import("../../src/flows/load.ts"),
    import("../../src/flows/replay.ts"),
    import("../../src/flows/run.ts"),
  ]);
  const { session, project, policy } = context;
  const caller = callerFor(context);
  const path = findFlow(name, project);
  const isOffered = listFlows(project).some((one) => one.path === path) && context.mayRead(realPath(path));
  if (!isOffered) await caller.checkRead?.(path);
  const loaded = loadFlow(path, { given, project, mayRead: context.mayRead });
  const hands = await handsFor(context);
  const result = await runInSession(loaded, { hands, session, policy, caller });
  const read = Object.keys(result.values).length > 0 ? `\nRead: ${JSON.stringify(result.values)}` : "";
  const notes = read + (result.warning ? `\n${result.warning.message}` : "");
  if (result.status === "done") {
    const ran = result.steps.filter(({ status }) => status !== "skipped");
    return { text: `done: ${loaded.file}, ${plural(ran.length, "step")}. The last: ${ran.at(-1)?.message}${notes}` };
  }
  const { code, data = {} } = result.steps.find(isFailure) ?? {};
  const failure = { isError: true, details: { error: code && { code, data } } };
  if (!result.steps.some(({ status }) => status === "failed")) {
    return { ...failure, text: `${result.status}: ${result.message}` };
  }
  const snapshot = await hands.snapshot({}, caller).then(({ text }) => text, messageOf);
  return { ...failure, text: `failed: ${result.message}${notes}\n${whatIsLeft(name, result)}\n${snapshot}` };
}

function whatIsLeft(name: string, { steps }: Replay): string {
  const left = steps
    .slice(steps.findIndex(({ status }) => status === "failed") + 1)
    .map(({ line, summary }) => `- line ${line}: ${summary}`);
  return [
    ...(left.length > 0 ? ["Not done:", ...left] : []),
    `You can finish the job by hand. Saving as ${JSON.stringify(name)} then keeps the steps that passed, and adds yours.`,
  ].join("\n");
}
