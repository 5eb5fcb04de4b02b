import { execFileSync } from "node:child_process";
import { linkSync, readFileSync } from "node:fs";
import { applyPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { unifiedDiff } from "../../src/checkpoints/unified-diff.ts";
import { builtInServer } from "../support/mcp.ts";
import { sandbox } from "../support/sandbox.ts";
import { workbench } from "./workbench.ts";

const project = workbench("files", ["write"]);
const change = (path, from, to) => ({ path, old_string: from, new_string: to });

test("a legacy file is edited in files.encoding, and the result says so", async () => {
  const box = project({ a: Buffer.from("crème\ntea\n", "latin1") }, { files: { encoding: "windows-1252" } });
  expect(await box.text("edit", change("a", "tea", "thé"))).toMatch(/written as windows-1252/);
  expect(await box.text("edit", change("a", "thé", "茶"))).toMatch(/^Nothing was written.*no "茶"/);
  expect(readFileSync(box.path("a"), "latin1")).toBe("crème\nthé\n");
});

test("UTF-8 that is cut off is read and edited as UTF-8", async () => {
  const cut = (text) => Buffer.from(text).subarray(0, -1);
  const box = project({ log: cut("启动完成\n连接中") });
  expect(await box.text("read", { path: "log" })).toContain("启动完成");
  await box.call("edit", change("log", "完成", "失败"));
  expect(readFileSync(box.path("log"))).toEqual(cut("启动失败\n连接中"));
});

test("a name from a Mac is found as a model types it, and a deny holds for it", async () => {
  const files = { "été/résumé 9\u202fAM.txt": "old", "clé.txt": "hunter2" };
  const decomposed = Object.entries(files).map(([name, text]) => [name.normalize("NFD"), text]);
  const permissions = { allow: ["write"], deny: ["read(./clé.txt)"] };
  const box = project(Object.fromEntries(decomposed), { permissions });
  await box.call("edit", change("été/résumé 9 AM.txt", "old", "new"));
  expect(box.read(decomposed[0][0])).toBe("new");
  expect(await box.text("read", { path: "clé.txt" })).toMatch(/^Refused/);
});

test("the model is told of a hard link that keeps the old content", async () => {
  const box = project({ a: "old" });
  linkSync(box.path("a"), box.path("b"));
  expect(await box.text("edit", change("a", "old", "new"))).toMatch(/old content stays in 1 other hard link/);
});

test("a pipe is neither read nor written", async () => {
  const box = project();
  execFileSync("mkfifo", [box.path("pipe")]);
  const calls = { read: { path: "pipe" }, write: { path: "pipe", content: "" }, edit: change("pipe", "a", "b") };
  for (const [tool, args] of Object.entries(calls)) expect(await box.text(tool, args)).toMatch(/a device or a pipe/);
});

test("two servers that edit one file lose no confirmed edit", async () => {
  const box = sandbox({ a: Array.from({ length: 40 }, (_, index) => `old${index};`).join("\n") });
  const servers = await Promise.all([builtInServer(box, "files"), builtInServer(box, "files")]);
  const confirmed = [];
  const work = async (server, side) => {
    for (let index = side; index < 40; index += 2) {
      await server.call("read", { path: "a" });
      const { isError } = await server.call("edit", change("a", `old${index};`, `new${index};`));
      if (!isError) confirmed.push(`new${index};`);
    }
  };
  await Promise.all(servers.map(work));
  expect(confirmed).not.toEqual([]);
  expect(box.read("a").split("\n")).toEqual(expect.arrayContaining(confirmed));
});

test("a file of 16 MiB in short lines is edited within a heap of 128 MiB", async () => {
  const box = sandbox({ a: `${"1,2\n".repeat(4_190_000)}old\n` });
  const server = await builtInServer(box, "files", { env: { NODE_OPTIONS: "--max-old-space-size=128" } });
  expect((await server.call("edit", change("a", "old", "new"))).text).toBe("Edited a at line 4190001.");
  expect((await server.call("edit", { ...change("a", "2", "3"), replace_all: true })).text).toMatch(/4190000 places/);
  expect((await server.call("edit", change("a", "  1,3\n  new", "  1,3\n  end"))).text).toMatch(/fitted/);
  expect(box.read("a") === `${"1,3\n".repeat(4_190_000)}end\n`).toBe(true);
});

test("a diff turns the old text into the new one", async () => {
  const text = fc.string({ unit: fc.constantFrom("a\n", "b\n", "\n", "c"), maxLength: 12 });
  const holds = (head, old, fresh, tail) => {
    const before = head + old + tail;
    const after = head + fresh + tail;
    expect(applyPatch(before, unifiedDiff("a", before, after))).toBe(after);
  };
  await fc.assert(fc.property(text, text, text, text, holds), { seed: 20261229, numRuns: 1000 });
});

test("a diff has its place's line numbers, and says where it is cut", () => {
  const lines = "1\n2\n3\n4\n5\nold\n7\n8\n9\n10\n";
  expect(unifiedDiff("a", lines, lines.replace("old", "new"))).toBe(
    "--- a\n+++ a\n@@ -3,7 +3,7 @@\n 3\n 4\n 5\n-old\n+new\n 7\n 8\n 9\n",
  );
  expect(unifiedDiff("a", "a\n".repeat(9), "bb\n".repeat(9), 6)).toMatch(
    /@@\n-a\n-a\n\+bb\n\+bb\n\[The change goes on/,
  );
});

test("an edit that cannot match names the cause: an empty file, or lines that end in CR", async () => {
  const box = project({ empty: "", mac: "a\rb\r" });
  expect(await box.text("edit", change("empty", "a", "b"))).toMatch(/is empty.*Use write/);
  expect(await box.text("edit", change("mac", "a\nb", "a\nc"))).toMatch(/end in CR alone/);
  await box.call("edit", change("mac", "b", "c"));
  expect(box.read("mac")).toBe("a\rc\r");
});
