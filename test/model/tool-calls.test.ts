import { expect, test } from "vitest";
import { scriptedModel } from "../support/model.ts";
import { chatDelta } from "../support/model-streams.ts";
import { ask, HELLO } from "./ask.ts";

const inputSchema = { type: "object", properties: { path: { type: "string" } }, required: ["path"] };
const tools = [{ name: "files__read", description: "Read a file.", inputSchema }];
const CALL = { id: "1", name: "files__read", arguments: { path: "a" } };
const messages = [
  ...HELLO,
  { role: "assistant", text: "", reasoning: [{ text: "Look." }], calls: [CALL] },
  { role: "tool", id: "1", name: "files__read", text: "its text", isError: false },
];
const CALL_JSON = '{"thought": "Look.", "done": false, "name": "files__read", "arguments": {"path": "a"}}';
const llamaCpp = (supports_tool_calls, n_params = 3e9) => ({
  "/props": { chat_template_caps: { supports_tools: true, supports_tool_calls } },
  "/v1/models": { data: [{ id: "m", meta: { n_params } }] },
});
const namesIn = (request) =>
  request.response_format.json_schema.schema.anyOf.map(({ properties }) => properties.name.const);

test("a template that drops calls gets a schema and a plain history, written as the model wrote it", async () => {
  const model = await scriptedModel([CALL_JSON], { routes: llamaCpp(false) });
  const { message } = await ask(model.config, { messages, tools });
  expect(message).toMatchObject({ text: "", calls: [{ name: "files__read", arguments: { path: "a" } }] });
  const [request] = model.requests;
  expect(request.tools).toBeUndefined();
  expect(namesIn(request)).toEqual(["files__read", "answer"]);
  expect(request.chat_template_kwargs).toEqual({ enable_thinking: false });
  expect(request.messages[0].content).toContain("- files__read {path}: Read a file.");
  expect(request.messages.slice(2)).toEqual([
    { role: "assistant", content: CALL_JSON },
    { role: "user", content: "Result of files__read:\nits text" },
  ]);
});

test("a large model with a whole template gets a plain native request", async () => {
  const model = await scriptedModel(["ok"], { routes: llamaCpp(true, 30e9) });
  await ask(model.config, { messages, tools });
  expect(Object.keys(model.requests[0]).sort()).toEqual(["messages", "model", "stream", "stream_options", "tools"]);
});

test("an Ollama model without tools gets a schema", async () => {
  const model = await scriptedModel([CALL_JSON], { routes: { "/api/show": { capabilities: ["completion"] } } });
  await ask({ ...model.config, provider: "ollama" }, { tools });
  expect(namesIn(model.requests[0])).toContain("files__read");
});

test("where a call is required, only the schema changes", async () => {
  const model = await scriptedModel([CALL_JSON, CALL_JSON]);
  for (const mayAnswer of [true, false])
    await ask({ ...model.config, toolCalls: "constrained" }, { tools, choices: { calls: tools, mayAnswer } });
  expect(namesIn(model.requests[1])).toEqual(["files__read"]);
  expect(model.requests[1].messages).toEqual(model.requests[0].messages);
});

test("the thought and the answer stream without the JSON around them", async () => {
  const json = '{"thought": "So \\"4\\".", "name": "answer", "arguments": {"text": "It is\\n\\u56db \\ud83d\\ude00"}}';
  const raw = (response) =>
    response.end([...json].map((content) => chatDelta({ content })).join("") + chatDelta({}, "stop"));
  const model = await scriptedModel([{ raw }]);
  const { message, events } = await ask({ ...model.config, toolCalls: "constrained" }, { tools });
  const streamed = (kind) => events.flatMap(({ type, delta }) => (type === kind ? delta : [])).join("");
  expect([streamed("reasoning"), streamed("text"), message.text]).toEqual(['So "4".', "It is\n四 😀", "It is\n四 😀"]);
});

test("a constrained call that was cut off is not completed", async () => {
  const model = await scriptedModel([{ text: CALL_JSON.slice(0, -3), finish: "length" }]);
  const { message } = await ask({ ...model.config, toolCalls: "constrained" }, { tools });
  expect(message.calls).toMatchObject([{ arguments: {}, fault: expect.stringContaining("cut off") }]);
});

test("auto goes from native to a schema to tags as the server refuses each, and a chosen mode stays", async () => {
  const refusal = (message) => ({ status: 400, body: { error: { message } } });
  const script = ({ request }) => {
    if (request.tools) return refusal("this model does not support tools");
    return request.response_format ? refusal("response_format is unavailable") : "ok";
  };
  const model = await scriptedModel(script);
  const { message, events } = await ask(model.config, { messages, tools });
  expect([message.text, events.filter(({ type }) => type === "warning").length]).toEqual(["ok", 2]);
  expect(model.requests[2].messages[2].content).toBe(
    '<tool_call>\n{"name": "files__read", "arguments": {"path": "a"}}\n</tool_call>',
  );
  expect((await ask({ ...model.config, toolCalls: "native" }, { tools })).error.message).toContain(
    "does not support tools",
  );
});
