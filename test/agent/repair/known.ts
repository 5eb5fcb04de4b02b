import { BUILT_IN_LISTINGS } from "../../../src/agent/built-in.ts";
import { repairReply } from "../../../src/agent/repair/reply.ts";

const ours = Object.entries(BUILT_IN_LISTINGS).flatMap(([server, { tools }]) =>
  tools.map(({ name, inputSchema }) => ({ builtIn: true, spec: { name: `${server}__${name}`, inputSchema } })),
);
const added = { builtIn: false, spec: { name: "db__query", inputSchema: { properties: { sql: { type: "string" } } } } };

/** A reply after repair, with the built-in tools and one of another server. */
export const repaired = (text, calls = []) =>
  repairReply({ role: "assistant", text, reasoning: [], calls }, [...ours, added]);
