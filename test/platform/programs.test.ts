import { chmodSync } from "node:fs";
import { relative } from "node:path";
import { expect, test } from "vitest";
import { applicationAt, findApplication, whereIs } from "../../src/platform/programs.ts";
import { sandbox } from "../support/sandbox.ts";

function folders() {
  const box = sandbox({ "plain/tool": "", "folder/tool/inside": "", "first/tool": "", "second/tool": "" });
  for (const name of ["first/tool", "second/tool"]) chmodSync(box.path(name), 0o755);
  return box;
}

test("the first file on PATH that can run is found", () => {
  const box = folders();
  const path = ["missing", "plain", "folder", "first", "second"].map(box.path).join(":");
  expect(whereIs("tool", path)).toBe(box.path("first/tool"));
  expect(whereIs("other", path)).toBeUndefined();
  expect(whereIs(box.path("second/tool"), path)).toBe(box.path("second/tool"));
});

test("a relative folder on PATH is not searched, since a project could put a program there", () => {
  const path = relative(process.cwd(), folders().path("first"));
  expect(whereIs("tool", path)).toBeUndefined();
  expect(findApplication("tool", path)).toBeUndefined();
});

test("an application may be named as on Windows, and is never a folder", () => {
  const box = folders();
  expect(findApplication("Tool.exe", box.path("first"))).toBe(box.path("first/tool"));
  expect(applicationAt(box.path("first/tool"))).toBe(box.path("first/tool"));
  expect(applicationAt(box.path("folder/tool"))).toBeUndefined();
});
