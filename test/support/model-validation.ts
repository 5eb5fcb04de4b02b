// What the strictest providers refuse. Each function returns the fault, or nothing.
const NAME = /^[A-Za-z][\w-]{0,63}$/;

function pairingFault(turns) {
  const seen = new Set();
  let open = new Set();
  for (const { calls = [], answers } of turns) {
    if (answers !== undefined) {
      if (!open.delete(answers)) return `the result ${answers} answers no open call`;
      continue;
    }
    if (open.size > 0) return `the call ${[...open][0]} has no result`;
    for (const { id, name } of calls) {
      if (!id || seen.has(id)) return `the call id "${id}" is empty or used twice`;
      if (!NAME.test(name)) return `the call's name "${name}" is invalid`;
      seen.add(id);
    }
    open = new Set(calls.map(({ id }) => id));
  }
  return open.size > 0 ? `the call ${[...open][0]} has no result` : undefined;
}

function toolsFault(names) {
  const bad = names.find((name, index) => !NAME.test(name) || names.indexOf(name) !== index);
  return bad && `the tool name "${bad}" is invalid or used twice`;
}

function isObjectText(text) {
  try {
    return JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
}

export function chatFault({ messages, tools = [] }) {
  if (messages.find(({ role }) => role !== "system")?.role !== "user") return "the first message is not the user's";
  if (messages.at(-1).role === "assistant") return "the last message is the assistant's";
  for (const { role, content, tool_calls = [] } of messages) {
    if (role === "tool" && typeof content !== "string") return "a tool message holds more than text";
    if (role !== "tool" && !content?.length && tool_calls.length === 0) return `a message of the ${role} is empty`;
    if (!tool_calls.every((call) => isObjectText(call.function.arguments))) return "arguments are not a JSON object";
  }
  const turns = messages.map(({ tool_call_id, tool_calls = [] }) => ({
    answers: tool_call_id,
    calls: tool_calls.map((call) => ({ id: call.id, name: call.function.name })),
  }));
  return toolsFault(tools.map((tool) => tool.function.name)) ?? pairingFault(turns);
}

export function anthropicFault({ messages, tools = [], max_tokens }) {
  if (!max_tokens) return "max_tokens is missing";
  if (messages.some(({ role }, index) => role !== (index % 2 ? "assistant" : "user"))) return "roles do not alternate";
  const blocks = messages.flatMap(({ content }) => content);
  if (blocks.some((block) => block.type === "text" && !block.text.trim())) return "a text block is empty";
  if (blocks.some((block) => block.type === "thinking" && !block.signature)) return "a thinking block has no signature";
  if (blocks.some((block) => block.type === "tool_use" && !/^[\w-]+$/.test(block.id))) return "a call id is invalid";
  const turns = messages.flatMap(({ role, content }) =>
    role === "assistant"
      ? { calls: content.filter((block) => block.type === "tool_use") }
      : content.map((block) => ({ answers: block.tool_use_id })),
  );
  return toolsFault(tools.map((tool) => tool.name)) ?? pairingFault(turns);
}

export function responsesFault({ input, tools = [], store }) {
  if (!store && input.some((item) => item.type === "reasoning" && !item.encrypted_content))
    return "a reasoning item was not stored";
  if (input.some(({ call_id = "" }) => call_id.length > 64)) return "a call id is too long";
  return toolsFault(tools.map((tool) => tool.name));
}
