import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { openBoard } from "../../src/kanban/board.ts";
import { claimTask, nextReadyTask } from "../../src/kanban/claim.ts";
import { createTask, createTasks } from "../../src/kanban/create.ts";
import { countTasks, listTags, listTasks } from "../../src/kanban/list.ts";
import { deleteTask, restoreTask } from "../../src/kanban/remove.ts";
import { resultOf } from "../../src/kanban/results.ts";
import { historyOf } from "../../src/kanban/rows.ts";
import { PERSON, STATUSES } from "../../src/kanban/task.ts";
import { blockTask, completeTask, releaseTask, updateTask } from "../../src/kanban/update.ts";
import { sandbox } from "../support/sandbox.ts";
import { NOON, testBoard } from "./board.ts";

const titles = (tasks) => tasks.map(({ title }) => title);

describe("tasks", () => {
  test.each([
    [{}, "tasks_by_change"],
    [{ statuses: ["todo"], order: "priority" }, "tasks_by_priority"],
    [{ statuses: ["done"], order: "completed" }, "tasks_by_completion"],
    [{ tag: "docs" }, "g USING PRIMARY KEY"],
  ])("a list of %j sorts only the heads that it reads from an index", (listing, index) => {
    const { board } = testBoard();
    const all = vi.spyOn(board, "all");
    listTasks(board, { ...listing, limit: 20 });
    const [sql, ...values] = all.mock.calls[0];
    const plan = board.all(`EXPLAIN QUERY PLAN ${sql}`, ...values);
    expect(plan.filter(({ parent }) => parent !== 0).map(({ detail }) => detail)).toContainEqual(
      expect.stringContaining(index),
    );
    expect(plan.filter(({ parent, detail }) => parent !== 0 && detail.includes("ORDER BY"))).toEqual([]);
  });

  test("a new task has its defaults, and every change is kept", () => {
    const { board, add, get, wait } = testBoard();
    const id = add("  Write\r\nthe parser ", { tags: ["#Bugfix", "bugfix", " "] });
    expect(id).toMatch(/^tsk_[0-9a-z]{8}$/);
    expect(get(id)).toMatchObject({ title: "Write the parser", status: "todo", priority: 3, tags: ["bugfix"] });
    updateTask(board, "a", id, { priority: 1 });
    updateTask(board, "a", id, { priority: 1 });
    wait(5);
    completeTask(board, "a", id, "Parsed.");
    expect(get(id)).toMatchObject({
      created_at: NOON,
      updated_at: NOON + 5,
      completed_at: NOON + 5,
      summary: "Parsed.",
    });
    expect(historyOf(board, id)).toMatchObject([
      { action: "created" },
      { action: "updated", changes: { priority: [3, 1] } },
      { action: "completed", changes: { status: ["todo", "done"] } },
    ]);
    expect(releaseTask(board, "a", id).completed_at).toBeNull();
  });

  test.each([
    [{ title: " " }, /needs a title/],
    [{ title: "x".repeat(201) }, /limit is 200/],
    [{ description: "x".repeat(20_001) }, /limit is 20000/],
    [{ priority: 0 }, /from 1/],
    [{ priority: 2.5 }, /from 1/],
    [{ parent_id: "tsk_missing0" }, /no task "tsk_missing0"/],
    [{ depends_on: ["nobody"] }, /no task "nobody"/],
    [{ ref: "first" }, /Two tasks have the ref/],
  ])("a batch with a bad member creates nothing (%#)", (bad, message) => {
    const { board, project } = testBoard();
    const batch = [
      { title: "Good", ref: "first" },
      { title: "Bad", ...bad },
    ];
    expect(() => createTasks(board, "a", project, batch)).toThrow(message);
    expect(countTasks(board, {})).toBe(0);
    expect(board.column("SELECT count(*) FROM history")).toEqual([0]);
  });

  test("members of a batch refer to each other, forwards too", () => {
    const { board, project } = testBoard();
    const [test, build, plan] = createTasks(board, "a", project, [
      { title: "Test", parent_id: "plan", depends_on: ["build"] },
      { title: "Build", ref: "build", parent_id: "plan" },
      { title: "Plan", ref: "plan" },
    ]).map(({ task }) => task);
    expect(test).toMatchObject({ parent_id: plan.id, depends_on: [build.id] });
  });

  test("blocking needs a reason, which goes when the block does", () => {
    const { board, add } = testBoard();
    const id = add("Deploy");
    expect(() => updateTask(board, "a", id, { status: "blocked" })).toThrow(/reason/);
    expect(blockTask(board, "a", id, "No key").blocked_reason).toBe("No key");
    expect(releaseTask(board, PERSON, id).blocked_reason).toBeNull();
  });

  test("lists put the last updated first, within one second too, and search takes its words literally", () => {
    const { board, add, project } = testBoard();
    const first = add("100% done_ish");
    add("修复串口 Driver", { description: "baud rate" });
    add("1000 donefish");
    createTask(board, "b", "/elsewhere", { title: "Other project" });
    updateTask(board, "a", first, { note: "touched" });
    const list = (filter) => titles(listTasks(board, { project, ...filter }));
    expect(list({})).toEqual(["100% done_ish", "1000 donefish", "修复串口 Driver"]);
    for (const search of ["0%", "e_i"]) expect(list({ search })).toEqual(["100% done_ish"]);
    const [{ id, title }] = listTasks(board, { limit: 1 });
    expect([id, id.slice(4)].map((search) => list({ search }))).toEqual([[title], [title]]);
    expect(list({ search: "串口 BAUD driver" })).toEqual(["修复串口 Driver"]);
    expect(list({ project: undefined, session: "b" })).toEqual(["Other project"]);
  });

  test("counts and the tag index agree with the tasks after any series of changes", async () => {
    const { board } = testBoard();
    const tags = fc.subarray(["x", "y", "z"]);
    const step = fc.record({ at: fc.nat(3), tags, move: fc.constantFrom(...STATUSES, "delete", "restore") });
    let run = 0;
    const agrees = fc.property(fc.array(step, { maxLength: 20 }), (steps) => {
      const project = `/p${run++}`;
      const ids = [0, 1, 2, 3].map((n) => createTask(board, "a", project, { title: `T${n}` }).task.id);
      const deleted = new Set();
      for (const { at, tags, move } of steps) {
        const id = ids[at];
        if (deleted.delete(id)) restoreTask(board, PERSON, id);
        if (move === "delete" && deleted.add(id)) deleteTask(board, PERSON, id);
        else if (move !== "restore") updateTask(board, PERSON, id, { tags, status: move, blocked_reason: "r" });
      }
      const all = listTasks(board, { project });
      expect(all).toHaveLength(4 - deleted.size);
      expect(listTags(board, project)).toEqual([...new Set(all.flatMap((task) => task.tags))].sort());
      for (const status of STATUSES) {
        const having = all.filter((task) => task.status === status);
        expect(countTasks(board, { project, statuses: [status] })).toBe(having.length);
        const tagged = listTasks(board, { project, statuses: [status], tag: "x" });
        expect(tagged).toEqual(having.filter((task) => task.tags.includes("x")));
      }
    });
    await fc.assert(agrees, { seed: 7, numRuns: 40 });
  });
});

describe("deleting", () => {
  test("keeps the subtasks, and undoing takes back those that nobody moved", () => {
    const { board, add, get } = testBoard();
    const top = add("Top");
    const middle = add("Middle", { parent_id: top });
    const [stays, moves] = ["Stays", "Moves"].map((title) => add(title, { parent_id: middle }));
    blockTask(board, "a", middle, "Waiting");
    deleteTask(board, "a", middle);
    expect(() => get(middle)).toThrow(/was deleted/);
    expect(get(stays).parent_id).toBe(top);
    updateTask(board, "a", moves, { parent_id: "" });
    expect(restoreTask(board, "a", middle)).toMatchObject({ status: "blocked", blocked_reason: "Waiting" });
    expect([get(stays).parent_id, get(moves).parent_id]).toEqual([middle, null]);
    expect(() => restoreTask(board, "a", middle)).toThrow(/not deleted/);
  });

  test("frees what waited for it", () => {
    const { board, add, project } = testBoard();
    const first = add("First");
    const second = add("Second", { depends_on: [first] });
    deleteTask(board, "a", first);
    expect(nextReadyTask(board, project).id).toBe(second);
  });
});

describe("the stored format", () => {
  function sample(change = "") {
    const path = join(sandbox().home, "board.db");
    const database = new DatabaseSync(path);
    database.exec(readFileSync(new URL("fixtures/board-v1.sql", import.meta.url), "utf8") + change);
    database.close();
    return path;
  }

  test("a board of version 1 opens and can be worked on", () => {
    const board = openBoard({ path: sample() });
    expect(titles(listTasks(board, { tag: "bugfix" }))).toEqual(["修复串口"]);
    expect(claimTask(board, "new", { project: "/sample" }).title).toBe("Release");
    board.close();
  });

  test("a board of version 2 opens with its results", () => {
    const board = openBoard({ path: sample(readFileSync(new URL("fixtures/board-v2.sql", import.meta.url), "utf8")) });
    const [done] = listTasks(board, { statuses: ["done"] });
    expect(resultOf(board, done.id)).toMatchObject({ review: "waiting", diff: "+ok", cost: { steps: 1 } });
    board.close();
  });

  test("a newer one is refused", () => {
    expect(() => openBoard({ path: sample("UPDATE versions SET version = 99;") })).toThrow(/newer Deskhand/);
  });
});
