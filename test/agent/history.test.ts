import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cutPoint } from "../../src/agent/history/compaction.ts";
import { repairHistory } from "../../src/agent/history/valid.ts";
import { ask, HELLO } from "../model/ask.ts";
import { scriptedModel } from "../support/model.ts";

const SEEDED = { seed: 20261225, numRuns: 150 };
const id = fc.constantFrom("a", "b", "a_1", "", "functions.x:0");
const text = fc.constantFrom("", " ", "text", "\ud83d");
const call = fc.record({ id, name: fc.constantFrom("x", "bad name", ""), arguments: fc.constant({}) });
const messages = fc.array(
  fc.oneof(
    fc.record({ role: fc.constant("user"), text }),
    fc.record({
      role: fc.constant("assistant"),
      text,
      reasoning: fc.constantFrom([], [{ text: "r" }]),
      calls: fc.array(call, { maxLength: 3 }),
    }),
    fc.record({ role: fc.constant("tool"), id, name: fc.constant("x"), text, isError: fc.boolean() }),
  ),
  { maxLength: 10 },
);

test.each(["openai-compatible", "anthropic"])(
  "any history, once repaired, is one that %s accepts",
  async (provider) => {
    const model = await scriptedModel(() => "ok");
    const holds = async (history) => {
      await ask({ ...model.config, provider }, { messages: repairHistory([...history, ...HELLO]) });
      expect(model.rejected).toEqual([]);
    };
    await fc.assert(fc.property(messages, holds), SEEDED);
    expect(model.requests).toHaveLength(SEEDED.numRuns);
  },
);

test("a later turn never changes how the earlier ones are sent", async () => {
  const holds = (history, more) => {
    const earlier = [...history, { role: "assistant", text: "end", reasoning: [], calls: [] }];
    const sent = repairHistory(earlier);
    expect(repairHistory([...earlier, ...more]).slice(0, sent.length)).toEqual(sent);
  };
  await fc.assert(fc.property(messages, messages, holds), SEEDED);
});

test("compaction never cuts between a call and its result", async () => {
  const holds = (history, window) => history[cutPoint(history, window)]?.role !== "tool";
  await fc.assert(fc.property(messages, fc.nat(2000), holds), SEEDED);
});
