import { expect, onTestFinished, test } from "vitest";
import { FOR_LOG, progressPrinter } from "../../src/cli/progress.ts";
import { sentence } from "../../src/messages/index.ts";
import { tell, useLanguage } from "../../src/messages/telling.ts";
import { noteOn, toldLog } from "../../src/runs/told.ts";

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

test("a log is English in any language, and is told as the same run is on stderr", async () => {
  await useLanguage("zh", ["stderr"]);
  onTestFinished(() => useLanguage("en", []));
  const events = [
    { type: "reasoning", delta: "嗯" },
    ...failed("execute", `error: x\n${sentence("outcome.exited", { code: 1 })}`),
    { type: "tool_end", id: "2", name: "other", kind: "read", text: "1\n2\n3", isError: false },
    { type: "check", command: "make", passed: true },
  ];
  const chunks = [];
  events.forEach(progressPrinter({ write: (chunk) => chunks.push(chunk) }, FOR_LOG));
  const log = chunks.join("");
  expect(log).toBe("thinking: 嗯\n> any a\n  failed: error: x [Exit code 1.]\n  other: 3 lines\ncheck passed: make\n");
  const told = "思考：嗯\n> any a\n  失败：error: x [退出码 1]\n  other：3 行\n检查通过：make\n";
  expect(toldLog(log, chunks.flatMap(noteOn), (text) => tell(text, "stderr"))).toBe(told);
  expect(printed(...events)).toBe(told);
});
