import { tmpdir } from "node:os";
import { configSchema } from "../../src/config/schema.ts";
import { openModel } from "../../src/model/index.ts";

export const HELLO = [{ role: "user", text: "hello" }];

/** One call through the model layer. It gives the reply or the error, and the events. */
export async function ask(
  model,
  { messages = HELLO, tools = [], network, signal = new AbortController().signal, ...request } = {},
) {
  const events = [];
  const emit = (event) => events.push(event);
  const setup = { home: `${tmpdir()}/no-such-home`, config: configSchema.parse({ model, network }) };
  try {
    const opened = await openModel(setup, emit, signal);
    const reply = await opened.call({ system: "system", messages, tools, signal, ...request }, emit);
    return { ...reply, events, contextWindow: opened.contextWindow };
  } catch (error) {
    return { error, events };
  }
}
