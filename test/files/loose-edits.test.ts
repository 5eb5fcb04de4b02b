import * as fc from "fast-check";
import { expect, test } from "vitest";
import { replaceText } from "../../mcp-servers/files/edit/replace.ts";

const edit = (text, from, to, more = {}) => replaceText(text, { from, to, ...more }).text;

test.each([
  [
    "spaces for tabs",
    "f:\n\tif a:\n\t\tb\n",
    "    if a:\n        b",
    "    if a:\n        if c:\n            b\n    d",
    "f:\n\tif a:\n\t\tif c:\n\t\t\tb\n\td\n",
  ],
  ["tabs for spaces", "f:\n  a\n", "\ta", "\tif b:\n\t\ta", "f:\n  if b:\n    a\n"],
  ["another width", "f:\n    a\ng\n", "f:\n  a", "f:\n  if b:\n    a", "f:\n    if b:\n        a\ng\n"],
  [
    "a shifted block",
    "c:\n    f:\n        a\n",
    "f:\n    a",
    "f:\n    a\n\ng:\n    b",
    "c:\n    f:\n        a\n\n    g:\n        b\n",
  ],
  [
    "a first line without its indent",
    "c:\n\tf:\n\t\ta\n",
    "f:\n        a",
    "f:\n        a\n    g:\n        b",
    "c:\n\tf:\n\t\ta\n\tg:\n\t\tb\n",
  ],
  ["one line with too little indent", "f:\n    a\n", "  a", "  b\n  a", "f:\n    b\n    a\n"],
  ["a line that the edit indents", "f:\n\ta\n\tb\n", "    a\n    b", "    a\n        b", "f:\n\ta\n\t\tb\n"],
  ["new text that is indented rightly", "f:\n\ta\n", "    a", "\tb\n\tc", "f:\n\tb\n\tc\n"],
  [
    "trailing blanks in the file",
    "a  \r\n \r\nb\t\r\nc\r\n",
    "a\n\nb\n",
    "a\n\nb\nx\n",
    "a  \r\n \r\nb\t\r\nx\r\nc\r\n",
  ],
  ["trailing blanks in the edit", "a\nb\n", "a \nb ", "a \nc ", "a\nc\n"],
  ["a missing last line end", "a\nb", "b\n", "c\n", "a\nc"],
  ["a removed line", "f:\n\ta\n\tb\n", "    a\n", "", "f:\n\tb\n"],
  ["a removed line with the end before it", "f:\r\n\ta\r\n\tb\r\n", "\n    a", "", "f:\r\n\tb\r\n"],
  ["a no-break space", "It costs 10\u00a0EUR here.\n", "costs 10 EUR", "costs 12 EUR", "It costs 12\u00a0EUR here.\n"],
  [
    "curly quotes in the file",
    "say “it’s old”\n",
    `say "it's old"`,
    `# note\nsay "it's new"`,
    "# note\nsay “it’s new”\n",
  ],
  ["curly quotes in the edit", 'x = "a"\n', "x = “a”", "x = “b”", 'x = "b"\n'],
  ["line numbers", "a\n\n\tb\n", "1\ta\n2\n3\t\tb", "1\ta\n2\n3\t\tc\n\td", "a\n\n\tc\n\td\n"],
  ["line numbers in the old text alone", "f:\n  a\n", "2\t  a", "  b", "f:\n  b\n"],
])("an edit applies in spite of %s", (_, text, from, to, result) => {
  expect(edit(text, from, to)).toBe(result);
});

test.each([
  ["two places", "f:\n\ta\ng:\n\ta\n", "  a", "  b", /nearly matches at lines 2, 4/],
  ["other blanks inside a line", "\tx = 1\n", "  x=1", "  x=2", /not found/],
  ["the other kind of quote", "\tx = 'a'\n", '  x = "a"', "  y", /not found/],
  ["part of a word", "\tmax = 1\n\ty = 25\n", "x = 1\n  y = 2", "z", /not found/],
  ["the end of a comment", "# was: x = 1\n", "    x = 1", "    x = 2", /not found/],
  ["a missing blank line", "a\n\nb\n", "a\nb", "c", /not found/],
  ["nothing but blanks", "a\n\tb\n", "  ", " ", /not found/],
  ["nesting that the file lacks", "if a:\n\tb\nc\n", "if a:\n  b\n  c", "if a:\n  b\n  c\n  d", /only in white space/],
  ["a table's own numbers", "7\tapple\n", "1\tapple", "1\tpear", /not found/],
  ["a dash of another kind", "pages 1\u20135\n", "pages 1-5", "pages 1-6", /hold U\+2013/],
  ["a change that is there already", "f:\n\ta\n", "  a", "\ta", /already has/],
])("no edit applies with %s", (_, text, from, to, message) => {
  expect(() => edit(text, from, to, { all: true })).toThrow(message);
});

test("an exact match wins over loose ones, and its new text is taken as it is", () => {
  expect(edit("\ta\n\tb\n  a\n  b\n", "  a\n  b", "c")).toBe("\ta\n\tb\nc\n");
  expect(edit("f:\n    a\n", "a", "b\nc")).toBe("f:\n    b\nc\n");
  expect(edit("apple\n", "apple", "1\tapple")).toBe("1\tapple\n");
});

test("a small model's lines from the margin, or with numbers, are put where it meant them", () => {
  const small = (from, to) => edit("f:\n    a\n", from, to, { small: true });
  expect(small("a", "b\nc")).toBe("f:\n    b\n    c\n");
  expect(small("a", "if b:\n    a")).toBe("f:\n    if b:\n        a\n");
  expect(small("a", "if b:\n        a")).toBe("f:\n    if b:\n        a\n");
  expect(small("a", "a\n\ng:\n    b")).toBe("f:\n    a\n\ng:\n    b\n");
  expect(small("    a", "2\t    b\n3\t    c")).toBe("f:\n    b\n    c\n");
});

test("however a block is misquoted, the result is the edit made in the file's own style", async () => {
  const unit = fc.constantFrom("\t", "  ", "    ");
  const line = fc.record({ move: fc.integer({ min: -1, max: 1 }), trailing: fc.constantFrom("", "", " ", "\t") });
  const cases = fc.record({
    fileUnit: unit,
    modelUnit: unit,
    end: fc.constantFrom("\n", "\r\n"),
    shape: fc.array(line, { minLength: 2, maxLength: 8 }),
    shift: fc.integer({ min: -1, max: 2 }),
    numbered: fc.boolean(),
    changed: fc.nat(),
  });
  const holds = ({ fileUnit, modelUnit, end, shape, shift, numbered, changed }) => {
    let depth = 1;
    const lines = shape.map(({ move, trailing }, index) => {
      depth = Math.max(1, depth + (index > 0 ? move : 0));
      return { depth, trailing, body: `say${index}(“old”,\u00a0${index})` };
    });
    // Where the old text happens to be indented rightly after its first line, the new text is taken at its word.
    fc.pre(
      fileUnit === modelUnit ||
        lines.slice(1).some((of) => fileUnit.repeat(of.depth) !== modelUnit.repeat(of.depth + shift)),
    );
    const at = changed % lines.length;
    const edited = lines.toSpliced(
      at,
      1,
      { ...lines[at], body: lines[at].body.replace("old", "new") },
      { depth: lines[at].depth + 1, trailing: "", body: "deeper" },
    );
    const inFile = (block) =>
      [
        "top",
        `${fileUnit}one`,
        ...block.map((of) => fileUnit.repeat(of.depth) + of.body + of.trailing),
        "end",
        "",
      ].join(end);
    const asTyped = (block) =>
      block
        .map((of, index) => (numbered ? `${index + 3}\t` : "") + modelUnit.repeat(of.depth + shift) + of.body)
        .join("\n")
        .replace(/[“”]/g, '"')
        .replaceAll("\u00a0", " ");
    expect(edit(inFile(lines), asTyped(lines), asTyped(edited))).toBe(inFile(edited));
  };
  await fc.assert(fc.property(cases, holds), { seed: 20261229, numRuns: 3000 });
});

test("an edit whose visible characters differ from the file's never applies", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "(", " ", "\t", "\n", "\r\n"), maxLength: 20 });
  const visible = (of) => of.replace(/\s/g, "");
  const holds = (file, from) => {
    let result;
    try {
      result = edit(file, from, "NEW");
    } catch (error) {
      return void expect(error.code).toMatch(/^files\./);
    }
    expect(visible(result).replace("NEW", visible(from))).toBe(visible(file));
  };
  await fc.assert(
    fc.property(
      text,
      text.map((of) => of.slice(0, 5)),
      holds,
    ),
    { seed: 20261229, numRuns: 5000 },
  );
});
