// Inside a JSON string, a small model writes worse code, and its first double quote ends the file. So where the next
// call is known but for its code, the model is asked for that code alone.

import type { AssistantMessage, CodeCall, ModelCall, ModelEvent, ModelReply, ModelRequest } from "../types.ts";
import { newCallId } from "./id.ts";
import { cutWhenLooping } from "./loops.ts";
import { plainHistory } from "./plain.ts";

const SYSTEM = "You are a careful programmer. Reply with the complete file in one code block, and no explanation.";
const BLOCK = /^```.*\n([\s\S]*?)^```/m;

export async function askForCode(
  call: ModelCall,
  request: ModelRequest,
  { name, arguments: known, field }: CodeCall,
  emit: (event: ModelEvent) => void,
): Promise<ModelReply> {
  const written = ({ text, calls: [made] }: AssistantMessage): string =>
    made?.name === name
      ? `\`\`\`\n${made.arguments[field]}\`\`\``
      : text || Object.values(made?.arguments ?? {}).join(" ");
  const plain = { ...request, system: SYSTEM, tools: [], messages: plainHistory(request.messages, written) };
  const asThought = (event: ModelEvent): void => emit(event.type === "text" ? { ...event, type: "reasoning" } : event);
  const reply = await cutWhenLooping(call, plain, asThought);
  const code = BLOCK.exec(reply.message.text)?.[1];
  const calls = code ? [{ id: newCallId(), name, arguments: { ...known, [field]: code } }] : [];
  return { ...reply, truncated: reply.truncated && !code, message: { ...reply.message, text: "", calls } };
}
