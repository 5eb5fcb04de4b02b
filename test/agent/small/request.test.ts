import { expect, test } from "vitest";
import { asLineEdit } from "../../../src/agent/small/line-edit.ts";
import { asksForChange, isTestToKeep } from "../../../src/agent/small/request.ts";

test.each([
  ["Fix the parser", true],
  ["写一个脚本", true],
  ["Write a haiku", false],
  ["Convert 5 miles to km", false],
  ["Don't change anything, just summarise app.py", false],
  ["How do I add a route?", false],
])("%s asks for a change: %s", (request, expected) => expect(asksForChange(request)).toBe(expected));

test.each([
  ["tests/test_a.py", "Change the parser so the tests pass", true],
  ["tests/test_a.py", "Make tests/test_a.py pass", true],
  ["tests", "Fix the parser", true],
  ["tests/test_a.py", "Fix the typo in tests/test_a.py", false],
  ["a.test.js", "Add a unit test", false],
  ["contest.py", "Fix it", false],
])("%s is kept from %j: %s", (path, request, expected) => expect(isTestToKeep(path, request)).toBe(expected));

test.each([
  ["return y", "    return y"],
  ["    return y", "    return y"],
  ["y = x\nreturn y", "    y = x\n    return y"],
  ["y = x\n    return y", "    y = x\n    return y"],
  ["if x:\n    return x", "    if x:\n        return x"],
  ["if x:\n        return x", "    if x:\n        return x"],
  ["return x\n\ndef g():\n    return 1", "    return x\n\ndef g():\n    return 1"],
])("the line %j is put in with the file's indentation", (new_string, expected) => {
  const edit = asLineEdit("def f(x):\n    return x\n", { old_string: "return x", new_string });
  expect(edit).toEqual({ old_string: "    return x", new_string: expected });
});

test("a deleted line leaves no empty one", () => {
  expect(asLineEdit("a\n  b\nc\n", { old_string: "b", new_string: "" })).toEqual({
    old_string: "  b\n",
    new_string: "",
  });
});
