import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { appendToLog, explainError } from "../../src/platform/error-log.ts";
import { Failure } from "../../src/platform/errors.ts";
import { sandbox } from "../support/sandbox.ts";

test("an unexpected error has its stack and its cause logged, but not its other fields", () => {
  const box = sandbox();
  const log = join(box.home, "errors.log");
  const error = Object.assign(new TypeError("outer", { cause: new Error("inner") }), { request: "sk-secret" });
  expect(explainError(error, box.home)).toBe(`outer\nThis error was not expected. Its stack is in ${log}.`);
  expect(box.read(log)).toMatch(/TypeError: outer\n\s+at .*error-log\.test\.ts.*Caused by: Error: inner/s);
  expect(box.read(log)).not.toContain("sk-secret");
});

test("an expected failure and a stop are not logged", () => {
  const box = sandbox();
  const failure = new Failure("platform.no_git");
  expect(explainError(failure, box.home)).toBe(failure.message);
  expect(explainError(AbortSignal.abort().reason, box.home)).toMatch(/aborted/);
  expect(readdirSync(box.home)).toEqual([]);
});

test("where the log cannot be written, the error itself is still told", () => {
  expect(explainError(new Error("first"), sandbox({ file: "" }).path("file/home"))).toBe("first");
});

test("a log that has grown large starts again, and keeps the one before", () => {
  const box = sandbox({ log: "x".repeat(2 ** 20 + 1) });
  appendToLog(box.path("log"), "fresh");
  expect(box.read("log")).toMatch(/^\S+ \[\d+\] fresh\n$/);
  expect(box.read("log.old")).toHaveLength(2 ** 20 + 1);
});
