// deskhand.exe replays flows in Windows builds of real programs, under Wine. Each run is judged by what the program wrote.
// Usage: npm run bench -- windows [cmake] [wx] [qt] [--runs N] [--wine 8|10]
// Half of the runs are at 100 % scale and half at 150 %. What it needs is fetched into .cache/windows, once.
import { cpSync, mkdirSync, mkdtempSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { openWineDesktop } from "../test/desktop/win32-support.ts";
import type { Wine } from "../test/support/wine.ts";
import { median } from "./figures.ts";
import { fetchPrograms } from "./windows/fetch.ts";
import { JOBS, type Job } from "./windows/jobs.ts";
import { installWine10 } from "./windows/wine10.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string" }, wine: { type: "string" } },
});
const names = positionals.length > 0 ? positionals : Object.keys(JOBS);
if (names.some((name) => !JOBS[name]) || !/^(8|10)$/.test(flags.wine ?? "8") || !(Number(flags.runs ?? 1) >= 1)) {
  console.error("Usage: npm run bench -- windows [cmake] [wx] [qt] [--runs N] [--wine 8|10]");
  process.exit(2);
}
const DPIS = [96, 144];
const python = await fetchPrograms();

async function replay(wine: Wine, job: Job, number: number) {
  const folder = join(wine.project, `run ${number}`);
  mkdirSync(folder);
  const { params, isDone } = job.prepare({ wine, folder, number });
  wine.configure({ gui: { whitelist: [wine.path(join(python, job.program))], timeout: 60 } });
  const sets = Object.entries(params).flatMap(([name, value]) => ["--set", `${name}=${value}`]);
  const rules = ["gui", "execute"].flatMap((rule) => ["--allow", rule]);
  const env = { WINEPATH: [python, join(python, "Library/bin")].map(wine.path).join(";") };
  const started = performance.now();
  const flow = await wine.run(["flow", "run", wine.path(job.flow), "--json", ...rules, ...sets], { env });
  const seconds = (performance.now() - started) / 1000;
  await wine.run(["/f", "/im", basename(job.program)], { program: "taskkill" });
  // Or cmake-gui would open the last run's project.
  await wine.run(["delete", "HKCU\\Software\\Kitware", "/f"], { program: "reg" });
  const { steps = [], values = {}, message = flow.stderr } = JSON.parse(flow.stdout || "{}");
  return { claimed: flow.code === 0, done: isDone(values), seconds, steps, message };
}

function keepPictures(wine: Wine): string {
  const kept = mkdtempSync(join(tmpdir(), "deskhand-failed-"));
  cpSync(wine.home, kept, { recursive: true, filter: (path) => basename(path) !== "cache" });
  return kept;
}

async function measure(name: string, job: Job): Promise<boolean> {
  const version = flags.wine ?? job.wine;
  const runs = Number(flags.runs ?? job.runs);
  const installation = version === "10" ? await installWine10([python]) : undefined;
  const results = [];
  for (const [at, dpi] of DPIS.entries()) {
    const last = Math.ceil((runs * (at + 1)) / DPIS.length);
    if (results.length === last) continue;
    const { wine, close } = await openWineDesktop(dpi, installation);
    try {
      while (results.length < last) {
        const result = await replay(wine, job, results.length + 1);
        const fault = `FAILED: ${result.message || "a false claim"}\nIts log and pictures are in`;
        const verdict = result.claimed && result.done ? "passed" : `${fault} ${keepPictures(wine)}`;
        console.log(`${name} ${results.push(result)}, ${dpi / 0.96} %, ${result.seconds.toFixed(0)} s: ${verdict}`);
      }
    } finally {
      await close();
    }
  }
  const passed = results.filter(({ claimed, done }) => claimed && done).length;
  const falseClaims = results.filter(({ claimed, done }) => claimed && !done).length;
  const methods = results.flatMap(({ steps }) => steps.flatMap(({ method }) => method ?? []));
  const found = [...Map.groupBy(methods, String)].map(([method, all]) => `${all.length} by ${method}`).join(", ");
  const seconds = median(results.map((result) => result.seconds)).toFixed(0);
  console.log(`\n${name} under Wine ${version}: ${passed} of ${runs} passed, ${falseClaims} false claims.`);
  console.log(`Median ${seconds} s a run, at a load of ${loadavg()[1].toFixed(1)}. Targets: ${found}.\n`);
  return passed === runs;
}

for (const name of names) if (!(await measure(name, JOBS[name]))) process.exitCode = 1;
