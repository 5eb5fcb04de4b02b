// A home folder that Deskhand 0.1.0 wrote opens whole. fixtures/README.md says what is in it.
import {
  cpSync,
  existsSync,
  globSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadSetup } from "../../src/config/load.ts";
import { checkDatabases } from "../../src/platform/database.ts";
import { projectFolder } from "../../src/platform/home.ts";
import { flowAction } from "../../src/runs/flow.ts";
import { scriptedModel } from "../support/model.ts";
import { sandbox } from "../support/sandbox.ts";

const FIXTURE = join(import.meta.dirname, "fixtures/0.1.0");
const WRITTEN_IN = "/tmp/deskhand-fixture";
const [WRITTEN_FOR] = Object.keys(JSON.parse(readFileSync(join(FIXTURE, "home/credentials.json"), "utf8")).keys);
const EDITING_SESSION = "a222abc8ad14";
const DESKTOP_SESSION = "ad911b94d4eb";

/** A copy of the fixture, as if it had been written in a new place and for a model that gives these replies. */
async function releasedHome(replies = []) {
  const box = sandbox();
  const model = await scriptedModel(replies);
  // The new path is as long as the old one, so it can be put into the databases without opening them.
  const root = mkdtempSync(WRITTEN_IN.slice(0, -6));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 10 }));
  cpSync(FIXTURE, root, { recursive: true });
  for (const path of globSync(`${root}/**`).filter((path) => statSync(path).isFile())) {
    let bytes = readFileSync(path, "latin1").replaceAll(WRITTEN_IN, root);
    if (!path.endsWith(".db")) bytes = bytes.replaceAll(WRITTEN_FOR, new URL(model.url).origin);
    writeFileSync(path, bytes, "latin1");
  }
  const home = join(root, "home");
  const project = join(root, "project");
  renameSync(join(home, "projects/project-d7e0177e9652"), projectFolder(home, project));

  async function run(...args) {
    const { code, stdout, stderr } = await box.run(args, { cwd: project, env: { DESKHAND_HOME: home } });
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  }
  const json = async (...args) => JSON.parse(await run(...args, "--json"));
  return { home, project, model, run, json, read: (name) => readFileSync(join(project, name), "utf8") };
}

test("a project's folder has the name that it had", () => {
  expect(projectFolder("/home", `${WRITTEN_IN}/project`)).toBe("/home/projects/project-d7e0177e9652");
});

test("the config loads, the project is still trusted, and the databases are sound", async () => {
  const { home, project } = await releasedHome();
  const { config, untrusted } = await loadSetup({ home, project });
  expect(untrusted).toBeUndefined();
  expect(config).toMatchObject({
    model: { provider: "openai-compatible", name: "scripted" },
    permissions: { allow: ["shell__run(echo *)"] },
    mcpServers: { notes: { command: "notes-server", args: ["--stdio"] } },
    gui: { whitelist: ["form.py"] },
  });
  expect(checkDatabases(home)).toEqual([{ path: join(home, "board.db") }, { path: join(home, "jobs.db") }]);
});

test.each([
  [EDITING_SESSION, ["The shop is called Marigold.", "coffee 4", "Deleted draft.txt.", "Tea now costs 5."]],
  [DESKTOP_SESSION, ["Place an order for Ada.", "Order 17 finished", "The order is placed."]],
])("the session %s goes on with its history and the stored key", async (session, history) => {
  const { model, run } = await releasedHome(["I remember."]);
  expect(await run("run", "What did you do?", "--resume", session)).toBe("I remember.\n");
  expect(model.rejected).toEqual([]);
  for (const text of history) expect(JSON.stringify(model.requests[0].messages)).toContain(text);
  expect(model.headers[0].authorization).toBe("Bearer not-a-real-key");
});

test("undo takes back an edit, a new file and a deletion", async () => {
  const { project, run, read } = await releasedHome();
  await run("undo");
  expect(read("prices.txt")).toBe("tea 3\ncoffee 4\n");
  expect(read("draft.txt")).toBe("草稿\n");
  expect(existsSync(join(project, "menu.txt"))).toBe(false);
});

test("the board has its tasks, and takes a change", async () => {
  const { json, run } = await releasedHome();
  const [done, waiting] = await json("task", "list");
  expect(done).toMatchObject({
    title: "Raise the price of tea",
    status: "done",
    tags: ["shop"],
    summary: "Tea costs 5",
  });
  expect(waiting).toMatchObject({ title: "打印新菜单", status: "todo", depends_on: [done.id] });
  expect(await run("task", "done", waiting.id)).toContain("[done]");
});

test("the jobs are listed, with the log of the one that ran", async () => {
  const { json, run } = await releasedHome();
  expect(await json("job", "list")).toMatchObject([
    { job_id: "job_2", kind: "reminder", status: "pending", scheduled_at: expect.stringMatching(/^2099-01-01/) },
    { job_id: "job_3", kind: "flow", status: "pending" },
    { job_id: "job_1", kind: "prompt", status: "completed" },
  ]);
  expect(await run("job", "log", "job_1")).toContain("There are two prices.");
});

test("the flow loads with its template, and its job does not take it for edited", async () => {
  const { home, project, run } = await releasedHome();
  expect(await run("flow", "check", "order")).toMatch(/focus "Order form".*type "Ada".*template "submit".*is valid/s);

  const jobs = new DatabaseSync(join(home, "jobs.db"));
  const { action, permissions } = JSON.parse(jobs.prepare("SELECT spec FROM jobs WHERE id = 3").get().spec);
  jobs.close();
  vi.stubEnv("DESKHAND_HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const setup = await loadSetup({ home, project });
  expect(await flowAction({ flow: "order", params: action.params }, permissions, setup)).toMatchObject(action);
});

test("the audit log is read, and its trace has the pictures", async () => {
  const { json, run, read } = await releasedHome();
  const records = await json("gui", "log", DESKTOP_SESSION);
  expect(records.map(({ action, status }) => `${action.name} ${status}`)).toEqual([
    "focus verified",
    "type verified",
    "click verified",
  ]);
  await run("gui", "log", DESKTOP_SESSION, "--out", "trace.html");
  // Of the five pictures, two repeat the one before.
  expect(read("trace.html").match(/data:image\/webp;base64,/g)).toHaveLength(3);
});
