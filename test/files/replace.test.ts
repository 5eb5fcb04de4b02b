import * as fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { isReservedOnWindows } from "../../mcp-servers/files/locate.ts";
import { editBytes, rewriteBytes } from "../../mcp-servers/files/recode.ts";

const SAVED_AS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  (text) => iconv.encode(text, "gbk"),
];
const edit = (text, from, to, all = false) =>
  editBytes(Buffer.from(text), { from, to, all }, "gb18030").bytes.toString();

test("an edit changes only what it was asked to, in any encoding and among any line ends", async () => {
  const around = fc.string({ unit: fc.constantFrom("a", " ", "\t", "\n", "\r\n", "中", "文", "$&"), maxLength: 30 });
  const added = fc.string({ unit: fc.constantFrom("b", "\n", "新", "$&", "$1", "\\"), maxLength: 8 });
  const holds = (save, end, before, after, text) => {
    const file = (middle) => save(`# 注释\n${before}${middle.replaceAll("\n", end)}${end}${after}`);
    expect(editBytes(file("<1\n2>"), { from: "<1\n2>", to: `<${text}>` }, "gb18030").bytes).toEqual(file(`<${text}>`));
  };
  const property = fc.property(
    fc.constantFrom(...SAVED_AS),
    fc.constantFrom("\n", "\r\n"),
    around,
    around,
    added,
    holds,
  );
  await fc.assert(property, { seed: 20261225, numRuns: 500 });
});

test("bytes of no known encoding survive an ASCII edit, and refuse any other", () => {
  const file = (word) => Buffer.from(`caf\xe9 \xff\n${word}\n`, "latin1");
  expect(editBytes(file("old"), { from: "old", to: "new" }, "gb18030").bytes).toEqual(file("new"));
  expect(() => editBytes(file("old"), { from: "old", to: "新" }, "gb18030")).toThrow(/only ASCII/);
});

test("a rewritten file keeps its encoding and line ends", () => {
  for (const save of SAVED_AS)
    expect(rewriteBytes(save("旧的\r\n"), "新\n的\n", "gb18030").bytes).toEqual(save("新\r\n的\r\n"));
});

test("several matches are listed, unless all are meant", () => {
  expect(() => edit("a\nb\na\n", "a", "c")).toThrow(/2 times, at lines 1, 3/);
  expect(() => edit("aaa", "aa", "b")).toThrow(/2 times/);
  expect(edit("a\r\nb\na\n", "a", "c\nd", true)).toBe("c\r\nd\r\nb\nc\nd\n");
});

test.each([
  ["def f():\n\treturn 2", /closest lines are:\n2\tdef f/],
  ["2\tdef g():", /closest lines are:\n2\tdef f/],
  ["nothing like it at all", /Read the file again/],
])("no match for %j says what is there", (from, hint) => {
  expect(() => edit("# top\ndef f():\n\treturn 1\n", from, "x")).toThrow(hint);
});

test("names that Windows cannot open again are known", () => {
  expect(["nul", "CON.txt", "com1", "a:b", "a.", "a "].filter(isReservedOnWindows)).toHaveLength(6);
  expect(["null", "console.txt", ".env", "中 文"].filter(isReservedOnWindows)).toEqual([]);
});
