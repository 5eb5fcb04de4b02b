import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { diffContent, fenced } from "../../src/acp/calls.ts";
import { unifiedDiff } from "../../src/checkpoints/unified-diff.ts";
import { call, scriptedModel } from "../support/model.ts";
import { protectedServer, withBrowser } from "../support/oauth.ts";
import { sandbox } from "../support/sandbox.ts";
import { openEditor } from "./editor.ts";

const edit = (path, old_string, new_string) => call("files__edit", { path, old_string, new_string });
const modules = join(import.meta.dirname, "../../node_modules");

test("a turn shows its reasoning, calls, diffs and plan, and a later editor lists and loads it", async () => {
  const box = sandbox({ "a.txt": "one\ntwo\n" });
  // The editor's own spelling of the project, which it must get back.
  const cwd = box.path("../link");
  symlinkSync(box.project, cwd);
  const model = await scriptedModel([
    { reasoning: "Hmm.", ...call("kanban__task_create", { title: "Count on" }) },
    edit("a.txt", "two", "三"),
    edit("a.txt", "one", "一"),
    call("shell__run", { command: "touch made" }),
    "Done.",
    edit("a.txt", "一", "1"),
    "A plan.",
  ]);
  const editor = await openEditor(box, model.flags);
  editor.choose = ({ toolCall }) => (toolCall.kind === "edit" ? "always" : "no");
  const { sessionId, prompt, modes } = await editor.newSession({ cwd });
  expect(modes.currentModeId).toBe("ask");
  expect(await prompt("Count.")).toBe("end_turn");

  const path = join(cwd, "a.txt");
  const diff = { type: "diff", path, oldText: "one\ntwo\n", newText: "one\n三\n" };
  expect(editor.asked.map(({ toolCall }) => toolCall)).toMatchObject([
    { title: "Edit a.txt", content: [diff], locations: [{ path, line: 2 }] },
    { kind: "execute", content: [{ content: { text: "```\ntouch made\n```" } }] },
  ]);
  const calls = editor.of("tool_call");
  expect(calls.map(({ kind }) => kind)).toEqual(["think", "edit", "edit", "execute"]);
  expect(editor.asked[0].toolCall.toolCallId).toBe(calls[1].toolCallId);
  const ends = editor.of("tool_call_update").filter(({ rawOutput }) => rawOutput);
  expect(ends.map(({ status }) => status)).toEqual(["completed", "completed", "completed", "failed"]);
  expect(ends[1].content).toEqual([diff]);
  expect(editor.of("plan")).toMatchObject([{ entries: [{ content: "Count on", status: "pending" }] }]);
  expect([editor.text(), editor.text("agent_thought_chunk")]).toEqual(["Done.", "Hmm."]);

  await editor.request("session/set_mode", { sessionId, modeId: "plan" });
  await prompt("Again.");
  expect(box.read("a.txt")).toBe("一\n三\n");
  expect(await editor.quit()).toMatchObject({ code: 0, stderr: "" });

  const later = await openEditor(box, model.flags);
  expect((await later.request("session/list", {})).sessions).toMatchObject([
    { sessionId, cwd: box.project, title: "Count." },
  ]);
  expect((await later.request("session/list", { cwd: box.home })).sessions).toEqual([]);
  const loaded = await later.request("session/load", { sessionId, cwd, mcpServers: [] });
  expect(loaded.modes.currentModeId).toBe("plan");
  expect([later.text("user_message_chunk"), later.text()]).toEqual(["Count.Again.", "Done.A plan."]);
  expect(later.of("tool_call")).toHaveLength(5);
  const { configOptions } = await later.request("session/set_config_option", {
    sessionId,
    configId: "mode",
    value: "edits",
  });
  expect(configOptions[0].currentValue).toBe("edits");
});

test("a file with unsaved changes is left alone, and one that only looks different is not", async () => {
  const box = sandbox({
    "a.txt": "a\n",
    "b.txt": "b\n",
    "c.txt": "\uFEFFc\r\nd\r\n",
    "gbk.txt": iconv.encode("旧的 x\n", "gbk"),
  });
  const model = await scriptedModel([
    edit("a.txt", "a", "A"),
    call("files__delete", { path: "a.txt" }),
    call("files__write", { path: "new.txt", content: "n" }),
    edit("b.txt", "b", "B"),
    edit("c.txt", "c", "C"),
    edit("c.txt", "d", "D"),
    edit("gbk.txt", "x", "y"),
    "ok",
  ]);
  box.configure({ files: { encoding: "gb18030" } });
  const editor = await openEditor(box, model.flags);
  // This editor never reloads c.txt.
  for (const [name, text] of [
    ["a.txt", "typed\n"],
    ["new.txt", "typed"],
    ["c.txt", "c\nd"],
  ])
    editor.buffers.set(box.path(name), text);
  editor.choose = ({ toolCall }) => {
    if (toolCall.title === "Edit b.txt") editor.buffers.set(box.path("b.txt"), "typed while asked\n");
    return "once";
  };
  const { prompt } = await editor.newSession();
  await prompt("Go.");
  expect(model.results().map((text) => text.includes("has unsaved changes"))).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(editor.asked).toHaveLength(4);
  expect(["a.txt", "b.txt", "c.txt"].map(box.read)).toEqual(["a\n", "b\n", "\uFEFFC\r\nD\r\n"]);

  editor.buffers.set(box.path("c.txt"), "typed");
  await expect(prompt("/undo")).rejects.toMatchObject({ data: { code: "acp.unsaved" } });
  editor.buffers.delete(box.path("c.txt"));
  await prompt("/undo");
  expect(box.read("c.txt")).toBe("\uFEFFc\r\nd\r\n");
});

test("a cancel ends a question or a reply of its own session only", async () => {
  const box = sandbox();
  const held = Promise.withResolvers();
  const script = {
    Ask: call("shell__run", { command: "touch made" }),
    Hang: new Promise(() => {}),
    Wait: held.promise,
  };
  const model = await scriptedModel(({ last }) => script[last.split("\n").at(-1)] ?? "ok");
  const editor = await openEditor(box, model.flags);
  const [first, second] = [await editor.newSession(), await editor.newSession()];
  const waiting = second.prompt("Wait");
  editor.choose = () => first.cancel().then(() => new Promise(() => {}));
  expect(await first.prompt("Ask")).toBe("cancelled");
  const hanging = [first.prompt("Hang"), first.prompt("Behind it")];
  await expect.poll(() => model.requests.length).toBe(3);
  await first.cancel();
  expect(await Promise.all(hanging)).toEqual(["cancelled", "cancelled"]);
  held.resolve("Waited.");
  expect([await waiting, await first.prompt("More")]).toEqual(["end_turn", "end_turn"]);
  expect(() => box.read("made")).toThrow();
});

test("mentions, images and commands reach the model under the rules", async () => {
  const box = sandbox({ "说明 a.txt": "on disk", ".env": "KEY=1", ".deskhand/commands/greet.md": "Greet $1." });
  const model = await scriptedModel(() => "ok");
  box.configure({ model: { ...model.config, vision: true }, permissions: { deny: ["read(.env)"] } });
  const editor = await openEditor(box, []);
  const { prompt } = await editor.newSession();
  const uri = (name) => pathToFileURL(box.path(name)).href;
  const data = readFileSync(join(import.meta.dirname, "../vision/fixtures/template-v1.png")).toString("base64");
  await prompt(
    "See ",
    { type: "resource_link", name: "a", uri: uri("说明 a.txt") },
    { type: "resource", resource: { uri: `${uri("b.txt")}#L2:3`, text: "a selection" } },
    { type: "image", mimeType: "image/png", data },
  );
  const sent = () => JSON.stringify(model.requests.at(-1).messages.at(-1));
  for (const part of ["See @说明 a.txt @b.txt#L2:3", "on disk", "a selection", "data:image/png"])
    expect(sent()).toContain(part);
  for (const [block, code] of [
    [{ type: "resource", resource: { uri: uri(".env"), text: "KEY=1" } }, "terminal.attachment_denied"],
    [{ type: "resource_link", name: "e", uri: uri(".env") }, "terminal.attachment_denied"],
    [{ type: "image", mimeType: "image/png", data: "AAAA" }, "terminal.bad_image"],
    [" ", "acp.empty_prompt"],
  ])
    await expect(prompt(block)).rejects.toMatchObject({ data: { code } });

  const [{ availableCommands }] = editor.of("available_commands_update");
  expect(availableCommands.map(({ name }) => name)).toEqual([
    "compact",
    "undo",
    "redo",
    "diff",
    "model",
    "init",
    "greet",
  ]);
  await prompt("/Greet Li");
  expect(sent()).toContain("Greet Li.");
  await prompt("/model other");
  expect([editor.text(), model.requests.length]).toEqual(["okokThe model is openai-compatible/other.", 2]);
});

test("the editor's servers are used, with their forms, prompts and sign-ins", async () => {
  const [box, wiki] = [sandbox(), await protectedServer()];
  const model = await scriptedModel([call("all__trigger-elicitation-request"), call("wiki__erase"), "ok"]);
  const capabilities = { elicitation: { form: {} }, session: { notices: {} } };
  const editor = await openEditor(box, [...model.flags, "--allow", "execute"], { capabilities, env: withBrowser(box) });
  const everything = join(modules, "@modelcontextprotocol/server-everything/dist/index.js");
  const mcpServers = [
    { name: "all", command: process.execPath, args: [everything], env: [] },
    { type: "http", name: "wiki", url: wiki.url, headers: [] },
  ];
  await (await editor.newSession({ mcpServers })).prompt("Go.");
  expect(model.results()).toEqual([expect.stringContaining("Li"), "erase ran for Bearer [token]"]);
  expect(editor.asked.map(({ mode, toolCall }) => mode ?? toolCall.content[0].content.text)).toEqual([
    "form",
    expect.stringContaining("access (read)"),
    expect.stringContaining("access (write)"),
  ]);
  expect(JSON.stringify(editor.of("available_commands_update").at(-1))).toContain("all:simple-prompt");
  expect(editor.text()).toBe("ok");
});

test("what cannot be done is an error with a sentence and a code, and the agent lives on", async () => {
  const box = sandbox({ "agent.config.yaml": "permissions: {allow: [execute]}" });
  const editor = await openEditor(box, [], { capabilities: { auth: { terminal: true } } });
  expect(editor.hello.authMethods).toMatchObject([{ type: "terminal", args: ["--setup"] }]);
  await expect(editor.newSession()).rejects.toMatchObject({ code: -32000, data: { code: "model.not_chosen" } });
  const model = await scriptedModel([
    { status: 400, body: { error: { message: "No such model" } } },
    call("files__list"),
  ]);
  box.configure({ model: model.config, limits: { steps: 1 } });
  await expect(editor.newSession({ cwd: "project" })).rejects.toMatchObject({ code: -32602 });
  const load = { sessionId: "0123456789ab", cwd: box.project, mcpServers: [] };
  await expect(editor.request("session/load", load)).rejects.toMatchObject({ code: -32002 });
  const { sessionId, prompt } = await editor.newSession();
  await expect(editor.request("session/set_mode", { sessionId, modeId: "yolo" })).rejects.toThrow(/modes are: ask/);
  await expect(prompt("Go.")).rejects.toThrow(/No such model/);
  expect(await prompt("Go.")).toBe("max_turn_requests");
  expect(editor.text()).toMatch(/deskhand trust.*limit of 1 steps/s);
});

test.each([
  ["new 文件.txt", "", "x", [{ oldText: null, newText: "x" }]],
  ["a.md", "-- a\n[b]\n", "++ a\n[b]\n", [{ oldText: "-- a\n[b]\n", newText: "++ a\n[b]\n" }]],
])("the diff of %s gives its two sides", (name, before, after, sides) => {
  const { content } = diffContent({ cwd: "/p", project: "/p" }, unifiedDiff(name, before, after));
  expect(content).toMatchObject(sides.map((side) => ({ ...side, path: `/p/${name}` })));
});

test("a diff that was cut, and output with fences, stay text", () => {
  const { content } = diffContent({}, unifiedDiff("a", "", "line\n".repeat(50), 20));
  expect(content[0].content.text).toContain("too large to show whole");
  expect(fenced("```\n![x](y)")).toBe("````\n```\n![x](y)\n````");
});
