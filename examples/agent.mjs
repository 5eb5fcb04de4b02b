// An agent with a tool of this program's own. It uses the model that `deskhand setup` chose.
//   node agent.mjs "Write the price of tea to price.txt"
import { createAgent, defineTool } from "deskhand";

const prices = new Map([["tea", 3.5]]);

const price = defineTool({
  name: "price",
  description: "The price of an item in the shop.",
  input: { type: "object", properties: { item: { type: "string" } }, required: ["item"] },
  readOnly: true,
  run: ({ item }) => prices.get(item) ?? `The shop has no ${item}.`,
});

const agent = await createAgent({
  tools: [price],
  allow: ["write"],
  onEvent: (event) => event.type === "tool_start" && console.error(`- ${event.name}`),
});
try {
  const { text } = await agent.run(process.argv[2], { signal: AbortSignal.timeout(300_000) });
  console.log(text);
} finally {
  await agent.close();
}
