// Tools and history as plain text, for a chat template that drops tools, calls or results.
import type { AssistantMessage, Message, ToolSpec } from "../types.ts";

interface Schema {
  type?: string;
  description?: string;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
}

/** A line for each tool, such as `- files__read {path, limit?: integer}: Read a file.` A bare name takes a string. */
export function toolLines(tools: readonly ToolSpec[]): string {
  return tools
    .map(({ name, description = "", inputSchema }) => `- ${name} ${fieldsOf(inputSchema)}: ${description}`)
    .join("\n");
}

function fieldsOf({ properties = {}, required = [] }: Schema): string {
  const fields = Object.entries(properties).map(([name, schema]) => {
    const type = typeOf(schema);
    const hint = schema.description ? ` (${schema.description})` : "";
    return `${name}${required.includes(name) ? "" : "?"}${type === "string" ? "" : `: ${type}`}${hint}`;
  });
  return `{${fields.join(", ")}}`;
}

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.join("|");
  if (schema.properties) return fieldsOf(schema);
  const { description: _, ...rest } = schema;
  return typeof schema.type === "string" && schema.type !== "array" ? schema.type : JSON.stringify(rest);
}

/** JSON with a space after each colon and comma, as models write it. Sending back the same text keeps the cache. */
export function spacedJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(spacedJson).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}: ${spacedJson(member)}`).join(", ")}}`;
}

/** The history with only user and assistant messages, and nothing in them but text and images. */
export function plainHistory(messages: readonly Message[], write: (message: AssistantMessage) => string): Message[] {
  return messages.map((message): Message => {
    if (message.role === "user") return message;
    if (message.role === "assistant") return { role: "assistant", text: write(message), reasoning: [], calls: [] };
    const heading = message.isError ? `${message.name} failed` : `Result of ${message.name}`;
    return { role: "user", text: `${heading}:\n${message.text || "(no output)"}`, images: message.images };
  });
}
