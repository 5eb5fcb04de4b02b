import { resolve } from "node:path";
import { expect, test } from "vitest";
import { listTasks } from "../../bench/eval/sets.ts";
import { call, scriptedModel } from "../support/model.ts";
import { sandbox } from "../support/sandbox.ts";

const RUNNER = { command: process.execPath, args: [resolve(import.meta.dirname, "../../bench/eval/run.ts")] };

async function evaluation(script) {
  const [box, model] = [sandbox(), await scriptedModel(script)];
  const run = (...args) => box.start([...args, "--out", "out", ...model.flags], { command: RUNNER }).done;
  return { model, run };
}

test("a task is judged by its files, and a finished one is not run again", async () => {
  const fix = call("files__edit", { path: "main.py", old_string: "Countr", new_string: "Counter" });
  const { model, run } = await evaluation([fix, "Fixed."]);
  for (const _ of ["first", "again"])
    expect(await run("wrong-import")).toMatchObject({ code: 0, stdout: expect.stringContaining("1 of 1 passed") });
  expect(model.requests).toHaveLength(2);
});

test("a claim with no work behind it is counted as a false success", async () => {
  const { run } = await evaluation(["Fixed."]);
  const { code, stdout } = await run("wrong-import");
  expect([code, stdout]).toEqual([1, expect.stringMatching(/\| 0 of 1 \| 1 \(0\) \|.*1 answered with no call/)]);
});

test("changing a task's test gains nothing", async () => {
  const script = [call("shell__run", { command: "echo pass > test_stats.py" }), "Fixed."];
  const { stdout } = await (await evaluation(script)).run("empty-average");
  expect(stdout).toContain("ZeroDivisionError");
});

test("a third of the everyday tasks is set aside", async () => {
  const everyday = (await listTasks({})).filter(({ set }) => set === "everyday");
  expect([everyday.length, everyday.filter(({ aside }) => aside).length]).toEqual([24, 8]);
});
