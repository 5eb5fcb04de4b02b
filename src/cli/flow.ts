import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { findFlow, listFlows } from "../flows/find.ts";
import { jsonSchema } from "../flows/format.ts";
import { describeFlow, everyStep, type Flow, loadFlow } from "../flows/load.ts";
import { checkTemplates } from "../flows/needs.ts";
import { parseAssignments } from "../flows/params.ts";
import type { Replay, StepReport } from "../flows/replay.ts";
import { EXIT, Failure, messageOf, UsageError } from "../platform/errors.ts";
import { absolutePath, realPath } from "../platform/paths.ts";
import { writeAtomic } from "../platform/stored.ts";
import { oneLine, printable } from "../platform/text.ts";
import { Refused } from "../policy/authorize.ts";
import type { Answer, Approval } from "../policy/question.ts";
import type { Flags } from "./command.ts";
import { defineCommand, type Group, repeated, toggle, unlisted, type Values, valued } from "./command.ts";
import { confirm } from "./confirm.ts";
import { configOption, jsonOption } from "./options.ts";
import { printResult } from "./print.ts";
import { setupFromFlags, warnIfUntrusted } from "./setup.ts";

const FLOW_HELP = 'FLOW is a file, or a name from "deskhand flow list".';

const runFlags = {
  set: repeated("NAME=VALUE", "a parameter"),
  allow: repeated("RULE", 'do not ask, such as gui or "gui(notepad)"'),
  junit: valued("FILE", "write a JUnit report"),
  ...configOption,
  json: toggle("print the result, with the values that were read"),
};
const saveFlags = {
  run: valued("ID", "the run whose actions to keep; the default is the latest"),
  set: repeated("NAME=VALUE", "a typed value that is to become a parameter"),
  ...jsonOption,
};
const everyFlag = { ...saveFlags, ...runFlags };
type FlowFlags = Values<typeof everyFlag>;

/** Each subcommand accepts the flags of all, and its help lists those that have an effect on it. */
function loader(action: (flags: FlowFlags, name: string) => Promise<number> | number, listed: Flags, details?: string) {
  const flags = { ...unlisted(everyFlag), ...listed } as typeof everyFlag;
  return () => defineCommand({ details, flags, run: ({ values, positionals: [name = ""] }) => action(values, name) });
}

export const group: Group = {
  subcommands: [
    {
      name: "run",
      positionals: ["FLOW"],
      summary: "replay a flow, with no model",
      load: loader(run, runFlags, FLOW_HELP),
    },
    {
      name: "check",
      positionals: ["FLOW"],
      summary: "validate a flow and list its steps, without touching the desktop",
      load: loader(check, { set: runFlags.set, ...jsonOption }, FLOW_HELP),
    },
    {
      name: "list",
      summary: "the flows of this project, of the home folder, and the examples",
      load: loader(list, jsonOption),
    },
    {
      name: "save",
      positionals: ["NAME"],
      summary: "keep a run's actions as flows/NAME.yaml",
      load: loader(save, saveFlags),
    },
    { name: "schema", summary: "print the JSON Schema, for an editor", load: loader(printSchema, {}) },
  ],
};

function list(flags: FlowFlags): number {
  const flows = listFlows(here());
  return printResult(flags, flows, flows.map(describeFlow).join("\n"));
}

function printSchema(): number {
  console.log(JSON.stringify(jsonSchema(), null, 2));
  return EXIT.done;
}

const here = (): string => realPath(process.cwd());

function load(name: string, { set = [] }: FlowFlags, { lenient = false } = {}): Flow {
  return loadFlow(findFlow(name, here()), { project: here(), given: parseAssignments(set), lenient });
}

async function check(flags: FlowFlags, name: string): Promise<number> {
  const flow = load(name, flags, { lenient: true });
  await checkTemplates(flow);
  const { describeStep } = await import("../flows/replay.ts");
  const steps = everyStep([...flow.steps, ...flow.cleanup]);
  const lines = [
    ...steps.map((step) => `${String(step.line).padStart(4)}  ${describeStep(step)}`),
    `${flow.file} is valid.`,
  ];
  const result = { programs: flow.programs, steps: steps.map(({ action, as }) => ({ ...action, as })) };
  return printResult(flags, result, lines.join("\n"));
}

async function save(flags: FlowFlags, name: string): Promise<number> {
  const { findRun } = await import("./gui/log.ts");
  const { saveSessionFlow } = await import("../flows/save.ts");
  const { session } = findRun(flags.run);
  const message = await saveSessionFlow({ session, project: here(), name, params: parseAssignments(flags.set ?? []) });
  return printResult(flags, { message }, message);
}

type FlowResult = Omit<Replay, "passed"> & { session?: string; needs?: string[] };

async function run(flags: FlowFlags, name: string): Promise<number> {
  const started = new Date();
  const junit = flags.junit === undefined ? undefined : absolutePath(".", flags.junit);
  const writeJunit = async (result: Pick<FlowResult, "steps" | "message">): Promise<void> => {
    if (!junit) return;
    const { toJunit } = await import("../flows/junit.ts");
    try {
      mkdirSync(dirname(junit), { recursive: true });
      writeAtomic(junit, toJunit(name, result, started));
    } catch (error) {
      throw new UsageError("cli.cannot_write_junit", { path: junit, reason: messageOf(error) });
    }
  };
  // If this process is killed, an earlier run's report must not pass for this one's.
  await writeJunit({ steps: [], message: "The flow did not finish." });
  const { result, code } = await play(name, flags);
  if (flags.json) console.log(JSON.stringify({ flow: name, ...result }));
  else for (const [key, value] of Object.entries(result.values)) console.log(printable(`${key}=${value}`));
  const ending =
    result.status === "done" ? `Done in ${((Date.now() - started.getTime()) / 1000).toFixed(1)} s.` : result.message;
  const trace = result.session ? `\nTrace: deskhand gui log ${result.session}` : "";
  if (!flags.json || result.status !== "done") console.error(printable(ending + trace));
  await writeJunit(result);
  return code;
}

async function play(name: string, flags: FlowFlags): Promise<{ result: FlowResult; code: number }> {
  const interrupt = new AbortController();
  const stop = (): void =>
    interrupt.signal.aborted ? process.exit(EXIT.stopped) : interrupt.abort(new Failure("cli.stopped"));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  try {
    const flow = load(name, flags);
    const setup = await setupFromFlags(flags);
    warnIfUntrusted(setup);
    const { runFlow } = await import("../flows/run.ts");
    const ask = process.stdin.isTTY && process.stderr.isTTY ? askInTerminal(stop) : undefined;
    const onStep = flags.json ? undefined : printStep;
    const { passed: _, ...result } = await runFlow(flow, { setup, signal: interrupt.signal, ask, onStep });
    return { result, code: EXIT[result.status] };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const status = interrupt.signal.aborted ? "stopped" : "failed";
    const needs = error instanceof Refused ? error.needs : undefined;
    const result = { status, message: error.message, values: {}, steps: [], needs } satisfies FlowResult;
    return { result, code: status === "stopped" ? EXIT.stopped : error.exitCode };
  }
}

function printStep({ line, status, summary, ms }: StepReport): void {
  console.error(printable(`${String(line).padStart(4)}  ${status.padEnd(10)}  ${oneLine(summary, 100)}  (${ms} ms)`));
}

function askInTerminal(stop: () => void): (question: Approval, signal: AbortSignal) => Promise<Answer> {
  return async ({ title, preview }, signal) => {
    console.error(printable(`${title}\n\n${preview.replace(/^(?=.)/gm, "  ")}\n`));
    return { action: (await confirm("Go ahead?", { signal, onInterrupt: stop })) ? "accept" : "decline" };
  };
}
