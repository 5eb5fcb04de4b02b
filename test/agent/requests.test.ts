import { symlinkSync } from "node:fs";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { listingOf } from "../../mcp-servers/kit/listing.ts";
import { SERVERS } from "../../mcp-servers/servers.ts";
import { BUILT_IN_LISTINGS } from "../../src/agent/built-in.ts";
import { call } from "../support/model.ts";
import { scripted, toolNames } from "./scripted.ts";

test("the first request is at most 5.5 KB, with the files, shell and board tools and a line for each other server", async () => {
  const { model, ask } = await scripted(["ok"]);
  await ask("make main.py work");
  const [request] = model.requests;
  expect(Number(model.headers[0]["content-length"])).toBeLessThanOrEqual(5500);
  expect(new Set(toolNames(request).map((name) => name.split("__")[0]))).toEqual(
    new Set(["files", "shell", "kanban", "delegate", "load_tools"]),
  );
  expect(request.tools.at(-1).function.description.match(/^\w+(?=: )/gm)).toEqual([
    "kanban",
    "git",
    "docs",
    "browser",
    "gui",
    "scheduler",
  ]);
});

test("the board's and the shell's other tools are offered once there is a use for them", async () => {
  const { model, ask } = await scripted([
    call("shell__run", { command: "true" }),
    call("kanban__task_batch_create", { tasks: [{ title: "Serve the site" }] }),
    call("shell__run", { command: "echo up; sleep 60", background: true }),
    "ok",
    "ok",
  ]);
  await ask("serve it");
  await ask("a new session, which finds the open task");
  const later = model.requests.map((request) =>
    toolNames(request).filter((name) => /task_claim|shell__stop/.test(name)),
  );
  expect(later).toEqual([
    [],
    [],
    ["kanban__task_claim"],
    ["kanban__task_claim", "shell__stop"],
    ["kanban__task_claim"],
  ]);
});

test("each request begins with the whole of the one before, also after a resume", async () => {
  const { model, ask } = await scripted([
    { reasoning: "think", ...call("files__list") },
    call("load_tools", { server: "git" }),
    call("docs__search", { query: "a" }),
    "one",
    "two",
  ]);
  await ask("first");
  await ask("second", "--continue");
  for (const [index, earlier] of model.requests.slice(0, -1).entries()) {
    const later = model.requests[index + 1];
    expect(later.messages.slice(0, earlier.messages.length)).toEqual(earlier.messages);
    expect(later.tools.slice(0, earlier.tools.length)).toEqual(earlier.tools);
  }
  const offered = model.requests.map(
    (request) => ["git__diff", "docs__read"].filter((name) => toolNames(request).includes(name)).length,
  );
  expect(offered).toEqual([0, 0, 1, 2, 2]);
});

test("what is denied is neither offered nor run", async () => {
  const permissions = { allow: ["execute"], deny: ["shell", "write", "browser"] };
  const { model, ask } = await scripted([call("shell__run", { command: "echo hi" }), "ok"], { permissions });
  await ask("go");
  expect(toolNames(model.requests[0]).filter((name) => /^(files|shell)/.test(name))).toEqual([
    "files__read",
    "files__list",
    "files__search",
  ]);
  expect(JSON.stringify(model.requests[0].tools)).not.toContain("browser:");
  expect(model.results()[0]).toContain('the rule "shell" denies it');
});

test("AGENTS.md is read from the home folder and from the repository's root down, however it was saved", async () => {
  const files = {
    "../home/AGENTS.md": Buffer.from("\ufeff一\r\n", "utf16le"),
    "../.git/HEAD": "",
    "../agents.md": iconv.encode("第二条", "gbk"),
    "AGENTS.md": "\ufeff三",
  };
  const { model, ask } = await scripted(["ok"], { files });
  await ask("go");
  expect(model.requests[0].messages[0].content).toMatch(
    /home\/AGENTS.md:\n一\n\n.*agents.md:\n第二条\n\n.* AGENTS.md:\n三\n/,
  );
});

test("an AGENTS.md that links out of the project is left out", async () => {
  const { box, model, ask } = await scripted(["ok"], { files: { "../private": "hunter2" } });
  symlinkSync("../private", box.path("AGENTS.md"));
  expect((await ask("go")).warnings).toEqual([expect.stringContaining("links out of the project")]);
  expect(JSON.stringify(model.requests)).not.toContain("hunter2");
});

test.each(Object.keys(BUILT_IN_LISTINGS))(
  "the listing of %s is current; if not, run npm run listings",
  async (name) => {
    expect(BUILT_IN_LISTINGS[name]).toEqual(listingOf((await SERVERS[name]()).default));
  },
);
