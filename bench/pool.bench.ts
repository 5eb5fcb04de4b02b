// npm run bench pool [-- PART...]: the executable's workers, against Debian's PostgreSQL and a scripted model.
import assert from "node:assert/strict";
import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { churn, guestBooks, openOffice } from "../test/runs/pool/office.ts";
import { until } from "../test/support/display.ts";
import { startModel } from "../test/support/model.ts";
import { builtExecutable } from "../test/support/package.ts";
import { startPostgres } from "../test/support/postgres.ts";
import { spread } from "./figures.ts";

const PARTS = {
  /** From before the job is added until the model is asked. */
  async start(office) {
    let asked = Promise.withResolvers<number>();
    const model = await startModel(() => asked.resolve(performance.now()) ?? "Done.");
    office.closers.push(model.close);
    await office.addPc({ model: model.config }).worker();
    const times = [];
    for (let n = 0; n < 30; n++) {
      // Uneven pauses, so that the jobs do not fall into step with the worker's looks.
      await sleep(1200 + ((n * 137) % 400));
      asked = Promise.withResolvers();
      const started = performance.now();
      await office.add("Hello");
      times.push((await asked.promise) - started);
    }
    console.log(`an idle worker starts a job in ${spread(times)} (${times.length} jobs)`);
  },

  async rate(office) {
    const model = await startModel(({ last }) => (last === "slow" ? sleep(5000, "Done.") : "Done."));
    office.closers.push(model.close);
    let workers = 0;
    for (const wanted of [1, 4, 16]) {
      for (; workers < wanted; workers++) await office.addPc({ model: model.config }).worker();
      // A job in a later format is taken, recorded, refused and logged, which is all of the pool's own work.
      const bare = await rateOf(office, 1000, (due) => office.add("bare", { due, spec: { version: 99 } }), "failed");
      const quick = await rateOf(office, 64, (due) => office.add("quick", { due }), "completed");
      const slow = await rateOf(office, 4 * workers, (due) => office.add("slow", { due }), "completed");
      console.log(
        `${workers} workers, jobs a second: the pool alone ${bare}, a model that answers at once ${quick}, in 5 s ${slow}`,
      );
    }
  },

  async churn(office) {
    const { jobs, killedIn, restarts } = await churn(postgres, office, startModel, { count: 1000, kills: 20 });
    const count = (status) => jobs.filter((job) => job.status === status).length;
    console.log(`${jobs.length} jobs, ${killedIn.length} workers killed in a job, ${restarts} restarts of the server`);
    console.log(
      `${count("completed")} completed, ${count("unknown")} unknown, ${jobs.filter(({ asked }) => asked > 1).length} ran twice`,
    );
    for (const { description, status, asked } of jobs) {
      assert.deepEqual(
        [description, status, asked],
        [description, killedIn.includes(description) ? "unknown" : "completed", 1],
      );
    }
  },

  async rows(office) {
    const { desks, bothBegin, names, sender, results } = await guestBooks(office, 200);
    await Promise.all(desks.map(({ pc }) => pc.worker("--allow", "gui")));
    const job = ["--flow", "guests", "--data", "guests.csv", "--out", "out.csv", "--queue", "office", "--wait"];
    const [{ result }] = await Promise.all([sender.json("job", "add", ...job), bothBegin()]);
    console.log(`${result} By the programs' own records: ${desks.map(({ guests }) => guests().length).join(" and ")}`);
    assert.deepEqual(desks.flatMap(({ guests }) => guests()).sort(), names);
    assert.deepEqual(
      results().map(({ Name, status }) => [Name, status]),
      names.map((name) => [name, "done"]),
    );
  },
};

/** The jobs all come due together, once they are added. The time is from the first start to the last end. */
async function rateOf(office, count: number, add: (due: Date) => Promise<number>, status: string): Promise<string> {
  const due = new Date(Date.now() + 500 + count * 10);
  const ids = [];
  while (ids.length < count) ids.push(await add(due));
  const open = "SELECT 1 FROM deskhand.pool_jobs WHERE finished_at IS NULL LIMIT 1";
  await until("the jobs", async () => (await sleep(500, true)) && (await office.pool.sql(open)).length === 0, 600_000);
  const [{ seconds, n }] = await office.pool.sql(
    `SELECT extract(epoch FROM max(finished_at) - min(started_at)) AS seconds, count(*)::integer AS n
     FROM deskhand.pool_runs WHERE job = ANY($1) AND status = $2`,
    ...[ids, status],
  );
  assert.equal(n, count);
  return (count / seconds).toPrecision(3);
}

const command = { command: await builtExecutable("linux"), args: [] };
const postgres = await startPostgres();
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    assert(Object.hasOwn(PARTS, name), `There is no part "${name}". Choose from ${Object.keys(PARTS).join(", ")}.`);
    const started = performance.now();
    const office = await openOffice(postgres, { command });
    await PARTS[name](office).finally(office.close);
    console.log(`(${name}: ${((performance.now() - started) / 1000).toFixed(0)} s, load ${loadavg()[0].toFixed(1)})\n`);
  }
} finally {
  await postgres.remove();
}
