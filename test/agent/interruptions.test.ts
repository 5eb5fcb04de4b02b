import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sessionsFolder } from "../../src/agent/history/session-log.ts";
import { call } from "../support/model.ts";
import { processesOf } from "../support/processes.ts";
import { calls, scripted } from "./scripted.ts";

const STUCK = calls(
  ["shell__run", { command: "sleep 300 & touch started; wait" }],
  ["files__write", { path: "later", content: "" }],
);

async function stuckRun(box) {
  const run = box.start(["run", "first", "--json"]);
  await expect.poll(() => existsSync(box.path("started"))).toBe(true);
  return run;
}

test.each([
  ["SIGINT", { code: 130, stdout: expect.stringContaining('"status":"stopped"') }],
  ["SIGKILL", { signal: "SIGKILL" }],
])("after %s in the middle of a command no process is left, and the session goes on", async (signal, ending) => {
  const { box, model, ask } = await scripted([STUCK, "resumed"]);
  const { child, done } = await stuckRun(box);
  expect((await ask("meanwhile", "--continue")).stderr).toContain("open in another Deskhand");
  child.kill(signal);
  expect(await done).toMatchObject(ending);
  await expect.poll(() => processesOf(box)).toEqual([]);
  expect(existsSync(box.path("later"))).toBe(false);

  const folder = sessionsFolder(box.home, box.project);
  const log = readdirSync(folder).find((name) => name.endsWith(".jsonl"));
  appendFileSync(join(folder, log), '{"type":"message","mess');
  expect((await ask("second", "--resume", log.slice(0, 4))).result.text).toBe("resumed");
  expect(model.results()).toEqual([
    expect.stringContaining("interrupted"),
    expect.stringMatching(/interrupted|Not run/),
  ]);
});

test("a server that is killed costs one call, and starts again", async () => {
  const { box, model, ask } = await scripted([
    call("shell__run", { command: "sleep 300 & touch started; wait" }),
    call("shell__run", { command: "echo again" }),
    "done",
  ]);
  const run = ask("go");
  await expect.poll(() => existsSync(box.path("started"))).toBe(true);
  process.kill(processesOf(box).find(({ command }) => command.endsWith("serve shell")).pid, "SIGKILL");
  expect(await run).toMatchObject({ code: 0, warnings: [expect.stringContaining('"shell" stopped')] });
  expect(model.results()).toEqual([expect.stringMatching(/^Error/), "again\n[Exit code 0.]"]);
  await expect.poll(() => processesOf(box)).toEqual([]);
});

test("killed at random moments, it loses no acknowledged write and leaves no file half written", async () => {
  const content = (n) => `${n}\n`.repeat(20_000);
  let [written, acknowledged, onRequest] = [0, 0, () => {}];
  const { box, model, ask } = await scripted(({ request, last }) => {
    if (!request.tools || last.endsWith("finish")) return "ok";
    if (/^(Created|Replaced)/.test(last)) acknowledged = written;
    onRequest();
    return call("files__write", { path: "file", content: content(++written) });
  });
  for (const [round, delay] of (
    await fc.sample(fc.integer({ min: 0, max: 120 }), { seed: 20261225, numRuns: 6 })
  ).entries()) {
    const before = acknowledged;
    const { child, done } = box.start(["run", "write", ...(round > 0 ? ["--continue"] : [])]);
    await new Promise((resolve) => {
      onRequest = () => acknowledged > before && resolve();
    });
    const server = processesOf(box).find(({ command }) => command.endsWith("serve files"));
    await new Promise((resolve) => setTimeout(resolve, delay));
    if (round % 2) process.kill(server.pid, "SIGKILL");
    child.kill("SIGKILL");
    await done;
    await expect.poll(() => processesOf(box)).toEqual([]);
    const found = Number.parseInt(box.read("file"), 10);
    expect(box.read("file") === content(found) && found >= acknowledged).toBe(true);
  }
  expect([(await ask("finish", "--continue")).code, model.rejected]).toEqual([0, []]);
  expect((await box.run(["undo"])).code).toBe(0);
});

test("a home folder that cannot be written is named, with the fix", async () => {
  const { box, model } = await scripted(["never"], { files: { "../blocked": "" } });
  const run = await box.run(["run", "go", ...model.flags], { env: { DESKHAND_HOME: box.path("../blocked/home") } });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("Set DESKHAND_HOME") });
});

test("a write that the disk refuses leaves the file as it was, and the run goes on", async () => {
  const { box, model, ask } = await scripted(
    [
      call("files__read", { path: "a" }),
      () => {
        const { pid } = processesOf(box).find(({ command }) => command.endsWith("serve files"));
        execFileSync("prlimit", [`--pid=${pid}`, "--fsize=4096"]);
        return call("files__write", { path: "a", content: "x".repeat(10_000) });
      },
      "done",
    ],
    { files: { a: "old" } },
  );
  expect((await ask("go")).code).toBe(0);
  expect(model.results()[1]).toMatch(/^Error/);
  expect([box.read("a"), readdirSync(box.project)]).toEqual(["old", ["a"]]);
});
