import { expect, test } from "vitest";
import { progressPrinter } from "../../src/cli/progress.ts";

function printed(...events) {
  let text = "";
  events.forEach(progressPrinter({ write: (more) => (text += more) }));
  return text;
}

const failed = (kind, text, details) => [
  { type: "tool_start", id: "1", name: "any", kind, arguments: { path: "a" } },
  { type: "tool_end", id: "1", name: "any", kind, text, isError: true, details },
];

test("a failure of ours is shown from its start, whatever lines it quotes", () => {
  const text = "No match in a.\nThe nearest is:\nerror: quoted\nlast";
  expect(printed(...failed("edit", text, { error: { code: "any", data: {} } }))).toContain("failed: No match in a.");
});

test("a failed command is shown by its error and its ending", () => {
  const text = "compiling\nerror: no such type\nnote: here\nexit 1";
  expect(printed(...failed("execute", text))).toBe("> any a\n  failed: error: no such type exit 1\n");
});

test("a failed check shows the claim that it refutes and the end of its output", () => {
  const check = { type: "check", command: "npm test", output: "1\n2\n3\n4\n5\n6\n" };
  const said = (delta) => ({ type: "text", delta });
  expect(printed(said("Fixed."), { ...check, passed: false }, said("Now fixed."), { ...check, passed: true })).toBe(
    "Fixed.\ncheck failed: npm test\n  2\n  3\n  4\n  5\n  6\ncheck passed: npm test\n",
  );
});
