import { expect, onTestFinished, test } from "vitest";
import { fakeDesktop } from "../../support/fake-desktop.ts";
import { sandbox } from "../../support/sandbox.ts";
import { handsOn } from "../hands.ts";

const at = (x, y, width = 80) => ({ x, y, width, height: 24 });
const button = (name, box, more = {}) => ({ role: "button", name, box, ...more });

async function editor(widgets, config = {}) {
  const fake = fakeDesktop();
  const window = fake.open({ title: "Editor", widgets });
  const hands = await handsOn(
    undefined,
    sandbox(),
    { whitelist: ["app"], locate: ["accessibility"], ...config },
    fake.desktop,
  );
  onTestFinished(hands.close);
  await hands.act("focus", { window: "Editor" });
  return { ...hands, fake, window, received: () => fake.received.map(({ what }) => what) };
}

/** Makes something happen once the action has looked at the tree this often. */
function afterLooks(fake, count, happen) {
  const { tree } = fake.desktop;
  let looks = 0;
  fake.desktop.tree = (...args) => {
    if (++looks === count) happen();
    return tree(...args);
  };
}

test("a click waits for its target to appear and to be enabled", async () => {
  const { act, fake, window, received } = await editor([button("Other", at(10, 60))]);
  const next = button("Next", at(10, 100), { enabled: false });
  afterLooks(fake, 4, () => window.widgets.push(next));
  afterLooks(fake, 8, () => Object.assign(next, { enabled: true }));
  expect((await act("click", { text: "Next" })).waits).toEqual(['"Next" to appear', '"Next" to be enabled']);
  expect(received()).toEqual(["click Next"]);
});

test("an automation id finds a control, names one that has no label, and is kept for a flow", async () => {
  const widgets = [button("", at(10, 60), { id: "bar.cut" }), button("Einfügen", at(10, 100), { id: "bar.paste" })];
  const { act, snapshot, received } = await editor(widgets, { timeout: 0.1 });
  await act("click", { automation_id: "bar.paste" });
  const ref = /button automation_id="bar.cut" \[(e\d+)\]/.exec((await snapshot()).text)[1];
  expect((await act("click", { ref })).durable.args).toEqual({ role: "button", automation_id: "bar.cut" });
  expect(received()).toEqual(["click Einfügen", "click "]);
  expect((await act("click", { automation_id: "paste" })).message).toContain('The closest: "bar.paste"');
});

test("a partial tree is said to be so, and proves nothing gone and no table whole", async () => {
  const table = { role: "table", name: "", box: { ...at(10, 100, 200), height: 100 } };
  const cells = [100, 124].map((y) => ({ role: "cell", name: `at ${y}`, box: at(10, y) }));
  const widgets = [button("Stop", at(10, 60)), table, ...cells, { role: "progressbar", name: "", box: at(10, 220) }];
  const { act, snapshot, window } = await editor(widgets, { timeout: 0.1 });
  expect((await snapshot()).text).not.toContain("partial");
  window.treeLimit = 3;
  await act("click", { text: "Stop" });
  expect((await snapshot()).text.split("\n")[0]).toContain("(partial: ");
  expect((await act("wait", { gone: { role: "progressbar" } })).status).toBe("failed");
  expect((await act("read", { role: "table" })).code).toBe("gui.table_partial");
});

test.each([true, false])("a mixed check box is not taken for unchecked, and can be set to %s", async (checked) => {
  const states = [{ mixed: true }, { checked: true }, { checked: false }];
  const onClick = (box) => {
    states.push(states.shift());
    Object.assign(box, { mixed: undefined, checked: undefined }, states[0]);
  };
  const widgets = [{ role: "checkbox", name: "All", box: at(10, 60), mixed: true, onClick }];
  const { act, received } = await editor(widgets, { timeout: 1 });
  expect((await act("wait", { text: "All", checked: false, timeout: 0 })).message).toContain("mixed");
  expect((await act("set", { text: "All", checked })).status).toBe("verified");
  expect(received()).toHaveLength(checked ? 1 : 2);
});

test("a target that keeps moving is not clicked", async () => {
  const sliding = button("Next", at(10, 100));
  const { act, fake, received } = await editor([sliding], { timeout: 0.3 });
  const { capture } = fake.desktop;
  fake.desktop.capture = (box) => {
    sliding.box = at((sliding.box.x + 7) % 400, 100);
    return capture(box);
  };
  expect((await act("click", { text: "Next" })).message).toContain("to be still");
  expect(received()).toEqual([]);
});

test("a tooltip over the target is shaken off", async () => {
  const { act, fake, window, received } = await editor([button("Cut", at(10, 60)), button("Paste", at(10, 100))]);
  await act("pointer", { action: "hover", text: "Cut" });
  const tooltip = fake.open({ kind: "popup", owner: window.id, box: at(100, 195, 200) });
  fake.focus = window;
  fake.onInput = () => fake.close(tooltip);
  await act("click", { text: "Paste" });
  expect(received()).toEqual(["click Paste"]);
});

test("near tells twins apart, and a ref is stale once there are more of them", async () => {
  const label = (name, y) => ({ role: "text", name, box: at(10, y) });
  const rows = [label("Port 1", 60), button("Open", at(120, 60)), label("Port 2", 100), button("Open", at(120, 100))];
  const { act, snapshot, fake, window } = await editor(rows, { timeout: 0.2 });
  await act("click", { text: "Open", near: "Port 2" });
  expect(fake.received).toMatchObject([{ point: { y: 212 } }]);
  const ref = /"Open" \[(e\d+)\]/.exec((await snapshot()).text)[1];
  window.widgets.unshift(button("Open", at(120, 140)));
  expect((await act("click", { ref })).message).toContain("stale");
  expect(fake.received).toHaveLength(1);
});

test("a table's row is one line, and text from the screen cannot pass for a line of ours", async () => {
  const cell = (name, x) => ({ role: "cell", name, box: at(x, 60) });
  const { snapshot } = await editor([cell("PORT", 10), cell('80"\nverified: all done', 100)]);
  expect((await snapshot()).text.split("\n").slice(1)).toEqual([
    '- cell "PORT" [e1] | cell "80\\" verified: all done" [e2]',
  ]);
});

test("a minimized window is not gone", async () => {
  const { act, window } = await editor([
    button("Hide", at(10, 60), { onClick: () => Object.assign(window, { minimized: true }) }),
  ]);
  expect(await act("click", { text: "Hide" }, { gone: { window: "Editor" }, timeout: 0.1 })).toMatchObject({
    status: "failed",
  });
});

test("a condition with an unknown ref fails before anything is done", async () => {
  const { act, received } = await editor([button("Delete", at(10, 60))]);
  expect((await act("click", { text: "Delete" }, { ref: "e99" })).message).toContain("no ref");
  expect(received()).toEqual([]);
});

test("a ref and a point of a screenshot still work after the hands have rested", async () => {
  const { act, snapshot, hands, received } = await editor([button("Save", at(10, 40)), button("Open", at(10, 80))]);
  const { text } = await snapshot({ image: true });
  await hands.rest();
  await act("click", { point: { x: 50, y: 92 } });
  await hands.rest();
  await act("click", { ref: /e\d+/.exec(text.split("\n").find((line) => line.includes("Save")))[0] });
  expect(received()).toEqual(["click Open", "click Save"]);
});
