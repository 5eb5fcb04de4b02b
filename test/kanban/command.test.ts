import { expect, test } from "vitest";
import { claimTask } from "../../src/kanban/claim.ts";
import { createTask } from "../../src/kanban/create.ts";
import { countTasks, listTasks } from "../../src/kanban/list.ts";
import { openSandbox } from "../support/sandbox.ts";
import { testBoard } from "./board.ts";

function commands() {
  const fixture = testBoard({ start: Math.floor(Date.now() / 1000) });
  const task = (...args) => fixture.box.run(["task", ...args]);
  return { ...fixture, task, json: async (...args) => JSON.parse((await task(...args, "--json")).stdout) };
}

test("a task is added, edited, finished, reported, removed and restored", async () => {
  const { task, json, box } = commands();
  const { id, ...added } = await json("add", "修复", "串口", "--priority", "P2", "--tag", "Bugfix，uart");
  expect(added).toMatchObject({ title: "修复 串口", priority: 2, tags: ["bugfix", "uart"], status: "todo" });
  expect(added).not.toHaveProperty("agent_session");
  expect(await json("edit", id.slice(4), "--reason", "No board")).toMatchObject({ status: "blocked" });
  await task("done", id, "Baud\u001b[2J rate");
  const [shown, report] = await Promise.all([task("show", id), box.run(["report", "--week"])]);
  expect(shown.stdout).toMatch(/Summary: Baud␛\[2J rate\nHistory:\n.*created.*\n.*updated.*\n.*completed/);
  expect(report.stdout).toContain(`## Done\n\n- 修复 串口 (${id}`);
  await task("remove", id);
  expect(await json("list")).toEqual([]);
  await task("restore", id);
  expect(await json("list", "--limit", "1")).toMatchObject([{ id, status: "done" }]);
});

test("one session's tasks are cleared in bulk, but not from under a running agent", async () => {
  const { task, board, project, add } = commands();
  add("First");
  claimTask(board, "a", { project, id: add("Second") });
  createTask(board, "b", project, { title: "Kept" });
  expect(await task("remove", "--session", "a")).toMatchObject({ code: 1, stderr: expect.stringContaining("--force") });
  expect(countTasks(board, {})).toBe(3);
  await task("remove", "--session", "a", "--force");
  expect(listTasks(board)).toMatchObject([{ title: "Kept" }]);
});

test("exports keep text as text", async () => {
  const { task, box, add } = commands();
  const id = add('=SUM(1,2) "导出" <i>', { description: "two\nlines" });
  const [json, markdown] = await Promise.all([
    task("export"),
    task("export", "--format", "MD"),
    task("export", "--output", "tasks.CSV"),
  ]);
  expect(JSON.parse(json.stdout)).toMatchObject({ version: 1, tasks: [{ id, history: [{ action: "created" }] }] });
  expect(markdown.stdout).toBe(`## todo\n\n- [ ] =SUM(1,2) "导出" \\<i> (${id}, P3)\n`);
  expect(box.read("tasks.CSV")).toMatch(/^\ufeffid,title,/);
  expect(box.read("tasks.CSV")).toContain(`${id},"'=SUM(1,2) ""导出"" <i>",todo,3,,"two\nlines",`);
});

test.concurrent.for([
  [["task", "add"], 2, /needs a title/],
  [["task", "add", "X", "--priority", "high"], 2, /from 1/],
  [["task", "add", "X", "--status", "done"], 2, /does not take --status/],
  [["task", "show", "tsk_00000000"], 1, /no task/],
  [["report", "01/02/2026"], 2, /year first/],
])("%j is refused with its cause", async ([args, code, message], { expect, onTestFinished }) => {
  const box = openSandbox();
  onTestFinished(box.remove);
  expect(await box.run(args)).toMatchObject({ code, stdout: "", stderr: expect.stringMatching(message) });
});
