import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { selfCommand } from "../../src/platform/self.ts";
import { awayEntries } from "../../src/runs/away.ts";
import { builtInServer, scopeOf } from "../support/mcp.ts";
import { call, scriptedModel } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";
import { sandbox } from "../support/sandbox.ts";
import { isRunning, jobsSandbox } from "./support.ts";

const INSPECTOR = fileURLToPath(new URL("../../node_modules/.bin/mcp-inspector", import.meta.url));
const never = () => new Promise(() => {});

test("the inspector creates, reads, lists and cancels, and a job outlives it", async () => {
  const box = jobsSandbox();
  const { command, args } = selfCommand(["serve", "scheduler"]);
  async function inspect(...more) {
    const line = [
      "--cli",
      command,
      ...args,
      "-e",
      `DESKHAND_HOME=${box.home}`,
      "-e",
      "TZ=Asia/Kolkata",
      "--method",
      ...more,
    ];
    return JSON.parse((await box.run(line, { command: { command, args: [INSPECTOR] } })).stdout);
  }
  const tool = async (name, ...given) =>
    JSON.parse(
      (await inspect("tools/call", "--tool-name", name, ...given.flatMap((pair) => ["--tool-arg", pair]))).content[0]
        .text,
    );

  const [{ tools }, far] = await Promise.all([
    inspect("tools/list"),
    tool("task.create", "description=Renew", "scheduled_at=2099-01-01T09:00"),
  ]);
  expect(tools.map(({ name }) => name)).toEqual(["task.create", "task.list", "task.status", "task.cancel"]);
  expect(far).toMatchObject({ job_id: "job_1", status: "pending", scheduled_at: "2099-01-01T09:00:00+05:30" });
  expect(Math.abs(Date.parse(far.now) - Date.now())).toBeLessThan(60_000);
  await box.killDaemon();
  const near = await tool("task.create", "description=审查 PR 123", "scheduled_at=in 1h");
  // The host is gone, and only now does the time come.
  box.store.change("UPDATE jobs SET next_at = ? WHERE id = 2", Date.now());
  await box.reaches(near.job_id, "completed");
  const [status, cancelled] = await Promise.all([
    tool("task.status", "job_id=job_2"),
    tool("task.cancel", "job_id=job_1"),
  ]);
  expect(status).toMatchObject({ status: "completed", result: expect.stringMatching(/on the board/) });
  expect(cancelled.status).toBe("cancelled");
  expect((await tool("task.list")).jobs.map((job) => job.status)).toEqual(["completed", "cancelled"]);
  expect((await box.run(["report"])).stdout).toMatch(/While you were away[^#]*审查 PR 123/);
});

test("a scheduled prompt fixes a file with the stored key, and keeps its result, log and usage", async () => {
  const model = await scriptedModel([
    call("files__read", { path: "a.py" }),
    call("files__edit", { path: "a.py", old_string: "pritn", new_string: "print" }),
    { text: "Fixed the typo.", usage: { input: 70, output: 5 } },
  ]);
  const box = jobsSandbox(
    { "a.py": "pritn(1)\n" },
    { model: { ...model.config, apiKeyEnv: "TEST_KEY" } },
    { TEST_KEY: "from-env" },
  );
  const line = ["Fix a.py", "--prompt", "--allow", "write", "--at", "now"];
  expect(await box.run(["job", "add", ...line])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("job store-key"),
  });
  await box.run(["job", "store-key"], { env: { TEST_KEY: "stored" } });
  const id = await box.add(...line);
  const run = await box.reaches(id, "completed");
  expect(box.read("a.py")).toBe("print(1)\n");
  expect(model.headers[0].authorization).toBe("Bearer stored");
  expect(run.result).toBe("Fixed the typo.");
  expect(run.details.usage.inputTokens).toBe(70);
  expect(box.read("../awake")).toMatch(/^held --what=idle:sleep/);
  const [log, report] = await Promise.all([box.run(["job", "log", id]), box.run(["report"])]);
  expect(log.stdout).toContain("> files__edit a.py");
  expect(report.stdout).toMatch(/Fix a\.py.*Tokens.*\d+ in.*Fixed the typo/s);
});

test("a job has only the rights that it was made with, whatever the config allows then or later", async () => {
  const model = await scriptedModel([
    call("files__write", { path: "a.txt", content: "x" }),
    call("shell__run", { command: "touch b.txt" }),
    "I could not.",
  ]);
  const box = jobsSandbox({}, { model: model.config, permissions: { allow: ["write", "execute"] } });
  const id = await box.add("Write", "--prompt", "--at", "1h");
  box.configure({ jobs: { allow: ["write", "execute"] } });
  box.store.change("UPDATE jobs SET next_at = ?", Date.now());
  expect((await box.reaches(id, "failed")).result).toMatch(/not given: write, shell__run\(touch b.txt\)/);
  expect(readdirSync(box.project)).toEqual([]);
});

test("only a person or jobs.allow gives a job more than reading", async () => {
  const config = { model: (await scriptedModel([])).config, permissions: { allow: ["scheduler", "write", "execute"] } };
  const box = jobsSandbox({}, config);
  const asked = [];
  let action = "decline";
  const answer = ({ message }) => asked.push(message) && { action };
  const [mute, attended] = await Promise.all([
    builtInServer(box, "scheduler"),
    builtInServer(box, "scheduler", { answer }),
  ]);
  const job = { description: "Tidy", scheduled_at: "1h", kind: "prompt", allow: ["write"] };
  const refusal = async (args, scope?) => {
    const { isError, text } = await mute.call("task.create", args, scope);
    return isError && text;
  };

  expect(await refusal(job)).toMatch(/a person must confirm that a job may use write/);
  expect(await refusal(job, scopeOf(box, config))).toMatch(/a person must confirm/);
  expect(await refusal({ ...job, kind: "work", allow: [], check: "make" })).toMatch(/shell__run\(make\)/);
  expect(await refusal({ ...job, allow: [] }, scopeOf(box, { model: config.model }))).toMatch(/needs approval/);
  expect((await attended.call("task.create", job)).text).toMatch(/user refused/);
  const shell = await builtInServer(box, "shell");
  const { command, args } = selfCommand(["job", "add", "Tidy", "--prompt", "--allow", "execute", "--at", "1h"]);
  expect((await shell.call("run", { command: [command, ...args].join(" ") })).text).toMatch(/only a person can/);
  box.write("own.yaml", "jobs: {allow: [execute]}");
  expect((await shell.call("run", { command: [command, ...args, "--config own.yaml"].join(" ") })).text).toMatch(
    /only a person can/,
  );
  expect(box.store.count(["pending"])).toBe(0);

  action = "accept";
  expect(JSON.parse((await attended.call("task.create", job)).text).allow).toEqual(["write"]);
  expect(asked[1]).toMatch(/It may: read, write\n.*Tidy/s);
  expect(await refusal({ description: "Tea", scheduled_at: "1h" }, scopeOf(box))).toBe(false);
  box.configure({ jobs: { allow: ["write"] } });
  expect(await refusal(job)).toBe(false);
  expect(await refusal({ ...job, allow: ["write(/etc)"] })).toMatch(/a person must confirm/);

  expect(await refusal({ ...job, allow: ["gui"] })).toMatch(/needs a desktop/);
  expect(await refusal({ ...job, kind: "reminder" })).toMatch(/reminder job takes no "allow"/);
  expect(await refusal({ ...job, description: " " })).toMatch(/description: must not be empty/);
  expect(await refusal({ ...job, timeout: 1e9 })).toMatch(/timeout/);
  expect((await mute.call("task.status", { job_id: "1 OR 1" })).text).toMatch(/There is no job/);
});

test("cancelling a running job ends its process tree", async () => {
  const model = await scriptedModel([
    call("shell__run", { command: "setsid sleep 300 & echo $! >pid.new; mv pid.new pid; wait" }),
  ]);
  const box = jobsSandbox({}, { model: model.config });
  const id = await box.add("Wait", "--prompt", "--allow", "execute", "--at", "now");
  await expect.poll(() => box.has("pid"), { timeout: 90_000 }).toBe(true);
  expect(await box.json(["job", "cancel", id])).toMatchObject({ status: "cancelled", last_run: "cancelled" });
  await expect.poll(() => isRunning(Number(box.read("pid")))).toBe(false);
});

test("after kill -9 with a job in each state, none is lost and none starts twice", async () => {
  const starts = [];
  const model = await scriptedModel(({ last }) => {
    const isFirst = !starts.includes(last);
    starts.push(last);
    return last.startsWith("running") && isFirst ? never() : "Done.";
  });
  const box = jobsSandbox({}, { model: model.config });
  const add = (name, at, ...more) => box.add(name, "--prompt", "--at", at, ...more);
  const [completed, pending] = await Promise.all([add("completed", "now"), add("pending", "1h")]);
  await box.reaches(completed, "completed");
  const [running, safe] = await Promise.all([add("running", "now"), add("running, safe", "now", "--repeatable")]);
  await expect.poll(() => starts.length, { timeout: 90_000 }).toBe(3);
  const queued = await add("queued", "now");
  await box.reaches(queued, "queued");

  await box.killDaemon();
  box.store.change("UPDATE jobs SET next_at = ? WHERE status = 'pending'", Date.now());
  expect((await box.run(["job", "list"])).stderr).toMatch(/no job will run until/);
  await Promise.all([box.run(["daemon", "start"]), box.run(["daemon", "start"])]);
  for (const id of [pending, queued, safe]) await box.reaches(id, "completed");
  expect((await box.reaches(running, "failed")).result).toMatch(/^Cut off/);
  expect(starts.sort()).toEqual(["completed", "pending", "queued", "running", "running, safe", "running, safe"]);
});

describeWith(["libglib2.0-bin"], "at log-on", () => {
  test("the log-on entry starts the background process of this home folder, and can be removed", async () => {
    const box = jobsSandbox();
    const home = box.path('../家 $HOME "b" \\');
    box.write(`${home}/agent.config.yaml`, "board: {port: 0}");
    const env = { DESKHAND_HOME: home };
    const { installed } = await box.json(["daemon", "install"], { env });
    expect(installed).toContain(`${box.root}/.config/autostart/`);
    execFileSync("gio", ["launch", installed], { env: box.env, stdio: "ignore" });
    try {
      await expect.poll(() => box.has(`${home}/daemon.json`)).toBe(true);
    } finally {
      await box.run(["daemon", "stop"], { env });
    }
    expect(await box.json(["daemon", "uninstall"], { env })).toEqual({ removed: true });
    expect(box.has(installed)).toBe(false);
  });
});

test("jobs and a journal that were stored in format 1 still open", async () => {
  const box = sandbox();
  copyFileSync(join(import.meta.dirname, "fixtures/jobs-1.sqlite"), join(box.home, "jobs.db"));
  expect(awayEntries({ since: 0, until: 2 ** 32 }, box.home)).toMatchObject([
    { outcome: "blocked", title: "Port the parser", facts: { Branch: "deskhand/blocked/t1" } },
    { outcome: "done", title: "Fix the lint errors", detail: "Fixed.", facts: { Tokens: "900 in, 40 out" } },
    { outcome: "due", title: "Fix the lint errors", facts: { Repeats: "0 2 * * *" } },
  ]);
});

test("a job that can be neither started nor taken back is said to be stored, so that it is not added twice", async () => {
  const box = jobsSandbox({ "../home/daemon.json": "damaged" });
  // As a disk that has just filled up would.
  box.store.change("CREATE TRIGGER full BEFORE UPDATE ON jobs BEGIN SELECT RAISE(ABORT, 'disk is full'); END");
  const { code, stderr } = await box.run(["job", "add", "Tea", "--at", "in 1h"]);
  rmSync(box.path("../home/daemon.json"));
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/job_1 is stored.*disk is full/) });
  expect(box.store.job(1).status).toBe("pending");
});

test("a background process that cannot write its address begins no job", async () => {
  const box = jobsSandbox();
  symlinkSync("missing/daemon.json", box.path("../home/daemon.json"));
  const { code, stderr } = await box.run(["job", "add", "Tea", "--at", "now"]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/not scheduled.*Cannot save/) });
  expect(box.store.history(1, 10)).toEqual([]);
});
