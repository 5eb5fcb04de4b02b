// Where a provider departs from the others.
import { describe, expect, test } from "vitest";
import { repairHistory } from "../../src/agent/history/valid.ts";
import { configSchema } from "../../src/config/schema.ts";
import { openModel } from "../../src/model/index.ts";
import { call, scriptedModel } from "../support/model.ts";
import { chatDelta, sse } from "../support/model-streams.ts";
import { sandbox } from "../support/sandbox.ts";
import { ask, HELLO } from "./ask.ts";

const refusal = (message, status = 400) => ({ status, body: { error: { message } } });
const streams = (...chunks) => ({ raw: (response) => response.end(chunks.join("")) });
const toolCall = (more = {}) =>
  chatDelta({ tool_calls: [{ index: 0, id: "a", function: { name: "x", arguments: "{}" }, ...more }] }, "tool_calls");
const answered = (message) => [
  ...HELLO,
  message,
  ...message.calls.map(({ id, name }) => ({ role: "tool", id, name, text: "done" })),
];
const replyOf = (more) => ({ role: "assistant", text: "a", reasoning: [], calls: [], ...more });

/** The request that follows `first`, whose reply has been through JSON as in a session's log. */
async function secondRequest(first, config = {}) {
  const model = await scriptedModel([first, "ok"]);
  const { message } = await ask({ ...model.config, ...config });
  const messages = repairHistory(answered(JSON.parse(JSON.stringify(message))));
  expect((await ask({ ...model.config, ...config }, { messages })).error).toBeUndefined();
  return model.requests[1];
}

/** Two calls on one open model. */
async function twice(config, messages) {
  const { signal } = new AbortController();
  const setup = { home: sandbox().home, config: configSchema.parse({ model: config }) };
  const model = await openModel(setup, () => {}, signal);
  for (const _ of [1, 2]) await model.call({ system: "s", messages, tools: [], signal }, () => {});
}

describe("reasoning goes back as it came", () => {
  test.each(["reasoning", "reasoning_content"])("in %s", async (field) => {
    const { messages } = await secondRequest(streams(chatDelta({ [field]: "why" }), toolCall()));
    const fields = Object.entries(messages[2]).filter(([key]) => key.startsWith("reasoning"));
    expect(fields).toEqual([[field, "why"]]);
  });

  test("with OpenRouter's details joined under their signature", async () => {
    const piece = (more) => chatDelta({ reasoning_details: [{ type: "reasoning.text", index: 0, ...more }] });
    const first = streams(piece({ text: "wh" }), piece({ text: "y" }), piece({ signature: "s" }), toolCall());
    const request = await secondRequest(first, { provider: "openrouter", name: "anthropic/claude" });
    expect(request.messages[2].reasoning_details).toEqual([
      { type: "reasoning.text", index: 0, text: "why", signature: "s" },
    ]);
    expect(request.cache_control).toEqual({ type: "ephemeral" });
  });

  test("and is left out from then on, once a server refuses it", async () => {
    const model = await scriptedModel([refusal("property 'reasoning_content' is unsupported"), "ok", "ok"]);
    await twice(model.config, [...HELLO, replyOf({ reasoning: [{ text: "why" }] }), ...HELLO]);
    expect(model.requests.map(({ messages }) => messages[2].reasoning_content)).toEqual(["why", undefined, undefined]);
  });
});

test("Claude is asked to drop stale thinking in every request after it has refused some", async () => {
  const model = await scriptedModel([refusal("The block is bound to a different conversation."), "ok", "ok"]);
  await twice({ ...model.config, provider: "anthropic", extraBody: { thinking: { type: "adaptive" } } }, HELLO);
  const behaviours = model.requests.map(({ thinking }) => thinking.block_binding?.prefix_mismatch_behavior);
  expect(behaviours).toEqual([undefined, "drop_block", "drop_block"]);
  expect(model.headers[2]["anthropic-beta"]).toContain("thinking-binding-controls");
});

test("a refusal that adapting does not mend is reported, not sent for ever", async () => {
  const model = await scriptedModel(() => refusal("bound to a different conversation"));
  expect((await ask({ ...model.config, provider: "anthropic" })).error.code).toBe("model.refused");
  expect(model.requests).toHaveLength(2);
});

test.each([
  [{ extra_content: { google: { thought_signature: "c2ln" } } }, "c2ln"],
  [{}, "skip_thought_signature_validator"],
])("Gemini gets a signature on its call: %j", async (more, signature) => {
  const { messages } = await secondRequest(streams(toolCall(more)), { name: "gemini-3" });
  expect(messages[2].tool_calls[0].extra_content.google.thought_signature).toBe(signature);
});

test("Kimi gets its call ids whole, even a repeated one, and Claude gets ids that it accepts", async () => {
  const id = "functions.a_tool_with_a_name_that_is_long:0";
  const turn = answered(replyOf({ calls: [{ id, name: "x", arguments: {} }] }));
  const messages = repairHistory([...turn, ...turn]);
  const model = await scriptedModel(["ok", "ok"]);
  for (const provider of ["kimi", "anthropic"]) await ask({ ...model.config, provider }, { messages });
  expect(model.requests[0].messages.flatMap(({ tool_call_id }) => tool_call_id ?? [])).toEqual([
    id,
    id.replace(":0", ":1"),
  ]);
  expect([model.requests.length, model.rejected]).toEqual([2, []]);
});

describe("OpenAI", () => {
  test("is called through Responses, stores nothing, and gets its encrypted reasoning back", async () => {
    const config = { provider: "openai", name: "gpt-6.1-sol", extraBody: { reasoning_effort: "low" } };
    const request = await secondRequest({ reasoning: "why", ...call("x", { n: 1 }) }, config);
    expect(request).toMatchObject({
      store: false,
      include: ["reasoning.encrypted_content"],
      reasoning: { effort: "low" },
    });
    expect(request.input.slice(2)).toMatchObject([
      { type: "reasoning", encrypted_content: "encrypted-1", summary: [{ text: "why" }] },
      { type: "function_call", call_id: "call_1_0", name: "x", arguments: '{"n":1}' },
      { type: "function_call_output", call_id: "call_1_0", output: "done" },
    ]);
  });

  test("is not sent another model's reasoning", async () => {
    const model = await scriptedModel(["ok"]);
    const messages = [...HELLO, replyOf({ reasoning: [{ text: "foreign", signature: "s" }] }), ...HELLO];
    await ask({ ...model.config, provider: "openai" }, { messages });
    expect(JSON.stringify(model.requests[0].input)).not.toContain("foreign");
  });

  test("behind a gateway that lacks Responses is called through chat", async () => {
    const model = await scriptedModel(({ request }) => (request.input ? refusal("no route", 404) : "ok"));
    await twice({ ...model.config, provider: "openai" }, HELLO);
    expect(model.requests.map((request) => "input" in request)).toEqual([true, false, false]);
  });
});

test.each(["openai", "anthropic", "deepseek"])("%s is told that Deskhand is calling", async (provider) => {
  const model = await scriptedModel(["ok"]);
  await ask({ ...model.config, provider });
  expect(model.headers[0]["user-agent"]).toMatch(/^deskhand\/\d/);
});

describe("a reply that ends in", () => {
  const endingIn = async (finish, args = {}) => {
    const model = await scriptedModel([{ ...call("x", args), finish }]);
    return ask({ ...model.config, retries: 0 });
  };

  test.each([
    ...["error", "network_error", "aborted", "insufficient_system_resource"].map((reason) => [reason, "transient"]),
    ...["content_filter", "sensitive", "refusal"].map((reason) => [reason, "fatal"]),
    ...["model_context_window_exceeded", "model_length"].map((reason) => [reason, "overflow"]),
  ])("%s is a failure of the kind %s", async (reason, kind) => {
    expect((await endingIn(reason)).error).toMatchObject({ kind, data: { said: reason } });
  });

  test("an unknown reason is warned of, and its call is not mended", async () => {
    const { events, message } = await endingIn("tired", "{a: 1}");
    expect(events).toEqual([{ type: "warning", message: expect.stringContaining('"tired"') }]);
    expect(message.calls[0].fault).toContain("not run");
  });

  test("an error with a status in its code is treated as that status", async () => {
    const model = await scriptedModel([
      streams(chatDelta({ content: "a" }), sse({ error: { code: 403, message: "no" } })),
    ]);
    expect((await ask(model.config)).error).toMatchObject({ kind: "fatal", status: 403, said: "no" });
  });
});

test("a server with more tools than a request holds is loaded in part, and the model is told", async () => {
  const tools = Array.from({ length: 140 }, (_, n) => ({ name: `t${n}`, inputSchema: { type: "object" } }));
  const box = sandbox({
    "many.cjs": `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, method, params } = JSON.parse(line);
      const hello = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "x", version: "1" } };
      const result = { initialize: hello, "tools/list": { tools: ${JSON.stringify(tools)} } }[method];
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "no" } }) }));
    });`,
  });
  const model = await scriptedModel([
    call("load_tools", { server: "x" }),
    call("load_tools", { server: "git" }),
    "Done.",
  ]);
  box.configure({
    model: model.config,
    mcpServers: { x: { command: process.execPath, args: [box.path("many.cjs")] } },
  });
  expect((await box.run(["run", "go"])).code).toBe(0);
  const names = model.requests[2].tools.map((tool) => tool.function.name);
  expect(names).toHaveLength(128);
  expect(names).toEqual(expect.arrayContaining(["files__read", "x__t0", "git__status"]));
  expect(model.results()[0]).toMatch(/left out: .*x__t139/);
});
