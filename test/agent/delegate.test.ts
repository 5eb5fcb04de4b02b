import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { call } from "../support/model.ts";
import { calls, scripted, toolNames } from "./scripted.ts";

const taskOf = (request) => request.messages[1].content;
const stepOf = (request) => request.messages.filter(({ role }) => role === "assistant").length;
/** A script for each agent, by its first message. */
const byTask =
  (scripts) =>
  ({ request }) => ({ usage: { input: 100, output: 1 }, ...scripts[taskOf(request)][stepOf(request)] });
const meeting = (own, other) =>
  call("shell__run", { command: `touch ${own}; until [ -e ${other} ]; do sleep 0.05; done` });

test("sub-agents work side by side in fresh contexts, and count as the turn's", async () => {
  const { box, model, ask } = await scripted(
    byTask({
      go: [calls(["delegate", { task: "left" }], ["delegate", { task: "right" }]), { text: "Done." }],
      left: [meeting("l", "r"), { text: "Left is fine." }],
      right: [meeting("r", "l"), { text: "Right is fine." }],
    }),
  );
  const { result, events } = await ask("go");
  expect(model.results()).toEqual(["Left is fine.", "Right is fine."]);
  expect(toolNames(model.requests[1])).not.toContain("delegate");
  const steps = events.filter(({ type }) => type === "step");
  expect(result).toMatchObject({
    steps: 6,
    usage: { inputTokens: steps.reduce((sum, { usage }) => sum + usage.inputTokens, 0) },
  });
  const inner = events.filter(({ type, parent }) => type === "tool_start" && parent);
  expect(new Set(inner.map(({ id }) => id)).size).toBe(2);
  expect(events.flatMap(({ delta }) => delta ?? []).join("")).toBe("Done.");
  expect([(await box.run(["undo"])).code, existsSync(box.path("l")), existsSync(box.path("r"))]).toEqual([
    0,
    false,
    false,
  ]);
  expect((await ask("more", "--continue")).result.session).toBe(result.session);
});

test("a sub-agent has its parent's rules, and has read nothing", async () => {
  const write = (path) => ["files__write", { path, content: "new" }];
  const { box, ask } = await scripted(
    byTask({
      go: [call("files__read", { path: "a" }), call("delegate", { task: "sub" }), { text: "Done." }],
      sub: [
        calls(write("a"), write("b"), ["shell__run", { command: "touch c" }], ["delegate", { task: "sub" }]),
        { text: "No." },
      ],
    }),
    { files: { a: "old" }, permissions: { allow: ["write"], deny: ["write(b)"] } },
  );
  const { events } = await ask("go");
  const codes = events
    .filter(({ type, parent }) => type === "tool_end" && parent)
    .map(({ details }) => details.error.code);
  expect(codes).toEqual(["files.unread", "policy.denied", "policy.needs_approval", "agent.delegate_denied"]);
  expect(box.read("a")).toBe("old");
});

test("its steps use up the turn's limit", async () => {
  const { model, ask } = await scripted(({ n }) =>
    n === 1 ? call("delegate", { task: "sub" }) : call("files__list", { glob: `${n}*` }),
  );
  expect([(await ask("go", "--max-steps", "4")).code, model.requests.length]).toEqual([3, 4]);
});

test("a rule can deny it", async () => {
  const { model, ask } = await scripted([call("delegate", { task: "sub" }), "Done."], {
    permissions: { deny: ["delegate"] },
  });
  expect((await ask("go")).warnings).toEqual([]);
  expect(model.results()[0]).toContain("not allowed");
});

test("the parent is offered the tools for a command that a sub-agent leaves running", async () => {
  const { model, ask } = await scripted(
    byTask({
      go: [call("delegate", { task: "serve" }), { text: "Done." }],
      serve: [call("shell__run", { command: "echo up; sleep 60", background: true }), { text: "It runs." }],
    }),
  );
  await ask("go");
  const shellTools = (request) => toolNames(request).filter((name) => name.startsWith("shell__"));
  expect(shellTools(model.requests[0])).toEqual(["shell__run"]);
  expect(shellTools(model.requests.at(-1))).toEqual(shellTools(model.requests.at(-2)));
  expect(shellTools(model.requests.at(-1)).length).toBeGreaterThan(1);
});
