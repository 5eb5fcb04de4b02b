// Works programs in Qt, GTK and Tk that misbehave by seed, and judges by their own records. See test/gui/chaos.
// Usage: npm run bench -- chaos [--actions 10000] [--seed 1] [--lanes 3] [--setups qt-tree-1,tk] [--moves fillCell]
import { fork } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { auditFolder, readAudit } from "../src/gui/audit/log.ts";
import { runChaos } from "../test/gui/chaos/chaos.ts";
import { median } from "./figures.ts";

const ROUND = 170;
const VERDICTS = [
  "verified",
  "right failure",
  "unverified",
  "gave up",
  "false failure",
  "false success",
  "wrong click",
];
const text = (fallback?) => ({ type: "string", default: fallback });
const { values } = parseArgs({
  options: { actions: text("10000"), seed: text("1"), lanes: text("3"), setups: text(""), moves: text(), lane: text() },
});

/** One setup, in a process of its own. It keeps the pictures of what went wrong. */
async function runLane({ name, pictures, ...setup }) {
  await runChaos({ ...setup, only: values.moves?.split(",") }, ({ index, verdict, home, outcome, ...rest }) => {
    const { status, message, presses, ms, waitedMs } = outcome;
    const isBad = VERDICTS.indexOf(verdict) > 1;
    for (const moment of isBad ? ["before", "after"] : []) {
      const file = readAudit("test", home).at(-1)[moment]?.file;
      if (file)
        copyFileSync(
          join(auditFolder("test", home), file),
          join(pictures, `${name}-${setup.seed}-${index}-${moment}.png`),
        );
    }
    const details = isBad
      ? JSON.stringify({ ...rest, status, message, presses: presses?.map(({ what }) => what).join() })
      : undefined;
    process.send({ index, verdict, details, ownMs: ms - waitedMs });
  });
  process.disconnect();
}

async function runAll() {
  // Tk has no accessibility tree.
  const all = ["qt tree", "qt pixels", "gtk tree", "gtk pixels", "tk pixels"].flatMap((way) =>
    [1, 1.5, 2].map((scale) => ({
      name: `${way} ${scale}`.replaceAll(" ", "-"),
      kit: way.split(" ")[0],
      tree: way.endsWith("tree"),
      scale,
    })),
  );
  const chosen = all.filter(({ name }) => values.setups.split(",").some((part) => name.startsWith(part)));
  const pictures = mkdtempSync(join(tmpdir(), "deskhand-chaos-"));
  // Each setup is started afresh several times, so that a fault in any of them shows early.
  const each = Math.ceil(Number(values.actions) / chosen.length);
  const rounds = Math.ceil(each / ROUND);
  const queue = [...Array(rounds).keys()].flatMap((round) =>
    chosen.map((setup) => {
      const seed = Number(values.seed) * 10_000 + round * 100 + all.indexOf(setup);
      return { ...setup, count: Math.ceil(each / rounds), pictures, seed };
    }),
  );
  const results = [];
  const started = Date.now();
  async function work() {
    for (let setup = queue.shift(); setup; setup = queue.shift()) {
      const lane = fork(import.meta.filename, [...process.argv.slice(2), "--lane", JSON.stringify(setup)]);
      lane.on("message", (result) => {
        results.push({ ...result, name: setup.name });
        if (result.details)
          console.log(`${setup.name}-${setup.seed}-${result.index} ${result.verdict}: ${result.details}`);
      });
      if ((await once(lane, "exit"))[0] !== 0) process.exitCode = 1;
      console.log(`${results.length} actions after ${Math.round((Date.now() - started) / 1000)} s`);
    }
  }
  await Promise.all(Array.from({ length: Number(values.lanes) }, work));

  const tally = (some) => ({
    actions: some.length,
    ...Object.fromEntries(VERDICTS.map((verdict) => [verdict, some.filter((one) => one.verdict === verdict).length])),
    "own ms": median(some.map(({ ownMs }) => ownMs)),
  });
  const total = tally(results);
  console.table({
    ...Object.fromEntries(chosen.map(({ name }) => [name, tally(results.filter((one) => one.name === name))])),
    total,
  });
  console.log(
    `${Math.round((Date.now() - started) / 1000)} s, at a load of ${loadavg()[2].toFixed(1)}. Pictures: ${pictures}`,
  );
  const isOver = (verdict, share) => total[verdict] > share * total.actions;
  if (
    isOver("wrong click", 0) ||
    isOver("false success", 0) ||
    isOver("false failure", 0.005) ||
    isOver("unverified", 0.02)
  )
    process.exitCode = 1;
}

await (values.lane ? runLane(JSON.parse(values.lane)) : runAll());
