// An agent makes a board, adds three tasks at once, and takes one to its end.
import assert from "node:assert/strict";
import type { Workload } from "./stage.ts";

const TITLES = ["Mend the roof", "Paint a fence", "Water all plants"];
const firstId = ([created]) => /tsk_\w{8}/.exec(created)[0];
const CALLS = [
  () => ["kanban__task_batch_create", { tasks: TITLES.map((title) => ({ title })) }, /^Created/],
  (results) => ["kanban__task_claim", { id: firstId(results) }, /^Claimed/],
  (results) => ["kanban__task_update", { id: firstId(results), description: "With slate" }, /^Updated/],
  (results) => ["kanban__task_complete", { id: firstId(results), summary: "It is dry" }, /^Completed/],
];

/** How many of the calls the tasks show. A claim ends with its process, so that one shows as the call before it. */
function progressOf(tasks): number[] {
  if (tasks.length === 0) return [0];
  assert.deepEqual(tasks.map(({ title }) => title).sort(), TITLES, "a batch is partial or doubled");
  const { status, description, summary } = tasks.find(({ title }) => title === TITLES[0]);
  assert.equal(status === "done", summary === "It is dry", "half of a completion");
  assert(status !== "done" || description === "With slate", "an update is lost");
  return status === "done" ? [4] : description ? [3] : [1, 2];
}

export const board: Workload = {
  name: "board",
  kills: 160,
  async prepare(stage) {
    stage.keep();
    return async () => {
      const { acknowledged, isComplete, said } = await stage.turn(CALLS);
      const judge = async () => {
        const added = await stage.run("task", "add", "Sweep up");
        assert.equal(added.code, 0, `task add: ${added.said}`);
        const all = JSON.parse((await stage.run("task", "list", "--all", "--json")).stdout);
        const tasks = all.filter(({ title }) => title !== "Sweep up");
        assert.equal(all.length, tasks.length + 1);
        const shown = progressOf(tasks);
        const isRight = shown.some((count) => count === acknowledged.length || count === acknowledged.length + 1);
        assert(isRight, `${acknowledged.length} calls were acknowledged, and the board shows ${shown}`);
      };
      return { isComplete, said, judge };
    };
  },
};
