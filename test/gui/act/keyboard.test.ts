import { expect, test } from "vitest";
import { chordsOf } from "../../../src/gui/act/keys.ts";
import { compareTyped, isInsertion } from "../../../src/gui/act/read-back.ts";

test.each([
  ["Ctrl+S", [["Control", "s"]]],
  ["ctrl + shift + s", [["Control", "Shift", "s"]]],
  ["Down  page_down Return", [["ArrowDown"], ["PageDown"], ["Enter"]]],
  [
    "Ctrl++ A",
    [
      ["Control", "+"],
      ["Shift", "a"],
    ],
  ],
])("the keys %j are read", (keys, chords) => {
  expect(chordsOf(keys)).toEqual(chords);
});

test.each([
  ["hello", "Text goes in with type"],
  ["a+b", "can be held"],
  [" ", "Give from 1"],
])("the keys %j are an error", (keys, message) => {
  expect(() => chordsOf(keys)).toThrow(message);
});

test.each([
  ["ad", "abcd", "bc", true],
  ["old name.txt", "new.txt", "new", true],
  ["abc", "abc", "b", false],
  ["", "f(x))", "f(x)", false],
  ["", "a2b.com", "a@b.com", false],
])("from %j to %j by typing %j: %s", (was, is, text, fits) => {
  expect(isInsertion(was, is, text)).toBe(fits);
});

test("a Windows path reads back with its slashes turned round, and no other text does", () => {
  const field = { role: "textbox", name: "Source" };
  expect(compareTyped(field, "C:/src/app", "C:\\src\\app").proven).toBe(true);
  expect(compareTyped(field, "C:/src/ap", "C:\\src\\app").proven).toBeUndefined();
  expect(compareTyped(field, "corp/anna", "corp\\anna").proven).toBeUndefined();
});

test("characters lost inside a path are told from a caret that has moved on", () => {
  const field = { role: "textbox", name: "Build" };
  expect(compareTyped(field, "C:/arn/out", "C:\\a\\run\\out")).toMatchObject({ hasLost: true, hasGaps: true });
  expect(compareTyped(field, "C:/a/r", "C:\\a\\run\\out")).toMatchObject({ hasLost: true, hasGaps: false });
});
