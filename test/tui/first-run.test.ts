import { execFileSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { scriptedModel } from "../support/model.ts";
import { sandbox } from "../support/sandbox.ts";
import { ctrl, KEY, pasted } from "../support/terminal.ts";
import { terminalIn } from "./session.ts";

const SECRET = "sk-test-0123456789";

test("the first run sets up a provider, and its key is in no file but the private one", async () => {
  const refusal = { status: 401, body: { error: { message: "Incorrect key sk-wrong" } } };
  const model = await scriptedModel([refusal, "OK", "Hello there."]);
  const box = sandbox();
  const terminal = terminalIn(box, [], { columns: 60 });
  await terminal.sees(/no account.*GB.*download.*GB.*memory.*› A local model/s);
  for (const key of ["sk-wrong", SECRET]) {
    await terminal.sees("Which model");
    terminal.press("another");
    await terminal.sees(/\/ another.*\n.*› Another/);
    terminal.press(KEY.enter);
    await terminal.sees("The server's address");
    await terminal.enter(model.url);
    await terminal.sees("Paste your API key");
    terminal.press(pasted(`${key}\n`));
    await terminal.sees("*".repeat(key.length));
    terminal.press(KEY.enter);
    await terminal.sees("The model's name");
    await terminal.enter("scripted");
    await terminal.sees(key === SECRET ? "answers." : "Check the key.");
    if (key !== SECRET) expect(existsSync(box.path("../home/credentials.json"))).toBe(false);
  }
  await terminal.idle();
  await terminal.enter("hi");
  await terminal.sees("Hello there.");
  expect(model.headers.at(-1).authorization).toBe(`Bearer ${SECRET}`);
  expect(terminal.raw).not.toMatch(/sk-wrong|sk-test/);
  const holders = execFileSync("grep", ["-rl", SECRET, box.root], { encoding: "utf8" });
  expect(holders).toBe(`${box.home}/credentials.json\n`);
  expect(statSync(holders.trim()).mode & 0o777).toBe(0o600);
  expect(box.read("../home/agent.config.yaml")).toContain(model.url);
});

test("llama.cpp is downloaded only when asked, and an archive that is not the release is refused", async () => {
  const asked = [];
  const routes = new Proxy({}, { get: (_, url) => asked.push(url) && "not llama.cpp" });
  const mirror = await scriptedModel([], { routes });
  const terminal = terminalIn(sandbox(), [], { env: { PATH: "/usr/bin:/bin", DESKHAND_LLAMA_MIRROR: mirror.url } });
  await terminal.sees("› A local model");
  terminal.press(KEY.enter);
  await terminal.sees(/Install it now.*From.*127.0.0.1/s);
  expect(asked).toEqual([]);
  await terminal.pick("Download");
  await terminal.sees(/llama.cpp was not installed.*damaged.*Which model should/s);
  expect(asked[0]).toMatch(/^\/v1\/b\d+\/llama-b\d+-bin-ubuntu-\w+.tar.gz$/);
  terminal.press(ctrl("c"));
  expect(await terminal.exited).toBe(130);
  expect(terminal.restored()).toBe(true);
});

test("setup lists the server's models, and saves the one that is picked", async () => {
  const data = ["small", "text-embedding-3", "large"].map((id) => ({ id }));
  const model = await scriptedModel(["OK"], { routes: { "/v1/models": { data } } });
  const box = sandbox();
  const terminal = terminalIn(box, ["setup"]);
  await terminal.sees("Which model");
  terminal.press("another");
  await terminal.sees(/› Another/);
  terminal.press(KEY.enter);
  await terminal.sees("The server's address");
  await terminal.enter(model.url);
  await terminal.sees("Paste your API key");
  terminal.press(KEY.enter);
  await terminal.sees(/1. small.*2. large.*3. Type another name/s);
  terminal.press("2");
  expect(await terminal.exited).toBe(0);
  expect(model.requests[0].model).toBe("large");
  expect(box.read("../home/agent.config.yaml")).toContain("name: large");
});

test("a project's settings are shown, and trusted once", async () => {
  const model = await scriptedModel([]);
  const box = sandbox({
    "agent.config.yaml": JSON.stringify({ model: model.config, permissions: { allow: ["execute"] } }),
  });
  const first = terminalIn(box);
  await first.sees(/baseUrl.*- execute.*Trust this project/s);
  await first.pick("Yes");
  await first.sees(/scripted.*context/);
  first.kill("SIGTERM");
  expect(await first.exited).toBe(143);
  expect(first.restored()).toBe(true);

  const second = terminalIn(box);
  await second.sees(/scripted.*context/);
  expect(second.text()).not.toContain("Trust");
});

test("with no terminal it points to run", async () => {
  const { code, stderr } = await sandbox().run(["hello"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("deskhand run")]);
});

test("setup with more words is a prompt", async () => {
  const model = await scriptedModel([({ last }) => `You said: ${last}`]);
  const terminal = terminalIn(sandbox(), ["setup", "the", "database", ...model.flags]);
  await terminal.sees("You said: setup the database");
});
