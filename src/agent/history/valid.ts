import type { AssistantMessage, Message, ToolMessage } from "../../model/types.ts";
import { portableName } from "../tools/names.ts";

const NO_RESULT = "This call was interrupted, and may or may not have taken effect. Check before you repeat it.";

/**
 * A history that every provider accepts: each call has a unique id and exactly one result, right after it. The log
 * keeps what really happened; this is derived from it for each request, the same way each time, so caches still hit.
 */
export function repairHistory(messages: readonly Message[]): Message[] {
  const repaired: Message[] = [];
  const ids = new Set<string>();
  for (const [index, message] of messages.entries()) {
    if (message.role === "user") repaired.push(message);
    if (message.role !== "assistant" || (!message.text.trim() && message.calls.length === 0)) continue;
    if (repaired.length === 0) repaired.push({ role: "user", text: "Go on." });
    repaired.push(...paired(message, resultsAfter(messages, index), ids));
  }
  return repaired;
}

function resultsAfter(messages: readonly Message[], index: number): ToolMessage[] {
  const results: ToolMessage[] = [];
  for (let next = index + 1; next < messages.length && messages[next]?.role !== "assistant"; next++) {
    const message = messages[next];
    if (message?.role === "tool") results.push(message);
  }
  return results;
}

function paired(message: AssistantMessage, results: ToolMessage[], ids: Set<string>): Message[] {
  const pairs = message.calls.map((call) => {
    const at = results.findIndex(({ id }) => id === call.id);
    const [result] = at < 0 ? [] : results.splice(at, 1);
    const identity = { id: unusedId(call.id, ids), name: portableName(call.name) };
    const missing = { role: "tool" as const, text: NO_RESULT, isError: true };
    return { call: { ...call, ...identity }, result: { ...(result ?? missing), ...identity } };
  });
  return [{ ...message, calls: pairs.map(({ call }) => call) }, ...pairs.map(({ result }) => result)];
}

/** An id keeps its form: Kimi stops calling tools unless it gets `functions.NAME:INDEX` back. */
function unusedId(given: string, ids: Set<string>): string {
  let id = given.replace(/[^\w.:-]/g, "_") || "call";
  const stem = /^(.*:)\d+$/.exec(id)?.[1] ?? `${id}_`;
  for (let suffix = ids.size; ids.has(id); suffix++) id = stem + suffix;
  ids.add(id);
  return id;
}
