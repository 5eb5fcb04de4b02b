import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sensibleCalls } from "../../../src/agent/small/choices.ts";

const server = { enum: ["gui", "git", "tickets"] };
const TOOLS = [
  ...["read", "search", "edit", "write", "move", "delete"].map((name) => ({ name: `files__${name}`, inputSchema: {} })),
  { name: "shell__run", inputSchema: {} },
  { name: "load_tools", inputSchema: { properties: { server } } },
];

function callsFor(request, text = "a\n", files = ["a.txt"]) {
  return sensibleCalls(TOOLS, {
    request,
    files,
    opened: ["a.txt"],
    seen: new Map([["a.txt", text]]),
    isProtected: () => false,
  });
}
const fieldsOf = (calls, tool) => calls.filter(({ name }) => name === tool).map((call) => call.inputSchema.properties);

test.each([
  ["Why is it slow?", "run"],
  ["这个函数做什么？", "run"],
  ["Can you fix it?", "edit write run"],
  ["Can you translate a.txt into French?", "edit write run"],
  ["Add a line", "write run"],
  ["Rename a.txt", "edit write move run"],
  ["删掉旧文件", "edit write delete run"],
])("%s is offered %s", (request, names) => {
  const offered = callsFor(request).flatMap(({ name }) => name.split("__")[1] ?? []);
  expect(offered.join(" ")).toBe(names);
});

test("reading is offered while a file has not been seen", () => {
  expect(callsFor("Why?", "a\n", ["a.txt", "b.txt"]).map(({ name }) => name)).toContain("files__read");
});

test("a built-in server is offered for its words, and the user's own always", () => {
  expect(fieldsOf(callsFor("Fix it"), "load_tools")).toEqual([{ server: { enum: ["tickets"] } }]);
  expect(fieldsOf(callsFor("点击保存按钮"), "load_tools")).toEqual([{ server: { enum: ["gui", "tickets"] } }]);
});

test("a name from the request that occurs twice can be replaced everywhere", () => {
  const [, everywhere] = fieldsOf(callsFor("Rename old_name to new_name", "old_name(old_name)\n"), "files__edit");
  expect(everywhere).toMatchObject({ old_string: { enum: ["old_name"] }, replace_all: { const: true } });
});

test("every text that is offered for an edit occurs exactly once", () => {
  const lines = fc.array(fc.constantFrom("a", "  a", "ab", "}", "", "\tb"), { maxLength: 12 });
  const property = fc.property(lines, fc.constantFrom("\n", "\r\n"), (chosen, lineEnd) => {
    const [fields] = fieldsOf(callsFor("Fix it", chosen.join(lineEnd)), "files__edit");
    for (const part of fields?.old_string.enum ?? []) expect(chosen.join("\n").split(part)).toHaveLength(2);
  });
  fc.assert(property, { seed: 1 });
});
