import { expect, test } from "vitest";
import { portableName } from "../../src/agent/tools/names.ts";
import { storeKey } from "../../src/config/credentials.ts";
import { resolveEndpoint } from "../../src/model/endpoint.ts";
import { toPrompt } from "../../src/model/prompt.ts";
import { portableSchema } from "../../src/model/tool-schema.ts";
import { scriptedModel } from "../support/model.ts";
import { sandbox } from "../support/sandbox.ts";
import { ask, HELLO } from "./ask.ts";

const SHOT = [
  ...HELLO,
  { role: "assistant", text: "", reasoning: [], calls: [{ id: "a", name: "shot", arguments: {} }] },
  { role: "tool", id: "a", name: "shot", text: "taken", images: [{ data: "AAAA", mimeType: "image/png" }] },
];

async function sent(config, options?) {
  const model = await scriptedModel(["ok"]);
  expect((await ask({ ...model.config, ...config }, options)).error).toBeUndefined();
  return model.requests[0];
}

test("DeepSeek gets reasoning_content on every assistant message", async () => {
  const thought = { role: "assistant", text: "b", reasoning: [{ text: "why" }], calls: [] };
  const { messages } = await sent({ provider: "deepseek" }, { messages: [...SHOT, thought, ...HELLO] });
  const replayed = messages.filter(({ role }) => role === "assistant").map((message) => message.reasoning_content);
  expect(replayed).toEqual(["", "why"]);
});

test("Anthropic gets its thinking back with the signature, and two marks for its cache", async () => {
  const model = await scriptedModel([{ reasoning: "hm", text: "a" }, "b"]);
  const config = { ...model.config, provider: "anthropic" };
  await ask(config, { messages: [...HELLO, (await ask(config)).message, ...HELLO] });
  const { system, messages } = model.requests[1];
  expect(messages[1].content[0]).toEqual({ type: "thinking", thinking: "hm", signature: "signature-1" });
  expect([system[0], messages[2].content[0]]).toMatchObject(Array(2).fill({ cache_control: { type: "ephemeral" } }));
});

test("a tool's image reaches a vision model in a user message", async () => {
  const { messages } = await sent({ vision: true }, { messages: SHOT });
  expect(messages.at(-2)).toMatchObject({ role: "tool", content: "taken" });
  expect(messages.at(-1).content[1]).toEqual({ type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } });
});

test("a text-only model is told of an image, and not sent it", async () => {
  const request = JSON.stringify(await sent({}, { messages: SHOT }));
  expect(request).toContain("An image was left out");
  expect(request).not.toContain("AAAA");
});

test("usage is asked for, and extraBody is merged in", async () => {
  const request = await sent({ extraBody: { enable_thinking: false } });
  expect(request).toMatchObject({ stream_options: { include_usage: true }, enable_thinking: false });
});

test.each([
  ["ollama", { "/api/generate": {}, "/api/ps": { models: [{ name: "m:latest", context_length: 8192 }] } }],
  ["lmstudio", { "/api/v0/models/m": { loaded_context_length: 8192 } }],
])("%s is asked for the window that it really loaded", async (provider, routes) => {
  const model = await scriptedModel(["ok"], { routes });
  expect((await ask({ provider, name: "m", baseUrl: model.url })).contextWindow).toBe(8192);
});

test("a key in the environment picks no provider, and a stored key goes only to its own address", () => {
  const { home } = sandbox();
  expect(() => resolveEndpoint({}, home, { OPENAI_API_KEY: "k" })).toThrow(/No model is set up/);
  expect(() => resolveEndpoint({ provider: "deepseek" }, home, {})).toThrow(/Set DEEPSEEK_API_KEY/);
  storeKey(home, "https://api.deepseek.com/v1", " stored\n");
  expect(resolveEndpoint({ provider: "deepseek" }, home, {}).apiKey).toBe("stored");
  const elsewhere = resolveEndpoint({ baseUrl: "http://localhost:1/v1/chat/completions/" }, home, {
    OPENAI_API_KEY: "k",
  });
  expect(elsewhere).toMatchObject({ baseUrl: "http://localhost:1/v1", apiKey: undefined });
});

test("tool names suit every provider, and stay apart", () => {
  const long = "x".repeat(70);
  const names = ["docs.create", "3d__render", "搜索", `${long}a`, `${long}b`].map((name) => portableName(name));
  for (const name of names) expect(name).toMatch(/^[A-Za-z][\w-]{0,63}$/);
  expect(new Set(names).size).toBe(5);
  expect(portableName("a.b", (name) => name === "a_b")).toMatch(/^a_b_\w{8}$/);
});

test("schemas lose what strict providers refuse", () => {
  const properties = {
    either: { type: "string", anyOf: [{ enum: ["a"] }, { type: "null" }] },
    untyped: { enum: [1, 2] },
    linked: { $ref: "#/$defs/x", description: "beside" },
    list: { type: "array" },
  };
  expect(portableSchema({ $schema: "draft", properties })).toEqual({
    type: "object",
    properties: {
      either: { anyOf: [{ type: "string", enum: ["a"] }, { type: "null" }] },
      untyped: { type: "number", enum: [1, 2] },
      linked: { $ref: "#/$defs/x" },
      list: { type: "array", items: {} },
    },
  });
});

test.each([
  ["an SVG", { data: "AAAA", mimeType: "image/svg+xml" }],
  ["too large", { data: "AAAA".repeat(1_400_000), mimeType: "image/png" }],
])("an image that is %s is left out, since the provider would refuse every request", (_, image) => {
  const prompt = toPrompt("", [{ role: "user", text: "see", images: [image] }], {
    vision: true,
    protocol: "anthropic",
  });
  expect(prompt[1].content).toEqual([{ type: "text", text: expect.stringContaining("An image was left out") }]);
});

test("a reply's schema is sent untouched, and model.extraBody wins over the temperature", async () => {
  const schema = { anyOf: [{ properties: { z: { const: 1 }, a: {} }, required: ["z"] }] };
  const request = await sent({}, { schema, temperature: 0 });
  expect(request).toMatchObject({ temperature: 0, response_format: { type: "json_schema" } });
  expect(JSON.stringify(request.response_format.json_schema.schema)).toBe(JSON.stringify(schema));
  expect((await sent({ extraBody: { temperature: 1 } }, { temperature: 0 })).temperature).toBe(1);
});

test("LM Studio is made to load the model, since only then it has a window", async () => {
  const loaded_instances = [];
  const routes = {
    "/api/v1/models": { models: [{ key: "m", loaded_instances }] },
    get "/api/v1/models/load"() {
      loaded_instances[0] = { id: "m", config: { context_length: 32_768 } };
      return {};
    },
  };
  const model = await scriptedModel(["ok"], { routes });
  expect((await ask({ provider: "lmstudio", name: "m", baseUrl: model.url })).contextWindow).toBe(32_768);
});

test("only a cloud model of Ollama's has its whole window", async () => {
  const routes = { "/api/show": { model_info: { "qwen3.context_length": 262_144 } } };
  const model = await scriptedModel(["ok", "ok"], { routes });
  const windowOf = async (name) => (await ask({ provider: "ollama", name, baseUrl: model.url })).contextWindow;
  expect([await windowOf("m:480b-cloud"), await windowOf("m")]).toEqual([262_144, 4096]);
});
