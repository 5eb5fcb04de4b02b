import * as z from "zod";
import type { Listing } from "../../src/mcp/extension.ts";
import type { ServerDefinition } from "./tool.ts";

export function listingOf({ summary, instructions, tools }: ServerDefinition): Listing {
  return {
    summary,
    instructions,
    tools: tools.map(({ name, description, group, kind, offeredLater, input }) => ({
      name,
      description,
      group,
      kind,
      ...(offeredLater && { offeredLater }),
      inputSchema: schemaOf(input),
    })),
  };
}

/** Leaves out what tells a model nothing, since every request pays for each byte. */
function schemaOf(input: z.ZodObject): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: "input",
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      // Strict hosts warn of the empty schema, by which zod means any value.
      if (JSON.stringify(jsonSchema.additionalProperties) === "{}") jsonSchema.additionalProperties = true;
      delete jsonSchema.minLength;
      delete jsonSchema.maxLength;
    },
  });
  return schema;
}
