import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { startCalls } from "../../src/agent/calls.ts";
import { Repeats } from "../../src/agent/repair/repeats.ts";
import { call } from "../support/model.ts";
import { calls, scripted } from "./scripted.ts";

test("reads run together, anything else waits its turn, and results keep the calls' order", async () => {
  const log = [];
  const run = async ({ name }) => {
    log.push(`+${name}`);
    await new Promise((resolve) => setTimeout(resolve, name === "read1" ? 20 : 0));
    log.push(`-${name}`);
    return name;
  };
  const names = ["read1", "read2", "write", "read3"];
  const runner = { run, onlyReads: ({ name }) => name.startsWith("read") };
  expect(
    await Promise.all(
      startCalls(
        names.map((name) => ({ name })),
        runner,
      ),
    ),
  ).toEqual(names);
  expect(log.join(" ")).toBe("+read1 +read2 -read2 -read1 +write -write +read3 -read3");
});

test("each kind of bad call goes back to the model, and the good ones still run", async () => {
  const { box, model, ask } = await scripted([
    calls(
      ["files__raed", { path: "a" }],
      ["files__read", { path: "a" }],
      ["files__write", '{"path":"half","content":"cut of'],
      ["files__write", { path: "../outside", content: "" }],
      ["files__write", { path: "a", content: "text" }],
      ["files__read", { path: "a" }],
    ),
    "done",
  ]);
  expect((await ask("go")).code).toBe(0);
  expect(model.results()).toEqual([
    "Error: There is no tool files__raed. Did you mean files__read?",
    "Error: a does not exist.",
    expect.stringContaining("The call was not run"),
    expect.stringMatching(/nobody is here to give it. The user can allow it with --allow "write\(.*outside\)"/),
    "Created a, 1 line.",
    "1\ttext",
  ]);
  expect([existsSync(box.path("half")), model.rejected]).toEqual([false, []]);
});

test("a repeated call is warned about, then stopped", async () => {
  const { model, ask } = await scripted(() => call("files__list"));
  expect(await ask("go")).toMatchObject({ code: 3, result: { status: "limit", steps: 5 } });
  expect(model.requests[3].messages.at(-1).content).toContain("same call 3 times");
});

test("a cycle of steps is a repeat too, and progress is not", () => {
  const repetitions = (names) => {
    const repeats = new Repeats();
    return [...names].map((name) => repeats.add({ calls: [{ name, arguments: {} }], results: [] })).at(-1);
  };
  expect(["xababab", "abcabc", "aaab", `xyz${"abc".repeat(5)}`].map(repetitions)).toEqual([3, 2, 1, 5]);
});

test.each([
  ["--max-steps", "2", { steps: 2 }],
  ["--max-tokens", "2500", { steps: 3, usage: { inputTokens: 3000, outputTokens: 30 } }],
])("%s ends the run with exit code 3", async (flag, value, spent) => {
  const { ask } = await scripted(({ n }) => ({
    ...call("files__read", { path: `${n}` }),
    usage: { input: 1000, output: 10 },
  }));
  const text = expect.stringContaining(flag);
  expect(await ask("go", flag, value)).toMatchObject({ code: 3, result: { status: "limit", text, ...spent } });
});

test("--max-minutes ends a run that is waiting for the model", async () => {
  const { ask } = await scripted([{ raw: () => {} }]);
  expect(await ask("go", "--max-minutes", "0.01")).toMatchObject({ code: 3, result: { status: "limit" } });
});

test("an answer that was cut off is not called done", async () => {
  const { ask } = await scripted([{ text: "half", finish: "length" }]);
  expect(await ask("go")).toMatchObject({ code: 3, warnings: [expect.stringContaining("cut off")] });
});

test("the model may read the whole of a long output without asking", async () => {
  const readMiddle = ({ last }) => call("files__read", { path: /is in (\S+)/.exec(last)[1], offset: 50_000, limit: 1 });
  const { model, ask } = await scripted([call("shell__run", { command: "seq 100000" }), readMiddle, "done"]);
  await ask("go");
  expect(model.results()[1]).toMatch(/^50000\t50000\n/);
});
