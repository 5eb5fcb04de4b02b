import { expect, test } from "vitest";
import { claimTask } from "../../src/kanban/claim.ts";
import { parseDay } from "../../src/kanban/day.ts";
import { buildReport, reportText } from "../../src/kanban/report.ts";
import { statistics } from "../../src/kanban/statistics.ts";
import { startOfDay } from "../../src/kanban/time.ts";
import { blockTask, completeTask } from "../../src/kanban/update.ts";
import { NOON, testBoard } from "./board.ts";

function twoDays() {
  const fixture = testBoard({ start: NOON - 86_400 });
  const { board, project, add, wait, beat } = fixture;
  const finish = (title, minutes) => {
    const id = add(title, { tags: ["docs"] });
    claimTask(board, "a", { project, id });
    wait(minutes * 60);
    beat("a");
    return completeTask(board, "a", id, "It works").id;
  };
  finish("Yesterday's", 4);
  wait(86_400 - 240);
  const done = finish("Fix <b>it</b>", 9);
  wait(2 * 3600);
  const blocked = blockTask(board, "a", add("Deploy"), "No key").id;
  return { ...fixture, done, blocked };
}

test("a day's report has what was done and blocked, each task's time and the active hours", () => {
  const { board, project, done, blocked } = twoDays();
  const away = [{ outcome: "failed", title: "Nightly", at: NOON, facts: { Branch: "fix" }, detail: "```\nboom" }];
  const text = reportText(buildReport(board, { project, since: startOfDay(NOON), until: startOfDay(NOON, 1) }, away));
  expect(text.split(/\n+/)).toEqual([
    "# project, 2026-03-11",
    "1 done, 1 blocked, 0 in progress, 0 to do. Active for 11 min.",
    "## Done",
    `- Fix \\<b>it\\</b> (${done}, 9 min): It works`,
    "## Blocked now",
    `- Deploy (${blocked}): No key`,
    "## While you were away",
    "- 2026-03-11 12:00 failed: Nightly",
    ...["  - Branch: fix", "  ````", "  ```", "  boom", "  ````"],
    "## Active hours",
    "- 2026-03-11: 11 min (12:00–12:10, 14:09–14:10)",
  ]);
});

test("the statistics count each day apart", () => {
  const figures = statistics(twoDays().board);
  expect(figures.days.slice(-2)).toEqual([
    { day: "2026-03-10", done: 1, activeSeconds: 300 },
    { day: "2026-03-11", done: 1, activeSeconds: 660 },
  ]);
  expect(figures).toMatchObject({
    medianSeconds: 390,
    tags: [{ tag: "docs", n: 2 }],
    openByPriority: [{ priority: 3, n: 1 }],
  });
  expect(figures.minutesByHour.slice(12, 15)).toEqual([15, 0, 1]);
});

test("a day is read however it is spelt, unless that could mean two days", () => {
  for (const text of ["2026-03-10", "2026/3/10", "2026.03.10", "20260310", "２０２６年3月10日", " Yesterday", "昨天"]) {
    expect(parseDay(text, NOON)).toBe(startOfDay(NOON, -1));
  }
  for (const text of ["03/10/2026", "2026-02-30", ""]) expect(() => parseDay(text, NOON)).toThrow(/year first/);
});
