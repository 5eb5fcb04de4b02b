// `toolCalls: constrained`: every reply is one call, which the server holds to a JSON schema. The final answer is a
// call too, so that the model never has to choose between writing JSON and writing prose.

import { readArguments, readFinalArguments } from "../arguments.ts";
import type { AssistantMessage, ModelCall, ModelEvent, ModelReply, ModelRequest, ToolSpec } from "../types.ts";
import { askForCode } from "./code.ts";
import { newCallId } from "./id.ts";
import { cutWhenLooping } from "./loops.ts";
import { plainHistory, spacedJson, toolLines } from "./plain.ts";

const ANSWER: ToolSpec = {
  name: "answer",
  description: "Give the user your final answer. This ends your work.",
  inputSchema: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
};
const HOW_TO_CALL = `Each reply is one JSON object that uses one tool. Its result comes in the next message.
{"thought": "what is wrong or missing, and what to do about it", "done": false, "name": "TOOL", "arguments": {...}}
Once the task is done:
{"thought": "what was done", "done": true, "name": "answer", "arguments": {"text": "..."}}`;

const STRING_CONTENT = String.raw`((?:[^"\\]|\\u[\da-fA-F]{4}|\\[^u])*)`;
const THOUGHT = new RegExp(String.raw`^\s*\{\s*"thought"\s*:\s*"${STRING_CONTENT}`);
const NAME = /"name"\s*:\s*"([^"]+)"/;
const ANSWER_TEXT = new RegExp(
  String.raw`"name"\s*:\s*"answer"\s*,\s*"arguments"\s*:\s*\{\s*"text"\s*:\s*"${STRING_CONTENT}`,
);

export function withConstrainedCalls(call: ModelCall): ModelCall {
  return async (request, emit) => {
    if (request.tools.length === 0) return call({ ...request, messages: plainHistory(request.messages, asJson) }, emit);
    if (request.choices?.code) return askForCode(call, request, request.choices.code, emit);
    const live = liveReply(emit);
    const reply = await cutWhenLooping(call, constrain(request), live.read);
    const message = readJson(reply);
    live.finish(message.text);
    return { ...reply, message };
  };
}

function constrain(request: ModelRequest): ModelRequest {
  const { system, tools, messages, choices = { calls: tools, mayAnswer: true } } = request;
  // The list in the prompt stays the same whatever the schema allows, so that the server's cache holds.
  const listed = [...tools, ANSWER];
  return {
    ...request,
    system: `${system}\n\nTools:\n${toolLines(listed)}\n\n${HOW_TO_CALL}`,
    tools: [],
    messages: plainHistory(messages, asJson),
    schema: replySchema(choices.mayAnswer ? [...choices.calls, ANSWER] : choices.calls),
  };
}

function replySchema(tools: readonly ToolSpec[]): Record<string, unknown> {
  const anyOf = tools.map(({ name, inputSchema }) => ({
    type: "object",
    // The server writes these in order, so the model thinks before it chooses. Asked only for a name, a small model
    // copies its last call for ever; asked whether it is done, it knows.
    properties: {
      thought: { type: "string" },
      done: { const: name === ANSWER.name },
      name: { const: name },
      arguments: argumentsSchema(inputSchema),
    },
    required: ["thought", "done", "name", "arguments"],
    additionalProperties: false,
  }));
  return { anyOf };
}

/** A reference would point at the wrong root here, and servers refuse many patterns. The tool checks both itself. */
function argumentsSchema(schema: Record<string, unknown>): Record<string, unknown> {
  const isPlain = !/"(\$ref|pattern)":"/.test(JSON.stringify(schema));
  return isPlain ? { additionalProperties: false, ...schema } : { type: "object" };
}

function asJson({ text, reasoning, calls }: AssistantMessage): string {
  const thought = reasoning.map((block) => block.text).join("\n");
  if (calls.length === 0) return spacedJson({ thought, done: true, name: ANSWER.name, arguments: { text } });
  return calls
    .map((call) => spacedJson({ thought: thought || text, done: false, name: call.name, arguments: call.arguments }))
    .join("\n");
}

function readJson({ message, truncated }: ModelReply): AssistantMessage {
  // A server that ignores the schema gives an ordinary reply.
  if (!THOUGHT.test(message.text)) return message;
  const reasoning = [{ text: stringIn(message.text, THOUGHT) }];
  const { arguments: whole, fault } = (truncated ? readFinalArguments : readArguments)(message.text);
  const name = String(whole.name ?? NAME.exec(message.text)?.[1] ?? ANSWER.name);
  if (name === ANSWER.name) return { ...message, reasoning, text: stringIn(message.text, ANSWER_TEXT) };
  const read = fault ? { arguments: {}, fault } : readArguments(JSON.stringify(whole.arguments ?? {}));
  return { ...message, reasoning, text: "", calls: [{ id: newCallId(), name, ...read }] };
}

/** The string that `pattern` finds, or as much of it as has been written. */
function stringIn(json: string, pattern: RegExp): string {
  const content = (pattern.exec(json)?.[1] ?? "").replace(/\\u[dD][89abAB]\w\w$/, "");
  return String(readArguments(`{"text": "${content}"}`).arguments.text ?? content);
}

/** Shows the thought and the answer while they are written, and none of the JSON around them. */
function liveReply(emit: (event: ModelEvent) => void) {
  let json = "";
  let shown = { reasoning: "", text: "" };
  const show = (type: "reasoning" | "text", whole: string): void => {
    if (whole.length <= shown[type].length) return;
    emit({ type, delta: whole.slice(shown[type].length) });
    shown[type] = whole;
  };
  return {
    read(event: ModelEvent): void {
      if (event.type === "retry") {
        json = "";
        shown = { reasoning: "", text: "" };
      }
      if (event.type !== "text") {
        emit(event);
        return;
      }
      json += event.delta;
      show("reasoning", stringIn(json, THOUGHT));
      show("text", stringIn(json, ANSWER_TEXT));
    },
    finish: (text: string): void => show("text", text),
  };
}
