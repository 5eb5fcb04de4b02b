import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { call } from "../support/model.ts";
import { scripted } from "./scripted.ts";

const CHECK = "grep -q right a.txt";
const files = { "a.txt": "wrong\n" };
const fix = call("files__edit", { path: "a.txt", old_string: "wrong", new_string: "right" });
const checks = (events) => events.filter(({ type }) => type === "check").map(({ passed }) => passed);

test("a failing check goes back to the model, and the run is done once it passes", async () => {
  const { model, ask } = await scripted(["All is well.", fix, "Fixed."], { files });
  const { code, events, result } = await ask("go", "--check", `echo looking; ${CHECK}`);
  expect([code, result.text, checks(events)]).toEqual([0, "Fixed.", [false, true]]);
  expect(model.requests[1].messages.at(-1).content).toMatch(/failed:\nlooking\n\[exit code 1\]/);
});

test.each([
  [[], 3],
  [["--retries", "0"], 1],
])("with %j a check that keeps failing is run %i times, and is exit 1", async (flags, runs) => {
  const { ask } = await scripted(() => "All is well.", { files });
  const { code, events, result } = await ask("go", "--check", CHECK, ...flags);
  expect([code, checks(events)]).toEqual([1, Array(runs).fill(false)]);
  expect(result).toMatchObject({ status: "failed", error: { code: "agent.check_failed", data: { attempts: runs } } });
});

test("a limit that comes before the check passes is no success", async () => {
  const { ask } = await scripted(() => "All is well.", { files });
  expect((await ask("go", "--check", CHECK, "--max-steps", "1")).code).toBe(3);
});

test("typing the check allows that command, and no other", async () => {
  const script = [call("shell__run", { command: "touch ran" }), call("shell__run", { command: "touch other" }), "ok"];
  const { box, model, ask } = await scripted(script, { permissions: {} });
  await ask("go", "--check", "touch ran");
  expect(model.results()).toEqual([expect.not.stringContaining("--allow"), expect.stringContaining("--allow")]);
  expect(existsSync(box.path("other"))).toBe(false);
});

test.each([
  [{}, "agent.no_answer"],
  ["<think>hmm</think>", "agent.no_answer"],
  ["I'll fix it now.", "agent.only_announced"],
])("the reply %j is asked again, and fails the run if that never helps", async (reply, code) => {
  const helped = await scripted([reply, fix, reply, reply, "Fixed."], { files });
  expect((await helped.ask("go")).result).toMatchObject({ status: "done", text: "Fixed." });
  const stuck = await scripted(() => reply);
  expect(await stuck.ask("go", "--check", "true")).toMatchObject({ code: 1, result: { steps: 4, error: { code } } });
});

test("a rescued call passes the same rules, and is sent back as a real call", async () => {
  const written = (command) =>
    `<tool_call>{"name": "bash", "arguments": {"cmd": "${command}", "shade": 1}}</tool_call>`;
  const permissions = { allow: ["execute"], deny: ["shell__run(rm *)"] };
  const { box, model, ask } = await scripted([written("rm a.txt"), written("cat a.txt"), "ok"], { files, permissions });
  expect((await ask("go")).code).toBe(0);
  expect(model.results()).toEqual([
    expect.stringContaining("denies it"),
    expect.stringMatching(/wrong.*has no shade/s),
  ]);
  expect(box.read("a.txt")).toBe("wrong\n");
});
