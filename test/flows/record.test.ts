// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { filesBelow } from "../../build/project.ts";
import { offersByData, offersByField } from "../../src/flows/record/columns.ts";
import { editIn, toggleBy } from "../../src/flows/record/edits.ts";
import { lastingPart } from "../../src/flows/record/expectation.ts";
import { textOf } from "../../src/flows/record/gestures.ts";
import { finalValue } from "../../src/flows/record/value.ts";
import { DESK_PACKAGES } from "../gui/chaos/desk.ts";
import { openDisplay, type TestDisplay, until } from "../support/display.ts";
import { describeWith } from "../support/needs.ts";
import { sandbox } from "../support/sandbox.ts";
import { enterOrder, ORDERS, openOrders, personAt, recordWhile } from "./chore.ts";

vi.setConfig({ testTimeout: 240_000 });

test("corrections are applied to the keys", () => {
  const strokes = (keys) => keys.split(" ").map((chord) => ({ chord, text: chord.length === 1 ? chord : undefined }));
  expect(textOf(strokes("a c ArrowLeft b End x Backspace Home Delete A"))).toBe("Abc");
  expect(textOf(strokes("o l d Control+a n e w"))).toBe("new");
});

describe("a field that is seen only in pixels", () => {
  const value = (keyed, shown, more = {}) =>
    finalValue({
      label: "Name",
      was: { method: "ocr", value: "" },
      is: { value: shown },
      keyed,
      isEarly: false,
      ...more,
    });

  test("holds what the keys typed, where OCR nearly agrees", () => {
    expect(value("O0l1-77", "0011-77")).toEqual({ text: "O0l1-77" });
    expect(value(" Berg", "Anna Berg", { was: { method: "ocr", value: "Anna" } })).toEqual({ text: "Anna Berg" });
  });

  test("holds what it shows after an input method or a paste, marked as doubtful", () => {
    expect(value("nihao ", "你好")).toEqual({ text: "你好", isDoubtful: true });
    expect(value("", "Pasted text")).toEqual({ text: "Pasted text", isDoubtful: true });
  });

  test("never gives keys that it did not show", () => {
    for (const shown of ["", "*******", "eeeeeee", "kkk kk"])
      expect(value("hunter2", shown)).toEqual({ isSecret: true });
    expect(value("hunter2", "hunter2", { label: "密码" })).toEqual({ isSecret: true });
    expect(value("hunter2", "#k@e*A").text).not.toContain("hunter");
  });
});

test.each([
  ["Saved record 17", "Saved record"],
  ["Order A-17 for Anna Berg was placed.", "was placed"],
  ["已保存17条记录", "已保存"],
  ["12:30", undefined],
])("of %j, an expectation keeps %j", (text, part) => {
  expect(lastingPart(text, ["Anna Berg"])).toBe(part);
});

test("a click on a box is a set, even where the tree from before it was read too late to differ", async () => {
  const box = { x: 0, y: 0, width: 100, height: 20 };
  const tree = async () => [{ role: "checkbox", name: "Urgent", checked: true, method: "accessibility", box }];
  const pane = { box, window: { id: 1, scale: 1 }, tree, elements: tree, isCovered: () => false, local: (one) => one };
  const moment = { panes: [pane] };
  const click = { kind: "click", button: "left", point: { x: 9, y: 9 }, before: moment, after: moment };
  expect(await toggleBy(click)).toMatchObject({ checked: true });
});

test.each([
  ["a tree that was older than the last key", ["abc", "abcd"], "abcd"],
  ["a form that was cleared by the next key", ["abcd", ""], "abcd"],
])("a field's value is not cut short by %s", async (_, values, text) => {
  const box = { x: 0, y: 0, width: 100, height: 20 };
  const [empty, typed, left] = ["", ...values].map((value, at) => {
    const field = { role: "textbox", name: "Code", value, focused: true, method: "accessibility", box };
    const tree = async () => [field];
    const window = { id: 1, scale: 1 };
    const pane = { box, window, tree, elements: tree, isCovered: () => false, local: (one) => one };
    return { until: 1000 * at, panes: [{ ...pane, differsFrom: () => true }] };
  });
  const strokes = [..."abcdef"].map((key) => ({ chord: key, text: key }));
  const edit = await editIn([
    { kind: "typing", strokes, time: 500, before: empty, after: typed },
    { kind: "chord", chord: "Tab", time: 1500, before: typed, after: left },
  ]);
  expect(edit.value).toEqual({ text });
});

test("values become the columns that have them, or that are named as their field is", () => {
  const typed = (label, text) => ({ label, action: { name: "type", args: { text } } });
  const steps = [typed("Name", "Bo"), typed("No.", "1"), typed("Amount", "1"), typed("Note", "fixed")];
  const rows = [
    ["Orders"],
    ["Client name", "Order No.", "AMOUNT", "City"],
    ["Al", "2", "5", "Rome"],
    ["Bo", "1", "1", "Oslo"],
  ];
  const { offers, unused } = offersByData(steps, [{ lines: rows.map((cells, at) => ({ number: at + 1, cells })) }]);
  expect([offers.map(({ name }) => name), unused]).toEqual([["client_name", "order_no", "amount"], ["City"]]);
  expect(offersByField(steps).map(({ name }) => name)).toEqual(["name", "no", "amount", "note"]);
});

describeWith(DESK_PACKAGES, "with xdotool as the person", () => {
  let display: TestDisplay;
  beforeAll(async () => {
    display = await openDisplay({ width: 1280, height: 800 });
  }, 60_000);
  afterAll(() => display?.close());

  async function record(program, flags, chore) {
    const box = sandbox({ "o.csv": ORDERS }, display.env);
    box.configure({ gui: { whitelist: [program], confirm: false, timeout: 30 } });
    const person = await personAt(display, program);
    const args = ["order", "--app", program, ...flags];
    const { code, stderr, stdout } = await recordWhile(box, display, args, () => chore(person)).finally(person.close);
    expect(code, stderr).toBe(0);
    return { box, stdout, steps: box.read("flows/order.yaml").split("\n").slice(3, -1) };
  }

  test("a window with no tree is recorded by its labels, and takes rows that its own record confirms", async () => {
    const desk = await openOrders(display, "tk");
    onTestFinished(desk.kill);
    const { box, steps } = await record("desk.py", ["--data", "o.csv"], async (person) => {
      await enterOrder(person);
      await person.click({ text: "Submit" }, { x: 57 });
    });
    expect(steps).toEqual([
      "steps:",
      "  - focus: desk.py",
      "each_row:",
      '  - type: {text: "${customer}", into: {near: Customer}, replace: true}',
      '  - type: {text: "${code}", into: {near: Code}, replace: true}',
      '  - type: {text: "${amount}", into: {near: Amount}, replace: true}',
      '  - set: {near: Country, value: "${country}"}',
      '  - set: {text: Urgent, checked: "${urgent}"}',
      "  - click: Submit",
      "    expect: {text: Saved record}",
      expect.stringMatching(/^ {2}- click: \{template: order-\w+\}$/),
      "recover:",
      "  - key: Escape",
    ]);
    box.write("rows.csv", "CUSTOMER;Code;Amount;Country;Urgent\nBad;1;1;Chile;maybe\nZoe Ng;0042;-7,5;Chile;no\n");
    const run = await box.run(["flow", "run", "order", "--data", "rows.csv", "--json"]);
    expect([run.code, JSON.parse(run.stdout).rows]).toEqual([1, { done: 1, failed: 1, unknown: 0, "not run": 0 }]);
    expect((await desk.saved()).slice(1)).toMatchObject([
      { Customer: "Zoe Ng", Code: "0042", Amount: "-7,5", Country: "Chile", Urgent: false },
    ]);
    expect((await desk.tell()).filter(([, what]) => what === "icon")).toHaveLength(2);
  });

  test("a password and what is typed in another program are stored nowhere, and a sign shows", async () => {
    const other = await openOrders(display, "qt");
    const otherId = await display.window("^Order desk");
    await display.xdotool("windowmove", otherId, 540, 440);
    const form = await display.openForm();
    await form.tell("move 30 90");
    onTestFinished(() => Promise.all([other.kill(), form.kill()]));
    const { box, steps, stdout } = await record("form.py", ["--set", "code=abcd"], async (person) => {
      await until("the sign", () =>
        display.xdotool("search", "--onlyvisible", "--class", "deskhand-overlay").catch(() => ""),
      );
      await person.click({ near: "Short code" });
      await person.type("abcdef");
      await person.key("Tab");
      await person.type("hunter2");
      await display.xdotool("mousemove", "--window", otherId, 150, 20, "click", 1);
      await person.type("private");
      await person.click({ text: "Archive" });
      await person.click({ text: "Dismiss" });
    });
    expect(steps).toEqual([
      "params:",
      "  code: abcd",
      "steps:",
      "  - focus: form.py",
      '  - type: {text: "${code}", into: {near: "Short code:"}, replace: true}',
      '  - type: {secret: FORM_PASSWORD, into: {near: "Password:"}, replace: true}',
      "  - click: Archive",
      "    expect: {window: Problem}",
      "  - click: Dismiss",
      "    expect: {gone: {window: Problem}}",
    ]);
    expect(stdout).toContain("environment variable FORM_PASSWORD");
    expect((await other.values()).Customer).toBe("private");
    const stored = filesBelow(box.root).map((file) => readFileSync(`${box.root}/${file}`, "latin1"));
    expect(stored.join("") + stdout).not.toMatch(/hunter2|private/);
  });
});
