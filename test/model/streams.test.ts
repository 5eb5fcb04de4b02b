import { describe, expect, test } from "vitest";
import { scriptedModel } from "../support/model.ts";
import { anthropicEvents, chatDelta, chatEvents, responsesEvents, sse } from "../support/model-streams.ts";
import { ask } from "./ask.ts";

const END = `${chatDelta({}, "tool_calls")}data: [DONE]\n\n`;
const piece = (part, name, args) => chatDelta({ tool_calls: [{ ...part, function: { name, arguments: args } }] });

async function replay(stream, provider = "openai-compatible") {
  const model = await scriptedModel(() => ({ raw: (response) => response.end(stream) }));
  return ask({ ...model.config, provider, retries: 0 });
}

const callsOf = ({ message }) => message.calls.map(({ name, arguments: args }) => [name, args]);

describe("two calls stay two", () => {
  test.each([
    [
      "with the same index",
      piece({ index: 0, id: "a" }, "x", '{"n":1}') + piece({ index: 0, id: "b" }, "y", '{"n":2}'),
    ],
    ["with no index", piece({ id: "a" }, "x", '{"n":1}') + piece({ id: "b" }, "y", '{"n":2}')],
    ["with no id", piece({ index: 0 }, "x", '{"n":1}') + piece({ index: 1 }, "y", '{"n":2}')],
    [
      "interleaved",
      piece({ index: 0, id: "a" }, "x", '{"n"') +
        piece({ index: 1, id: "b" }, "y", '{"n"') +
        piece({ index: 0 }, undefined, ":1}") +
        piece({ index: 1, id: "" }, "", ":2}"),
    ],
  ])("%s", async (_, stream) => {
    const reply = await replay(stream + END);
    expect(callsOf(reply)).toEqual([
      ["x", { n: 1 }],
      ["y", { n: 2 }],
    ]);
    expect(new Set(reply.message.calls.map(({ id }) => id)).size).toBe(2);
  });
});

test("empty arguments are an empty object", async () => {
  const { message } = await replay(piece({ index: 0, id: "a" }, "x", "") + END);
  expect(message.calls).toEqual([{ id: "a", name: "x", arguments: {} }]);
});

test.each(["{", '{"path":"a","content":"half of', "[1]", '"text"'])(
  "the arguments %s are never mended",
  async (args) => {
    const { message } = await replay(piece({ index: 0, id: "a" }, "x", args) + END);
    expect(message.calls).toEqual([{ id: "a", name: "x", arguments: {}, fault: expect.stringContaining("not run") }]);
  },
);

test("reasoning, text and cached tokens are kept apart", async () => {
  const usage = { prompt_tokens: 100, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 64 } };
  const stream = chatDelta({ reasoning_content: "想" }) + chatDelta({ content: "好" }) + chatDelta({}, "stop");
  const reply = await replay(stream + sse({ choices: [], usage }));
  expect(reply.message).toMatchObject({ text: "好", reasoning: [{ text: "想" }] });
  expect(reply.usage).toEqual({ inputTokens: 100, cachedTokens: 64, outputTokens: 7 });
  expect(reply.events).toEqual([
    { type: "reasoning", delta: "想" },
    { type: "text", delta: "好" },
  ]);
});

test("an error inside a stream is reported in the provider's words", async () => {
  const { error } = await replay(chatDelta({ content: "a" }) + sse({ error: { message: "upstream fell over" } }));
  expect(error).toMatchObject({ kind: "transient", message: expect.stringContaining("upstream fell over") });
});

describe.each([
  ["openai-compatible", chatEvents],
  ["anthropic", anthropicEvents],
  ["openai", responsesEvents],
])("a stream of %s", (provider, eventsOf) => {
  const whole = { text: "你好", reasoning: "r", calls: [{ name: "w", arguments: { c: "完整" } }] };
  const bytes = Buffer.from(eventsOf(whole, 1));

  test("that is cut at any byte gives the whole reply or a failure", async () => {
    const model = await scriptedModel(({ n }) => ({ raw: (response) => response.end(bytes.subarray(0, n - 1)) }));
    let complete = 0;
    for (let cut = 0; cut <= bytes.length; cut++) {
      const reply = await ask({ ...model.config, provider, retries: 0 });
      if (reply.error) expect(reply.error.kind, `cut at ${cut}`).toBe("transient");
      else {
        expect([reply.message.text, callsOf(reply)], `cut at ${cut}`).toEqual(["你好", [["w", { c: "完整" }]]]);
        complete++;
      }
    }
    expect(complete).toBeGreaterThan(0);
    expect(complete).toBeLessThan(40);
  });

  test("that arrives a byte at a time keeps its characters", async () => {
    const raw = async (response) => {
      for (const byte of bytes) await new Promise((sent) => response.write(Buffer.of(byte), sent));
      response.end();
    };
    const model = await scriptedModel([{ raw }]);
    const reply = await ask({ ...model.config, provider });
    expect([reply.message.text, callsOf(reply)]).toEqual(["你好", [["w", { c: "完整" }]]]);
  });
});
