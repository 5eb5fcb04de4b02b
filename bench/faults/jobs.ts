// A prompt is added for now, which starts the background process, which runs it. The model counts its runs.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { JobStore } from "../../src/scheduler/store.ts";
import { until } from "../../test/support/display.ts";
import type { Workload } from "./stage.ts";

const PATIENCE_MS = 180_000;
/** Long enough for the scheduler, which looks once a second, to meet a full disk again. */
const FULL_MS = 1100;

export const jobs: Workload = {
  name: "jobs",
  kills: 80,
  async prepare(stage) {
    const { box, model, trap } = stage;
    box.configure({ model: model.config, board: { port: 0, notify: false } });
    // The making of the board's database belongs to the board's workload.
    assert.equal((await stage.run("task", "list")).code, 0);
    new JobStore(box.home).close();
    stage.keep();
    const storedJobs = () => {
      using store = new JobStore(box.home);
      return store.jobs("").map((job) => ({ ...job, runs: store.history(job.id, 10) }));
    };
    const haveEnded = async () => {
      await sleep(100);
      return storedJobs().every(({ status }) => /completed|failed|cancelled/.test(status));
    };
    return async () => {
      const added = await stage.run("job", "add", "Say hello", "--prompt", "--at", "now");
      await until("a request", () => trap.state.pid || model.requests.length > 0, PATIENCE_MS);
      await until("the job's end", async () => trap.state.pid || (await haveEnded()), PATIENCE_MS);
      if (trap.state.pid && !trap.victim && added.code === 0) await sleep(FULL_MS);
      const played = {
        isComplete: added.code === 0,
        said: added.said,
        async judge() {
          const started = await stage.run("daemon", "start");
          assert.equal(started.code, 0, `daemon start: ${started.said}`);
          await until("the job's end", haveEnded, PATIENCE_MS);
          const [job, ...more] = storedJobs();
          const asked = model.requests.length;
          assert(more.length === 0 && asked <= 1 && (job?.runs.length ?? 0) <= 1, "the job ran twice");
          assert(added.code !== 0 || (job && job.status !== "cancelled"), "the job is lost");
          // Whoever is told that a job was not added adds it again.
          assert(
            !added.code || asked === 0 || added.said.includes("job_1 is stored"),
            `a refused job ran: ${added.said}`,
          );
          if (job?.status === "completed") assert(asked === 1 && job.runs[0].result === "Done.", "a false completion");
          if (job?.status === "failed") Object.assign(played, { isComplete: false, said: job.runs[0].result });
        },
      };
      return played;
    };
  },
};
