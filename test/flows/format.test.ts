// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import * as fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { listSteps } from "../../src/flows/flow.ts";
import { jsonSchema } from "../../src/flows/json-schema.ts";
import { everyStep, loadFlow } from "../../src/flows/load.ts";
import { fill, withPlaceholders } from "../../src/flows/params.ts";
import { readAsset } from "../../src/platform/assets.ts";
import { UsageError } from "../../src/platform/errors.ts";
import { flowOf } from "./support.ts";

const SAMPLE = join(import.meta.dirname, "fixtures/flow-v1.yaml");
const sample = readFileSync(SAMPLE, "utf8");
const actionsOf = (flow) => everyStep([...flow.steps, ...flow.cleanup]).map(({ action }) => action);
const withSteps = (steps) => `version: 1\napp: a\nsteps:\n${steps}\n`;

test("a flow of version 1 opens, with every value as it was written", () => {
  const flow = loadFlow(SAMPLE, { project: "/p" });
  expect(flow.programs).toEqual(["order-form"]);
  expect(everyStep(flow.steps).map(({ line }) => line)).toEqual([9, 10, 11, 12, 13, 14, 16, 17, 19, 20]);
  expect(actionsOf(flow)).toEqual([
    { name: "focus", args: { window: "Order form" } },
    { name: "type", args: { text: "007" } },
    { name: "type", args: { text: "1.10", into: { near: "价格" }, replace: true } },
    { name: "type", args: { text: "True" } },
    { name: "type", args: { secret: "ORDER_PASSWORD" } },
    { name: "click", args: { template: "cart", nth: 2, offset: { x: -4, y: 0 } }, expect: { text: "Added" } },
    { name: "read", args: { near: "Total" } },
    { name: "wait", args: { window: "Offer", timeout: 2 } },
    { name: "click", args: { text: "No" } },
    { name: "wait", args: { file: "/p/out/receipt.txt", contains: "${total} for ${code}", timeout: 1.1 } },
    { name: "key", args: { keys: "Ctrl+Q" } },
  ]);
});

test("a flow with every section and every kind of step opens", () => {
  const flow = loadFlow(join(SAMPLE, "../flow-v1-control.yaml"), { project: "/p", forRows: true });
  expect(flow.columns).toEqual(["customer", "urgent"]);
  expect(listSteps(flow).map(({ text }) => text)).toContain('    set "Urgent" to "${urgent}"');
  expect(flow.eachRow.map(({ kind, retry }) => retry ?? kind)).toEqual(["action", "if", "repeat", 2]);
});

test.each([
  ["a BOM and CRLF", `\ufeff${sample.replaceAll("\n", "\r\n")}`],
  ["UTF-16", iconv.encode(sample, "utf16")],
  ["GBK", iconv.encode(sample, "gbk")],
])("a file with %s gives the same steps", (_, content) => {
  expect(actionsOf(flowOf(content, { out: "/o" }))).toEqual(actionsOf(flowOf(sample, { out: "/o" })));
});

test.each([
  ["steps:\n  - click: A\n", /f\.yaml:1: version: begin the file with "version: 1"/],
  ["version: 2\nloops: 1\n", /version 2.*Update Deskhand/],
  ["version: 1\nsteps:\n  - click: A\n", /"app: NAME"/],
  [withSteps("  - click: A\n  - clik: B"), /f\.yaml:5: .*Did you mean "click"/],
  [withSteps("  - click: A\n    expect: {windw: B}"), /f\.yaml:5: .*Did you mean "window"/],
  [withSteps("  - click: A\n    key: B"), /f\.yaml:5: .*Begin each with a dash/],
  [withSteps("  - click：确定"), /f\.yaml:4: .*full-width/],
  [withSteps("  - type: #1"), /f\.yaml:4: .*begins with # in quotes/],
  [withSteps("  - click: {ref: e1}"), /f\.yaml:4: a ref lasts for one session/],
  [withSteps("  - click: {point: {x: 1, y: 1}}"), /f\.yaml:4: a point lasts/],
  [withSteps("  - click: {text: A, nth: first}"), /f\.yaml:4: click\.nth/],
  [withSteps("  - key: Ctrl+Nope"), /f\.yaml:4: .*Nope/],
  [withSteps("  - type: ${nope}"), /f\.yaml:4: \$\{nope\} is not a parameter/],
  [withSteps("  - click: {text: ${a}}"), /f\.yaml:4: .*put "\$\{name\}" in quotes/],
  [withSteps("  - if: A"), /f\.yaml:4: if needs then/],
  [withSteps("  - if: A\n    then:\n      - read: {near: B, as: b}\n  - type: ${b}"), /f\.yaml:7: .*nor surely read/],
  [withSteps("  - click: A\nfinally:\n  - set: {text: A}"), /f\.yaml:6: .*either value or checked/],
  [withSteps(`  - wait: ${"{gone: ".repeat(40)}A${"}".repeat(40)}`), /nested deeper than the limit/],
  [withSteps("  - click: A\n".repeat(2001)), /limit of 2000 steps/],
  [withSteps("  - &a\n    if: A\n    then: [*a]"), /f\.yaml/],
])("fault %# is refused with its place and its fix", (text, message) => {
  expect(() => flowOf(text)).toThrow(message);
  expect(() => flowOf(text)).toThrow(UsageError);
});

test.each(["null", "~", "0x1F", "1e3", ".inf", "2026-01-02"])("%s is typed as written", (text) => {
  expect(actionsOf(flowOf(withSteps(`  - type: ${text}`)))).toEqual([{ name: "type", args: { text } }]);
});

test("a table's row is counted where it is a bare number or the row's own, and is otherwise a cell's text", () => {
  const targets = ["3", '"3"', "007", '"${id}"', '"${row_number}"'].map((row) => `  - click: {row: ${row}, column: 2}`);
  const flow = flowOf(withSteps(targets.join("\n")), {}, { forRows: true });
  const values = new Map(Object.entries({ id: "4", row_number: "5" }));
  expect(flow.steps.map((step) => step.resolve(values).action.args)).toEqual(
    [3, "3", "007", "4", 5].map((row) => ({ row, column: 2 })),
  );
});

describe("parameters", () => {
  const text = "version: 1\napp: a\nparams:\n  who:\n  dir: {type: path}\nsteps:\n  - type: ${who}\n";

  test("all that are missing are named, and so is one that is unknown", () => {
    expect(() => flowOf(text)).toThrow("--set who=VALUE\n  --set dir=PATH");
    expect(() => flowOf(text, { whom: "x" })).toThrow('no parameter "whom". Its parameters are: who, dir');
  });

  test("a value stays text, whatever it looks like", () => {
    const who = "${dir}: {a} $& #1";
    expect(actionsOf(flowOf(text, { who, dir: "." }))).toEqual([{ name: "type", args: { text: who } }]);
  });

  test("any text comes back from its placeholders", async () => {
    const piece = fc.constantFrom("$", "{", "}", "a", "ab", "x", " ", "${x}", "中");
    const values = new Map([
      ["x", "ab"],
      ["y", "中"],
    ]);
    const property = fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("");
      expect(fill(withPlaceholders(text, values), (name) => values.get(name))).toBe(text);
    });
    await fc.assert(property, { seed: 6, numRuns: 3000 });
  });
});

describe("the JSON Schema", () => {
  const check = new AjvJsonSchemaValidator().getValidator(jsonSchema());

  test("is the one that ships", () => {
    expect(JSON.parse(readAsset("templates/flow.schema.json").toString())).toEqual(jsonSchema());
  });

  test("accepts the examples and the sample, and marks a misspelt key", () => {
    const examples = ["cmake", "notepad"].map((name) => readAsset(`templates/${name}.yaml`).toString());
    for (const text of [...examples, sample]) expect(check(parse(text)).errorMessage).toBeUndefined();
    expect(check(parse(readFileSync(join(SAMPLE, "../flow-v1-control.yaml"), "utf8"))).errorMessage).toBeUndefined();
    expect(check(parse(withSteps("  - click: {txt: A}"))).valid).toBe(false);
  });
});
