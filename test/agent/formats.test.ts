import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { Conversation } from "../../src/agent/history/conversation.ts";
import { undoLastTurn } from "../../src/checkpoints/revert.ts";
import { storedKey } from "../../src/config/credentials.ts";
import { loadSetup } from "../../src/config/load.ts";
import { projectFolder } from "../../src/platform/home.ts";
import { sandbox } from "../support/sandbox.ts";

/** A home folder as format 1 left it. The samples never change: every later version must open them. */
function formatOne() {
  const box = sandbox({ "a.txt": "新\n", "d/b.txt": "b\n", "agent.config.yaml": "permissions:\n  allow: [write]\n" });
  const sample = `${import.meta.dirname}/fixtures/format-1`;
  cpSync(sample, box.home, { recursive: true });
  cpSync(`${sample}/project`, projectFolder(box.home, box.project), { recursive: true });
  return box;
}

test("a config, a key, trust and kept approvals of format 1 hold", async () => {
  const { home, project } = formatOne();
  const { config, untrusted } = await loadSetup({ home, project });
  expect(config).toMatchObject({ model: { provider: "deepseek", retries: 2 }, gui: { whitelist: ["cmake-gui"] } });
  expect([config.permissions.allow, untrusted]).toEqual([["read", "write", "shell__run(npm test)"], undefined]);
  expect(storedKey(home, config.model.baseUrl)).toBe("sample-key");
});

test("a session of format 1 resumes whole", () => {
  const conversation = new Conversation(formatOne(), true);
  conversation.close();
  expect(conversation).toMatchObject({ turn: 2, loaded: new Set(["git"]), usage: { inputTokens: 2500 } });
  expect(conversation.messages.map(({ role }) => role[0]).join("")).toBe("uuatatata");
  expect(conversation.messages[2]).toMatchObject({
    reasoning: [{ text: "Edit it." }],
    calls: [{ name: "files__write" }],
  });
});

test("a turn of format 1 is undone", () => {
  const box = formatOne();
  expect(undoLastTurn(box).complete).toBe(true);
  expect([box.read("a.txt"), box.read("b.txt")]).toEqual(["旧\n", "b\n"]);
});

test("a newer format is refused, with the fix", () => {
  const box = sandbox({ "../home/credentials.json": '{"version": 2}' });
  expect(() => storedKey(box.home, "https://a.invalid")).toThrow(/newer Deskhand.*Update/);
});
