// PCs that share a pool. The tests and `npm run bench pool` both use these.
import { randomUUID } from "node:crypto";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import sharp from "sharp";
import { Pool } from "../../../src/runs/pool/connection.ts";
import { addPoolJob } from "../../../src/runs/pool/states.ts";
import { killAll } from "../../companion/daemon.ts";
import { openDisplay, until } from "../../support/display.ts";
import { openSandbox } from "../../support/sandbox.ts";

/** The shortest that the config allows, in seconds. */
const LEASE = 10;

/** An empty pool, and a way to add PCs to it. `command` is the executable, where it is not to run from source. */
export async function openOffice(postgres, { command = undefined, address = undefined } = {}) {
  address ??= await postgres.newPool();
  const pool = await Pool.open(address);
  const closers = [() => pool.close()];
  /** A home folder and a project of its own. The system's inhibitor is stood in for. */
  function addPc(config = {}, env = {}, files = {}) {
    const box = openSandbox(
      { ...files, "../bin/systemd-inhibit": "#!/bin/sh\nexec cat\n" },
      { DESKHAND_POOL: address, ...env },
    );
    chmodSync(box.path("../bin/systemd-inhibit"), 0o755);
    box.env.PATH = `${box.path("../bin")}:${box.env.PATH}`;
    box.configure({ board: { port: 0, notify: false }, jobs: { lease: LEASE, idle: 0 }, ...config });
    closers.unshift(async () => {
      killAll(box);
      box.remove();
    });
    const run = (...args) => box.run(args, { command });
    return {
      ...box,
      run,
      async json(...args) {
        const { stdout, stderr } = await run(...args, "--json");
        if (!stdout) throw new Error(stderr);
        return JSON.parse(stdout);
      },
      /** Resolves once the worker takes jobs. */
      async worker(...args) {
        const worker = box.start(["worker", "--queue", "office", ...args], { command });
        await until(
          "a worker",
          () => worker.output.stderr.includes("Taking jobs") || worker.child.exitCode !== null,
          120_000,
        );
        if (worker.child.exitCode !== null) throw new Error((await worker.done).stderr);
        return worker;
      },
    };
  }
  return {
    ...{ address, pool, addPc, closers },
    /** Adds a prompt as `job add` does, without starting a process. Gives its number. */
    async add(prompt, { allow = [], timeout = 600, ...more } = {}) {
      const spec = { version: 1, allow, deny: [], timeout, action: { kind: "prompt", prompt, limits: {} } };
      const job = { queue: "office", lane: "prompt", added_by: "test", maxLate: 3600, retries: 0, lease: LEASE };
      return (await addPoolJob(pool, { ...job, key: randomUUID(), description: prompt, spec, ...more })).id;
    },
    /** The jobs as they are stored, in their order. It gives none while the server is down. */
    jobs: () => pool.sql("SELECT id, description, status, result FROM deskhand.pool_jobs ORDER BY id").catch(() => []),
    async close() {
      for (const close of closers) await close();
    },
  };
}

const GUESTS_FLOW = `version: 1
app: guest-book.py
steps:
  - focus: Guest book
  - call: parts/greet
each_row:
  - type: {text: "\${name}", into: {near: Name}, replace: true}
  - key: Enter
    expect: {text: "Welcome, \${name}!"}
`;
const GREETING = `version: 1
steps:
  - type: {secret: SIGNATURE, into: {near: Name}, replace: true}
  - click: {template: ../../pictures/button}
    expect: {text: Welcome, timeout: 60}
`;

/**
 * Two PCs with a display and a guest book each, and a third that has the flow, its template and the data.
 * Each worker first signs the book with a secret that only its own PC has.
 */
export async function guestBooks(office, count: number) {
  const shapes =
    '<rect width="60" height="36" fill="#fff"/><circle cx="18" cy="18" r="12" fill="#c22"/><path d="M34 30 46 4 58 30z" fill="#14a"/>';
  const button = await sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="60" height="36">${shapes}</svg>`),
  )
    .png()
    .toBuffer();
  const desks = await Promise.all(
    ["first", "second"].map(async (name) => {
      const display = await openDisplay({ width: 800, height: 600 });
      const gui = { whitelist: ["guest-book.py"], secrets: ["SIGNATURE"] };
      const pc = office.addPc({ gui }, { ...display.env, SIGNATURE: `signed-${name}` }, { "../button.png": button });
      office.closers.push(() => display.close());
      await display.start("/usr/bin/python3", [join(import.meta.dirname, "fixtures/guest-book.py")], { HOME: pc.root });
      await display.window("^Guest book$");
      const book = pc.path("../guests.txt");
      const entries = () => (existsSync(book) ? readFileSync(book, "utf8").trimEnd().split("\n") : []);
      return { pc, name, entries, guests: () => entries().filter((entry) => entry.startsWith("Guest")) };
    }),
  );
  /** Resolves once both have signed, and then lets them go on. So neither can take all rows before the other begins. */
  async function bothBegin() {
    await until("both desks to sign", () => desks.every(({ entries }) => entries().length > 0), 60_000);
    for (const { pc } of desks) pc.write("../open", "");
  }
  const names = Array.from({ length: count }, (_, n) => `Guest ${String(n + 1).padStart(3, "0")}`);
  const sender = office.addPc(
    {},
    {},
    {
      "flows/guests.yaml": GUESTS_FLOW,
      "flows/parts/greet.yaml": GREETING,
      "pictures/button.png": button,
      "guests.csv": `\ufeffName;Table\r\n${names.map((name, n) => `${name};0${n}\r\n`).join("")}`,
    },
  );
  const results = (file = "out.csv") => parse(sender.read(file), { bom: true, delimiter: ";", columns: true });
  return { desks, bothBegin, names, sender, results };
}

/**
 * Four workers on `count` jobs. At even steps through them a worker is killed in the middle of a job and replaced, and
 * twice the server is restarted, once as after a crash. Gives each job with how often the model was asked to do it.
 */
export async function churn(postgres, office, startModel, { count, kills }) {
  const asked = new Map<string, number>();
  const killedIn: string[] = [];
  const workers = [];
  const restarts = ["SIGINT", "SIGQUIT"];
  let restarting = Promise.resolve();
  const start = async (n) => {
    workers[n] = undefined;
    workers[n] = await pcs[n].worker("--model", `worker-${n}`);
  };
  const starting = [];
  const model = await startModel(({ request, last }) => {
    asked.set(last, (asked.get(last) ?? 0) + 1);
    const n = Number(request.model.slice(-1));
    if (workers[n] && killedIn.length < kills && asked.size >= ((killedIn.length + 1) * count) / (kills + 2)) {
      killedIn.push(last);
      workers[n].child.kill("SIGKILL");
      starting.push(start(n));
      return new Promise(() => {});
    }
    if (restarts.length > 0 && asked.size >= count * (restarts.length === 2 ? 0.3 : 0.7)) {
      const signal = restarts.shift();
      restarting = restarting.then(() => postgres.stop(signal)).then(postgres.start);
    }
    return `Did ${last}.`;
  });
  office.closers.push(model.close);
  const pcs = [0, 1, 2, 3].map(() => office.addPc({ model: { ...model.config, retries: 0 } }));
  for (let n = 1; n <= count; n++) await office.add(`job ${n}`);
  await Promise.all(pcs.map((_, n) => start(n)));
  const open = "SELECT 1 FROM deskhand.pool_jobs WHERE finished_at IS NULL LIMIT 1";
  const isOver = async () => asked.size >= count && (await office.pool.sql(open).catch(() => [1])).length === 0;
  await until("every job to end", isOver, 60_000 + count * 500);
  await Promise.all([restarting, ...starting]);
  const jobs = (await office.jobs()).map((job) => ({ ...job, asked: asked.get(job.description) ?? 0 }));
  return { jobs, killedIn, restarts: 2 - restarts.length, workers };
}
