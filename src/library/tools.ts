// A program's own tools for the agent.
import { libraryError } from "./error.ts";

/** A schema of any library that follows Standard Schema and Standard JSON Schema, as zod 4.2 and later do. */
export interface StandardSchema<Output> {
  readonly "~standard": {
    readonly types?: { readonly output: Output };
    readonly jsonSchema: { input(options: { target: "draft-2020-12" }): Record<string, unknown> };
    validate(value: unknown): Validated<Output> | Promise<Validated<Output>>;
  };
}

type Issue = { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] };
type Validated<Output> = { value: Output; issues?: undefined } | { issues: readonly Issue[] };

export interface Tool<Input = Record<string, unknown>> {
  /** The model and the rules know it as `app__NAME`. */
  name: string;
  description: string;
  /** Its arguments, which are checked before it runs: a JSON Schema of an object, or a schema such as zod's. */
  input?: StandardSchema<Input> | { type: "object"; [keyword: string]: unknown };
  /** It changes nothing, so it may run in planning mode and beside other reads. */
  readOnly?: boolean;
  /** The model gets a string as it is, any other value as JSON, and the message of an error. */
  run(input: Input, context: { signal: AbortSignal }): unknown;
}

/** Gives `run` the type of the schema. */
export function defineTool<Input = Record<string, unknown>>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

function standardOf({ input }: Tool<unknown>): StandardSchema<unknown>["~standard"] | undefined {
  return (input as StandardSchema<unknown> | undefined)?.["~standard"];
}

/** What the engine needs to know of a tool. It checks the arguments itself only by a JSON Schema. */
export function declaration(tool: Tool<unknown>): object {
  const { name, description, readOnly, input = { type: "object", properties: {} } } = tool;
  const standard = standardOf(tool);
  if (typeof tool.run !== "function" || (standard && !standard.jsonSchema))
    throw libraryError("library.bad_tool", { name });
  const inputSchema = standard?.jsonSchema.input({ target: "draft-2020-12" }) ?? input;
  return { name, description, readOnly, inputSchema, checksItself: standard !== undefined };
}

export async function callTool(tool: Tool<unknown>, given: unknown, signal: AbortSignal): Promise<string> {
  const checked = (await standardOf(tool)?.validate(given)) ?? { value: given };
  if (checked.issues) {
    const faults = checked.issues.map(({ path = [], message }) => ({
      key: path.map((part) => String(typeof part === "object" ? part.key : part)).join("."),
      problem: message,
    }));
    throw libraryError("library.bad_input", { faults });
  }
  const value = await tool.run(checked.value, { signal });
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "Done.");
}
