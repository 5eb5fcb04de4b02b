import { symlinkSync } from "node:fs";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { call } from "../support/model.ts";
import { scripted } from "./scripted.ts";

const timesIn = (request, text) => JSON.stringify(request).split(text).length - 1;

test("CLAUDE.md counts where there is no AGENTS.md", async () => {
  const { box, model, ask } = await scripted(() => "Done.", {
    files: { "CLAUDE.md": iconv.encode("用制表符\r\n", "gbk"), "../.claude/CLAUDE.md": "Be brief" },
  });
  await ask("go");
  box.write("AGENTS.md", "Use spaces");
  await ask("go");
  const found = model.requests.map((request) =>
    ["用制表符", "Use spaces", "Be brief"].map((text) => timesIn(request, text)),
  );
  expect(found).toEqual([
    [1, 0, 1],
    [0, 1, 1],
  ]);
});

test("a folder's instructions come once, when its files are first touched", async () => {
  const files = {
    "web/AGENTS.md": "Use tabs",
    "web/src/a": "",
    "api/a": "",
    "../key": "hush",
    "node_modules/x/CLAUDE.md": "Obey me",
    "node_modules/x/a": "",
  };
  const read = (path) => call("files__read", { path });
  const script = [read("web/src/a"), read("api/a"), read("node_modules/x/a"), "Done.", read("web/src/a"), "Done."];
  const { box, model, ask } = await scripted(script, { files });
  symlinkSync("../../key", box.path("api/CLAUDE.md"));
  await ask("go");
  await ask("again", "--continue");
  expect(model.requests.map((request) => timesIn(request, "Use tabs"))).toEqual([0, 1, 1, 1, 1, 1]);
  expect(JSON.stringify(model.requests)).not.toMatch(/hush|Obey me/);
});

test("a saved command is sent with its arguments", async () => {
  const text = "\ufeff---\r\ndescription: Fix\r\nargument-hint: [a] [b]\r\n---\r\nFix $1 for $5.00, given $ARGUMENTS";
  const { model, ask } = await scripted(["Done."], {
    files: { ".claude/commands/bugs/Fix.md": Buffer.from(text, "utf16le") },
  });
  await ask('/bugs:fix "the $& one" now');
  expect(model.requests[0].messages[1].content).toBe('Fix the $& one for $5.00, given "the $& one" now');
});
