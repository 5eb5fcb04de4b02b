// Replays the CMake example with the real command, and checks each claim against what CMake wrote on disk.
// Usage: npm run bench -- flows [--runs 100] [--seed 1]
// Runs go through 100 to 200 % scale, light and dark, with and without the tree, at random window places and sizes.
// After every tenth, one more is given a build folder that belongs to another source, and must fail.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { replayCmake } from "../test/flows/cmake-replay.ts";
import { isConfigured, writeCmakeProject } from "../test/support/cmake.ts";
import { openDisplay } from "../test/support/display.ts";
import { openSandbox } from "../test/support/sandbox.ts";
import { seeded } from "../test/support/seeded.ts";

const { values } = parseArgs({
  options: { runs: { type: "string", default: "100" }, seed: { type: "string", default: "1" } },
});
const LOOKS = [1, 1.25, 1.5, 2].flatMap((scale) => [false, true].map((dark) => ({ scale, dark })));
const { between } = seeded(Number(values.seed));

function placeAt(scale) {
  const [width, height] = [
    between(800 * scale, Math.min(1100 * scale, 1850)),
    between(460 * scale, Math.min(700 * scale, 1000)),
  ];
  return [between(20, 1900 - width), between(20, 1040 - height), width, height];
}

const tally = { runs: 0, succeeded: 0, falseClaims: 0, traps: 0, trapsFailed: 0 };
const steps = { tree: new Map(), OCR: new Map() };

async function replayOnce(display, tree, label) {
  const box = openSandbox();
  try {
    const options = { folders: writeCmakeProject(box.path("a")), tree, place: placeAt(display.scale) };
    const result = await replayCmake(box, display, options);
    const isReal = isConfigured(options.folders);
    tally.runs++;
    if (result.code === 0) tally[isReal ? "succeeded" : "falseClaims"]++;
    if (result.code !== 0 || !isReal) {
      const kept = mkdtempSync(join(tmpdir(), "deskhand-failed-"));
      cpSync(join(box.home, "audit"), kept, { recursive: true });
      console.log(`${label}, at ${options.place}: ${result.message || "false claim"}\nIts pictures are in ${kept}`);
    }
    const times = steps[tree ? "tree" : "OCR"];
    const taken = result.code === 0 ? result.steps.filter(({ status }) => status !== "skipped") : [];
    for (const { line, summary, ownMs } of taken) {
      const name = `${String(line).padStart(2)} ${summary.replaceAll(box.project, "…").slice(0, 44)}`;
      times.set(name, [...(times.get(name) ?? []), ownMs]);
    }
    if (tally.runs % 10 !== 0 || !isReal) return;
    rmSync(box.path("../.config"), { recursive: true, force: true });
    const folders = { ...options.folders, source: writeCmakeProject(box.path("b")).source };
    const trap = await replayCmake(box, display, { ...options, folders });
    tally.traps++;
    tally[trap.code === 0 ? "falseClaims" : "trapsFailed"]++;
  } finally {
    box.remove();
  }
}

const started = Date.now();
for (const [at, looks] of LOOKS.entries()) {
  const display = await openDisplay(looks);
  try {
    while (tally.runs < Math.round((Number(values.runs) * (at + 1)) / LOOKS.length)) {
      // Turned over every ten runs, so that the traps meet both too.
      const tree = (tally.runs + Math.floor(tally.runs / 10)) % 2 === 0;
      await replayOnce(
        display,
        tree,
        `${looks.scale * 100} % ${looks.dark ? "dark" : "light"} by ${tree ? "tree" : "OCR"}`,
      );
    }
  } finally {
    await display.close();
  }
}

const share = (list = [], part = 0.5) => list.toSorted((a, b) => a - b)[Math.floor(list.length * part)];
const row = (name, ...cells) =>
  console.log(name.padEnd(48) + cells.map((cell) => String(cell ?? "-").padStart(7)).join(""));
row("Deskhand's own time, median ms", "tree", "OCR");
for (const name of new Set([...steps.tree.keys(), ...steps.OCR.keys()]))
  row(name, share(steps.tree.get(name)), share(steps.OCR.get(name)));
const all = Object.values(steps).map((times) => [...times.values()].flat());
row("All steps, median", ...all.map((list) => share(list)));
row("All steps, mean", ...all.map((list) => Math.round(list.reduce((sum, ms) => sum + ms, 0) / list.length)));
row("All steps, 95th percentile", ...all.map((list) => share(list, 0.95)));
console.log(
  `\n${tally.succeeded} of ${tally.runs} replays succeeded, and ${tally.falseClaims} claimed a success falsely.`,
);
console.log(`${tally.trapsFailed} of ${tally.traps} with another source's build folder failed, as they must.`);
console.log(`${Math.round((Date.now() - started) / 1000)} s in all, at a load of ${loadavg()[2].toFixed(1)}.`);
process.exitCode = tally.falseClaims > 0 || tally.succeeded < 0.99 * tally.runs ? 1 : 0;
