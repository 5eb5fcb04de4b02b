import { expect, test } from "vitest";
import { claimTask } from "../../src/kanban/claim.ts";
import { buildReport } from "../../src/kanban/report.ts";
import { resultOf, saveResult } from "../../src/kanban/results.ts";
import { markActive } from "../../src/kanban/rows.ts";
import { statistics } from "../../src/kanban/statistics.ts";
import { startOfDay } from "../../src/kanban/time.ts";
import { completeTask } from "../../src/kanban/update.ts";
import { NOON, testBoard } from "./board.ts";

test("statistics and the report agree for each day, the week and a tag, also where work crosses midnight", () => {
  const { board, project, add, beat, wait } = testBoard({ start: startOfDay(NOON) - 20 * 60 });
  function work(tags, minutes) {
    beat("a");
    const id = add("Task", { tags });
    claimTask(board, "a", { project, id });
    for (let passed = 0; passed < minutes; passed += 5) {
      markActive(board, project);
      wait(300);
      beat("a");
    }
    completeTask(board, "a", id, "Done");
  }
  work(["bug"], 40);
  work(["ui"], 30);
  for (const [tag, minutes] of [
    ["", [16, 51]],
    ["bug", [16, 21]],
    ["ui", [0, 31]],
  ]) {
    const days = statistics(board, project, tag).days.slice(-2);
    const report = (from, to) =>
      buildReport(board, { since: startOfDay(NOON, from), until: startOfDay(NOON, to), project, tag }, []);
    const reported = [report(-1, 0), report(0, 1)].map(({ done, active_seconds }) => ({
      done: done.length,
      activeSeconds: active_seconds,
    }));
    expect(days).toMatchObject(reported);
    expect(days.map(({ activeSeconds }) => activeSeconds / 60)).toEqual(minutes);
    expect(report(-6, 1).active_seconds / 60).toBe(minutes[0] + minutes[1]);
  }
});

test("a # starts another tag only after a space", () => {
  const { add, get } = testBoard();
  expect(get(add("Task", { tags: ["#Bug #ui", "c#", "good first issue", "＃界面 ＃导出"] })).tags).toEqual([
    "bug",
    "ui",
    "c#",
    "good first issue",
    "界面",
    "导出",
  ]);
});

test("the command line shows a result, and accepts it or sends it back", async () => {
  const { box, board, add, get } = testBoard();
  const [good, bad] = ["Good", "Bad"].map((title) => completeTask(board, "a", add(title), "Done").id);
  const cost = { inputTokens: 10, cachedTokens: 0, outputTokens: 2, steps: 1, seconds: 3 };
  saveResult(board, good, { diff: "+one line", cost });
  saveResult(board, bad, { diff: "x".repeat(200_001), cost });
  expect((await box.run(["task", "show", good])).stdout).toMatch(
    /Review: waiting\nCheck: none was run\nCost: 10 tokens in.*\n\+one line/,
  );
  await box.run(["task", "accept", good]);
  expect((await box.run(["task", "send-back", bad])).stderr).toMatch(/Say in a note/);
  await box.run(["task", "send-back", bad, "Too", "long"]);
  expect([resultOf(board, good), resultOf(board, bad)]).toMatchObject([
    { review: "accepted" },
    { review: "sent back", diffIsCut: true },
  ]);
  expect(get(bad)).toMatchObject({ status: "todo", note: "Too long" });
});
