import { chmodSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { writeAtomic } from "../../src/platform/atomic.ts";
import { fitOutput } from "../../src/platform/output.ts";
import { readStored, writeStored } from "../../src/platform/stored.ts";
import { errorOnFullDisk } from "../support/full-disk.ts";
import { sandbox } from "../support/sandbox.ts";

test("a replaced file keeps its mode, and a symbolic link to it stays a link", () => {
  const box = sandbox({ "run.sh": "old" });
  chmodSync(box.path("run.sh"), 0o775);
  symlinkSync("run.sh", box.path("link"));
  expect(writeAtomic(box.path("link"), "new")).toEqual({ brokenLinks: 0 });
  expect(box.read("run.sh")).toBe("new");
  expect(statSync(box.path("run.sh")).mode & 0o777).toBe(0o775);
  expect(lstatSync(box.path("link")).isSymbolicLink()).toBe(true);
});

test("other hard links keep the old content, and are counted", () => {
  const box = sandbox({ a: "old" });
  for (const name of ["b", "c"]) linkSync(box.path("a"), box.path(name));
  expect(writeAtomic(box.path("a"), "new")).toEqual({ brokenLinks: 2 });
  expect(["a", "b", "c"].map(box.read)).toEqual(["new", "old", "old"]);
});

test.each([
  ["atomic", 'it.writeAtomic(PATH, "x".repeat(9000))', "EFBIG"],
  ["stored", 'it.writeStored(PATH, 1, { text: "x".repeat(9000) })', "platform.cannot_save"],
])("on a full disk, %s.ts leaves the old file and no draft", (file, code, error) => {
  const box = sandbox({ "a.json": "old" });
  expect(errorOnFullDisk(`platform/${file}.ts`, code.replace("PATH", JSON.stringify(box.path("a.json"))))).toBe(error);
  expect(readdirSync(box.project)).toEqual(["a.json"]);
  expect(box.read("a.json")).toBe("old");
});

test("long output is kept whole, or on a full disk not at all", () => {
  const box = sandbox();
  const code = `it.fitOutput("x".repeat(9000), 100, ${JSON.stringify(box.home)})`;
  expect(errorOnFullDisk("platform/output.ts", code)).toBe("");
  expect(readdirSync(box.path("../home/output"))).toEqual([]);
  const [, file] = /is in (\S+)/.exec(fitOutput("x".repeat(9000), 100, box.home));
  expect(box.read(file)).toHaveLength(9000);
});

test("a stored file comes back as it was written, and only its owner can read it", () => {
  const path = sandbox().path("new/a.json");
  expect(readStored(path, 1)).toBeUndefined();
  writeStored(path, 1, { name: "说明" });
  expect(readStored(path, 2)).toEqual({ name: "说明", version: 1 });
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test.each([
  ['{"version": 2}', "platform.newer_format"],
  ["{}", "platform.no_format_version"],
  ["null", "platform.no_format_version"],
  ['{"version": 1', "platform.not_json"],
])("the stored file %s is refused as %s", (text, code) => {
  expect(() => readStored(sandbox({ a: text }).path("a"), 1)).toThrow(expect.objectContaining({ code }));
});
