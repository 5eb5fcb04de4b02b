import * as z from "zod";
import { checkDenyRules } from "../../agent/tools/deny-rules.ts";
import { findFlow } from "../../flows/find.ts";
import { loadFlow } from "../../flows/load.ts";
import { isFailure } from "../../flows/replay.ts";
import { runFlow } from "../../flows/run.ts";
import type { FlowResult } from "../flow.ts";
import { endLaunchedPrograms } from "./launched.ts";
import { commonOptions, parse, setupOf, splitGuiSettings } from "./options.ts";
import { type Program, type Service, unsuccessful } from "./service.ts";

const flowOptions = z.strictObject({
  ...commonOptions,
  params: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)).optional(),
  keepPrograms: z.boolean().optional(),
  trace: z.string().min(1).optional(),
});

export async function open(given: object, { ask, tell }: Program): Promise<Service> {
  const { gui, others } = splitGuiSettings(given);
  const { params, trace, keepPrograms, ...options } = parse(flowOptions, others);
  const setup = await setupOf(options, { gui });
  checkDenyRules(setup.config);
  const { project } = setup;

  async function run(input: unknown, signal: AbortSignal): Promise<Omit<FlowResult, "warnings">> {
    const { flow: name } = parse(z.object({ flow: z.string().min(1) }), input);
    const flow = loadFlow(findFlow(name, project), { project, given: params });
    const { passed: _, ...result } = await runFlow(flow, { setup, signal, ask, onStep: (step) => tell("step", step) });
    if (trace) await (await import("./trace.ts")).saveTrace(result.session, trace);
    if (result.status !== "done")
      throw unsuccessful(result, { ...result.steps.find(isFailure), message: result.message });
    return result;
  }

  return { setup, methods: { run }, close: keepPrograms ? undefined : endLaunchedPrograms };
}
