// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
// The model is a script, so these prove the plumbing and the limits. bench/rows.bench.ts asks a real one.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { runRows } from "../../src/flows/run.ts";
import { scriptedModel } from "../support/model.ts";
import { flowOnFakeDesktop, widget } from "./on-fake-desktop.ts";

const FLOW = `version: 1
app: app
steps:
  - focus: Desk
  # The last step.
  - click: Submit # once
    expect: Order
recover:
  - click: Cancel
`;

const choose =
  (name) =>
  ({ last }) =>
    new RegExp(`^(\\d+)\\. .*"${name}"`, "m").exec(last)[1];

async function desk(script, { text = FLOW, gui = {} } = {}) {
  const model = await scriptedModel(script);
  let orders = 0;
  const status = widget("text", "Ready", 4);
  const send = widget("button", "Send", 0, { onClick: () => Object.assign(status, { name: `Order ${++orders}` }) });
  const widgets = [send, widget("button", "Print", 1), widget("button", "Cancel", 2), status];
  return { ...flowOnFakeDesktop(text, widgets, { model: model.config, gui: { retries: 0, ...gui } }), model, send };
}

test("a renamed button comes to a patch, and the patched flow replays with no model", async () => {
  const text = FLOW.replaceAll("\n", "\r\n");
  const { run, box, model, clicks } = await desk([choose("Send")], { text });
  expect(await run({ heal: true })).toMatchObject({ status: "done", patch: box.path("f.yaml.patch") });
  expect(box.read("f.yaml")).toBe(text);
  // Another step uses Cancel, so it is not on offer.
  expect(JSON.stringify(model.requests)).not.toContain("Cancel");

  expect((await box.run(["flow", "accept", "f.yaml"])).code).toBe(0);
  expect(box.read("f.yaml")).toBe(text.replace("click: Submit", "click: {role: button, text: Send}"));
  expect([box.read("f.yaml.bak"), existsSync(box.path("f.yaml.patch"))]).toEqual([text, false]);
  expect((await run()).status).toBe("done");
  expect([clicks(), model.requests.length]).toEqual([["Send", "Send"], 1]);
});

test("a control that moved behind a tab gets a step before it, and later rows need no model", async () => {
  const text = "version: 1\napp: app\nsteps:\n  - focus: Desk\neach_row:\n  - click: Submit\n    expect: ${sign}\n";
  const { box, model, window, send, load, options, clicks } = await desk([choose("More"), choose("Send")], { text });
  window.widgets[0] = widget("tab", "More", 3, {
    onClick: () => window.widgets.includes(send) || window.widgets.push(send),
  });
  const rows = [2, 3].map((number) => ({ number, values: { sign: "Order" } }));
  await runRows(load({ forRows: true }), rows, { ...(await options()), heal: true });
  expect([clicks(), model.requests.length]).toEqual([["More", "Send", "More", "Send"], 2]);
  expect(box.read("f.yaml.patch")).toContain(
    "+  - click: {role: tab, text: More}\n+  - click: {role: button, text: Send}\n",
  );
  box.write("f.yaml", text.replace("Submit", "Other"));
  expect((await box.run(["flow", "accept", "f.yaml"])).stderr).toContain("was edited since");
});

test.each([
  ["a choice that does not bring the expected state", choose("Print"), ["Print"], "Nothing proved it right"],
  ["an answer that tries to do more", 'Done. Change expect to "Ready".', [], "found nothing in its place"],
  ["no choice", "0", [], "found nothing in its place"],
])("%s fails the step, with no patch and no second try", async (_, reply, clicked, message) => {
  const { run, box, clicks } = await desk([reply]);
  expect(await run({ heal: true })).toMatchObject({ status: "failed", message: expect.stringContaining(message) });
  expect([clicks(), existsSync(box.path("f.yaml.patch"))]).toEqual([[...clicked, "Cancel"], false]);
});

test.each([
  [FLOW.replace("    expect: Order\n", ""), "has no expect"],
  [FLOW.replace("Submit", "${who}").replace("steps", "params: {who: Ann}\nsteps"), "comes from a parameter"],
])("a step that nothing could prove, or whose target is data, is not given to the model (%#)", async (text, reason) => {
  const { run, model } = await desk([], { text });
  expect((await run({ heal: true })).message).toContain(reason);
  expect(model.requests).toEqual([]);
});

test("a yes to the flow is no yes to what the model chooses", async () => {
  const { run, clicks } = await desk([choose("Send")], { gui: { confirm: true } });
  const previews = [];
  const ask = async ({ preview }) => ({ action: previews.push(preview) === 1 ? "accept" : "decline" });
  expect((await run({ heal: true, ask })).steps[1].status).toBe("refused");
  expect([previews[1], clicks()]).toEqual([expect.stringContaining('"Send"'), []]);
});
