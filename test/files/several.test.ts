import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { workbench } from "./workbench.ts";

const project = workbench("files", ["write"]);
const pair = (old_string, new_string) => ({ old_string, new_string });

test("several edits apply in turn, all or none", async () => {
  const box = project({ a: "one\r\ntwo\r\n" });
  expect(await box.text("edit", { path: "a", edits: [pair("one", "1"), pair("three", "3")] })).toMatch(
    /^Nothing was changed, because edit 2/,
  );
  expect(await box.text("edit", { path: "a" })).toContain("Give old_string");
  expect(box.read("a")).toBe("one\r\ntwo\r\n");
  await box.call("edit", { path: "a", edits: [pair("one", "1\n1.5"), pair("1.5\ntwo", "2")] });
  expect(box.read("a")).toBe("1\r\n2\r\n");
});

test.each([
  ["a.json", '// note\n{"a": [1,]}', "]"],
  ["a.yaml", "a: [1]\n", "]"],
  ["a.ts", "enum A { b }\nexport const a: number[] = [1];\n", "1]"],
  ["a.cjs", "const a = [1];\nreturn a;\n", "]"],
  ["a.sh", "if true; then echo; fi\n", "fi"],
  ["a.py", "# 注释\r\na = [1]\r\n", "]"],
])("an edit that breaks %s says so, once", async (path, text, end) => {
  const box = project();
  expect(await box.text("write", { path, content: text })).not.toContain("syntax");
  expect(await box.text("edit", { path, ...pair(end, " ") })).toContain(`${path} now has a syntax error`);
  expect(await box.text("write", { path, content: `\n${box.read(path)}` })).not.toContain("syntax");
});

test("search gives context, or only files", async () => {
  const box = project({ a: "1\n2\nx\n4\nx\n6\n7\n8\nx\n", b: iconv.encode("上\r\nx\r\n", "gbk"), c: "" });
  expect((await box.text("search", { pattern: "x", context: 1 })).split("\n").join(" ")).toBe(
    "a-2-2 a:3:x a-4-4 a:5:x a-6-6 -- a-8-8 a:9:x -- b-1-上 b:2:x",
  );
  expect(await box.text("search", { pattern: "x|上", files_only: true })).toBe("a\nb");
});

test("a cut search gives the total, less what is hidden", async () => {
  const box = project({ a: "x\n".repeat(900), b: "x\n", ".env": "x\n" }, { permissions: { deny: ["read(.env)"] } });
  expect(await box.text("search", { pattern: "x" })).toMatch(/\[901 matching lines in 2 files\. Only 200 are shown/);
});
