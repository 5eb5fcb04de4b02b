// A scripted reply as each protocol streams it.
export const sse = (data) => `data: ${JSON.stringify(data)}\n\n`;
export const chatDelta = (delta, finish_reason = null) => sse({ choices: [{ index: 0, delta, finish_reason }] });

const argumentsOf = (call) =>
  typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments ?? {});

export function chatEvents({ text, reasoning, calls = [], usage, finish }, n) {
  const toolCall = (call, index) => ({
    index,
    id: call.id ?? `call_${n}_${index}`,
    type: "function",
    function: { name: call.name, arguments: argumentsOf(call) },
  });
  return [
    reasoning ? chatDelta({ reasoning_content: reasoning }) : "",
    text ? chatDelta({ content: text }) : "",
    ...calls.map((call, index) => chatDelta({ tool_calls: [toolCall(call, index)] })),
    chatDelta({}, finish ?? (calls.length > 0 ? "tool_calls" : "stop")),
    usage ? sse({ choices: [], usage: { prompt_tokens: usage.input, completion_tokens: usage.output } }) : "",
    "data: [DONE]\n\n",
  ].join("");
}

export function anthropicEvents({ text, reasoning, calls = [], usage = { input: 0, output: 0 } }, n) {
  const blocks = [
    reasoning && [
      { type: "thinking", thinking: "" },
      { type: "thinking_delta", thinking: reasoning },
      { type: "signature_delta", signature: `signature-${n}` },
    ],
    text && [
      { type: "text", text: "" },
      { type: "text_delta", text },
    ],
    ...calls.map((call, index) => [
      { type: "tool_use", id: `toolu_${n}_${index}`, name: call.name, input: {} },
      { type: "input_json_delta", partial_json: argumentsOf(call) },
    ]),
  ].filter(Boolean);
  return [
    { type: "message_start", message: { id: `msg_${n}`, role: "assistant", usage: { input_tokens: usage.input } } },
    ...blocks.flatMap(([content_block, ...deltas], index) => [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" },
      usage: { output_tokens: usage.output },
    },
    { type: "message_stop" },
  ]
    .map((event) => `event: ${event.type}\n${sse(event)}`)
    .join("");
}

export function responsesEvents({ text, reasoning, calls = [], usage = { input: 0, output: 0 } }, n) {
  const items = [
    reasoning && [
      { type: "reasoning", id: `rs_${n}` },
      { type: "response.reasoning_summary_text.delta", summary_index: 0, delta: reasoning },
      { encrypted_content: `encrypted-${n}` },
    ],
    text && [{ type: "message", id: `msg_${n}` }, { type: "response.output_text.delta", delta: text }, {}],
    ...calls.map((call, index) => [
      { type: "function_call", id: `fc_${n}_${index}`, call_id: `call_${n}_${index}`, name: call.name, arguments: "" },
      { type: "response.function_call_arguments.delta", delta: argumentsOf(call) },
      { arguments: argumentsOf(call), status: "completed" },
    ]),
  ].filter(Boolean);
  return [
    { type: "response.created", response: { id: `resp_${n}`, created_at: 1, model: "scripted" } },
    ...items.flatMap(([item, delta, finished], output_index) => [
      { type: "response.output_item.added", output_index, item },
      { ...delta, output_index, item_id: item.id },
      { type: "response.output_item.done", output_index, item: { ...item, ...finished } },
    ]),
    { type: "response.completed", response: { usage: { input_tokens: usage.input, output_tokens: usage.output } } },
  ]
    .map(sse)
    .join("");
}
