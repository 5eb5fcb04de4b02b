// Kills and a full disk at the writes of the packaged binary, each judged after the next start.
// npm run bench -- faults [WORKLOAD...] [--seed N] [--kills N] [--only kill|full] [--executable FILE]
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { checkDatabases } from "../src/platform/database.ts";
import { builtExecutable } from "../test/support/package.ts";
import { seeded } from "../test/support/seeded.ts";
import { board } from "./faults/board.ts";
import { fileWorkloads } from "./faults/files.ts";
import { jobs } from "./faults/jobs.ts";
import { rows } from "./faults/rows.ts";
import { openStage, type Workload } from "./faults/stage.ts";
import { compileTrap, type Fault } from "./faults/trap.ts";
import { childrenCpuSeconds } from "./figures.ts";

const NAMES_THE_CAUSE = /ENOSPC|no space|disk is full|disk has room/i;
const NEVER = 2 ** 30;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    kills: { type: "string", default: "1000" },
    only: { type: "string" },
    executable: { type: "string" },
  },
});
const executable = values.executable ?? (await builtExecutable("linux"));
const folder = mkdtempSync(join(tmpdir(), "deskhand-trap-"));
const library = compileTrap(folder);

let isStopped = false;
// A background process would outlive a benchmark that just ended.
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => {
    isStopped = true;
  });
}

async function measure(workload: Workload): Promise<void> {
  const random = seeded(Number(values.seed) + workload.kills);
  const stage = await openStage(executable, library);
  const kills = { writes: 0, landed: 0, inHalfAWrite: 0, tree: 0, writer: 0, other: 0, tooLate: 0, wrong: 0 };
  const full = { landed: 0, didAllTheSame: 0, wrong: 0 };
  try {
    const play = await workload.prepare(stage);
    const round = async (fault: Fault) => {
      if (isStopped) throw new Error(`${workload.name} was stopped at ${JSON.stringify({ kills, full })}`);
      const [coin, choice] = [random.chance(0.5), random.between(0, 99)];
      await stage.reset();
      stage.trap.set(fault, (processes) => processes[choice % processes.length]);
      try {
        const played = await play().finally(() => stage.trap.lift());
        await played.judge(coin);
        assert.deepEqual(
          checkDatabases(stage.box.home).flatMap(({ failure }) => failure?.message ?? []),
          [],
        );
        if (!stage.trap.state.pid) assert(played.isComplete, `it failed with no fault: ${played.said}`);
        if (fault.kind === "full" && !played.isComplete) assert.match(played.said, NAMES_THE_CAUSE);
        return { ...stage.trap.state, isComplete: played.isComplete, isWrong: false };
      } catch (error) {
        if (fault.at === NEVER) throw error;
        const message = error.message.replace(/\s+/g, " ").slice(0, 500);
        console.log(`WRONG ${workload.name} ${Object.values(fault).join(" ")}, ${stage.trap.state.call}: ${message}`);
        process.exitCode = 1;
        return { ...stage.trap.state, isComplete: false, isWrong: true };
      }
    };
    // The first rounds fill the executable's cache.
    for (const kind of ["kill", "full"] as const) await round({ kind, at: NEVER });
    if (values.only !== "full") {
      kills.writes = (await round({ kind: "kill", at: NEVER })).count;
      while (kills.landed < (workload.kills * Number(values.kills)) / 1000) {
        const victim = random.pick(["tree", "writer", "other"] as const);
        const { isTorn, isWrong } = await round({ kind: "kill", at: random.between(1, kills.writes), victim });
        kills[stage.trap.victim ?? "tooLate"]++;
        kills.landed += Number(stage.trap.victim !== undefined);
        kills.inHalfAWrite += Number(isTorn);
        kills.wrong += Number(isWrong);
      }
      console.log(workload.name, "kills", JSON.stringify(kills));
    }
    if (values.only !== "kill") {
      // The number of writes differs a little from run to run.
      for (let at = 1, tooLate = 0; tooLate < 2; ) {
        const { pid, isComplete, isWrong } = await round({ kind: "full", at });
        [at, tooLate] = pid ? [at + 1, 0] : [at, tooLate + 1];
        full.landed += Number(pid > 0);
        full.didAllTheSame += Number(pid > 0 && isComplete);
        full.wrong += Number(isWrong);
      }
      console.log(workload.name, "full disk", JSON.stringify(full));
    }
  } finally {
    await stage.close();
  }
}

const all = [jobs, rows, board, ...fileWorkloads];
const chosen = all.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
// Most of a round is waiting for processes, and no verdict depends on time.
for (const outcome of await Promise.allSettled(chosen.map(measure))) {
  if (outcome.status === "fulfilled") continue;
  console.log(outcome.reason);
  process.exitCode = 1;
}
rmSync(folder, { recursive: true });
const { user, system } = process.cpuUsage();
const minutes = (childrenCpuSeconds() + (user + system) / 1e6) / 60;
console.log(`${minutes.toFixed(1)} minutes of CPU, without the processes that outlived their parents`);
