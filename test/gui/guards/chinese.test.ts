import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { tell, useLanguage } from "../../../src/messages/telling.ts";
import { fakeDesktop } from "../../support/fake-desktop.ts";
import { sandbox } from "../../support/sandbox.ts";
import { handsOn } from "../hands.ts";

beforeEach(() => useLanguage("zh", ["screen"]));
afterEach(() => useLanguage("en", []));

/** Asks to type `text` into a field, for a caller with these means of asking. */
async function askToType(text, means) {
  const fake = fakeDesktop();
  const field = { role: "textbox", name: "Note", value: "", box: { x: 20, y: 60, width: 160, height: 24 } };
  fake.open({ title: "Desk", widgets: [field] });
  const config = { whitelist: ["app"], locate: ["accessibility"] };
  const { act, caller, close } = await handsOn(undefined, sandbox(), config, fake.desktop);
  onTestFinished(close);
  await act("focus", { window: "Desk" });
  if (means.watched) fake.answer = () => "no";
  Object.assign(caller, { permit: () => "ask" }, means);
  const outcome = await act("type", { text, into: { text: "Note" } });
  expect(fake.received).toEqual([]);
  return { outcome, lines: fake.previews[0]?.lines };
}

const TEXT = "“好”　So. Nothing changed. Yes\n";
const TOLD = "在文本框“Note”中输入“\\“好\\”　So. Nothing changed. Yes\\n”";

test("the screen asks in Chinese with the exact text, and the outcome stays English", async () => {
  const { outcome, lines } = await askToType(TEXT, { watched: true });
  expect(lines).toEqual(["Deskhand 请求操作 app：", TOLD, "Enter：允许    Esc：拒绝    A：本轮内始终允许"]);
  expect(outcome).toMatchObject({ status: "refused", message: "The user refused this action." });
});

test("a long text is cut with a count, and cannot push out the target", async () => {
  const { lines } = await askToType("长".repeat(1000), { watched: true });
  expect(lines.slice(1, 3)).toEqual([`在文本框“Note”中输入“${"长".repeat(466)}`, "……还有 535 个字符未显示"]);
});

test("the terminal's question is English until it is told", async () => {
  let question;
  const ask = async (asked) => {
    question = asked;
    return { action: "decline" };
  };
  await askToType(TEXT, { ask });
  const { title, preview, lasting } = question;
  expect(preview).toBe(`type ${JSON.stringify(TEXT)} in textbox "Note"`);
  expect([title, preview, lasting].map((text) => tell(text))).toEqual([
    "操作 app",
    TOLD,
    "是，本轮操作 app 时不再询问",
  ]);
});

test("where nobody can be asked, the refusal names the action and the flag", async () => {
  const { outcome } = await askToType("a", {});
  expect(tell(outcome.message)).toBe(
    '此操作需要确认，但当前无人应答：在文本框“Note”中输入“a”。可用 --allow "gui(app)" 预先允许。',
  );
});
