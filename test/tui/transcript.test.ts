import { stripVTControlCharacters as plain } from "node:util";
import { createPatch } from "diff";
import { expect, test } from "vitest";
import { eventsOf } from "../../src/agent/history/replay.ts";
import { Transcript } from "../../src/tui/output/transcript.ts";

function drawn(...events) {
  const rows = [];
  const transcript = new Transcript({ width: 80, print: (more) => rows.push(...more) });
  for (const event of events) transcript.add(event);
  return plain(rows.join("\n"));
}

const LINES = "first\n2\n3\n4\n5\n6\nlast";
const start = (id) => ({ type: "tool_start", id, name: "any", kind: "other", arguments: {} });
const end = (fields) => ({ type: "tool_end", id: "1", name: "any", text: LINES, isError: false, ...fields });

test.each([
  [{ kind: "execute" }, /│ last$/],
  [{ kind: "desktop" }, /any +first . 7 lines$/],
  [{ kind: "board" }, /any +first . 7 lines$/],
  [{ kind: "other", name: "shell__run" }, /shell run +7 lines$/],
  [{ kind: "other", isError: true }, /Ctrl\+O\n +│ 3\n.*│ last$/s],
  [{ kind: "edit", isError: true, details: { error: { code: "any" } } }, /Ctrl\+O\n +│ first\n.*│ 5$/s],
  [{ kind: "execute", isError: true, details: { error: { code: "policy.user_refused" } } }, /any +you refused$/],
])("a result of %j is drawn by its kind and code", (fields, look) => {
  expect(drawn(end(fields))).toMatch(look);
});

test("a diff is left out only under the call whose question showed it", () => {
  const diff = createPatch("a", "old\n", "new\n");
  const asked = { type: "question", call: "1", question: { kind: "approval", format: "diff", preview: diff } };
  const edited = (id) => end({ id, kind: "edit", details: { diff } });
  expect(drawn(start("1"), start("2"), asked, edited("1"), edited("2"))).toMatch(
    /^\n. any +\+1 -1\n. any +\+1 -1\n +1 - old\n +1 \+ new$/,
  );
});

test("a check is drawn with its command, and with the end of its output only if it failed", () => {
  const check = (passed) => ({ type: "check", command: "npm test", passed, output: LINES });
  expect(drawn(check(true))).toMatch(/^\n. check npm test +passed$/);
  expect(drawn(check(false))).toMatch(/^\n. check npm test +7 lines . Ctrl\+O\n +│ 3\n.*│ last$/s);
});

test("a resumed call is drawn as it was when it ran", () => {
  const message = { role: "tool", id: "1", name: "any", text: LINES, isError: false };
  expect(drawn(...eventsOf(message, { toolKind: () => "execute" }))).toBe(drawn(end({ kind: "execute" })));
});
