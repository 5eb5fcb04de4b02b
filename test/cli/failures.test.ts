import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { runTool } from "../../mcp-servers/kit/call.ts";
import { configSchema } from "../../src/config/schema.ts";
import { explainError } from "../../src/platform/error-log.ts";
import { Failure } from "../../src/platform/errors.ts";
import { selfCommand } from "../../src/platform/self.ts";
import { sandbox } from "../support/sandbox.ts";

/** Runs a line of bash in which "$@" is Deskhand. */
function inShell(box, line) {
  const { command, args } = selfCommand([]);
  return box.run([], { command: { command: "bash", args: ["-c", line, "bash", command, ...args] } });
}

test.each(["--version", "--help", "task list --json"])("%s fails when its output cannot be written", async (args) => {
  const run = await inShell(sandbox(), `"$@" ${args} >/dev/full`);
  expect(run).toMatchObject({ code: 1, stderr: expect.stringMatching(/output could not be written.*ENOSPC/) });
});

test("output that is cut off part of the way is a failure", async () => {
  const box = sandbox();
  const run = await inShell(box, 'ulimit -f 1; "$@" --help >out');
  expect(statSync(box.path("out")).size).toBe(1024);
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining("incomplete") });
});

test("output to a file is whole", async () => {
  const box = sandbox();
  expect(await inShell(box, '"$@" task add 修复 >out')).toMatchObject({ code: 0, stderr: "" });
  expect(box.read("out")).toMatch(/^tsk_\w+ .*修复\n$/);
});

test("a reader that leaves early is no failure", async () => {
  const { child, done } = sandbox().start(["flow", "schema"]);
  child.stdout.destroy();
  expect(await done).toMatchObject({ code: 0, stderr: "" });
});

test("an unexpected error of a command is logged with its stack, and an expected one is not", async () => {
  const box = sandbox();
  const log = join(box.home, "errors.log");
  expect((await box.run(["task", "show", "tsk_00000000"])).code).toBe(1);
  expect(existsSync(log)).toBe(false);
  // Stands in for a project folder that is removed while the command starts.
  box.write("remove.mjs", 'import fs from "node:fs"; process.cwd = () => fs.realpathSync("/no/such/folder");');
  const run = await box.run(["task"], { env: { NODE_OPTIONS: `--import ${box.path("remove.mjs")}` } });
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining(`Its stack is in ${log}.`) });
  expect(run.stderr).not.toMatch(/^ +at /m);
  expect(readFileSync(log, "utf8")).toMatch(/ENOENT.*\n +at .*task\.ts/s);
});

test("a tool's unexpected error is logged, and its result says where", async () => {
  const { home, project } = sandbox();
  const tool = {
    name: "broken",
    group: "read",
    kind: "read",
    input: z.object({}),
    run: ({ missing }) => missing.field,
  };
  const host = { server: "files", home, loadScope: async () => ({ project, config: configSchema.parse({}) }) };
  const result = await runTool(tool, {}, undefined, { signal: new AbortController().signal }, host);
  expect(result).toMatchObject({ isError: true, text: expect.stringContaining(join(home, "errors.log")) });
  expect(readFileSync(join(home, "errors.log"), "utf8")).toMatch(/TypeError.*\n +at .*failures\.test\.ts/);
});

test("the log is bounded, and keeps the latest error", () => {
  const { home } = sandbox();
  for (let n = 1; n <= 300; n++) explainError(new Error(`number ${n} ${"x".repeat(50_000)}`), home);
  for (const name of ["errors.log", "errors.log.old"]) expect(statSync(join(home, name)).size).toBeLessThan(1_100_000);
  expect(readFileSync(join(home, "errors.log"), "utf8")).toContain("number 300 ");
});

test("where the log cannot be written, the error is still told and no log is named", () => {
  const { home } = sandbox();
  mkdirSync(join(home, "errors.log"));
  expect(explainError(new TypeError("boom"), home)).toBe("boom");
  expect(explainError(new Failure("cli.stopped"), home)).toBe("Stopped.");
});

function damage(box, name) {
  box.write(`../home/${name}`, readFileSync(join(box.home, name)).fill(7, 0, 200));
  return join(box.home, name);
}

test("board names a damaged board in a sentence, and starts nothing", async () => {
  const box = sandbox();
  await box.run(["task", "add", "one"]);
  const path = damage(box, "board.db");
  const run = await box.run(["board", "--no-open"]);
  expect(run).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(`${path} is damaged`) });
  expect(run.stderr.trimEnd().split("\n")).toHaveLength(1);
  expect((await box.run(["daemon", "status"])).stdout).toBe("Not running.\n");
});

test("doctor names each damaged database, and goes on with the other checks", async () => {
  const box = sandbox();
  await box.run(["task", "add", "one"]);
  box.write("../home/jobs.db", "not a database".repeat(100));
  const paths = [damage(box, "board.db"), join(box.home, "jobs.db")];
  const { code, stdout } = await box.run(["doctor", "--json"]);
  const findings = JSON.parse(stdout);
  expect(code).toBe(1);
  expect(findings.filter(({ name }) => name === "databases")).toMatchObject(
    paths.map((path) => ({ status: "fail", detail: expect.stringContaining(`${path} is damaged`) })),
  );
  for (const name of ["shell", "git", "ripgrep"]) {
    expect(findings.find((finding) => finding.name === name)).toMatchObject({ status: "ok" });
  }
}, 180_000);
