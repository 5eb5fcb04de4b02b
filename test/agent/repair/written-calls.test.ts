import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LiveText } from "../../../src/agent/repair/live-text.ts";
import { repaired } from "./known.ts";

const ARGS = { path: "a.py", content: 'if a < b:\n    print("}")\n' };
const A = JSON.stringify(ARGS);
const N = "files__write";
const CALL = `{"name": "${N}", "arguments": ${A}}`;
const pairs = (write) => Object.entries(ARGS).map(write).join("");
const QWEN = `<function=${N}>\n${pairs(([k, v]) => `<parameter=${k}>\n${v}\n</parameter>\n`)}</function>`;

const TAGGED = {
  Hermes: `<tool_call>\n${CALL}\n</tool_call>`,
  "Qwen3-Coder": `<tool_call>\n${QWEN}\n</tool_call>`,
  "Qwen3-Coder without its outer tag": QWEN,
  GLM: `<tool_call>${N}${pairs(([k, v]) => `<arg_key>${k}</arg_key><arg_value>${v}</arg_value>`)}</tool_call>`,
  "Mistral Nemo": `[TOOL_CALLS][${CALL}]`,
  "Mistral 3.2": `[TOOL_CALLS]${N}[CALL_ID]abc123[ARGS]${A}`,
  "Mistral without an id": `[TOOL_CALLS]${N}[ARGS]${A}`,
  "Llama 3": `<|python_tag|>{"name": "${N}", "parameters": ${A}}`,
  "Llama 3 built-in": `<|python_tag|>${N}.call(path="a.py", content=${JSON.stringify(ARGS.content)})`,
  "gpt-oss": `to=functions.${N}<|channel|>commentary json<|message|>${A}<|call|>`,
  "gpt-oss, channel first": `<|channel|>commentary to=functions.${N} <|constrain|>json<|message|>${A}`,
  "DeepSeek 3.1": `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>${N}<｜tool▁sep｜>${A}<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  "DeepSeek 4": `<｜DSML｜tool_calls>\n<｜DSML｜invoke name="${N}">\n${pairs(
    ([k, v]) => `<｜DSML｜parameter name="${k}" string="true">${v}</｜DSML｜parameter>\n`,
  )}</｜DSML｜invoke>\n</｜DSML｜tool_calls>`,
  "LM Studio": `[TOOL_REQUEST]${CALL}[END_TOOL_REQUEST]`,
  Granite: `<|tool_call|>[${CALL}]`,
  function_call: `<function_call>${CALL}</function_call>`,
  "function with JSON": `<function=${N}>${A}</function>`,
};
const WHOLE = {
  bare: CALL,
  "with parameters": `{"name": "${N}", "parameters": ${A}}`,
  "OpenAI's shape": JSON.stringify({ type: "function", function: { name: N, arguments: A } }),
  fenced: `\`\`\`\n${CALL}\n\`\`\``,
  "fenced as JSON": `\`\`\`json\n${CALL}\n\`\`\`\n`,
  "fenced with tags": `\`\`\`xml\n<tool_call>${CALL}</tool_call>\n\`\`\``,
  tools: `<tools>${CALL}</tools>`,
  response: `<response>\n${CALL}\n</response>`,
};
const runnable = (reply) => repaired(reply).calls.filter(({ fault }) => !fault);

function streamed(reply, size) {
  const said = { text: "", reasoning: "" };
  const live = new LiveText(({ type, delta }) => {
    said[type] += delta;
  });
  for (let at = 0; at < reply.length; at += size) live.add(reply.slice(at, at + size));
  live.finish(repaired(reply).text);
  return said;
}

describe.each(Object.entries({ ...TAGGED, ...WHOLE }))("%s", (_, reply) => {
  test("it runs, also after thinking, and is not shown as text", () => {
    for (const text of [reply, `<think>So.</think>\n${reply}`]) {
      expect(repaired(text)).toMatchObject({ text: "", calls: [{ name: N, arguments: ARGS }] });
      expect(streamed(text, 3).text).toBe("");
    }
  });

  test("cut off anywhere, it never runs with part of the content", () => {
    for (let length = 1; length < reply.length; length++) {
      for (const call of runnable(reply.slice(0, length))) expect(call.arguments, reply.slice(0, length)).toEqual(ARGS);
    }
  });

  test("quoted in an explanation, it stays text", () => {
    const text = `It has this form:\n\`\`\`\`\n${reply}\n\`\`\`\`\nI have not sent it.`;
    expect(repaired(text)).toMatchObject({ text, calls: [] });
    expect(streamed(text, 5).text).toBe(text);
  });
});

test.each(Object.entries(TAGGED))("%s runs after a sentence, and twice makes two calls", (_, reply) => {
  expect(repaired(`I will write it.\n${reply}`)).toMatchObject({
    text: "I will write it.",
    calls: [{ arguments: ARGS }],
  });
  if (!/^<\|(python_tag|channel)/.test(reply)) expect(runnable(`${reply}\n${reply}`)).toHaveLength(2);
});

test.each([
  `Send \`<tool_call>${CALL}</tool_call>\` to write it.`,
  `A call such as <tool_call>${CALL}</tool_call> would write it.`,
  `The page said:\n> <tool_call>${CALL}</tool_call>`,
  `${CALL}\nThat is what the request looks like.`,
  `The request is ${CALL}`,
  "Models write <tool_call> before a call.",
  '{"name": "left-pad", "arguments": {}}',
  '{"name": "run", "version": "1.0.0"}',
  '{"name": "read", "description": "Reads.", "parameters": {"type": "object"}}',
  "Close it with `</think>` as usual.",
])("%s is an answer", (text) => {
  expect(repaired(text)).toMatchObject({ text, calls: [] });
});

test("a tag inside a file's content is content", () => {
  const args = { path: "a.md", content: "Write <tool_call>x</tool_call> or ```this```." };
  expect(repaired(`<tool_call>${JSON.stringify({ name: N, arguments: args })}</tool_call>`).calls).toMatchObject([
    { arguments: args },
  ]);
});

test("the schema says which values in tags are JSON", () => {
  const values = { path: "1", old_string: "true", new_string: "[1]", replace_all: "True" };
  const tags = Object.entries(values).map(([key, value]) => `<parameter=${key}>\n${value}\n</parameter>`);
  expect(repaired(`<function=files__edit>${tags.join("")}</function>`).calls[0].arguments).toEqual({
    ...values,
    replace_all: true,
  });
});

test.each([
  ["<think>hmm</think>\nIt is 4.", "It is 4."],
  ["hmm\n</think>\n\nIt is 4.", "It is 4."],
  [`<think>maybe <tool_call>${CALL}</tool_call></think>No.`, "No."],
  ["<think>never finished", ""],
])("the thinking of %j is not the answer", (reply, text) => {
  expect(repaired(reply)).toMatchObject({ text, calls: [] });
});

test("thinking streams as reasoning, wherever the stream is split", () => {
  for (let size = 1; size < 9; size++)
    expect(streamed("<think>a < b</think>\n\nIt is <4>.", size)).toEqual({ reasoning: "a < b", text: "It is <4>." });
});

test("an ordinary reply streams whole and unchanged", () => {
  const piece = fc.constantFrom("<", "[", "{", "}", "`", "```", "\n", " ", "to=", "tool", "think", ">", "字", "a");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), fc.integer({ min: 1, max: 7 }), (pieces, size) => {
      const reply = pieces.join("");
      fc.pre(!reply.includes("<think>"));
      expect(streamed(reply, size).text).toBe(reply);
    }),
    { seed: 1, numRuns: 500 },
  );
});
