import * as fc from "fast-check";
import { expect, test } from "vitest";
import { TAGGED_FORMATS } from "../../../src/agent/repair/call-formats.ts";
import { LiveText } from "../../../src/agent/repair/live-text.ts";
import { THINKING_TAGS, withoutThinking } from "../../../src/agent/repair/thinking.ts";
import { readWrittenCalls } from "../../../src/agent/repair/written-calls.ts";

const read = (reply) => readWrittenCalls(withoutThinking(reply), () => true);
const CALL = '<tool_call>{"name":"f","arguments":{}}</tool_call>';

function streamed(reply, size) {
  const live = new LiveText(() => {});
  for (let at = 0; at < reply.length; at += size) live.add(reply.slice(at, at + size));
  return live.shown;
}

test("any mix of the formats' pieces gives calls that have a name and an object, or else its text", () => {
  const piece = fc.constantFrom(
    ...TAGGED_FORMATS.map(({ opening }) => opening),
    ...THINKING_TAGS.flatMap(Object.values),
    ...["</tool_call>", "</function>", "<parameter=a>", "</parameter>", "<arg_key>", "</arg_key><arg_value>", "f>"],
    ...['{"name":"f","arguments":', '{"function":', '<invoke name="f">', "f.call(", "<|message|>", "null", "```", CALL],
    ..."{}[]\"'\\:,;)\n 1f字",
  );
  const holds = (pieces, size) => {
    const reply = pieces.join("");
    const { text, calls } = read(reply);
    if (calls.length === 0) expect(text).toBe(withoutThinking(reply));
    for (const call of calls) expect([typeof call.name, call.arguments?.constructor]).toEqual(["string", Object]);
    expect(streamed(reply, size).length).toBeLessThanOrEqual(reply.length);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 14, size: "max" }), fc.integer({ min: 1, max: 9 }), holds), {
    seed: 1,
    numRuns: 3000,
  });
});

test.each([
  ["JSON", (value) => `<tool_call>${JSON.stringify({ name: "f", arguments: { a: value } })}</tool_call>`],
  ["parameters", (value) => `<function=f><parameter=a>\n${value}\n</parameter></function>`],
  ["keys and values", (value) => `<tool_call>f<arg_key>a</arg_key><arg_value>${value}</arg_value></tool_call>`],
])("a value in %s arrives whole, or not at all where the reply is cut", (_, write) => {
  const value = fc.string({ unit: fc.constantFrom(..."{}[]\"'\\`<>\n a字"), minLength: 1 });
  const holds = (a, cut) => {
    const reply = write(a);
    expect(read(reply).calls).toMatchObject([{ name: "f", arguments: { a } }]);
    for (const call of read(reply.slice(0, cut % reply.length)).calls) {
      if (!call.fault) expect(call.arguments).toEqual({ a });
    }
  };
  fc.assert(fc.property(value, fc.nat(), holds), { seed: 2, numRuns: 500 });
});

// Where time grew with the square of the length, each of these took minutes or more.
test.each([
  ["```json\n", " ", ""],
  ["<tool_call>{}", "\n", ""],
  ["<tool_call>{", '\\"', ""],
  ["<function=f>", " ", ""],
  ["<function=f>", "<parameter=a>", "</function>"],
  ["<|python_tag|>f.call(", "a", ""],
  ["to=functions.", "a", ""],
  ["", "<function_call>", ""],
  ["", "<think></think>", ""],
  ["", " ", ""],
])("a model that loops is read to the end: %j, then %j again and again", (start, piece, end) => {
  const reply = `${start}${piece.repeat(600_000 / piece.length)}x${end}`;
  expect(read(reply).calls.filter(({ fault }) => !fault)).toEqual([]);
  expect(streamed(reply, 4)).not.toContain("<");
});

test("a reply gives its first 200 tagged calls", () => {
  expect(read(`${CALL}\n`.repeat(201)).calls).toHaveLength(200);
});
