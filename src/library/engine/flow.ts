import * as z from "zod";
import { checkDenyRules } from "../../agent/tools/deny-rules.ts";
import { modelNamed } from "../../config/model-name.ts";
import { findFlow } from "../../flows/find.ts";
import type { Flow } from "../../flows/flow.ts";
import { loadFlow } from "../../flows/load.ts";
import { isFailure } from "../../flows/report.ts";
import type { DataRequest } from "../../flows/rows/run-file.ts";
import { type FlowRunOptions, runFlow } from "../../flows/run.ts";
import { Failure, UsageError } from "../../platform/errors.ts";
import type { FlowResult, FlowRow } from "../flow.ts";
import { endLaunchedPrograms } from "./launched.ts";
import { commonOptions, modelOptions, parse, setupOf, splitGuiSettings } from "./options.ts";
import { type Program, type Service, unsuccessful } from "./service.ts";

const path = z.string().min(1).optional();
const rowOptions = z.object({
  data: path,
  out: path,
  resume: z.boolean().optional(),
  again: z.boolean().optional(),
  sheet: z.string().optional(),
  encoding: z.string().optional(),
  maxFailures: z.int().min(1).optional(),
});
const flowOptions = z.strictObject({
  ...commonOptions,
  ...modelOptions,
  ...rowOptions.shape,
  params: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)).optional(),
  heal: z.boolean().optional(),
  keepPrograms: z.boolean().optional(),
  trace: path,
});

/** The result, and why it is not done where it is not. */
type Played = { result: FlowResult; fault: Parameters<typeof unsuccessful>[1] };

export async function open(given: object, { ask, tell }: Program): Promise<Service> {
  const { gui, others } = splitGuiSettings(given);
  const { params, trace, keepPrograms, heal, model, baseUrl, ...options } = parse(flowOptions, others);
  const request = dataRequest(rowOptions.parse(options));
  const setup = await setupOf(options, { gui, model: modelNamed(model, baseUrl) });
  checkDenyRules(setup.config);
  const { project } = setup;

  async function run(input: unknown, signal: AbortSignal): Promise<FlowResult> {
    const { flow: name } = parse(z.object({ flow: z.string().min(1) }), input);
    const flow = loadFlow(findFlow(name, project), { project, given: params, forRows: request !== undefined });
    const playing: FlowRunOptions = { setup, signal, ask, heal, onStep: (step) => tell("step", step) };
    const { result, fault } = await (request ? playRows(flow, request, playing, tell) : playOnce(flow, playing));
    if (trace && result.session) await (await import("./trace.ts")).saveTrace(result.session, trace);
    if (result.status !== "done") throw unsuccessful(result, fault);
    return result;
  }

  return { setup, methods: { run }, close: keepPrograms ? undefined : endLaunchedPrograms };
}

function dataRequest({ data, ...others }: z.output<typeof rowOptions>): DataRequest | undefined {
  if (others.resume && others.again) throw new UsageError("flows.resume_or_again");
  if (data !== undefined) return { data, ...others };
  const [option] = Object.entries(others).find(([, value]) => value) ?? [];
  if (option) throw new UsageError("library.needs_data", { option });
  return undefined;
}

async function playOnce(flow: Flow, options: FlowRunOptions): Promise<Played> {
  const { passed: _, ...result } = await runFlow(flow, options);
  return { result: { ...result, warnings: [] }, fault: { ...result.steps.find(isFailure), message: result.message } };
}

async function playRows(
  flow: Flow,
  request: DataRequest,
  options: FlowRunOptions,
  tell: Program["tell"],
): Promise<Played> {
  const { describeCounts, runDataFile } = await import("../../flows/rows/run-file.ts");
  const warnings: string[] = [];
  const ran = await runDataFile(flow, request, {
    ...options,
    onWarning: (message) => warnings.push(message),
    onRowEnd: ({ number }, { status, message, values }) =>
      tell("row", { row: number, status, message, values } satisfies FlowRow),
  });
  const failure = new Failure("library.rows_not_done", {
    counts: describeCounts(ran.rows),
    out: ran.out,
    reason: ran.message,
  });
  return {
    result: { ...ran, values: {}, steps: [], warnings },
    fault: { ...failure.toJSON(), message: failure.message },
  };
}
