// The requests that doctor sends to the model.

import { randomInt, randomUUID } from "node:crypto";
import { repairHistory } from "../../agent/history/valid.ts";
import { repairReply } from "../../agent/repair/reply.ts";
import { sentence } from "../../messages/index.ts";
import type { Message, Model, ModelEvent } from "../../model/types.ts";

const DOOR_CODE = {
  name: "door_code",
  description: "Look up the code of a door.",
  inputSchema: { type: "object", properties: { door: { type: "string" } }, required: ["door"] },
};
const SPEED_TOKENS = 32;

/**
 * Has the model call a tool and use the result, since some servers fail only once a call is in the history.
 * Gives what went wrong, or nothing.
 */
export async function tryToolCall(model: Model, signal: AbortSignal): Promise<string | undefined> {
  const history: Message[] = [{ role: "user", text: 'Look up the code of the door "north", then tell it to me.' }];
  const step = async () => {
    const system = "You are a helpful assistant. Call a tool when you need a fact. Once you have its result, answer.";
    // Some hosted models refuse any temperature, and a small one is erratic without it.
    const temperature = model.small ? 0 : undefined;
    const request = { system, messages: repairHistory(history), tools: [DOOR_CODE], temperature, signal };
    const { message } = await model.call(request, () => {});
    return repairReply(message, [{ spec: DOOR_CODE, builtIn: false }]);
  };
  const reply = await step();
  const call = reply.calls.find(({ name }) => name === DOOR_CODE.name);
  if (!call) return sentence("doctor.no_call");
  if (!/north/i.test(String(call.arguments.door))) return sentence("doctor.wrong_arguments");
  const code = String(randomInt(100, 1000));
  history.push(reply, { role: "tool", id: call.id, name: call.name, text: `The code is ${code}.`, isError: false });
  const { text, reasoning } = await step();
  // The code in its reasoning also proves that the result reached it.
  const sawResult = [text, ...reasoning.map((block) => block.text)].some((words) => words.includes(code));
  return sawResult ? undefined : sentence("doctor.result_unused");
}

/** Tokens a second, timed on the stream so that it works with any server. */
export async function measureSpeed(model: Model, signal: AbortSignal): Promise<string> {
  const arrivals: number[] = [];
  const time = ({ type }: ModelEvent) => {
    if (type === "text" || type === "reasoning") arrivals.push(performance.now());
  };
  // A random beginning keeps the prompt out of the server's cache.
  const system = `Test ${randomUUID()}. ${"This sentence only makes the prompt longer. ".repeat(10)}`;
  const messages: Message[] = [{ role: "user", text: "Write a long story about a lighthouse." }];
  const sent = performance.now();
  const { usage } = await model.call({ system, messages, tools: [], maxOutputTokens: SPEED_TOKENS, signal }, time);
  const first = arrivals[0] ?? sent;
  const last = arrivals.at(-1) ?? sent;
  if (arrivals.length < 2 || usage.outputTokens < 2) return sentence("doctor.speed_unknown");
  const rate = (tokens: number, milliseconds: number) => ((tokens * 1000) / milliseconds).toFixed(1);
  const reads = rate(usage.inputTokens - usage.cachedTokens, first - sent);
  return sentence("doctor.speed", { reads, writes: rate(usage.outputTokens - 1, last - first) });
}
