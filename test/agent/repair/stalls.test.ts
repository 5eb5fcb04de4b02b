import { expect, test } from "vitest";
import { nonAnswer } from "../../../src/agent/repair/non-answers.ts";
import { isSameStep } from "../../../src/agent/repair/repeats.ts";

test.each([
  "I'll read the file first.",
  "The bug is on line 3. Let me fix it:",
  "Sure! I will now run the tests.",
  "I’m going to update config.py.",
  "好的，我先查看一下 main.py。",
  "问题在第三行。让我来修复它。",
])("%s only announces", (reply) => expect(nonAnswer(reply)).toBe("announcement"));

test.each([
  "Fixed. Let me know how it goes.",
  "I'll fix the rest if you agree.",
  "Shall I run the tests?",
  "Let me check. It is 4.",
  "I will not delete that.",
  "我将超时改成了 30 秒。",
  "已修复。如果需要，我会继续修改。",
])("%s is an answer", (reply) => expect(nonAnswer(reply)).toBeUndefined());

const step = (text) => ({ calls: [{ name: "shell__run", arguments: {} }], results: [{ text }] });

test.each([
  ["1 failed in 0.42s", "1 failed in 1.07s"],
  ["# duration_ms 41.2", "# duration_ms 39.87"],
  ["real\t0m0.012s", "real\t1m3.100s"],
  ["2026-01-09T10:11:12.345Z failed", "2026-01-10T10:11:19.001Z failed"],
  ["Fri Jan  9 10:11:12 UTC 2026", "Fri Jan  9 10:11:15 UTC 2026"],
  ["耗时 3 秒", "耗时 12 秒"],
  ["at 1767953472123", "at 1767953479999"],
])("%j and %j are the same output", (a, b) => expect(isSameStep(step(a), step(b))).toBe(true));

test.each([
  ["3 failed in 0.42s", "2 failed in 0.42s"],
  ["a.ts:10:12 error", "a.ts:14:20 error"],
  ["40 % done", "60 % done"],
])("%j and %j show progress", (a, b) => expect(isSameStep(step(a), step(b))).toBe(false));
