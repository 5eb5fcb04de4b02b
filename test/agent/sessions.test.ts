import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openAgent } from "../../src/agent/agent.ts";
import { listSessions, sessionsFolder } from "../../src/agent/history/session-log.ts";
import { configSchema } from "../../src/config/schema.ts";
import { fakeEntry } from "../mcp/fake.ts";
import { call } from "../support/model.ts";
import { calls, scripted } from "./scripted.ts";

const sent = (model) => JSON.stringify(model.requests.at(-1).messages);

/** An attended agent in this process, as a front end has it. */
async function agentIn({ box, model }, { resume, onEvent = () => {} } = {}) {
  vi.stubEnv("DESKHAND_HOME", box.home);
  const setup = { home: box.home, project: box.project, config: configSchema.parse({ model: model.config }) };
  const agent = await openAgent({ setup, attended: true, resume, onEvent: (event) => onEvent(event, agent) });
  onTestFinished(async () => {
    await agent.close();
    vi.unstubAllEnvs();
  });
  return agent;
}

test("a session that was left in planning mode is told, once, that it is over", async () => {
  const run = await scripted(["I will edit a.txt.", "ok", "ok"]);
  const agent = await agentIn(run);
  agent.setMode("plan");
  expect(await agent.prompt({ text: "plan it" })).toMatchObject({ status: "done", steps: 1 });
  await agent.close();
  await run.ask("do it", "--continue");
  await run.ask("more", "--continue");
  expect(sent(run.model).match(/Planning mode[ :]+\w+/g)).toEqual(["Planning mode: read", "Planning mode is"]);
});

test("a session that begins with a command has it as its title", async () => {
  const run = await scripted([]);
  await (await agentIn(run)).callTool("shell__run", { command: "echo hello" });
  expect(listSessions(run.box.home, run.box.project)).toMatchObject([{ title: "!echo hello" }]);
});

test("a question names its call, also among reads that run together", async () => {
  const script = [calls(["files__read", { path: "../a" }], ["files__read", { path: "../b" }]), "ok"];
  const run = await scripted(script, { files: { "../a": "", "../b": "" } });
  const paths = new Map();
  const asked = [];
  const onEvent = (event, agent) => {
    if (event.type === "tool_start") paths.set(event.id, event.arguments.path);
    if (event.type !== "question") return;
    asked.push([paths.get(event.call), event.question.title.at(-1)]);
    agent.answer(event.id, { action: "decline" });
  };
  await (await agentIn(run, { onEvent })).prompt({ text: "go" });
  expect(asked.sort()).toEqual([
    ["../a", "a"],
    ["../b", "b"],
  ]);
});

test("--continue passes over sessions that a full disk left without a message", async () => {
  const { box, model, ask } = await scripted(["ok", "ok"]);
  await ask("the real one");
  const folder = sessionsFolder(box.home, box.project);
  writeFileSync(join(folder, "aaaaaaaaaaaa.jsonl"), "");
  writeFileSync(join(folder, "bbbbbbbbbbbb.jsonl"), '{"type":"session","version":1,"title":"x"}\n{"type":"mess');
  await ask("go on", "--continue");
  expect(sent(model)).toContain("the real one");
});

test("a session is resumed by id after its folder is renamed, and named where its folder still exists", async () => {
  const { box, model, ask } = await scripted(["ok", "ok"]);
  const { session } = (await ask("it is called Marigold")).result;
  mkdirSync(box.path("../other"));
  const resumeIn = (folder) => box.run(["run", "go on", "--resume", session], { cwd: box.path(folder) });
  expect(await resumeIn("../other")).toMatchObject({ code: 1, stderr: expect.stringContaining(box.project) });
  renameSync(box.project, box.path("../renamed"));
  expect((await resumeIn("../renamed")).code).toBe(0);
  expect(sent(model)).toContain("Marigold");
});

test("the middle of input that is too long for the model is kept in a file that it may read", async () => {
  const input = Array.from({ length: 20_000 }, (_, n) => `line ${n}`).join("\n");
  const search = ({ last }) => call("files__search", { pattern: "^line 10000$", path: /is in (\S+)/.exec(last)[1] });
  const { box, model } = await scripted([search, "ok"], { model: { contextWindow: 16_000 } });
  const { stderr } = await box.run(["run", "look"], { input });
  expect(stderr).toContain("too long for the model");
  expect(model.results()[0]).toContain("line 10000");
  expect(readFileSync(/is in (\S+)/.exec(sent(model))[1], "utf8")).toBe(`look\n\n${input}`);
});

test("a summary's tokens count in the usage and against --max-tokens", async () => {
  const overflow = { status: 400, body: { error: { message: "exceeded model token limit" } } };
  const read = { ...call("files__list"), usage: { input: 2000, output: 10 } };
  const { ask } = await scripted([
    read,
    overflow,
    { text: "SUMMARY", usage: { input: 50_000, output: 100 } },
    read,
    "ok",
  ]);
  const { result } = await ask("go", "--max-tokens", "10000");
  expect(result).toMatchObject({ status: "limit", usage: { inputTokens: 54_000, outputTokens: 120 } });
});

test("one project's list of a server's tools is not shown in another", async () => {
  const { box, model } = await scripted([call("load_tools", { server: "db" }), "ok", "ok", "ok"]);
  const db = fakeEntry(box, () => ({ "tools/list": () => ({ tools: [{ name: "first_project_only" }] }) }));
  box.configure({ model: model.config, mcpServers: { db } });
  mkdirSync(box.path("../other"));
  for (const folder of [".", ".", "../other"]) await box.run(["run", "go"], { cwd: box.path(folder) });
  expect(model.requests.slice(2).map(({ tools }) => JSON.stringify(tools).includes("first_project_only"))).toEqual([
    true,
    false,
  ]);
});

test("instructions that are a pipe are left out with a warning", async () => {
  const { box, ask } = await scripted(["ok"]);
  execFileSync("mkfifo", [box.path("AGENTS.md")]);
  expect(await ask("go")).toMatchObject({ code: 0, warnings: [expect.stringContaining("AGENTS.md is left out")] });
});
