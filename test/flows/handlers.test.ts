import { expect, test } from "vitest";
import { readAudit } from "../../src/gui/audit/log.ts";
import { flowOnFakeDesktop, widget } from "./on-fake-desktop.ts";

const FLOW = `version: 1
app: app
handlers:
  - if: {window: Session expires}
    then:
      - click: Stay
steps:
  - focus: Desk
  - click: Send
    expect: {text: Sent, timeout: 60}
`;

/** Send asks first, and goes on only once the question is answered. */
function desk({ closes = true, button = "Stay", closingMs = 0 } = {}) {
  const run = flowOnFakeDesktop(FLOW, [widget("button", "Send", 0, { onClick: () => ask(showSent) })]);
  const showSent = () => run.window.widgets.push(widget("text", "Sent", 1));
  function ask(then = () => {}) {
    const close = (dialog) => [run.fake.close(dialog), then()];
    const onClick = (_, dialog) => closes && (closingMs ? setTimeout(close, closingMs, dialog) : close(dialog));
    const box = { x: 110, y: 120, width: 300, height: 200 };
    const widgets = [widget("button", button, 0, { onClick })];
    run.fake.open({ title: "Session expires", kind: "dialog", owner: run.window.id, box, widgets });
  }
  return { ...run, ask };
}

test("a handler runs before an action and during its wait, and the trace marks its steps", async () => {
  const { run, ask, clicks, box } = desk();
  const { status, session } = await run({ onStep: ({ line }) => line === 8 && ask() });
  expect([status, clicks()]).toEqual(["done", ["Stay", "Send", "Stay"]]);
  const handled = readAudit(session, box.home).filter(({ origin }) => origin.part === "handler");
  expect(handled.map(({ origin }) => origin.line)).toEqual([6, 6]);
});

test("a dialog that is slow to close is answered once", async () => {
  const { run, clicks } = desk({ closingMs: 1200 });
  expect([(await run()).status, clicks()]).toEqual(["done", ["Send", "Stay"]]);
});

test("a handler that fails, or never gets rid of its dialog, fails the step", async () => {
  expect((await desk({ button: "Leave" }).run()).message).toMatch(
    /^f\.yaml:9: click "Send": The handler at f\.yaml:4 failed\. f\.yaml:6: click "Stay": Cannot find/,
  );
  const stuck = desk({ closes: false });
  expect((await stuck.run()).message).toContain("after handlers have run 10 times");
  expect(stuck.clicks()).toEqual(["Send", ...Array(10).fill("Stay")]);
});

test("typing whose click a dialog took is begun again, once the handler has closed the dialog", async () => {
  const text = FLOW.replace(/ {2}- click: Send.*/s, "  - type: {text: Bo, into: Name, replace: true}\n");
  const other = widget("textbox", "Other", 0, { value: "", focused: true });
  const name = widget("textbox", "Name", 1, { value: "" });
  const { run, fake, window } = flowOnFakeDesktop(text, [other, name]);
  name.onClick = () => {
    Object.assign(name, { focused: false, onClick: undefined });
    other.focused = true;
    const widgets = [widget("button", "Stay", 0, { onClick: (_, dialog) => fake.close(dialog) })];
    fake.open({ title: "Session expires", kind: "dialog", owner: window.id, widgets });
  };
  expect([(await run()).status, other.value, name.value]).toEqual(["done", "", "Bo"]);
});
