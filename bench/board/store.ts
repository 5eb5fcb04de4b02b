// Each operation in the store, with its commit, and then as a whole MCP call to the executable.

import { claimTask } from "../../src/kanban/claim.ts";
import { createTask } from "../../src/kanban/create.ts";
import { taskLine } from "../../src/kanban/describe.ts";
import { listTasks } from "../../src/kanban/list.ts";
import { statistics } from "../../src/kanban/statistics.ts";
import { OPEN } from "../../src/kanban/task.ts";
import { completeTask, updateTask } from "../../src/kanban/update.ts";
import { openServer } from "../../test/support/mcp.ts";
import { builtExecutable } from "../../test/support/package.ts";
import { filledBoard, sampleTask, succeed, time } from "./common.ts";

const RUNS = 500;

export async function run(): Promise<void> {
  const command = { command: await builtExecutable("linux"), args: [] };
  for (const size of [10_000, 100_000]) {
    const { box, board, project, todo, remove } = filledBoard(size);
    const some = (n: number) => todo[(n * 7919) % todo.length];
    const list = (filter = {}) =>
      listTasks(board, { project, limit: 20, ...filter }).map((task) => taskLine(board, task));
    console.log(`${size} tasks`);
    await time("create", RUNS, (n) => createTask(board, "bench", project, sampleTask(size + n)));
    await time("update", RUNS, (n) => updateTask(board, "bench", some(n), { note: `Note ${n}` }));
    await time("list", RUNS, () => list());
    await time("list, open with a tag", RUNS, () => list({ statuses: OPEN, tag: "docs" }));
    await time("claim and complete", RUNS, () =>
      completeTask(board, "bench", claimTask(board, "bench", { project }).id, "Done"),
    );
    await time("search that finds nothing", 5, () => list({ search: "absent" }));
    await time("statistics", 5, () => statistics(board));
    const { client, close } = await openServer(box, "kanban", { command });
    await time("task_create over MCP", RUNS, (n) => succeed(client, "task_create", sampleTask(size + RUNS + n)));
    await time("task_update over MCP", RUNS, (n) =>
      succeed(client, "task_update", { id: some(n), note: `Again ${n}` }),
    );
    await time("task_list over MCP", RUNS, () => succeed(client, "task_list", {}));
    await close();
    remove();
  }
}
