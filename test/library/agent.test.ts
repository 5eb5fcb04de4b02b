import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { createAgent, DeskhandError, defineTool } from "../../src/index.ts";
import { call, scriptedModel } from "../support/model.ts";
import { processesOf } from "../support/processes.ts";
import { sandbox } from "../support/sandbox.ts";
import { closing, within } from "./support.ts";

const agentIn = (box, model, options = {}) => closing(createAgent({ ...within(box), baseUrl: model.url, ...options }));
const write = (content) => call("files__write", { path: "out.txt", content });

test("two agents in one process keep their own home, rules, tools and fate", async () => {
  const [boxA, boxB] = [sandbox(), sandbox()];
  const held = Promise.withResolvers();
  const started = Promise.withResolvers();
  const modelA = await scriptedModel([
    write("a"),
    call("shell__run", { command: "sleep 600", background: true }),
    call("app__who"),
  ]);
  const modelB = await scriptedModel([write("b"), call("app__who"), () => held.promise]);
  const who = (run) => [{ name: "who", description: "Who?", run }];
  const events = { a: [], b: [] };
  const [a, b] = await Promise.all([
    agentIn(boxA, modelA, {
      allow: ["write", "execute"],
      tools: who((_, { signal }) => new Promise(() => started.resolve(signal))),
      onEvent: (event) => events.a.push(event),
    }),
    agentIn(boxB, modelB, { tools: who(() => "B"), onEvent: (event) => events.b.push(event) }),
  ]);
  const abort = new AbortController();
  const [runA, runB] = [a.run("A.", { signal: abort.signal }), b.run("B.")];
  const toolSignal = await started.promise;
  expect(processesOf(boxA).map(({ command }) => command)).toContain("sleep 600");
  abort.abort(new Error("enough"));
  await expect(runA).rejects.toThrow("enough");
  expect(toolSignal.aborted).toBe(true);
  await a.close();
  expect(processesOf(boxA)).toEqual([]);
  await expect(a.run("More.")).rejects.toMatchObject({ code: "library.closed" });

  held.resolve("B is done.");
  expect(await runB).toMatchObject({ status: "done", text: "B is done.", session: b.session });
  expect(modelB.results()).toEqual([expect.stringContaining("write"), "B"]);
  expect([boxA.read("out.txt"), existsSync(boxB.path("out.txt"))]).toEqual(["a", false]);
  const prompts = (heard) => heard.filter(({ type }) => type === "user").map(({ text }) => text);
  expect([prompts(events.a), prompts(events.b)]).toEqual([["A."], ["B."]]);
  for (const box of [boxA, boxB]) expect(readdirSync(join(box.home, "projects"))).toHaveLength(1);
  expect(existsSync(join(boxA.root, ".deskhand"))).toBe(false);
});

test("a program's tools are checked, may fail, and obey denies and planning", async () => {
  const tools = [
    defineTool({
      name: "add",
      description: "Adds.",
      input: z.object({ a: z.number(), b: z.number().default(1) }),
      readOnly: true,
      run: ({ a, b }) => ({ sum: a + b }),
    }),
    {
      name: "ship",
      description: "Ships.",
      input: { type: "object", properties: { id: { type: "integer", minimum: 1 } } },
      run: () => Promise.reject(new Error("No lorry.")),
    },
    { name: "wipe", description: "Wipes.", run: () => expect.unreachable() },
  ];
  const calls = [
    call("app__add", { a: 2 }),
    call("app__add", { a: [] }),
    call("app__ship", { id: 0 }),
    call("app__ship", { id: 1 }),
    call("app__wipe"),
  ];
  const model = await scriptedModel([
    ...calls,
    "ok",
    call("app__add", { a: 0 }),
    call("app__ship", { id: 2 }),
    "A plan.",
  ]);
  const agent = await agentIn(sandbox(), model, { tools, deny: ["app__wipe"] });
  await agent.run("Go.");
  const offered = model.requests[0].tools.map((tool) => tool.function.name);
  expect(offered.filter((name) => name.startsWith("app__"))).toEqual(["app__add", "app__ship"]);
  await agent.setMode("plan");
  await agent.run("Plan.");
  const expected = [/^\{"sum":3\}$/, /a: .*number/, /id: .*>=1/, /No lorry\.$/, /app__wipe/, /"sum":1/, /planning/i];
  expect(model.results()).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test("onQuestion answers, only a plain yes is one, and a failed run throws its code", async () => {
  const box = sandbox({ "agent.config.yaml": "permissions: {allow: [write]}" });
  const model = await scriptedModel([write("1"), write("2"), write("3"), "ok"]);
  const answers = [() => true, () => Promise.reject(new Error("Broken.")), () => ({ action: "accept" })];
  const agent = await agentIn(box, model, { onQuestion: () => answers.shift()() });
  expect(agent.warnings).toEqual([expect.stringContaining("deskhand trust")]);
  const error = await agent.run("Go.", { check: "exit 1", retries: 0 }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(DeskhandError);
  expect(error).toMatchObject({ code: "agent.check_failed", result: { status: "failed" } });
  expect(model.results()).toEqual(
    [/must give an answer/, /Broken\./, /Created/].map((it) => expect.stringMatching(it)),
  );
  expect(await agent.diff()).toContain("+3");
  await agent.undo();
  expect(existsSync(box.path("out.txt"))).toBe(false);
  await expect(agent.run(" ")).rejects.toMatchObject({ code: "library.bad_input" });

  process.kill(processesOf(box).find(({ command }) => command.endsWith("--library")).pid, "SIGKILL");
  await expect(agent.diff()).rejects.toMatchObject({ code: "library.crashed" });
  await expect.poll(() => processesOf(box)).toEqual([]);
});

test.each([
  [{}, "model.not_chosen"],
  [{ alow: ["write"] }, "library.bad_input"],
  [{ config: { limits: { steps: "many" } } }, "library.bad_input"],
  [{ project: "/no/such/folder" }, "library.no_folder"],
])("createAgent(%j) throws %s, and leaves no process", async (options, code) => {
  const box = sandbox();
  await expect(createAgent({ ...within(box), ...options })).rejects.toMatchObject({ code });
  expect(processesOf(box)).toEqual([]);
});

test("a program that forgets to close still ends, and takes its agent along", async () => {
  const model = await scriptedModel([call("files__list"), "ok"]);
  const index = JSON.stringify(join(import.meta.dirname, "../../src/index.ts"));
  const box = sandbox({
    "main.mjs": `import { createAgent } from ${index};
      console.log((await (await createAgent({ baseUrl: "${model.url}" })).run("Go.")).text);`,
  });
  const command = { command: process.execPath, args: [] };
  expect(await box.run(["main.mjs"], { command })).toMatchObject({ code: 0, stdout: "ok\n", stderr: "" });
  await expect.poll(() => processesOf(box)).toEqual([]);
});

test("a prompt over the limit is refused, and the agent goes on", async () => {
  const agent = await agentIn(sandbox(), await scriptedModel(["Here."]));
  await expect(agent.run("x".repeat(32 * 2 ** 20))).rejects.toMatchObject({ code: "library.too_large" });
  expect((await agent.run("Hello.")).text).toBe("Here.");
});
