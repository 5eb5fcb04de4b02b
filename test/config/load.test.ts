import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { loadSetup } from "../../src/config/load.ts";
import { editConfig } from "../../src/config/save.ts";
import { sandbox } from "../support/sandbox.ts";

const [HOME, PROJECT] = ["../home/agent.config.yaml", "agent.config.yaml"];
const load = ({ home, project }, more = {}) => loadSetup({ home, project, ...more });

test("later layers win, and rules add up", async () => {
  const box = sandbox({
    [HOME]: "limits: {steps: 1, minutes: 1, tokens: 1}\npermissions: {deny: [git]}",
    [PROJECT]: "limits: {minutes: 2, tokens: 2}\npermissions: {deny: [browser]}",
    "other.yaml": "limits: {tokens: 3}\npermissions: {deny: []}",
  });
  const { config } = await load(box, { file: box.path("other.yaml"), flags: { permissions: { allow: ["write"] } } });
  expect(config.limits).toEqual({ steps: 1, minutes: 2, tokens: 3 });
  expect(config.permissions).toEqual({ allow: ["write"], deny: ["git", "browser"] });
});

test("another provider does not inherit the key or the address", async () => {
  const box = sandbox({ [HOME]: "model: {provider: deepseek, apiKeyEnv: MINE, baseUrl: 'http://a.invalid'}" });
  expect((await load(box, { flags: { model: { provider: "ollama" } } })).config.model).toEqual({ provider: "ollama" });
});

describe("a config as people save it", () => {
  const text = "# 说明\nmodel:\n  provider: LM Studio\n  name: 通义\n\npermissions:\nlimits:\n  steps:\n";
  test.each([
    ["UTF-8 with a BOM", `\ufeff${text}`],
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["GBK", iconv.encode(text, "gbk")],
  ])("%s", async (_, bytes) => {
    const { config } = await load(sandbox({ [HOME]: bytes }));
    expect([config.model, config.limits]).toEqual([{ provider: "lmstudio", name: "通义" }, { steps: 200 }]);
  });
});

test.each([
  ["model:\n  baseURL: http://a", /yaml:2: model.baseURL: unknown key. Did you mean "baseUrl"/],
  ["limits:\n\n  steps: many", /yaml:3: limits.steps: .*expected number/],
  ["model:\n\tname: a", /yaml:2: .*Indent with spaces/],
  ['docs:\n  folders: ["C:\\docs"]', /yaml:2: .*single quotes/],
  ["model:\n  provider：deepseek", /yaml:1: .*full-width/],
  ["model:\n  apiKeyEnv: sk-123", /yaml:2: .*not the key/],
  ["permissions:\n  allow:\n    - write\n    - npm test", /yaml:4: .*expected a rule/],
  ["version:\u00a01\nmodel: {}", /yaml:1: .*non-breaking/],
  ["```yaml\nmodel: {}\n```", /yaml:1: .*Remove the ``` lines/],
  ["limits:\n  steps: '5'", /yaml:2: .*Remove the quotes/],
  ["model:\n  provider: ｑｗｅｎ", /yaml:2: .*full-width/],
  ["version: 2", /yaml:1: .*update Deskhand/],
  [`# ${"x".repeat(1 << 20)}`, /over the limit of 1 MB/],
])("a bad config gets its line and the fix, and is never overwritten (%#)", async (text, message) => {
  const box = sandbox({ [HOME]: text });
  await expect(load(box)).rejects.toThrow(message);
  expect(() => editConfig(box.home, box.path(HOME), (document) => document.set("limits", {}))).toThrow(message);
  expect(box.read(HOME)).toBe(text);
});

test("a project's file starts nothing, widens nothing and redirects nothing until that content is trusted", async () => {
  const risky =
    "model: {baseUrl: 'http://a.invalid'}\npermissions: {allow: [execute], deny: [git]}\nmcpServers: {x: y}\n";
  const box = sandbox({ [PROJECT]: risky });
  const ignored = { model: {}, permissions: { allow: [], deny: ["git"] }, mcpServers: {} };
  const { model, permissions, mcpServers } = (await load(box)).config;
  expect({ model, permissions, mcpServers }).toEqual(ignored);

  expect(await box.run(["trust"])).toMatchObject({ code: 2, stdout: expect.stringContaining("- execute") });
  expect((await box.run(["trust", "--yes"])).code).toBe(0);
  expect((await load(box)).config.permissions.allow).toEqual(["execute"]);
  box.write(PROJECT, `# A comment changes nothing.\n${risky}`);
  expect((await load(box)).untrusted).toBeUndefined();
  box.write(PROJECT, risky.replace("x: y", "x: z"));
  expect((await load(box)).config.permissions.allow).toEqual([]);
});

test("init writes a commented config that loads, and only once", async () => {
  const box = sandbox();
  expect((await box.run(["init", "--model", "ollama/qwen3"])).code).toBe(0);
  expect((await load(box)).config.model).toEqual({ provider: "ollama", name: "qwen3" });
  expect(box.read(HOME)).toContain("# Later wins");
  expect(await box.run(["init"])).toMatchObject({ code: 1, stderr: expect.stringContaining("exists already") });
});

test.each([[{ provider: "deepseek" }], [{ baseUrl: "http://b.invalid" }]])(
  "an address with no provider keeps its key to itself, and gets no other: %j",
  async (model) => {
    const box = sandbox({ [HOME]: "model: {apiKeyEnv: MINE, baseUrl: 'http://a.invalid'}" });
    expect((await load(box, { flags: { model } })).config.model).toEqual(model);
  },
);
