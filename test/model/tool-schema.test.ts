import { expect, test } from "vitest";
import { portableSchema } from "../../src/model/tool-schema.ts";
import { scriptedModel } from "../support/model.ts";
import { ask } from "./ask.ts";

const text = { type: "string" };
const needs = (name) => ({ properties: { [name]: text }, required: [name] });

test("references at the top are followed, even in a circle", () => {
  const $defs = { In: { allOf: [{ $ref: "#/$defs/Base" }, needs("b"), { $ref: "#/$defs/In" }] }, Base: needs("a") };
  const schema = portableSchema({ $ref: "#/$defs/In", $defs });
  expect(schema).toMatchObject({ type: "object", properties: { a: text, b: text }, required: ["a", "b"] });
  expect(Object.keys(schema).sort()).toEqual(["$defs", "properties", "required", "type"]);
});

test("a union keeps each branch's version of a field, and requires what all branches do", () => {
  const branch = (tag, name) => ({ properties: { action: { const: tag }, [name]: text }, required: ["action", name] });
  expect(portableSchema({ oneOf: [branch("open", "path"), branch("close", "id")] })).toEqual({
    type: "object",
    properties: { action: { anyOf: ["open", "close"].map((tag) => ({ ...text, const: tag })) }, path: text, id: text },
    required: ["action"],
  });
});

test("a field for any value stays one, except for Kimi", async () => {
  const tools = [{ name: "t", inputSchema: portableSchema({ properties: { value: { default: 0 }, other: true } }) }];
  const model = await scriptedModel(["ok", "ok"]);
  for (const provider of ["deepseek", "kimi"]) await ask({ ...model.config, provider }, { tools });
  expect(model.requests.map((request) => request.tools[0].function.parameters.properties)).toEqual([
    { value: { default: 0 }, other: {} },
    { value: { default: 0, ...text }, other: text },
  ]);
});
