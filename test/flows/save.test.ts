// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way

import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { loadFlow } from "../../src/flows/load.ts";
import { saveSessionFlow } from "../../src/flows/save.ts";
import { findTemplate } from "../../src/gui/see/templates.ts";
import { readTemplate } from "../../src/vision/codec.ts";
import { auditedRun, SESSION } from "../gui/audit/recorded.ts";

afterEach(() => vi.unstubAllEnvs());

const click = (text, more = {}) => ({ name: "click", args: { text }, ...more });
const type = (text) => ({ name: "type", args: { text } });
const save = (box, name, params?) => saveSessionFlow({ session: SESSION, project: box.project, name, params });
const stepsOf = (box, name, given?) =>
  loadFlow(box.path(`flows/${name}.yaml`), { project: box.project, given }).steps.map(({ action }) => action);

test("what succeeded becomes a short file, with typed values as parameters and secrets by name", async () => {
  const { box, record } = auditedRun();
  record({ name: "launch", args: { program: "form" } });
  record(click("Missing"), { status: "failed", durable: undefined });
  record(
    { name: "click", args: { ref: "e3" } },
    { durable: { name: "click", args: { text: "Open 7", role: "button" }, expect: { window: "Open" } } },
  );
  record(type("/data/in 7"));
  record({ ...type("7"), expect: { text: "7 of 17" } });
  record({ name: "type", args: { secret: "PASSWORD" } });
  record(click("Send"), { status: "failed" });
  const report = await save(box, "订单", { folder: "/data/in 7", count: "7" });
  expect(report).toContain("Saved 5 steps as flows/订单.yaml");
  expect(report).toContain('may have had an effect: click "Send"');
  expect(box.read("flows/订单.yaml")).toBe(`# yaml-language-server: $schema=flow.schema.json
version: 1
app: form
params:
  folder: {type: path, default: /data/in 7}
  count: "7"
steps:
  - launch: form
  - click: {text: Open 7, role: button}
    expect: {window: Open}
  - type: \${folder}
  - type: \${count}
    expect: {text: "\${count} of 17"}
  - type: {secret: PASSWORD}
`);
  expect(stepsOf(box, "订单", { count: "008" })[3]).toEqual({ ...type("008"), expect: { text: "008 of 17" } });
  expect(existsSync(box.path("flows/flow.schema.json"))).toBe(true);
});

test("a step that worked is kept without its wrong expect, unless it was then tried again", async () => {
  const { box, record } = auditedRun();
  const wrongGuess = { status: "failed", code: "gui.done_but_not_seen", data: { reacted: true } };
  record(click("Open", { expect: { text: "Opened" } }), wrongGuess);
  record(click("Next", { expect: { text: "Page 2" } }), wrongGuess);
  record(click("Next"));
  expect(await save(box, "pages")).toContain('Kept without its expect, which did not come true: click "Open"');
  expect(stepsOf(box, "pages")).toEqual([click("Open"), click("Next")]);
});

test("any text comes back as it was typed", async () => {
  const { box, record } = auditedRun();
  const odd = ["007", "1.10", "", " a ", "null", "~", "a: b # c", "${x}", "$${x}", "C:\\new\\t", "a\n\n b\n", "- '\""];
  const texts = [
    ...odd,
    ...(await Array.fromAsync(await fc.sample(fc.string({ unit: "grapheme" }), { seed: 6, numRuns: 60 }))),
  ];
  const actions = texts.flatMap((text) => [type(text), { name: "type", args: { text, replace: true } }]);
  for (const action of actions) record(action);
  await save(box, "odd");
  expect(stepsOf(box, "odd")).toEqual(actions);
});

test("a template that was cut in the session moves in beside the flow, with its scale", async () => {
  const { box, log, record } = auditedRun();
  const { pixels } = await readTemplate(join(import.meta.dirname, "../vision/fixtures/template-v1.png"));
  record({ name: "click", args: { template: await log.saveTemplate(pixels, 1.5) } });
  await save(box, "icon");
  const path = findTemplate(stepsOf(box, "icon")[0].args.template, { folder: box.path("flows"), project: "/" });
  expect(path).toContain(box.path("flows/templates/icon-"));
  expect((await readTemplate(path)).scale).toBe(1.5);
});

test("a second chore gets a flow of its own, and saving again extends the same one", async () => {
  const { box, record } = auditedRun();
  record(click("A"));
  await save(box, "first");
  record(click("B"));
  await save(box, "second");
  record(click("C"));
  await save(box, "second");
  expect([stepsOf(box, "first"), stepsOf(box, "second")]).toEqual([[click("A")], [click("B"), click("C")]]);
});

test("a replay that was finished by hand keeps its parameters and its if, from marks of version 1", async () => {
  const { box, record } = auditedRun();
  for (const action of [click("Earlier"), type("Ann"), click("Old name")]) record(action);
  const marks = join(box.home, "audit", SESSION, "flows.json");
  copyFileSync(join(import.meta.dirname, "fixtures/marks-v1.json"), marks);
  box.write(marks, box.read(marks).replace("/project", box.project));
  record(click("New name", { expect: { text: "Hello Ann" } }));
  await save(box, "greet");
  expect(box.read("flows/greet.yaml")).toContain(`params:
  who: Bo
steps:
  - type: \${who}
  - if: {window: Tip, timeout: 1}
    then:
      - key: Escape
  - click: New name
    expect: {text: "Hello \${who}"}
finally:
  - key: Ctrl+Q
`);
});

test("what cannot be saved is refused, and an earlier file is never lost", async () => {
  const { box, record } = auditedRun();
  await expect(save(box, "x")).rejects.toThrow("nothing to save");
  record(type("Ann"));
  await expect(save(box, "../x")).rejects.toThrow("cannot name a flow");
  await expect(save(box, "x", { who: "Bo" })).rejects.toThrow('No step has the value "Bo"');
  expect(existsSync(box.path("flows"))).toBe(false);
  box.write("flows/x.yaml", "mine");
  await save(box, "x");
  expect(box.read("flows/x.yaml.bak")).toBe("mine");
  record({ name: "click", args: { point: { x: 1, y: 1 } } });
  await expect(save(box, "x")).rejects.toThrow("no flow can find it again");
});
