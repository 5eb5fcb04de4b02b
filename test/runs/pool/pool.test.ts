// Against Debian's PostgreSQL. The model is scripted.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { loadSetup } from "../../../src/config/load.ts";
import { unpack } from "../../../src/runs/pool/bundle.ts";
import { Pool } from "../../../src/runs/pool/connection.ts";
import { parseSpec } from "../../../src/runs/pool/job.ts";
import { Readiness } from "../../../src/runs/pool/readiness.ts";
import { grantedRules } from "../../../src/runs/pool/rights.ts";
import { claimRow, countRows } from "../../../src/runs/pool/rows.ts";
import { finishRun, renewRun, startRun } from "../../../src/runs/pool/states.ts";
import { ensureQueue, fetchTicket, returnTicket } from "../../../src/runs/pool/tickets.ts";
import { poolJobLog, poolJobStatus } from "../../../src/runs/pool/view.ts";
import { daemonSandbox } from "../../companion/daemon.ts";
import { openBrowser, openPage } from "../../support/browser.ts";
import { FORM_PACKAGES, openDisplay, until } from "../../support/display.ts";
import { call, scriptedModel, startModel } from "../../support/model.ts";
import { describeWith } from "../../support/needs.ts";
import { startPostgres } from "../../support/postgres.ts";
import { processesOf } from "../../support/processes.ts";
import { sandbox } from "../../support/sandbox.ts";
import { churn, guestBooks, openOffice } from "./office.ts";

const never = () => new Promise(() => {});

test.each([
  [["write", "gui"], ["write"], ["write"]],
  [["write(/etc)"], ["write"], []],
  [["write"], ["write(out/**)", "execute"], ["write(out/**)"]],
  [["gui(calc)", "shell__run(rm *)"], ["gui", "shell__run(npm *)"], ["gui(calc)"]],
  [[], ["write"], []],
])("a job that asks for %j on a worker with %j gets %j", (asked, allowed, granted) => {
  expect(grantedRules(asked, allowed)).toEqual(granted);
});

test("a flow's files are unpacked only inside their folder", () => {
  const box = sandbox();
  expect(() => unpack({ flow: "a.yaml", files: { "../a.yaml": "" } }, box.project)).toThrow(/outside its folder/);
  expect(existsSync(box.path("../a.yaml"))).toBe(false);
});

test("without the pool, the job commands and the background process load none of it", async () => {
  const box = daemonSandbox();
  const env = { NODE_V8_COVERAGE: box.path("loaded") };
  await box.run(["job", "add", "Call", "--at", "in 1h"], { env });
  await box.run(["daemon", "stop"]);
  await expect.poll(() => processesOf(box)).toEqual([]);
  const loaded = readdirSync(box.path("loaded")).flatMap((file) =>
    JSON.parse(box.read(`loaded/${file}`)).result.map(({ url }) => url),
  );
  expect(loaded).toContainEqual(expect.stringMatching(/companion\/daemon\.ts$/));
  expect(loaded.filter((url) => /runs\/pool\/(?!address)|node_modules\/pg/.test(url))).toEqual([]);
});

test("jobs in format 1 are read, and a newer one says to update", () => {
  for (const spec of JSON.parse(readFileSync(join(import.meta.dirname, "fixtures/specs-v1.json"), "utf8"))) {
    expect(parseSpec(JSON.stringify(spec))).toEqual(spec);
  }
  expect(() => parseSpec('{"version": 2}')).toThrow(/Update the worker/);
});

// Some of these start a dozen processes, which on a busy machine takes minutes.
vi.setConfig({ testTimeout: 400_000 });

describeWith(["postgresql", "openssl", "chromium", ...FORM_PACKAGES], "the pool", () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  let certificate: string;
  const manual = readFileSync(join(import.meta.dirname, "../../../docs/pool.md"), "utf8");
  const blockOf = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(manual)[1];
  beforeAll(async () => {
    // TLS and the access rules are the manual's own, with this machine for the office's network.
    postgres = await startPostgres((data, own) => {
      certificate = join(data, "server.crt");
      const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
      const files = ["-keyout", join(data, "server.key"), "-out", certificate];
      execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, ...files], {
        stdio: "ignore",
      });
      own(join(data, "server.key"));
      appendFileSync(join(data, "postgresql.conf"), "ssl = on\n");
      const rule = /^hostssl .*/m.exec(manual)[0].replace("192.168.1.0/24", "127.0.0.1/32");
      writeFileSync(
        join(data, "pg_hba.conf"),
        `local all postgres trust\nhost all postgres 127.0.0.1/32 trust\n${rule}\n`,
      );
    });
  });
  afterAll(() => postgres.remove());

  async function newOffice(options?) {
    const office = await openOffice(postgres, options);
    onTestFinished(office.close);
    const statuses = () =>
      expect.poll(async () => (await office.jobs()).map(({ status }) => status), { timeout: 60_000 });
    return { ...office, statuses };
  }

  test("over TLS with the manual's role: a job runs on another PC with no more than that allows, and is seen and cancelled", async () => {
    await postgres.psql(
      "postgres",
      ...blockOf("sql")
        .replace(/^--.*\n/gm, "")
        .trim()
        .split("\n"),
    );
    const bare = `postgres://deskhand:PASSWORD@localhost:${postgres.port}/deskhand`;
    const address = `${bare}?sslmode=verify-full&sslrootcert=${certificate}`;
    const office = await newOffice({ address });
    await expect(Pool.open(bare)).rejects.toThrow(/cannot be used: no pg_hba.conf entry.*no encryption/);
    await expect(Pool.open(`${bare}?sslmode=verify-full`)).rejects.toThrow(/cannot be used: self-signed certificate/);
    await expect(Pool.open(address.replace("PASSWORD", "hunter2"))).rejects.toThrow(
      /^(?!.*hunter2).*password authentication failed/,
    );
    await expect(office.pool.sql("CREATE TABLE public.other ()")).rejects.toThrow(/permission denied/);

    const script = {
      Report: [
        call("files__write", { path: "report.txt", content: "ok" }),
        call("shell__run", { command: "env" }),
        "Wrote it.",
      ],
      Escape: [call("shell__run", { command: "touch escaped" }), "I could not."],
      Hang: [never],
    };
    const model = await scriptedModel(({ request: { messages } }) => {
      const reply = script[messages[1].content][messages.filter(({ role }) => role === "assistant").length];
      return typeof reply === "function" ? reply() : reply;
    });
    const desk = office.addPc(
      { model: { ...model.config, apiKeyEnv: "KEY" }, permissions: { allow: ["execute"] } },
      { KEY: "sk-of-the-worker" },
    );
    const [sender, other] = [office.addPc({}, { OPENAI_API_KEY: "sk-of-the-sender" }), office.addPc()];
    const worker = await desk.worker("--allow", "write", "--allow", "shell__run(env)", "--name", "Desk 1");
    const add = (...args) => sender.json("job", "add", "--queue", "Office", "--prompt", ...args);
    expect(await add("Report", "--allow", "write", "--allow", "shell__run", "--wait")).toMatchObject({
      ...{ job_id: "pool_1", status: "completed", result: "Wrote it." },
      runs: [{ worker: "Desk 1" }],
    });
    expect([desk.read("report.txt"), model.headers[0].authorization]).toEqual(["ok", "Bearer sk-of-the-worker"]);
    expect(model.results().at(-1)).toMatch(/^(?!.*(PASSWORD|sk-of))(?=.*PATH=)/s);
    await office.add("Escape", { allow: ["execute"] });
    await office.add("Hang", { timeout: 0.3 });
    await office.add("Hang");
    await office.statuses().toEqual(["completed", "failed", "failed", "running"]);
    expect((await office.jobs()).slice(1, 3).map(({ result }) => result)).toEqual([
      expect.stringMatching(/not given: shell__run/),
      "Stopped at its time limit of 0.3 s.",
    ]);
    expect(existsSync(desk.path("escaped"))).toBe(false);

    const [list, log] = await Promise.all([
      other.run("job", "list", "--queue", "office"),
      other.run("job", "log", "pool_1"),
    ]);
    expect(list.stdout).toMatch(/^pool_4 +running .* Hang\n.*\nWorker Desk 1: /s);
    expect(log.stdout).toMatch(
      /^On Desk 1, at .*It may: read, write, shell__run\(env\).*files__write report.txt.*Wrote it/s,
    );
    expect(await other.json("job", "cancel", "pool_4")).toMatchObject({ status: "cancelled" });
    await expect.poll(() => worker.output.stderr).toContain("Cancelled after it had started.");
    const stored = await postgres.psql(
      "deskhand",
      ...["jobs", "runs", "logs", "workers"].map((name) => `TABLE deskhand.pool_${name}`),
    );
    expect(stored).not.toMatch(/sk-of|PASSWORD/);
    worker.child.kill("SIGINT");
    expect((await worker.done).code).toBe(0);
  });

  // `npm run bench pool churn` runs this with 1,000 jobs.
  test("four workers, kills and restarts of the server: every job is accounted for, and none ran twice", async () => {
    const office = await newOffice();
    const { jobs, killedIn, restarts, workers } = await churn(postgres, office, startModel, { count: 40, kills: 2 });
    expect([jobs.length, killedIn.length, restarts]).toEqual([40, 2, 2]);
    expect(jobs.filter(({ asked }) => asked !== 1)).toEqual([]);
    const others = jobs.filter(
      ({ description, status, result }) => status !== "completed" || result !== `Did ${description}.`,
    );
    expect(others).toMatchObject(
      killedIn
        .toSorted((a, b) => a.slice(4) - b.slice(4))
        .map((description) => ({ description, status: "unknown", result: expect.stringContaining("may have acted") })),
    );
    expect(workers.map(({ child }) => child.exitCode)).toEqual([null, null, null, null]);
  });

  test("what becomes of a job whose worker is lost depends on whether it had started, and on its retries", async () => {
    const { pool, add } = await newOffice();
    const take = async (worker) => ({
      id: randomUUID(),
      workerId: randomUUID(),
      worker,
      ticket: await fetchTicket(pool, "office", "prompt"),
    });
    /** What pg-boss does when the heartbeats stop. */
    const lose = ({ ticket }) => returnTicket(pool, pool.sql, ticket);
    const statusOf = async (id) => (await poolJobStatus(pool, id)).status;

    const once = await add("once");
    const slow = await take("slow");
    await lose(slow);
    const second = await take("second");
    expect(await startRun(pool, slow)).toBeUndefined();
    // The answer to the first start may have been lost.
    for (const _ of [1, 2]) expect(await startRun(pool, second)).toMatchObject({ id: once });
    await pool.sql("UPDATE deskhand.pool_runs SET seen_at = now() - interval '1 minute'");
    expect(await statusOf(once)).toBe("unknown");
    await lose(second);
    expect([await startRun(pool, await take("third")), await statusOf(once)]).toEqual([undefined, "unknown"]);
    await finishRun(pool, second, { status: "completed", result: "It was only out of reach.\0" });
    expect(await poolJobStatus(pool, once)).toMatchObject({ status: "completed", runs: [{ worker: "second" }] });

    const twice = await add("twice", { retries: 1 });
    const runs = [];
    for (const mayStart of [true, true, false]) {
      runs.push(await take("any"));
      expect(Boolean(await startRun(pool, runs.at(-1)))).toBe(mayStart);
      await lose(runs.at(-1));
    }
    expect([await statusOf(twice), await renewRun(pool, runs[0])]).toEqual(["unknown", "replaced"]);

    const late = await add("late", { maxLate: 0 });
    expect([await startRun(pool, await take("any")), await statusOf(late)]).toEqual([undefined, "failed"]);
    await add("tomorrow", { due: new Date(Date.now() + 86_400_000) });

    const rows = await add("rows", {
      data: { sheet: {}, rows: [1, 2, 3].map((input) => ({ input, status: "not run" })) },
    });
    const [a, b] = [await take("a"), {}];
    await startRun(pool, a);
    await startRun(pool, Object.assign(b, await take("b")));
    const claim = async (run) => (await claimRow(pool, rows, run.id))?.input;
    expect([await claim(a), await claim(a), await claim(b)]).toEqual([1, 1, 2]);
    await lose(a);
    for (const worker of ["c", "d"]) await startRun(pool, await take(worker));
    expect([await claim(a), await countRows(pool.sql, rows)]).toMatchObject([
      undefined,
      { unknown: 1, started: 1, "not run": 1 },
    ]);
  });

  test("a worker whose model fails hands the job back; one that is stopped marks its job; the page shows it all", async () => {
    const office = await newOffice();
    const broken = await scriptedModel(() => ({ status: 401 }));
    const good = await scriptedModel(({ last }) => (last === "Hang" ? never() : "Fine."));
    const first = await office.addPc({ model: broken.config }).worker("--name", "Broken PC");
    await office.add("<b>Hello</b>");
    await expect.poll(() => first.output.stderr).toMatch(/pool_1 returned.*Some jobs must wait/s);
    const desk = office.addPc({ model: good.config });
    const second = await desk.worker("--name", "Good PC");
    await office.add("Hang");
    await office.statuses().toEqual(["completed", "running"]);

    // The background process was started without the pool's address.
    await desk.start(["daemon", "start"], { env: { DESKHAND_POOL: "" } }).done;
    const browser = await openBrowser();
    onTestFinished(() => browser.close());
    const page = await openPage(browser, (await desk.json("board", "--no-open")).url);
    const texts = (selector) => expect.poll(() => page.locator(selector).allTextContents());
    await page.getByRole("button", { name: "Pool" }).click();
    await texts(".worker").toEqual([expect.stringMatching(/^Broken PC waiting: /), "Good PC pool_2: Hang (may read)"]);
    await page.getByRole("button", { name: "New job" }).click();
    await page.getByRole("button", { name: "Prompt" }).click();
    await page.getByRole("textbox", { name: "Prompt" }).fill("Later");
    await page.getByLabel("Queue of the pool").fill("财务");
    await page.getByRole("button", { name: "Add job" }).click();
    await page.getByRole("button", { name: "Details of pool_1" }).click();
    await texts(".pool pre").toEqual([expect.stringMatching(/On Broken PC.*On Good PC.*Fine/s)]);
    await texts(".queues h3").toEqual(["office", "财务"]);
    for (const width of process.env.SCREENSHOTS ? [500, 1280] : []) {
      await page.setViewportSize({ width, height: 760 });
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `pool-${width}.png`) });
    }
    await page.getByRole("button", { name: "Cancel pool_3" }).click();
    second.child.kill("SIGTERM");
    await office.statuses().toEqual(["completed", "unknown", "cancelled"]);
    await texts('[aria-label="Jobs"] h3').toContain("<b>Hello</b>");
    expect(page.faults).toEqual([]);
  });

  test("two workers on two displays share a flow's rows, each entered once, and one file comes back", async () => {
    const office = await newOffice();
    const { desks, bothBegin, names, sender, results } = await guestBooks(office, 12);
    // The first desktop has a second worker, whose whitelist lacks the program.
    const unfit = office.addPc({}, { DISPLAY: desks[0].pc.env.DISPLAY });
    await Promise.all([unfit, ...desks.map(({ pc }) => pc)].map((pc) => pc.worker("--allow", "gui")));
    const line = ["job", "add", "--queue", "office", "--flow", "guests", "--data", "guests.csv", "--out", "out.csv"];
    expect(await sender.json(...line)).toMatchObject({ job_id: "pool_1", rows: 12 });
    await bothBegin();
    await office.statuses().not.toEqual([expect.stringMatching(/queued|running/)]);
    expect(await office.jobs()).toMatchObject([
      { status: "completed", result: expect.stringMatching(/^Rows: 12 done\./) },
    ]);
    expect(desks.flatMap(({ guests }) => guests()).sort()).toEqual(names);
    for (const { name, entries } of desks) {
      expect(entries().filter((entry) => !names.includes(entry))).toEqual([`signed-${name}`]);
    }
    // The process that collects the results ends by itself.
    await expect.poll(() => processesOf(sender)).toEqual([]);
    expect(results()).toEqual(names.map((Name, n) => ({ Name, Table: `0${n}`, status: "done", message: "" })));
    const elsewhere = office.addPc();
    expect((await elsewhere.run("job", "result", "pool_1", "--out", "copy.csv")).code).toBe(0);
    expect(elsewhere.read("copy.csv")).toBe(sender.read("out.csv"));

    expect((await sender.run(...line)).stderr).toMatch(/--resume/);
    sender.write("guests.csv", `${sender.read("guests.csv")}Guest 013;late\r\n`);
    expect(await sender.json(...line, "--resume", "--wait")).toMatchObject({ status: "completed", rows: { done: 1 } });
    expect([
      desks.flatMap(({ guests }) => guests()).length,
      results().filter(({ status }) => status === "done").length,
    ]).toEqual([13, 13]);
  });

  test("a Chinese worker's log is stored in English, and is read in either language", async () => {
    const office = await newOffice();
    const model = await scriptedModel([call("files__read", { path: "none.txt" }), "Done."]);
    const pc = office.addPc({ model: model.config }, { DESKHAND_LANG: "zh" });
    const id = await office.add("look");
    const worker = pc.start(["worker", "--queue", "office"]);
    await office.statuses().toEqual(["completed"]);
    const stored = await poolJobLog(office.pool, id);
    expect(stored).toContain("failed: none.txt does not exist.");
    expect(stored).not.toMatch(/\p{sc=Han}/u);
    const told = /失败：none.txt 不存在。.*共 2 步/s;
    expect((await pc.run("job", "log", "pool_1")).stdout).toMatch(told);
    expect(worker.output.stderr).toMatch(told);
  });

  test("a result file's messages are Chinese when that is asked for, and its rows are still followed", async () => {
    const office = await newOffice();
    const files = { "flows/f.yaml": `version: 1\napp: erp\nsteps:\n  - type: "\${name}"\n`, "d.csv": "name\n甲\n" };
    const pc = office.addPc({}, { DESKHAND_LANG: "zh" }, files);
    const added = await pc.run("job", "add", "--queue", "office", "--flow", "f", "--data", "d.csv", "--out", "out.csv");
    expect(added.code, added.stderr).toBe(0);
    await expect.poll(() => pc.read("out.csv")).toContain('甲,unknown,"此行已交给作业池（pool_1）');
    await pc.run("job", "cancel", "pool_1");
    await expect.poll(() => pc.read("out.csv"), { timeout: 60_000 }).toContain("甲,not run,");
  });

  test("a worker that gives up on a flow passes it on, and the job fails only when all have", async () => {
    const { pool, add } = await newOffice();
    const [a, b] = ["a", "b"].map((worker) => ({ workerId: randomUUID(), worker }));
    for (const { workerId, worker } of [a, b]) {
      await pool.sql(
        "INSERT INTO deskhand.pool_workers VALUES ($1, $2, 'office', '{gui}', true, '', now())",
        workerId,
        worker,
      );
    }
    const id = await add("flow");
    const tryOn = async (who) => {
      const run = {
        ...who,
        id: randomUUID(),
        ticket: await until("a ticket", () => fetchTicket(pool, "office", "prompt")),
      };
      if (await startRun(pool, run)) await finishRun(pool, run, { status: "gave up", result: "No program." });
      const { status, runs } = await poolJobStatus(pool, id);
      return [status, runs.length];
    };
    expect([await tryOn(a), await tryOn(a), await tryOn(b)].join(" ")).toBe("queued,1 queued,1 failed,2");
    expect((await poolJobStatus(pool, id)).result).toBe("a: No program.\nb: No program.");
  });

  test("several PCs may make the tables and a queue at the same moment", async () => {
    const address = await postgres.newPool();
    const pools = await Promise.all([1, 2, 3, 4].map(() => Pool.open(address)));
    onTestFinished(() => Promise.all(pools.map((pool) => pool.close())));
    await Promise.all(pools.map((pool) => ensureQueue(pool, "office", "prompt")));
    expect(await pools[0].sql("TABLE deskhand.pool_version")).toEqual([{ version: 1 }]);
  });

  test("a desktop is offered to one worker at a time, and to none while a person uses it", async () => {
    const display = await openDisplay({ width: 320, height: 240, accessibility: false });
    vi.stubEnv("DISPLAY", display.env.DISPLAY);
    const workers = [];
    for (const idle of [0, 0, 3600]) {
      const box = sandbox();
      // A provider without an address is no usable model, whatever keys this process has.
      box.configure({ jobs: { idle }, model: { provider: "openai-compatible" } });
      workers.push(await Readiness.of(await loadSetup(box), ["gui"]));
    }
    onTestFinished(async () => {
      for (const worker of workers) worker.close();
      vi.unstubAllEnvs();
      await display.close();
    });
    const look = async (n) => workers[n].look(new AbortController().signal);
    const first = await look(0);
    expect([first.lanes, (await look(1)).lanes]).toEqual([["flow"], []]);
    first.releaseDesktop();
    expect([(await look(2)).lanes, workers[2].obstacle]).toEqual([[], "Somebody is using the mouse or keyboard."]);
    const second = await look(1);
    second.releaseDesktop();
    expect(second.lanes).toEqual(["flow"]);
  });

  test("mistakes are refused with what to do", async () => {
    const office = await newOffice();
    const pc = office.addPc();
    const add = ["job", "add", "Hi", "--queue", "office"];
    const cases = [
      [add, { DESKHAND_POOL: "" }, 2, /^Set DESKHAND_POOL/],
      [add, { DESKHAND_POOL: "postgres://a:b#c@localhost/d" }, 2, /write # as %23/],
      [[...add, "--at", "0 2 * * *"], {}, 2, /runs once/],
      [[...add, "--model", "x"], {}, 2, /each worker uses its own model/],
      [[...add, "--allow", "write"], { DESKHAND_AGENT: "1" }, 1, /person/],
      [["job", "status", "pool_9"], {}, 1, /no job "pool_9"/],
    ];
    const ran = await Promise.all(cases.map(([args, env]) => pc.start(args, { env }).done));
    expect(ran).toMatchObject(cases.map(([, , code, said]) => ({ code, stderr: expect.stringMatching(said) })));
    await office.pool.sql("UPDATE deskhand.pool_version SET version = 99");
    await expect(Pool.open(office.address)).rejects.toThrow(/newer/);
  });
});
