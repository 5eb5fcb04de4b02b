import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readArguments, readFinalArguments } from "../../src/model/arguments.ts";

const REFUSED = { arguments: {}, fault: expect.stringContaining("not run") };

test.each([
  ["", {}],
  ["null", {}],
  [JSON.stringify('{"a":"x\\ny"}'), { a: "x\ny" }],
  ['{\\"a\\":1}', { a: 1 }],
  ['```json\n{"a": "```"}\n```', { a: "```" }],
  ['{"a": [1, 2,], "b": "x,}",}', { a: [1, 2], b: "x,}" }],
  [`{'a': 'it\\'s "so"', 'b': True, 'c': None, 'd': 'None'}`, { a: `it's "so"`, b: true, c: null, d: "None" }],
  ['{"a": "one\n\t“two” // three"}', { a: "one\n\t“two” // three" }],
  ['{path: "a" // which\n "b": 2}', { path: "a", b: 2 }],
  ['{"pattern": "\\d+\\.py"}', { pattern: "\\d+\\.py" }],
  ['{"a": {"b": 1}}}', { a: { b: 1 } }],
  ['{"id": 9007199254740991, "b": "1234567890123456789"}', { id: 9007199254740991, b: "1234567890123456789" }],
])("%j is understood", (input, expected) => {
  expect(readArguments(input)).toEqual({ arguments: expected });
});

test.each([
  '{"a": "half',
  '{"a": "whole"',
  '{"a": [1, 2}',
  '{"a": }',
  '{"a": "x", "b"}',
  '{"a": [1, ...]}',
  '{"a": "say "hi" now"}',
  '{"a": ["x = "" + y"]}',
  '{"a": "x" + "y"}',
  '{"a": "C:\\Users\\new"}',
  '{"a": "one\nprint(\'\\n\')"}',
  '{"a": 1}{"a": 2}',
  "[1]",
  JSON.stringify('{"a": "half'),
])("%j is refused, since mending it would be a guess", (input) => {
  expect(readArguments(input)).toEqual(REFUSED);
});

test("an integer that would be rounded is refused by name", () => {
  for (const input of ['{"a":[{"id":1234567890123456789}]}', "{id: 1234567890123456789,}"]) {
    expect(readArguments(input)).toEqual({ arguments: {}, fault: expect.stringContaining("1234567890123456789") });
  }
});

test("no beginning of a call is run, and a mended call keeps every string", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: fc.constantFrom(..."\"'\\{}[],:/*\n n1“`") })), (texts) => {
      const json = JSON.stringify({ texts });
      for (let end = 1; end < json.length; end++) expect(readArguments(json.slice(0, end)).fault).toBeDefined();
      expect(readArguments(`${json.slice(0, -1)},}`)).toEqual({ arguments: { texts } });
    }),
  );
});

test("at the output limit only valid JSON counts as whole", () => {
  expect(["", "{'a': 1}"].map(readFinalArguments)).toEqual([REFUSED, REFUSED]);
  expect(readFinalArguments('{"a": 1}')).toEqual({ arguments: { a: 1 } });
});
