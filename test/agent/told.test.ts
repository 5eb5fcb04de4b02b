import { afterEach, beforeEach, expect, test } from "vitest";
import { toldApproval, toldResult } from "../../src/agent/told.ts";
import { sentence } from "../../src/messages/index.ts";
import { t, useLanguage } from "../../src/messages/telling.ts";

beforeEach(() => useLanguage("zh", ["screen"]));
afterEach(() => useLanguage("en", []));

test("a command that holds one of our sentences is shown exactly, and only our line under it is told", () => {
  const command = `echo ${sentence("agent.interrupted")}`;
  const preview = `${command}\n\n${sentence("shell.complaint", { said: "x" })}`;
  expect(toldApproval({ kind: "approval", title: "", preview, format: "command", rules: [] }).preview).toBe(
    `${command}\n\n${t("shell.complaint", { said: "x" })}`,
  );
});

test("a failure of ours is told, but not a file's text or a command's output", () => {
  const text = sentence("agent.interrupted");
  expect(toldResult({ kind: "read", text, isError: true })).toBe("已中断。");
  expect(toldResult({ kind: "read", text, isError: false })).toBe(text);
  expect(toldResult({ kind: "execute", text, isError: true })).toBe(text);
});

test("a tool's own outcome is told, but not the same words in a command's output", () => {
  const status = sentence("outcome.exited", { code: 0 });
  expect(toldResult({ kind: "execute", text: `${status}\n${status}`, isError: false })).toBe(`${status}\n[退出码 0]`);
});
