// `toolCalls: text`: the model writes its calls in tags. They come back as the reply's text, which the agent reads
// with `repairReply`, as it reads any call that was written out.
import type { AssistantMessage, ModelCall } from "../types.ts";
import { plainHistory, spacedJson, toolLines } from "./plain.ts";

const HOW_TO_CALL = `To use a tool, write this and then stop, since its result comes in the next message:
<tool_call>
{"name": "TOOL", "arguments": {"NAME": "VALUE"}}
</tool_call>
A reply without a call is your final answer.`;

export function withTextCalls(call: ModelCall): ModelCall {
  return (request, emit) => {
    const { system, tools, messages } = request;
    const instructions = tools.length > 0 ? `${system}\n\nTools:\n${toolLines(tools)}\n\n${HOW_TO_CALL}` : system;
    return call({ ...request, system: instructions, tools: [], messages: plainHistory(messages, tagged) }, emit);
  };
}

function tagged({ text, calls }: AssistantMessage): string {
  const written = calls.map(
    (call) => `<tool_call>\n${spacedJson({ name: call.name, arguments: call.arguments })}\n</tool_call>`,
  );
  return [text, ...written].filter(Boolean).join("\n");
}
