// What a checkpoint adds to a turn, in the packaged binary with a scripted model: the same turn with `undo.commands`
// on and off, taking turns. Each run is a new process, so it includes reading the index from the disk.
import { calls } from "../test/agent/scripted.ts";
import { call, startModel } from "../test/support/model.ts";
import { builtExecutable } from "../test/support/package.ts";
import { openSandbox } from "../test/support/sandbox.ts";
import { median } from "./figures.ts";

const RUNS = 9;
const FILES_A_FOLDER = 20;
const CONTENT = "export const value = 1;\n".repeat(80);
const pathOf = (n) => `src/${Math.floor(n / 1000)}/${Math.floor(n / FILES_A_FOLDER)}/file${n}.ts`;
const run = (command) => call("shell__run", { command });
const change = (first) =>
  run(`for f in ${[0, 500, 5000].map((n) => pathOf(first + n)).join(" ")}; do echo // >>$f; done`);

/** Each gives the steps before the clock starts, and the steps that are timed. */
const TURNS = {
  "only reads": [[], [calls(["files__read", { path: pathOf(0) }], ["shell__run", { command: "ls src | wc -l" }])]],
  "a command changes 3 files, in a new process": [[], [change(0)]],
  "the same, later in a session": [[change(1), change(2)], [change(0)]],
};

const command = { command: await builtExecutable("linux"), args: [] };

async function milliseconds(box, [before, timed], commands) {
  const times = [];
  const steps = [run("pwd"), ...before, ...timed, "Done."];
  const model = await startModel(({ n }) => {
    times.push(performance.now());
    return steps[n - 1];
  });
  box.configure({ model: model.config, permissions: { allow: ["execute"] }, undo: { commands } });
  const { code, stderr } = await box.run(["run", "go"], { command });
  model.close();
  if (code !== 0 || stderr.includes("warning")) throw new Error(stderr);
  return times.at(-1) - times[before.length + 1];
}

for (const size of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000]) {
  const box = openSandbox({ ".gitignore": "*.log\ndist/\n/coverage\n" });
  for (let n = 0; n < size; n++) box.write(pathOf(n), `// ${n}\n${CONTENT}`);
  const first = await milliseconds(box, [[], [change(0)]], true);
  console.log(`${size} files, the project's very first command: ${first.toFixed(0)} ms`);
  for (const [name, turn] of Object.entries(TURNS)) {
    const added = [];
    for (let round = 0; round < RUNS; round++) {
      const without = await milliseconds(box, turn, false);
      added.push((await milliseconds(box, turn, true)) - without);
    }
    console.log(`${size} files, ${name}: ${median(added).toFixed(0)} ms more`);
  }
  box.remove();
}
