import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline/promises";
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
import { allowOption, configOption, jsonOption, parseCommand } from "./options.ts";
import { setupFromFlags, warnIfUntrusted } from "./setup.ts";

const USAGE = `Usage: deskhand flow run FLOW [options]   replay a flow, with no model
       deskhand flow check FLOW           validate it and list its steps, without touching the desktop
       deskhand flow list                 the flows of this project, of the home folder, and the examples
       deskhand flow save NAME [--run ID] keep a run's actions as flows/NAME.yaml; by default the latest run's
       deskhand flow schema               print the JSON Schema, for an editor

FLOW is a file, or a name from the list.

  --set NAME=VALUE   a parameter; with save, a typed value that is to become one; repeatable
  --allow RULE       do not ask, such as gui or "gui(notepad)"; repeatable
  --junit FILE       write a JUnit report
  --config FILE      a config file over the others
  --json             print the result, with the values that were read`;

const OPTIONS = {
  ...configOption,
  ...jsonOption,
  ...allowOption,
  set: { type: "string", multiple: true },
  junit: { type: "string" },
  run: { type: "string" },
} as const;
type Flags = ReturnType<typeof parseCommand<typeof OPTIONS>>["values"];

const WITH_NAME = { run, check, save };

export async function main(args: string[]): Promise<number> {
  const { values, positionals } = parseCommand(args, USAGE, OPTIONS);
  const [command = "", name, ...rest] = positionals;
  if (Object.hasOwn(WITH_NAME, command) && name && rest.length === 0) {
    return WITH_NAME[command as keyof typeof WITH_NAME](name, values);
  }
  if (name || !["list", "schema"].includes(command)) throw new UsageError(USAGE);
  const flows = command === "list" ? listFlows(here()) : undefined;
  if (!flows) console.log(JSON.stringify(jsonSchema(), null, 2));
  else console.log(values.json ? JSON.stringify(flows) : printable(flows.map(describeFlow).join("\n")));
  return EXIT.done;
}

const here = (): string => realPath(process.cwd());

function load(name: string, { set = [] }: Flags, { lenient = false } = {}): Flow {
  return loadFlow(findFlow(name, here()), { project: here(), given: parseAssignments(set), lenient });
}

async function check(name: string, flags: Flags): Promise<number> {
  const flow = load(name, flags, { lenient: true });
  await checkTemplates(flow);
  const { describeStep } = await import("../flows/replay.ts");
  const steps = everyStep([...flow.steps, ...flow.cleanup]);
  const lines = [
    ...steps.map((step) => `${String(step.line).padStart(4)}  ${describeStep(step)}`),
    `${flow.file} is valid.`,
  ];
  const result = { programs: flow.programs, steps: steps.map(({ action, as }) => ({ ...action, as })) };
  console.log(flags.json ? JSON.stringify(result) : printable(lines.join("\n")));
  return EXIT.done;
}

async function save(name: string, flags: Flags): Promise<number> {
  const [{ findRun }, { saveSessionFlow }] = await Promise.all([import("./gui-log.ts"), import("../flows/save.ts")]);
  const { session } = findRun(flags.run);
  const message = await saveSessionFlow({ session, project: here(), name, params: parseAssignments(flags.set ?? []) });
  console.log(flags.json ? JSON.stringify({ message }) : printable(message));
  return EXIT.done;
}

type Result = Omit<Replay, "passed"> & { session?: string; needs?: string[] };

async function run(name: string, flags: Flags): Promise<number> {
  const started = new Date();
  const junit = flags.junit === undefined ? undefined : absolutePath(".", flags.junit);
  const writeJunit = async (result: Pick<Result, "steps" | "message">): Promise<void> => {
    if (!junit) return;
    const { toJunit } = await import("../flows/junit.ts");
    try {
      mkdirSync(dirname(junit), { recursive: true });
      writeAtomic(junit, toJunit(name, result, started));
    } catch (error) {
      throw new UsageError(`--junit: cannot write ${junit} (${messageOf(error)}).`);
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

async function play(name: string, flags: Flags): Promise<{ result: Result; code: number }> {
  const interrupt = new AbortController();
  const stop = (): void =>
    interrupt.signal.aborted ? process.exit(EXIT.stopped) : interrupt.abort(new Failure("Stopped."));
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
    const result = { status, message: error.message, values: {}, steps: [], needs } satisfies Result;
    return { result, code: status === "stopped" ? EXIT.stopped : error.exitCode };
  }
}

function printStep({ line, status, summary, ms }: StepReport): void {
  console.error(printable(`${String(line).padStart(4)}  ${status.padEnd(10)}  ${oneLine(summary, 100)}  (${ms} ms)`));
}

function askInTerminal(stop: () => void): (question: Approval, signal: AbortSignal) => Promise<Answer> {
  return async ({ title, preview }, signal) => {
    console.error(printable(`${title}\n\n${preview.replace(/^(?=.)/gm, "  ")}\n`));
    const terminal = createInterface({ input: process.stdin, output: process.stderr }).on("SIGINT", stop);
    const answer = await terminal.question("Go ahead? [y/N] ", { signal }).catch(() => "");
    terminal.close();
    return { action: /^y(es)?$/i.test(answer.trim()) ? "accept" : "decline" };
  };
}
