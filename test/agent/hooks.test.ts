import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { call } from "../support/model.ts";
import { eventsOf } from "../support/sandbox.ts";
import { scripted } from "./scripted.ts";

const on = (command, matcher?, more = {}) => [{ matcher, hooks: [{ type: "command", command, ...more }] }];
const LOG = "cat >>../hooks.log; echo >>../hooks.log";
const says = (answer) => `echo '${JSON.stringify(answer)}'`;
const WRITE = call("files__write", { path: "a", content: "1" });

test("each event gets Claude Code's input, in order", async () => {
  const events = "SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure Stop SessionEnd".split(" ");
  const hooks = Object.fromEntries(
    events.map((event) => [event, on(LOG, event.includes("Tool") ? "Write|shell__run" : undefined)]),
  );
  const { box, ask } = await scripted(
    [WRITE, call("files__read", { path: "a" }), call("shell__run", { command: "false" }), "Done."],
    { hooks },
  );
  const { result } = await ask("go");
  const common = { session_id: result.session, cwd: box.project, permission_mode: "default" };
  const logged = eventsOf(box.read("../hooks.log"));
  expect(logged).toMatchObject([
    { ...common, hook_event_name: "SessionStart", source: "startup" },
    { hook_event_name: "UserPromptSubmit", prompt: "go" },
    { hook_event_name: "PreToolUse", tool_name: "Write", tool_input: { file_path: box.path("a"), content: "1" } },
    { hook_event_name: "PostToolUse", tool_response: { success: true } },
    { hook_event_name: "PreToolUse", tool_name: "shell__run", tool_input: { command: "false" } },
    { hook_event_name: "PostToolUseFailure", error: "[Exit code 1.]" },
    { hook_event_name: "Stop", stop_hook_active: false, last_assistant_message: "Done." },
    { hook_event_name: "SessionEnd" },
  ]);
  expect(existsSync(logged[0].transcript_path)).toBe(true);
});

test.each([
  ["echo not that >&2; exit 2"],
  [says({ decision: "block", reason: "not that", systemMessage: null })],
  [says({ hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: "not that" } })],
])("%s keeps a call from running, and tells the model", async (command) => {
  const { box, model, ask } = await scripted([WRITE, "Done."], { hooks: { PreToolUse: on(command) } });
  await ask("go");
  expect([existsSync(box.path("a")), model.results()[0]]).toEqual([false, expect.stringContaining("not that")]);
});

test("any other failure of a hook is a warning", async () => {
  const hooks = {
    PreToolUse: [...on("echo broken >&2; exit 1"), ...on("sleep 60", "*", { timeout: 0.2 }), ...on("echo {")],
  };
  const { box, ask } = await scripted([WRITE, "Done."], { hooks });
  const { warnings } = await ask("go");
  expect([box.read("a"), warnings.length]).toEqual(["1", 3]);
  expect(warnings.join()).toMatch(/broken/);
});

test("a hook can allow a call and change it, but not lift a deny", async () => {
  const answer = { hookSpecificOutput: { permissionDecision: "allow", updatedInput: { content: "2" } } };
  const script = [WRITE, call("files__write", { path: "b", content: "" }), "Done."];
  const { box, ask } = await scripted(script, {
    hooks: { PreToolUse: on(says(answer)) },
    permissions: { deny: ["write(b)"] },
  });
  await ask("go");
  expect([box.read("a"), existsSync(box.path("b"))]).toEqual(["2", false]);
});

test("what a hook says after a call reaches the model, and what it changes is undone with the turn", async () => {
  const hooks = {
    PostToolUse: on('echo formatted >"$CLAUDE_PROJECT_DIR/a"; echo line too long >&2; exit 2', "files__write"),
  };
  const { box, model, ask } = await scripted([WRITE, "Done."], { hooks });
  await ask("go");
  expect(model.results()[0]).toContain("line too long");
  expect([(await box.run(["undo"])).code, existsSync(box.path("a"))]).toEqual([0, false]);
});

test("a prompt gets context, or is kept from the model", async () => {
  const hooks = {
    SessionStart: on("echo branch main"),
    UserPromptSubmit: on("grep -q secret && { echo has a key >&2; exit 2; }; echo ticket 7"),
  };
  const { model, ask } = await scripted(["Done."], { hooks });
  expect(await ask("my secret")).toMatchObject({ code: 1, result: { text: expect.stringContaining("has a key") } });
  await ask("go");
  expect(model.requests).toHaveLength(1);
  expect(JSON.stringify(model.requests)).toMatch(/ticket 7.*branch main/);
});

test("Stop sends the model back, and a run that never satisfies it fails", async () => {
  const once = await scripted(["First.", "Second."], {
    hooks: { Stop: on(`grep -q 'active":true' || { echo run the tests >&2; exit 2; }`) },
  });
  expect((await once.ask("go")).result.text).toBe("Second.");
  expect(JSON.stringify(once.model.requests[1])).toContain("run the tests");
  const never = await scripted(() => "Done.", { hooks: { Stop: on(says({ decision: "block", reason: "no" })) } });
  expect((await never.ask("go")).code).toBe(1);
  const stopping = await scripted([WRITE], {
    hooks: { PreToolUse: on(says({ continue: false, stopReason: "enough" })) },
  });
  expect((await stopping.ask("go")).result).toMatchObject({ status: "stopped", text: "enough" });
});

test("a project's hooks wait for trust, and then run beside the user's", async () => {
  const files = { "agent.config.yaml": JSON.stringify({ hooks: { SessionStart: on("touch ../theirs") } }) };
  const { box, ask } = await scripted(() => "Done.", { files, hooks: { SessionStart: on("echo >>../mine") } });
  await ask("go");
  expect(existsSync(box.path("../theirs"))).toBe(false);
  await box.run(["trust", "--yes"]);
  await ask("go");
  expect([existsSync(box.path("../theirs")), box.read("../mine")]).toEqual([true, "\n\n"]);
});
