// `npm run eval`: gives real tasks to a real model, and judges each by the files that it leaves.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { configOption, limitOptions, modelOptions, parseCommand, positiveNumber } from "../../src/cli/options.ts";
import { setupFromFlags } from "../../src/cli/setup.ts";
import { planModel } from "../../src/model/endpoint.ts";
import { appendJsonLines, readJsonLines } from "../../src/platform/json-lines.ts";
import { checkVersion } from "../../src/platform/stored.ts";
import { agentNamed } from "./agents.ts";
import { attempt } from "./attempt.ts";
import { type Result, resultLine, table } from "./report.ts";
import { type ListedTask, listTasks } from "./sets.ts";

const USAGE = `Usage: npm run eval -- [TASK or SET]... [OPTIONS]

The sets are seeds, desktop, everyday, quixbugs and polyglot. With no name, all that are there run.

  --quixbugs FOLDER, --polyglot FOLDER   a checkout of that public set
  --part tuning|aside    two thirds of each set to tune on, or the third that is set aside
  --agent AGENT          deskhand (this source, the default), pi, or NAME=EXECUTABLE; may be repeated
  --out FOLDER           for results and transcripts; what is already there is not run again
  --runs N               attempts at each task
  --parallel N           attempts at a time
  --max-minutes N        for each attempt; the default is 20
  --model [PROVIDER/]NAME, --base-url URL, --config FILE   in place of your configured model

The model's commands run unsandboxed, in a temporary folder.`;
const OPTIONS = {
  ...configOption,
  ...modelOptions,
  ...limitOptions,
  quixbugs: { type: "string" },
  polyglot: { type: "string" },
  part: { type: "string" },
  agent: { type: "string", multiple: true, default: ["deskhand"] },
  out: { type: "string" },
  runs: { type: "string", default: "1" },
  parallel: { type: "string", default: "1" },
};
const DIST = resolve(import.meta.dirname, "../../dist");

function chosenTasks(all: ListedTask[], names: string[], part?: string): ListedTask[] {
  const unknown = names.find((wanted) => !all.some(({ name, set }) => [name, set].includes(wanted)));
  if (unknown)
    throw new Error(`There is no task or set "${unknown}". Choose from: ${all.map(({ name }) => name).join(", ")}`);
  if (part && !["tuning", "aside"].includes(part)) throw new Error(`--part is tuning or aside, not "${part}".`);
  const chosen = all
    .filter(({ name, set }) => names.length === 0 || names.includes(name) || names.includes(set))
    .filter(({ aside }) => !part || aside === (part === "aside"));
  if (chosen.length === 0) throw new Error(`None of those tasks is in the ${part} part.`);
  return chosen;
}

async function main(): Promise<number> {
  const { values, positionals } = parseCommand(process.argv.slice(2), USAGE, OPTIONS);
  const setup = await setupFromFlags(values);
  const tasks = chosenTasks(await listTasks(values), positionals, values.part);
  const agents = values.agent.map((name) => agentNamed(name, setup, join(DIST, "eval-peers")));
  const model = planModel(setup.config.model, setup.home).id.replace(/.*[\\/]/, "");
  const out = resolve(values.out ?? join(DIST, "eval", new Date().toISOString().replace(/\D/g, "").slice(0, 14)));
  const resultsFile = join(out, "results.jsonl");
  mkdirSync(out, { recursive: true });
  console.log(`Results go to ${out}. After a stop, go on with --out and that folder.`);

  const keyOf = (of: { model: string; agent: string; task: string; run: number }): string =>
    [of.model, of.agent, of.task, of.run].join("_").replace(/[^\w.-]/g, "-");
  const earlier = readJsonLines<Result>(resultsFile);
  for (const { version } of earlier) checkVersion(resultsFile, version, 1);
  const results = new Map(earlier.map((result) => [keyOf(result), result]));
  // Agents take turns, so that a change in the machine's load falls on all of them.
  const planned = Array.from({ length: positiveNumber("runs", values.runs) }, (_, index) => index + 1)
    .flatMap((run) => tasks.flatMap((task) => agents.map((agent) => ({ run, task, agent }))))
    .map((entry) => ({
      ...entry,
      key: keyOf({ model, agent: entry.agent.name, task: entry.task.name, run: entry.run }),
    }));
  const waiting = planned.filter(({ key }) => !results.has(key));

  const scratch = mkdtempSync(join(tmpdir(), "deskhand-eval-"));
  const work = async (_: unknown, slot: number): Promise<void> => {
    const conditions = { folder: join(scratch, String(slot)), minutes: setup.config.limits.minutes ?? 20 };
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const { run, task, agent, key } = next;
      const { outcome, transcript } = await attempt(agent, task, conditions);
      const { set, name, aside } = task;
      const result: Result = { version: 1, model, agent: agent.name, set, task: name, aside, run, ...outcome };
      writeFileSync(join(out, `${key}.jsonl`), transcript);
      appendJsonLines(resultsFile, [result]);
      results.set(key, result);
      console.log(resultLine(result));
    }
  };
  await Promise.all(Array.from({ length: positiveNumber("parallel", values.parallel) }, work));
  rmSync(scratch, { recursive: true, force: true });

  const finished = planned.map(({ key }) => results.get(key));
  const passed = finished.filter((result) => result.passed).length;
  console.log(`\n${table(finished)}\n\n${passed} of ${finished.length} passed`);
  return passed === finished.length ? 0 : 1;
}

process.exitCode = await main().catch((error) => {
  console.error(error.message);
  return error.exitCode ?? 1;
});
