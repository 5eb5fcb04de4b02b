// biome-ignore-all lint/suspicious/noThenProperty: it is the format's key, and its value is a list
import * as z from "zod";
import { condition, MAIN_ARGUMENT } from "../gui/schema.ts";
import {
  ACTIONS,
  callArguments,
  outline,
  parameter,
  repeatArguments,
  retry,
  STEP_ARGUMENTS,
  TAKE_TEXT,
} from "./format.ts";

/** For editors. The loader checks more, such as that each `${name}` is declared. */
export function jsonSchema(): object {
  const expect = condition.optional().describe("What must come true after the action.");
  const actions = ACTIONS.map((action) => {
    const full = STEP_ARGUMENTS[action];
    return z.strictObject({
      [action]: action in MAIN_ARGUMENT ? z.union([z.string(), full]) : full,
      ...(action !== "wait" && { expect }),
      retry,
    });
  });
  const steps = z.array(z.lazy(() => step)).min(1);
  const handler = z.strictObject({ if: condition, then: steps });
  const step: z.ZodType = z
    .union([
      ...actions,
      handler.extend({ else: steps.optional() }),
      z.strictObject({ repeat: repeatArguments(steps).describe("Runs the steps until the condition holds.") }),
      z.strictObject({ call: z.union([z.string(), callArguments]).describe("Runs another flow."), retry }),
    ])
    .meta({ id: "step" });
  const schema = z.toJSONSchema(outline({ step, handler, param: z.union([z.string(), z.null(), parameter]) }), {
    target: "draft-7",
    override: ({ jsonSchema: part }) => loosen(part),
  });
  return { title: "Deskhand flow", ...schema };
}

/** An editor reads 007 as a number and `${name}` as text, and a flow may have either where the other is meant. */
function loosen(part: Record<string, unknown>): void {
  const properties = (part.properties ?? {}) as Record<string, object>;
  for (const key of ["ref", "point"]) delete properties[key];
  for (const key of TAKE_TEXT) {
    const full = properties[key];
    if (full && !("anyOf" in full)) properties[key] = { anyOf: [{ type: ["string", "number"] }, full] };
  }
  // A pattern with Unicode classes needs a flag that JSON Schema cannot give.
  delete part.propertyNames;
  delete part.pattern;
  if (part.type === "string" && !part.enum) part.type = ["string", "number", "boolean"];
  else if (["number", "integer", "boolean"].includes(part.type as string) && part.const === undefined) {
    Object.assign(part, { type: [part.type, "string"], pattern: "^\\$\\{.+\\}$" });
  }
}
