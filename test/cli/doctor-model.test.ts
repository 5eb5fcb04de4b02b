import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { modelFindings } from "../../src/cli/doctor/model.ts";
import { configSchema } from "../../src/config/schema.ts";
import { call, scriptedModel } from "../support/model.ts";
import { chatDelta, sse } from "../support/model-streams.ts";
import { sandbox } from "../support/sandbox.ts";

const CALL = { name: "door_code", arguments: { door: "north" } };

async function findingsOf(model, home = sandbox().home) {
  const findings = await Array.fromAsync(modelFindings({ home, config: configSchema.parse({ model }) }));
  return Object.fromEntries(findings.map((finding) => [finding.name, finding]));
}

test("a real call is made in each mode, and the speed of a server on this machine is given", async () => {
  const story = chatDelta({ content: "a" }) + chatDelta({ content: "b" }, "length");
  const usage = sse({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 2 } });
  const model = await scriptedModel(({ request, last }) => {
    if (last.includes("lighthouse")) return { raw: (response) => response.end(story + usage) };
    if (last.includes("The code is")) return last;
    if (request.tools) return call(CALL.name, CALL.arguments);
    return request.response_format
      ? JSON.stringify({ thought: "", ...CALL })
      : `<tool_call>${JSON.stringify(CALL)}</tool_call>`;
  });
  expect(await findingsOf(model.config)).toMatchObject({
    model: { status: "ok" },
    "tool calls": { status: "ok", detail: "native (in use): works\ntext: works\nconstrained: works" },
    "model speed": { detail: expect.stringMatching(/^Reads [\d.]+ and writes [\d.]+ tokens a second$/) },
  });
});

test("where the mode in use fails, one that works is named", async () => {
  const model = await scriptedModel(({ request, last }) => {
    if (request.tools) return { status: 400, body: { error: { message: "no tools here" } } };
    if (request.response_format) return "I cannot.";
    return last.includes("The code is") ? last : `<tool_call>${JSON.stringify(CALL)}</tool_call>`;
  });
  expect((await findingsOf(model.config))["tool calls"]).toMatchObject({
    status: "fail",
    detail: expect.stringMatching(/native \(in use\): .*no tools here\ntext: works\nconstrained: .*no call/),
    fix: "Set model.toolCalls to text.",
  });
});

test("a model that never sees its call's result does not pass", async () => {
  const model = await scriptedModel(() => call(CALL.name, CALL.arguments));
  const { status, detail } = (await findingsOf(model.config))["tool calls"];
  expect([status, detail]).toEqual(["fail", expect.stringContaining("did not use its result")]);
});

test("a refused key ends the trials", async () => {
  const model = await scriptedModel(() => ({ status: 401 }));
  expect(Object.values(await findingsOf(model.config))).toMatchObject([{ name: "model", status: "fail" }]);
  expect(model.requests).toHaveLength(1);
});

test("a llama.cpp without the CPU's vector instructions is warned of", async () => {
  const server = `${import.meta.dirname}/../model/fixtures/llama-server.mjs`;
  const box = sandbox({ "m.gguf": "GGUF" });
  const logs = `case "$*" in *--verbosity*) echo "system_info: n_threads = 2 | CPU : SSE3 = 1 |";; esac`;
  box.write("llama", `#!/bin/sh\ncd "${box.project}"\n${logs}\nexec "${process.execPath}" "${server}" "$@"\n`);
  chmodSync(box.path("llama"), 0o755);
  const local = { provider: "local", name: box.path("m.gguf"), llamaServer: box.path("llama") };
  expect((await findingsOf(local, box.home))["llama.cpp"]).toMatchObject({
    status: "warn",
    detail: expect.stringMatching(/does not use the CPU's (AVX|NEON)/),
  });
});
