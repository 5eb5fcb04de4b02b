import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { scriptedModel } from "../support/model.ts";
import { chatDelta } from "../support/model-streams.ts";
import { ask } from "./ask.ts";

const refusal = (status, message, headers = {}) => ({ status, headers, body: { error: { message } } });

test("a 429 is retried in sight, after the time that it asks for", async () => {
  const model = await scriptedModel([refusal(429, "slow down", { "retry-after": "0.05" }), "ok"]);
  const { message, events } = await ask(model.config);
  expect(message.text).toBe("ok");
  expect(events[0]).toEqual({ type: "retry", attempt: 1, seconds: 0.05, reason: expect.stringContaining("slow down") });
});

test("retries end at the configured number", async () => {
  const model = await scriptedModel(() => refusal(503, "busy", { "retry-after": "0" }));
  const { error } = await ask({ ...model.config, retries: 2 });
  expect(error.message).toContain("answered 503: busy");
  expect(model.requests).toHaveLength(3);
});

test.each([
  [refusal(429, "later", { "retry-after": "172800" }), /wait 2880 minutes/],
  [refusal(429, "You exceeded your current quota"), /out of credit/],
  [refusal(402, "Insufficient Balance"), /out of credit/],
  [refusal(401, "bad key"), /Check the key/],
  [refusal(404, "no such model"), /Check the model's name/],
])("what waiting cannot mend is not retried: %j", async (reply, advice) => {
  const model = await scriptedModel(() => reply);
  expect((await ask(model.config)).error.message).toMatch(advice);
  expect(model.requests).toHaveLength(1);
});

test.each([
  "This model's maximum context length is 65536 tokens",
  "prompt is too long: 210000 tokens > 200000 maximum",
  "Your request exceeded model token limit: 262144",
  "the request exceeds the available context size, try increasing it",
  "Range of input length should be [1, 129024]",
  "Prompt 超长",
])("%s is an overflow", async (message) => {
  const model = await scriptedModel([refusal(400, message)]);
  expect((await ask(model.config)).error.kind).toBe("overflow");
});

test("a limit on tokens a minute is no overflow", async () => {
  const model = await scriptedModel([refusal(429, "Request too large: too many tokens per min")]);
  expect((await ask({ ...model.config, retries: 0 })).error.kind).toBe("transient");
});

test("a stream that falls silent times out, and is asked for again", async () => {
  const model = await scriptedModel([{ raw: (response) => response.write(chatDelta({ content: "hal" })) }, "whole"]);
  const { message, events } = await ask({ ...model.config, idleTimeout: 1 });
  expect(message.text).toBe("whole");
  expect(events[1]).toMatchObject({ type: "retry", reason: expect.stringContaining("nothing came for 1 s") });
});

test("an interrupt is not taken for a fault", async () => {
  const [abort, reason] = [new AbortController(), new Error("Esc")];
  const model = await scriptedModel([{ raw: () => abort.abort(reason) }]);
  expect(await ask(model.config, { signal: abort.signal })).toEqual({ error: reason, events: [] });
});

test("a server that is not running is named", async () => {
  const model = await scriptedModel([]);
  model.close();
  expect((await ask({ ...model.config, retries: 0 })).error.message).toMatch(/Cannot reach 127.0.0.1:\d+.*running/);
});

const QUOTA = "You exceeded your current quota, please check your plan.";
const gemini = (quotaId) => ({
  status: 429,
  body: [
    {
      error: {
        message: QUOTA,
        status: "RESOURCE_EXHAUSTED",
        details: [{ violations: [{ quotaId }] }, { retryDelay: "26s" }],
      },
    },
  ],
});

test.each([
  [gemini("RequestsPerMinute"), { kind: "transient", retryAfter: 26, said: QUOTA }],
  [gemini("RequestsPerDay"), { kind: "fatal", code: "model.quota_spent" }],
  [refusal(429, `${QUOTA} See error-code#token-limit`), { kind: "transient", retryAfter: 15 }],
])("a quota for the minute is waited for, and one for the day is not: %#", async (reply, failure) => {
  const model = await scriptedModel([reply]);
  expect((await ask({ ...model.config, retries: 0 })).error).toMatchObject(failure);
});

test.each([
  [
    refusal(404, "not found"),
    "gone-1",
    { code: "model.unknown_name", message: expect.stringContaining("It has gone-2, other.") },
  ],
  [refusal(400, "Model Not Exist"), "gone-1", { code: "model.unknown_name", status: 400 }],
  [refusal(404, "not found"), "other", { code: "model.not_found" }],
  [refusal(400, "this model takes no temperature"), "gone-1", { code: "model.refused" }],
])("only a refused name is answered with the live ones: %j for %s", async (reply, name, failure) => {
  const model = await scriptedModel([reply], {
    routes: { "/v1/models": { data: [{ id: "other" }, { id: "gone-2" }] } },
  });
  expect((await ask({ ...model.config, name })).error).toMatchObject(failure);
});

/** A server that calls whatever it sends HTML. */
async function servingHtml(status, body) {
  const server = createServer((_, response) => response.writeHead(status, { "content-type": "text/html" }).end(body));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { baseUrl: `http://127.0.0.1:${server.address().port}`, retries: 0 };
}

test.each([
  [200, "fatal"],
  [404, "fatal"],
  [502, "transient"],
])("a web page under status %i is named as one", async (status, kind) => {
  const { error } = await ask(await servingHtml(status, "\n<!DOCTYPE html><title>Sign in</title><p>Token limit"));
  expect(error).toMatchObject({ kind, message: expect.stringMatching(/web page \(HTML\), "Sign in".*model.baseUrl/) });
});

test("a stream that is only labelled as HTML is read", async () => {
  expect((await ask(await servingHtml(200, chatDelta({ content: "<html>" }, "stop")))).message.text).toBe("<html>");
});
