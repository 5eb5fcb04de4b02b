import { expect, test } from "vitest";
import { call, scriptedModel } from "../support/model.ts";
import { eventsOf, sandbox } from "../support/sandbox.ts";
import { openEditor } from "./editor.ts";

test("an editor's user reads Chinese, also of a failure that an English run stored", async () => {
  const box = sandbox();
  const write = call("files__write", { path: "a.txt", content: "1\n" });
  const model = await scriptedModel([call("nothing__here"), "Done.", write, "Done."]);
  const { stdout } = await box.run(["run", "--json", ...model.flags, "Go."]);
  const { session: sessionId } = eventsOf(stdout).at(-1);

  const editor = await openEditor(box, model.flags, { env: { DESKHAND_LANG: "zh" } });
  const { modes } = await editor.request("session/load", { sessionId, cwd: box.project, mcpServers: [] });
  expect(modes.availableModes[0]).toMatchObject({ id: "ask", name: "先询问" });
  const [failed] = editor.of("tool_call_update");
  expect(failed.content[0].content.text).toContain("不存在的工具 nothing__here");
  expect(failed.rawOutput.text).toContain("There is no tool nothing__here.");

  const prompt = (text) => editor.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
  await prompt("写");
  expect(editor.asked[0].options[0]).toMatchObject({ optionId: "once", name: "允许一次" });
  await prompt("／undo");
  expect(editor.text()).toContain("a.txt：已删除");
  await expect(prompt(" ")).rejects.toMatchObject({ message: "消息不能为空。", data: { code: "acp.empty_prompt" } });
});
