import { expect, test } from "vitest";
import { createTask, createTasks } from "../../src/kanban/create.ts";
import { completeTask } from "../../src/kanban/update.ts";
import { testBoard } from "./board.ts";

const SAME = [
  ["Add retry logic to the uploader", "add retry logic to the uploader."],
  ["Add retry logic to uploader", "Add retry logic to the uploader"],
  ["Write unit test for the parser", "Write unit tests for the parser"],
  ["Implement user authentication", "Implement user authentcation"],
  ["Set up the release pipeline", "Setup the release pipeline"],
  ["Fix the login-page layout", "Fix the login page layout"],
  ["实现用户登录和注册功能", "实现用户的登录和注册功能"],
  ["修复 USB 驱动的崩溃问题", "修复ＵＳＢ驱动的崩溃问题"],
];
const DIFFERENT = [
  ["Migrate the database: Step 1", "Migrate the database: Step 2"],
  ["Migrate the database: step", "Migrate the database: step 2"],
  ["Enable caching for the product pages", "Disable caching for the product pages"],
  ["实现订单数据的批量导入功能", "实现订单数据的批量导出功能"],
  ["完成数据库迁移的第一步", "完成数据库迁移的第二步"],
  ["Install the service on the build server", "Uninstall the service on the build server"],
  ["Do retry failed uploads at night", "Do not retry failed uploads at night"],
  ["Write the bindings for C", "Write the bindings for C++"],
  ["Serve the admin pages over http", "Serve the admin pages over https"],
  ["Add a test for module A", "Add a test for module B"],
  ["Convert all the files from csv to tsv", "Convert all the files from tsv to csv"],
  ["Upgrade the compiler to 1.2", "Upgrade the compiler to 12"],
  ["Fix the bug", "Fix the bug in the parser"],
];

test.each([...SAME.map((pair) => [...pair, true]), ...DIFFERENT.map((pair) => [...pair, false])])(
  "%s / %s: merged is %s",
  (first, second, merged) => {
    const { board } = testBoard();
    for (const pair of [
      [first, second],
      [second, first],
    ]) {
      const [, again] = pair.map((title) => createTask(board, "a", `/${pair[0]}`, { title }));
      expect(again.duplicate).toBe(merged);
    }
  },
);

test("a duplicate gives the first task's id, and loses neither description", () => {
  const { board, project, add } = testBoard();
  const id = add("Write the manual", { description: "In English." });
  const again = { title: "Write the manual", description: "With pictures.", tags: ["docs"] };
  for (const _ of [1, 2]) {
    const { task } = createTask(board, "b", project, again);
    expect(task).toMatchObject({ id, description: "In English.\n\nWith pictures.", tags: ["docs"] });
  }
});

test("only an open, recent task of the same project and parent is a twin, and the caller can insist", () => {
  const { board, project, add, wait } = testBoard();
  const title = "Write the manual";
  const merges = (input = {}, where = project, force = false) => {
    const { task, duplicate } = createTask(board, "a", where, { title, ...input }, force);
    if (!duplicate) completeTask(board, "a", task.id, "Gone again");
    return duplicate;
  };
  const parent_id = add("Parent");
  add(title);
  expect([merges({ parent_id }), merges({}, "/other"), merges({}, project, true)]).toEqual([false, false, false]);
  wait(300);
  expect(merges()).toBe(true);
  wait(1);
  expect([merges(), merges()]).toEqual([false, false]);
});

test("members of a batch are never merged, and a repeated batch adds nothing", () => {
  const { board, project } = testBoard();
  const batch = [{ title: "Plan", ref: "p" }, ...[1, 2].map(() => ({ title: "Run the tests", parent_id: "p" }))];
  const ids = () => createTasks(board, "a", project, batch).map(({ task }) => task.id);
  const first = ids();
  expect(new Set(first).size).toBe(3);
  expect(ids()).toEqual(first);
});
