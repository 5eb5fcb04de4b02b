import { newCallId } from "../../model/calls/id.ts";
import type { AssistantMessage, ToolCall, ToolSpec } from "../../model/types.ts";
import { ownArguments, typedValues } from "./arguments.ts";
import type { WrittenCall } from "./call-formats.ts";
import { toolMeant } from "./names.ts";
import { withoutThinking } from "./thinking.ts";
import { readWrittenCalls } from "./written-calls.ts";

/** A tool that the model may call, whether or not it was offered in this request. */
export interface KnownTool {
  spec: ToolSpec;
  /** Another server's arguments are passed on untouched, since only that server knows what they mean. */
  builtIn: boolean;
}

/** Claude's editor is several tools in one, chosen by its `command`. */
const EDITOR = /^(str_replace_(based_)?edit(or|_tool)|text_editor)$/;

/** The reply as the model plainly meant it. A reply that needs no repair keeps its text and calls as they are. */
export function repairReply(message: AssistantMessage, tools: readonly KnownTool[]): AssistantMessage {
  const names = tools.map(({ spec }) => spec.name);
  const said = withoutThinking(message.text);
  const isTool = (name: string): boolean => EDITOR.test(name) || toolMeant(name, names) !== undefined;
  // Beside real calls, one in the text is their echo or an example.
  const written = message.calls.length === 0 ? readWrittenCalls(said, isTool) : { text: said, calls: [] };
  const withIds = written.calls.map((call) => ({ id: newCallId(), ...call }));
  return {
    ...message,
    text: written.text,
    calls: [...message.calls, ...withIds].map((call) => repairCall(call, tools)),
  };
}

function repairCall({ valuesAreText, ...given }: ToolCall & WrittenCall, tools: readonly KnownTool[]): ToolCall {
  const { command, ...rest } = given.arguments;
  const call =
    EDITOR.test(given.name) && typeof command === "string" ? { ...given, name: command, arguments: rest } : given;
  const names = tools.map(({ spec }) => spec.name);
  const name = toolMeant(call.name, names);
  const tool = tools.find(({ spec }) => spec.name === name);
  if (!tool) return given;
  const repaired = tool.builtIn ? ownArguments(call.arguments, tool.spec) : { arguments: call.arguments };
  const values = valuesAreText ? typedValues(repaired.arguments, tool.spec) : repaired.arguments;
  return { ...call, ...repaired, name: tool.spec.name, arguments: values };
}
