import type { Message } from "../../model/types.ts";
import type { Agent } from "../api.ts";
import type { AgentEvent } from "../events.ts";

/** The events that would have shown a message, for drawing a resumed session. */
export function eventsOf(message: Message, agent: Pick<Agent, "toolKind">): AgentEvent[] {
  if (message.role === "user") return message.note ? [] : [{ type: "user", text: message.text }];
  if (message.role === "tool") return [{ ...message, type: "tool_end", kind: agent.toolKind(message.name) }];
  return [
    ...message.reasoning.map(({ text }): AgentEvent => ({ type: "reasoning", delta: text })),
    { type: "text", delta: message.text },
    ...message.calls.map((call): AgentEvent => ({ ...call, type: "tool_start", kind: agent.toolKind(call.name) })),
  ];
}
