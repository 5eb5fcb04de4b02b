// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { expect, test } from "vitest";
import { replay } from "../../../src/flows/replay.ts";
import { playRows } from "../../../src/flows/rows/play.ts";
import { FAILED, flowOf, scriptedHands } from "../support.ts";

const FLOW = `version: 1
app: a
steps:
  - focus: Desk
each_row:
  - type: \${name}
  - set: {text: Urgent, checked: "\${urgent}"}
  - read: {near: Order, as: order}
recover:
  - key: Escape
finally:
  - key: Ctrl+Q
`;

async function play(names, answers = {}, { text = FLOW, ...options } = {}) {
  const hands = scriptedHands(answers);
  const rows = names.map((name, at) => ({ number: at + 2, values: { name, urgent: "", ...name.more } }));
  const results = [];
  const onRowEnd = (_, result) => results.push(result);
  const ending = await playRows(flowOf(text, {}, { forRows: true }), rows, { ...hands, onRowEnd, ...options });
  const done = hands.done.filter((word) => !["Urgent", "Order"].includes(word));
  return { ...ending, done, results, statuses: results.map(({ status }) => status) };
}

test("a failed row is recovered from, and does not stop the rest", async () => {
  const { status, done, results } = await play(["a", "b", "c"], { b: FAILED });
  expect([status, done]).toEqual(["done", ["Desk", "a", "b", "Escape", "c", "Ctrl+Q"]]);
  expect(results).toEqual([
    { status: "done", message: "", values: { order: "read Order" } },
    { status: "failed", message: 'f.yaml:6: type "b": It is not there.', values: {} },
    { status: "done", message: "", values: { order: "read Order" } },
  ]);
});

test("a run of failures stops it, and a good row in between starts the count again", async () => {
  const { status, message, done } = await play([..."xxaxxxb"], { x: FAILED }, { maxFailures: 3 });
  expect([status, done.filter((word) => word.length === 1).join("")]).toEqual(["failed", "xxaxxx"]);
  expect(message).toContain("3 rows failed one after another");
});

test("no row is entered after recover has failed", async () => {
  const { message, done } = await play(["a", "b"], { a: FAILED, Escape: FAILED });
  expect(done).toEqual(["Desk", "a", "Escape", "Ctrl+Q"]);
  expect(message).toContain("could not be made ready again after row 2");
});

test.each([
  ["stopped", { status: "stopped" }],
  ["failed", { status: "refused" }],
  ["failed", { ...FAILED, deferred: true }],
  ["failed", { ...FAILED, code: "gui.unavailable" }],
])("a row that is cut off is unknown, and no input follows (%#)", async (ending, Order) => {
  expect(await play(["a", "b"], { Order })).toMatchObject({
    status: ending,
    statuses: ["unknown"],
    done: ["Desk", "a"],
  });
});

test("a row whose first action finds the desktop locked was not run", async () => {
  expect((await play(["a", "b"], { b: { ...FAILED, deferred: true } })).statuses).toEqual(["done", "not run"]);
});

test("a value that a later step cannot take fails its row before the first click", async () => {
  const hands = scriptedHands();
  const results = [];
  const rows = [
    { name: "a", urgent: "maybe" },
    { name: "two\nlines", urgent: "是" },
    { name: "bell\x07", urgent: "x" },
    { name: "b" },
  ].map((values, at) => ({ number: at, values }));
  await playRows(flowOf(FLOW, {}, { forRows: true }), rows, {
    ...hands,
    onRowEnd: (_, one) => results.push(one.message),
  });
  expect(hands.done).toEqual(["Desk", "Ctrl+Q"]);
  expect(results).toEqual(
    [/f\.yaml:7: set\.checked/, /"name" has a line break/, /control character/, /no value for "urgent"/].map((part) =>
      expect.stringMatching(part),
    ),
  );
});

test("without each_row, the whole flow runs for each row", async () => {
  const text = "version: 1\napp: a\nsteps:\n  - focus: Desk\n  - type: ${name}${row_number}\nfinally:\n  - key: F5\n";
  expect((await play(["a", "b"], {}, { text })).done).toEqual(["Desk", "a2", "F5", "Desk", "b3", "F5"]);
});

test("after an earlier run was cut off, recover runs first and may find nothing to do", async () => {
  const { statuses, done } = await play(["a"], { Escape: FAILED }, { recoverFirst: true });
  expect([statuses, done]).toEqual([["done"], ["Desk", "Escape", "a", "Ctrl+Q"]]);
});

test("with no data, a flow with each_row takes its one row from --set", async () => {
  expect(() => flowOf(FLOW, { name: "a" })).toThrow("--set urgent=VALUE");
  const hands = scriptedHands();
  await replay(flowOf(FLOW, { name: "a", urgent: "no" }), hands);
  expect(hands.done).toEqual(["Desk", "a", "Urgent", "Order", "Ctrl+Q"]);
});
