// Deskhand's Linux executable beside Codex, pi and opencode: a scripted model asks for 20 file reads in a row.
// Options: --runs N, --peers FOLDER (where they are installed), --only NAME (repeatable), --executable FILE
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { builtExecutable } from "../test/support/package.ts";
import { bareCodex, deskhand, installPeers, peers } from "./peers/agents.ts";
import { type Figures, makeProject, measure } from "./peers/measure.ts";

const WARM_UP_RUNS = 3;
const COLUMNS: Record<keyof Figures, string> = {
  firstRequestMs: "To the first request, ms",
  stepMs: "Each step, ms",
  wholeMs: "Whole run, ms",
  memoryMb: "Memory, MB",
  requestKb: "First request, KB",
};
const KEYS = Object.keys(COLUMNS) as (keyof Figures)[];
/** The most that Deskhand may take, as a multiple of the best peer. */
const TARGETS = { firstRequestMs: 0.7, stepMs: 0.8, wholeMs: 0.25, memoryMb: 0.7 };
const MAX_REQUEST_KB = 5.5;

const { values } = parseArgs({
  options: {
    runs: { type: "string", default: "7" },
    peers: { type: "string", default: join(tmpdir(), `deskhand-peers-${process.getuid?.()}`) },
    only: { type: "string", multiple: true },
    executable: { type: "string" },
    isolated: { type: "boolean" },
  },
});

/** Installs and builds, then starts again where loopback is the only network. */
async function isolate(): Promise<void> {
  installPeers(values.peers);
  const executable = values.executable ?? (await builtExecutable("linux"));
  const namespaces = ["--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"];
  const again = [process.execPath, ...process.argv.slice(1), "--isolated", "--executable", executable];
  const shell = ["sh", "-c", 'PATH=$PATH:/usr/sbin ip link set lo up && exec "$@"', "sh"];
  process.exitCode = spawnSync("unshare", [...namespaces, ...shell, ...again], { stdio: "inherit" }).status ?? 1;
}

async function compare(root: string): Promise<void> {
  const ours = deskhand(values.executable as string);
  const chosen = ({ name }: { name: string }) => values.only?.includes(name) ?? true;
  const rivals = peers(values.peers).filter(chosen);
  const agents = [ours, ...rivals, ...[bareCodex(values.peers)].filter(chosen)];
  const project = join(root, "project");
  makeProject(project);
  const runs = new Map(agents.map((agent) => [agent, [] as Figures[]]));
  for (let round = 0; round < WARM_UP_RUNS + Number(values.runs); round++) {
    for (const [n, agent] of agents.entries()) {
      const home = join(root, `home${n}`);
      mkdirSync(home, { recursive: true });
      runs.get(agent)?.push(await measure(agent, home, project));
    }
  }
  const figuresOf = (agent: typeof ours) => medians(runs.get(agent)?.slice(WARM_UP_RUNS) ?? []);

  console.log(`Medians of ${values.runs} alternating runs after ${WARM_UP_RUNS} to warm up.`);
  console.log(
    `${cpus().length} cores of ${cpus()[0]?.model}. Memory is the PSS of all processes at the last request.\n`,
  );
  console.log(`| | ${Object.values(COLUMNS).join(" | ")} |\n|${"---|".repeat(KEYS.length + 1)}`);
  for (const agent of agents) printRow(agent.name, figuresOf(agent));
  printRow("Deskhand, very first run", medians(runs.get(ours)?.slice(0, 1) ?? []));
  if (rivals.length > 0) printTargets(figuresOf(ours), rivals.map(figuresOf));
}

function medians(runs: Figures[]): Figures {
  const median = (key: keyof Figures) => runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1];
  return Object.fromEntries(KEYS.map((key) => [key, median(key)])) as unknown as Figures;
}

function printRow(name: string, figures: Figures): void {
  console.log(`| ${name} | ${KEYS.map((key) => figures[key].toFixed(figures[key] < 100 ? 1 : 0)).join(" | ")} |`);
}

function printTargets(ours: Figures, rivals: Figures[]): void {
  const verdict = (value: number, most: number) =>
    `${value.toFixed(2)}, at most ${most}: ${value <= most ? "met" : "MISSED"}`;
  console.log("\nDeskhand over the best peer, each started as npm installs it:");
  for (const [key, most] of Object.entries(TARGETS) as [keyof Figures, number][]) {
    console.log(`  ${COLUMNS[key]}: ${verdict(ours[key] / Math.min(...rivals.map((rival) => rival[key])), most)}`);
  }
  console.log(`${COLUMNS.requestKb}: ${verdict(ours.requestKb, MAX_REQUEST_KB)}`);
}

if (values.isolated) {
  const root = mkdtempSync(join(tmpdir(), "deskhand-bench-"));
  await compare(root).finally(() => rmSync(root, { recursive: true, force: true }));
} else {
  await isolate();
}
