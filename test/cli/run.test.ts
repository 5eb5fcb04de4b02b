import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { scripted } from "../agent/scripted.ts";
import { call } from "../support/model.ts";
import { sandbox } from "../support/sandbox.ts";

test("piped input is added to the prompt", async () => {
  const { box, model } = await scripted(["ok"]);
  await box.run(["run", "explain"], { input: iconv.encode("找不到文件\r\n", "gbk") });
  expect(model.requests[0].messages[1].content).toBe("explain\n\n找不到文件");
});

test("an escape sequence from a tool is shown, not obeyed", async () => {
  const { box } = await scripted([call("files__read", { path: "a" }), "ok"], { files: { a: "\x1b]0;title\x07" } });
  expect((await box.run(["run", "go"])).stderr).toContain("␛]0;title␇");
});

test.each([
  [["run"], 2, /Say what to do/],
  [["run", "go"], 2, /No model is set up/],
  [["run", "go", "--nope"], 2, /Unknown option '--nope'[\s\S]*Usage/],
  [["run", "go", "--retries", "1"], 2, /Add --check COMMAND/],
  [["run", "go", "--check", "true", "--retries", "1.5"], 2, /--retries takes a whole number, 0 or more/],
  [["run", "go", "--check", " "], 2, /--check is empty/],
  [["run", "go", "--max-steps", "1.5"], 2, /--max-steps/],
  [["run", "go", "--allow", "npm test"], 2, /--allow: expected a rule/],
  [["run", "go", "--config", "none.yaml"], 2, /does not exist/],
  [["run", "go", "--model", "ollama/m", "--continue"], 1, /no session to resume/],
])("%j exits with %i and says why", async (args, code, message) => {
  expect(await sandbox().run(args)).toMatchObject({ code, stdout: "", stderr: expect.stringMatching(message) });
});

test("too much piped input is refused", async () => {
  const run = await sandbox().run(["run", "go"], { input: "x".repeat(5 << 20) });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("limit of 4 MB") });
});
