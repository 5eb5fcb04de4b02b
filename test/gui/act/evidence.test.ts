// What may be pressed, and what counts as proof, on a desktop in memory where things happen at exact moments.
import { describe, expect, onTestFinished, test } from "vitest";
import { fakeDesktop } from "../../support/fake-desktop.ts";
import { sandbox } from "../../support/sandbox.ts";
import { handsOn } from "../hands.ts";

const at = (x, y, width = 80) => ({ x, y, width, height: 24 });
const button = (name, y, onClick?) => ({ role: "button", name, box: at(10, y), onClick });

async function form(widgets, more = {}) {
  const fake = fakeDesktop();
  const window = fake.open({ title: "Form", widgets, ...more });
  const config = { whitelist: ["app"], locate: ["accessibility"], timeout: 0.3 };
  const hands = await handsOn(undefined, sandbox(), config, fake.desktop);
  onTestFinished(hands.close);
  await hands.act("focus", { window: "Form" });
  // A flow is shown nothing.
  hands.caller.describe = false;
  const question = [button("Yes", 60), button("No", 100)];
  const box = { x: 400, y: 300, width: 200, height: 150 };
  const ask = (given = {}) =>
    fake.open({ title: "Clean up", kind: "dialog", owner: window.id, box, widgets: question, ...given });
  return { ...hands, fake, window, ask, received: () => fake.received.map((one) => `${one.window}: ${one.what}`) };
}

describe("a window that was not expected", () => {
  const radio = { role: "radio", name: "Yes", checked: false, box: at(10, 60) };
  const name = () => ({ role: "textbox", name: "Name", value: "", box: at(10, 100) });

  test("gets no click that could be meant for the form, and no key but Escape", async () => {
    const { act, ask, received } = await form([{ ...radio }, name()]);
    await act("set", { text: "Name", value: "" });
    ask();
    for (const [action, args] of [
      ["click", { text: "Yes" }],
      ["key", { keys: "Enter" }],
      ["type", { text: "y" }],
    ]) {
      expect(await act(action, args)).toMatchObject({ status: "failed", code: "gui.unexpected_window" });
    }
    await act("key", { keys: "Escape" });
    expect(received()).toEqual(["Clean up: key Escape"]);
  });

  test.each([[{ text: "No" }], [{ text: "Yes", window: "Clean up" }]])(
    "is worked by %j, which can mean no other",
    async (target) => {
      const { act, ask, received } = await form([{ ...radio }]);
      ask();
      await act("click", target);
      expect(received()).toEqual([`Clean up: click ${target.text}`]);
    },
  );

  test("is expected once a click with no expect has opened it, or the model has been shown it", async () => {
    const { act, ask, caller, fake, received } = await form([{ ...radio }, button("Delete", 100, () => ask())]);
    await act("click", { text: "Delete" });
    await act("click", { text: "Yes" });
    fake.close(fake.windows[0]);
    ask();
    caller.describe = true;
    expect((await act("click", { text: "Yes" })).changes.join("\n")).toMatch(/window "Clean up"[\s\S]*button "Yes"/);
    await act("click", { text: "Yes" });
    expect(received()).toEqual(["Form: click Delete", "Clean up: click Yes", "Clean up: click Yes"]);
  });

  test("stops the typing before the next key", async () => {
    const { act, ask, fake, received } = await form([name()]);
    fake.onInput = (what) => what === "type a" && ask();
    expect(await act("type", { text: "a y", into: { text: "Name" } })).toMatchObject({ code: "gui.unexpected_window" });
    expect(received()).toEqual(["Form: click Name", "Form: type a"]);
  });

  test("that is modal keeps a click from the form, even once it is known", async () => {
    const { act, ask, snapshot, received } = await form([button("Save", 100)]);
    ask({ modal: true });
    await snapshot();
    expect((await act("click", { text: "Save" })).message).toContain('the dialog "Clean up" blocks its window');
    expect(received()).toEqual([]);
  });
});

test("a button that changes places as the pointer comes is found again, and each press is in the outcome", async () => {
  const [keep, drop] = [button("Keep", 60), button("Drop", 100)];
  const { act, fake, received } = await form([keep, drop]);
  fake.onInput = () => {
    Object.assign(keep, { box: at(10, 100) });
    Object.assign(drop, { box: at(10, 60) });
  };
  const { presses } = await act("click", { text: "Keep" });
  expect(received()).toEqual(["Form: click Keep"]);
  expect(presses).toEqual([{ what: "click", window: "Form", element: 'button "Keep"', point: { x: 150, y: 212 } }]);
});

test("a ref to one of several look-alikes stays with its line", async () => {
  const label = (name, y) => ({ role: "text", name, box: at(10, y) });
  const open = (y) => ({ role: "button", name: "Open", box: at(120, y) });
  const [first, second] = [label("Anna", 60), label("Boris", 100)];
  const { act, snapshot, fake } = await form([first, open(60), second, open(100)]);
  const [, ref] = /"Open" \[(e\d+)\]/.exec((await snapshot()).text);
  Object.assign(first, { name: "Boris" });
  Object.assign(second, { name: "Anna" });
  expect((await act("click", { ref })).durable.args).toEqual({ role: "button", text: "Open", near: "Anna" });
  expect(fake.received).toMatchObject([{ point: { y: 212 } }]);
});

describe("an expectation that held before", () => {
  async function submit(onClick, more = {}) {
    const status = { role: "text", name: "Saved record 7", box: at(10, 100, 200) };
    const error = { role: "text", name: more.error ?? "", box: at(10, 140, 200) };
    const { act, fake } = await form([button("Submit", 60, () => onClick(status, fake)), status, error]);
    return act(
      "click",
      { text: "Submit" },
      { text: "Saved record", timeout: more.timeout, fail_on: { text: "Rejected" } },
    );
  }

  test("fails if it stays as it was", async () => {
    expect(await submit(() => {})).toMatchObject({ status: "failed", code: "gui.done_but_held_before", retries: 0 });
  });

  test("is verified if its text differs", async () => {
    expect(await submit((status) => Object.assign(status, { name: "Saved record 8" }))).toMatchObject({
      status: "verified",
    });
  });

  test("is verified if it goes and returns", async () => {
    const blink = (status, { desktop }) => {
      status.name = "Saving";
      const { tree } = desktop;
      desktop.tree = (...args) => tree(...args).finally(() => Object.assign(status, { name: "Saved record 7" }));
    };
    expect(await submit(blink, { timeout: 20 })).toMatchObject({ status: "verified" });
  });

  test("is no success while an old error shows", async () => {
    const outcome = await submit((status) => Object.assign(status, { name: "Saved record 8" }), { error: "Rejected" });
    expect(outcome).toMatchObject({ status: "failed", code: "gui.done_but_failed_on" });
  });
});

test.each([
  ["once", 1, { status: "verified", retries: 1 }, "12.50"],
  ["every time", 9, { status: "failed", retries: 1 }, "1250"],
])("a character that is lost %s is typed once more", async (_, losses, outcome, value) => {
  const field = { role: "textbox", name: "Price", value: "", box: at(10, 60) };
  let left = losses;
  const { act } = await form([field], {
    inputMethod: (character) => (character === "." && left-- > 0 ? "" : character),
  });
  expect(await act("type", { text: "12.50", into: { text: "Price" } })).toMatchObject(outcome);
  expect(field.value).toBe(value);
});

test("an empty read is verified only of the label's own field", async () => {
  const label = (name, y) => ({ role: "text", name, box: at(10, y) });
  const { act } = await form([
    label("Billing", 60),
    label("Street", 90),
    { role: "textbox", name: "", value: "", box: at(60, 90) },
  ]);
  expect(await act("read", { near: "Street" })).toMatchObject({ status: "verified", value: "" });
  expect(await act("read", { near: "Billing" })).toMatchObject({ status: "unverified", value: "" });
});

test("a snapshot has the focus, a dialog's whole text, and the clipboard only if the program filled it", async () => {
  const { ask, snapshot, fake, window } = await form([{ ...button("Save", 60), focused: true }]);
  const question = `${"All older orders will be removed. ".repeat(20)}Go on?`;
  ask({ widgets: [{ role: "text", name: question, box: at(10, 60) }] });
  const copiedBy = (program) =>
    Object.assign(fake.desktop, { clipboard: async () => ({ program, text: async () => "a\tb" }) });
  copiedBy(window.program);
  const { text } = await snapshot();
  for (const part of [question, '"Save" [e1] focused', 'clipboard: "a\\tb"']) expect(text).toContain(part);
  copiedBy({ ...window.program, pid: 1 });
  expect((await snapshot()).text).not.toContain("clipboard");
});

test("a box that hands the caret on is not typed into again, and an append must leave the old text", async () => {
  const box = (name, value, y) => ({ role: "textbox", name, value, box: at(10, y) });
  const [day, month] = [box("Day", "", 60), box("Month", "", 100)];
  const { act, fake, window } = await form([day, month]);
  fake.onInput = (what) =>
    what === "type 2" && Object.assign(day, { focused: false }) && Object.assign(month, { focused: true });
  expect(await act("type", { text: "1234", into: { text: "Day" } })).toMatchObject({ status: "failed", retries: 0 });
  expect([day.value, month.value]).toEqual(["12", "34"]);
  window.inputMethod = () => "";
  expect(await act("type", { text: "34", into: { text: "Month" } })).toMatchObject({ status: "failed" });
});

test("the ref of a row's first cell does not pass to a row that is otherwise the same", async () => {
  const cell = (name, x) => ({ role: "cell", name, box: at(x, 60) });
  const invoice = cell("INV-1", 10);
  const { act, snapshot, received } = await form([invoice, cell("Paid", 100)]);
  const [, ref] = /"INV-1" \[(e\d+)\]/.exec((await snapshot()).text);
  invoice.name = "INV-9";
  expect((await act("click", { ref })).message).toContain("stale");
  expect(received()).toEqual([]);
});

test("another box's tick in the same place is no proof", async () => {
  const box = (name, checked, y) => ({ role: "checkbox", name, checked, box: at(10, y) });
  const [ann, bob] = [box("Ann", false, 60), box("Bob", true, 100)];
  ann.onClick = () => {
    Object.assign(ann, { checked: false, box: at(10, 100) });
    Object.assign(bob, { box: at(10, 60) });
  };
  const { act } = await form([ann, bob]);
  expect(await act("set", { text: "Ann", checked: true })).toMatchObject({ code: "gui.state_did_not_follow" });
});

test("a dialog that comes after a wait gets no Enter", async () => {
  const { act, ask, received } = await form([button("Start", 60)]);
  await act("click", { text: "Start" });
  await act("wait", { text: "Start" });
  ask();
  expect(await act("key", { keys: "Enter" })).toMatchObject({ code: "gui.unexpected_window" });
  expect(received()).toEqual(["Form: click Start"]);
});
