import { expect, onTestFinished, test } from "vitest";
import { needsNotifier } from "../../src/companion/needs.ts";
import { claimTask } from "../../src/kanban/claim.ts";
import { moodOf, needsOf } from "../../src/kanban/mood.ts";
import { startPresence } from "../../src/kanban/presence.ts";
import { PERSON } from "../../src/kanban/task.ts";
import { blockTask, completeTask, releaseTask, updateTask } from "../../src/kanban/update.ts";
import { testBoard } from "./board.ts";

test("the pet follows a task through its day", () => {
  const { board, project, add, wait, beat } = testBoard();
  const id = add("Tidy up", { tags: ["refactor", "bugfix"], priority: 1 });
  const state = () => moodOf(board).state;
  expect(state()).toBe("sleeping");
  claimTask(board, "a", { project });
  expect(moodOf(board)).toEqual({ state: "working", glasses: true, wrench: true, fast: true, caption: "Tidy up" });
  wait(29);
  expect(state()).toBe("working");
  wait(1);
  expect(state()).toBe("thinking");
  beat("a");
  expect(state()).toBe("working");
  blockTask(board, "a", id, "Which style?");
  expect(moodOf(board)).toMatchObject({ state: "needs_you", caption: "Tidy up is blocked: Which style?" });
  completeTask(board, "a", id, "Tidy");
  expect(moodOf(board)).toMatchObject({ state: "idle", glasses: false, fast: false });
  wait(12 * 3600);
  expect(state()).toBe("sleeping");
});

test("a long tool call counts as activity, and a waiting approval needs you", () => {
  const { board, box, path, project, add, wait } = testBoard();
  const presence = startPresence({ session: "c", folder: box.project, path, now: board.now });
  onTestFinished(() => presence.close());
  add("Build");
  claimTask(board, "c", { project });
  presence.working(true);
  wait(300);
  presence.renew();
  expect(moodOf(board).state).toBe("working");
  presence.waiting("Run make");
  expect(moodOf(board)).toMatchObject({ state: "needs_you", caption: "Waiting for your approval: Run make" });
  presence.close();
  expect(moodOf(board).state).toBe("thinking");
  wait(600);
  expect(moodOf(board).state).toBe("sleeping");
});

test("a need that lasts is announced once, and one that is settled in time never", () => {
  const { board, add, wait } = testBoard();
  const sent = [];
  const announce = needsNotifier({ notify: true, notifyAfter: 60, speak: true }, board.now, (notice) =>
    sent.push(notice),
  );
  const lasting = add("Deploy");
  const brief = add("Brief");
  for (const id of [lasting, brief]) blockTask(board, "a", id, "No key");
  wait(59);
  announce(needsOf(board));
  expect(sent).toEqual([]);
  releaseTask(board, PERSON, brief);
  for (const note of ["one", "two"]) {
    wait(1);
    updateTask(board, "a", lasting, { note });
    announce(needsOf(board));
  }
  expect(sent).toEqual([{ title: "Deskhand needs you", body: "Deploy is blocked: No key", speak: true }]);
});
