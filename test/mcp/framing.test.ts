import * as fc from "fast-check";
import { expect, test } from "vitest";
import { lineSplitter, parseMessages } from "../../src/mcp/framing.ts";

const RUNS = { seed: 7, numRuns: 300 };
const text = fc.string({ unit: fc.constantFrom(...'a "\\\n\r\0é中😀\u0085\u2028\u2029\ufeff'), maxLength: 30 });
const message = fc.record({ id: fc.nat(), text }).map(({ id, text }) => ({ jsonrpc: "2.0", id, result: { text } }));
const noise = fc.oneof(
  fc
    .constantFrom("", "Listening…", "null", "42", "[]", "[null]", '{"level":"info"}', '{"jsonrpc":"2.0"')
    .map(Buffer.from),
  fc.uint8Array({ maxLength: 20 }).map((bytes) => Buffer.from(bytes)),
);
const cuts = fc.array(fc.integer({ min: 0, max: 40 }), { maxLength: 200 });

function feed(push, bytes, sizes) {
  let at = 0;
  for (const size of [...sizes, bytes.length]) {
    push(bytes.subarray(at, at + size));
    at += size;
  }
}

test("every message arrives whole and in order, wherever the chunks end and whatever lies between", async () => {
  const lines = fc.array(fc.record({ message, before: fc.array(noise), end: fc.constantFrom("\n", "\r\n") }));
  const property = fc.property(lines, cuts, fc.constantFrom("", "\ufeff"), (sent, sizes, mark) => {
    const stream = sent.flatMap(({ message, before, end }) => [
      ...before.flatMap((junk) => [junk, Buffer.from(end)]),
      Buffer.from(JSON.stringify(message) + end),
    ]);
    const got = [];
    const push = lineSplitter(1000, (line) => got.push(...parseMessages(line)));
    feed(push, Buffer.concat([Buffer.from(mark), ...stream]), sizes);
    expect(got).toEqual(sent.map(({ message }) => message));
  });
  await fc.assert(property, RUNS);
});

test("the limit holds for each line by itself, however it is cut", async () => {
  const property = fc.property(fc.array(fc.integer({ min: 1, max: 110 })), cuts, (lengths, sizes) => {
    const got = [];
    const push = lineSplitter(100, (line) => got.push(line.length));
    const read = () => feed(push, Buffer.from(lengths.map((length) => `${"x".repeat(length)}\n`).join("")), sizes);
    const over = lengths.findIndex((length) => length > 100);
    if (over < 0) read();
    else expect(read).toThrow("over the limit of 100 bytes");
    expect(got).toEqual(over < 0 ? lengths : lengths.slice(0, over));
  });
  await fc.assert(property, RUNS);
});

test("a batch, which the revision of March 2025 allows, gives its messages", () => {
  const batch = [1, 2].map((id) => ({ jsonrpc: "2.0", id, result: {} }));
  expect(parseMessages(JSON.stringify(batch))).toEqual(batch);
});

test("any JSON gives only messages, and so does JSON that is cut off or nests without end", async () => {
  const value = fc.oneof(fc.jsonValue(), message, fc.array(fc.oneof(fc.jsonValue(), message)));
  const property = fc.property(value, fc.option(fc.nat(80), { nil: undefined }), (sent, length) => {
    for (const got of parseMessages(JSON.stringify(sent).slice(0, length))) expect(got.jsonrpc).toBe("2.0");
  });
  await fc.assert(property, RUNS);
  expect(parseMessages(`${"[".repeat(100_000)}${"]".repeat(100_000)}`)).toEqual([]);
});

test("a long line that comes in small chunks is joined once", () => {
  const got = [];
  const push = lineSplitter(1e8, (line) => got.push(line.length));
  const chunk = Buffer.alloc(100, "x");
  for (let count = 0; count < 200_000; count++) push(chunk);
  push(Buffer.from("\n"));
  expect(got).toEqual([2e7]);
});
