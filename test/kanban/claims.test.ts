import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { claimTask, nextReadyTask } from "../../src/kanban/claim.ts";
import { createTask, createTasks } from "../../src/kanban/create.ts";
import { listTasks } from "../../src/kanban/list.ts";
import { startPresence } from "../../src/kanban/presence.ts";
import { projectOf } from "../../src/kanban/project.ts";
import { deleteTask } from "../../src/kanban/remove.ts";
import { blockTask, completeTask, releaseTask, updateTask } from "../../src/kanban/update.ts";
import { describeWith } from "../support/needs.ts";
import { sandbox } from "../support/sandbox.ts";
import { testBoard } from "./board.ts";

describe("dependencies", () => {
  test("claims go by priority, then age, and skip what is not ready", () => {
    const { board, project, add } = testBoard();
    const parent = add("Parent", { priority: 1 });
    const child = add("Child", { parent_id: parent, priority: 4 });
    add("After child", { priority: 1, depends_on: [child] });
    add("Plain");
    const blocked = add("Blocked", { priority: 1 });
    add("Under blocked", { priority: 1, parent_id: blocked });
    blockTask(board, "a", blocked, "No key");
    createTask(board, "a", "/other", { title: "Elsewhere", priority: 1 });
    const order = [];
    for (let task = claimTask(board, "a", { project }); task; task = claimTask(board, "a", { project })) {
      order.push(completeTask(board, "a", task.id, "Done").title);
    }
    expect(order).toEqual(["Plain", "Child", "Parent", "After child"]);
    expect(() => claimTask(board, "a", { project, id: blocked })).toThrow(/blocked: No key/);
  });

  test("a task that waits cannot be claimed by its id either", () => {
    const { board, project, add, get } = testBoard();
    const id = add("Second", { depends_on: [add("First")] });
    expect(() => claimTask(board, "a", { project, id })).toThrow(/cannot start before.*First/);
    expect(get(id).status).toBe("todo");
  });

  test("every kind of cycle is refused, and changes nothing", () => {
    const { board, project, add } = testBoard();
    const a = add("A");
    const c = add("C", { depends_on: [add("B", { depends_on: [a] })] });
    const child = add("Child", { parent_id: a });
    const before = listTasks(board);
    for (const [id, edit] of [
      [a, { depends_on: [a] }],
      [a, { depends_on: [c] }],
      [child, { depends_on: [a] }],
      [a, { parent_id: child }],
      [a, { parent_id: a }],
    ]) {
      expect(() => updateTask(board, "a", id, edit)).toThrow(/cycle|subtask of itself/);
    }
    const ring = Array.from({ length: 1000 }, (_, n) => ({
      title: `T${n}`,
      ref: `${n}`,
      depends_on: [`${(n + 1) % 1000}`],
    }));
    expect(() => createTasks(board, "a", project, ring)).toThrow(/cycle/);
    expect(listTasks(board)).toEqual(before);
  });
});

describe("leases", () => {
  test("a live holder keeps its task, though others may leave notes", () => {
    const { board, project, add } = testBoard();
    const id = add("Build");
    claimTask(board, "a", { project });
    expect(claimTask(board, "b", { project })).toBeUndefined();
    expect(() => claimTask(board, "b", { project, id })).toThrow(/held by Agent a/);
    expect(() => completeTask(board, "b", id, "Mine")).toThrow(/held by/);
    expect(() => deleteTask(board, "b", id)).toThrow(/held by/);
    expect(updateTask(board, "b", id, { note: "Hurry" }).holder).toBe("a");
  });

  test("a lost lease cannot complete the task, even once the new holder has let go", () => {
    const { board, project, add, wait, beat, get } = testBoard();
    const id = add("Build");
    claimTask(board, "a", { project });
    wait(20);
    beat("a");
    wait(60);
    beat("b");
    expect(claimTask(board, "b", { project })).toMatchObject({ id, seconds_spent: 20 });
    beat("a");
    expect(() => completeTask(board, "a", id, "Late")).toThrow(/lease .* was lost/);
    releaseTask(board, "b", id);
    expect(() => completeTask(board, "a", id, "Late")).toThrow(/lease .* was lost/);
    expect(get(id).status).toBe("todo");
  });

  test("the process renews its lease with no call from the model, and closing ends it", () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => vi.useRealTimers());
    const { board, box, path, project, add, wait } = testBoard();
    const presence = startPresence({ session: "c", folder: box.project, path, now: board.now });
    const id = add("A long build");
    claimTask(board, "c", { project });
    for (let beats = 0; beats < 30; beats++) {
      wait(10);
      vi.advanceTimersByTime(10_000);
    }
    expect(nextReadyTask(board, project)).toBeUndefined();
    presence.close();
    expect(nextReadyTask(board, project).id).toBe(id);
  });
});

describeWith(["git"], "projects", () => {
  test("a worktree and a subfolder belong to their repository", () => {
    const box = sandbox();
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
        cwd: box.project,
        env: box.env,
        stdio: "ignore",
      });
    git("init");
    git("commit", "--allow-empty", "-m", "First");
    git("worktree", "add", "--detach", "../分支 tree");
    mkdirSync(box.path("../分支 tree/src"));
    expect(projectOf(box.path("../分支 tree/src"))).toBe(box.project);
    expect(projectOf(box.home)).toBe(box.home);
  });
});
