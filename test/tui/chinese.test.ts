import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { attachedNames, withAttachments } from "../../src/agent/attachments.ts";
import { asAscii } from "../../src/agent/full-width.ts";
import { t, useLanguage } from "../../src/messages/telling.ts";
import { PRESETS } from "../../src/model/presets.ts";
import { commandsOf, findCommand } from "../../src/tui/commands/index.ts";
import { choose } from "../../src/tui/dialogs.ts";
import { Composer } from "../../src/tui/input/composer.ts";
import { paste } from "../../src/tui/input/keys.ts";
import { wrap } from "../../src/tui/lines.ts";
import { bold } from "../../src/tui/theme.ts";
import { call } from "../support/model.ts";
import { sandbox } from "../support/sandbox.ts";
import { KEY } from "../support/terminal.ts";
import { startSession } from "./session.ts";

beforeEach(() => useLanguage("zh", ["screen"]));
afterEach(() => useLanguage("en", []));

const ENTER = { name: "enter", text: "" };
const typed = (text) => ({ name: "text", text });

function composerOf() {
  const sent = [];
  const composer = new Composer({ history: () => [], complete: () => undefined, submit: (text) => sent.push(text) });
  return { composer, sent };
}

test.each([
  ["、 help", "/help"],
  ["／ new", "/new"],
  ["！ g it", "!git"],
  ["！ . / run", "!./run"],
  ["！ ！ 不对", "！！不对"],
  ["！ 注意 rm", "！注意rm"],
  ["甲 、 乙 ！ ls", "甲、乙！ls"],
])("typing %j gives %j", (keys, message) => {
  const { composer, sent } = composerOf();
  for (const key of [...keys.split(" ").map(typed), ENTER]) composer.key(key);
  expect(sent).toEqual([message]);
});

test("a paste keeps its marks, and its Chinese label is replaced by it", () => {
  const { composer, sent } = composerOf();
  const long = "行\n".repeat(20).trim();
  for (const key of [paste("！ls [注] "), paste(long)]) composer.key(key);
  expect(composer.text).toBe("！ls [注] [粘贴 1：20 行]");
  composer.key(ENTER);
  expect(sent).toEqual([`！ls [注] ${long}`]);
});

test("a full-width command is found, and text that only begins like one is a message", () => {
  const commands = commandsOf([], [], []);
  expect(findCommand(commands, "／ｍｏｄｅｌ　x").command.name).toBe("model");
  expect(findCommand(commands, "、第二点")).toBeUndefined();
});

test("a full-width @ attaches a file", async () => {
  const { project } = sandbox({ "a.txt": "1", "我的 笔记.md": "2" });
  const from = { project, mayRead: () => true, resource: () => undefined };
  const { text } = await withAttachments("看＠ａ.txt，和＠“我的 笔记.md”", from);
  expect(attachedNames(text)).toEqual(["a.txt", "我的 笔记.md"]);
});

test("full-width text becomes ASCII only where all of it can", () => {
  expect(asAscii("ｈｔｔｐ：、、１２７。０。０。１／ｖ１")).toBe("http://127.0.0.1/v1");
  expect(asAscii("模型（一）")).toBe("模型（一）");
});

async function answerTo(keys) {
  let widget;
  const screen = {
    update() {},
    open(opened) {
      widget = opened;
      return () => {};
    },
  };
  const { composer } = composerOf();
  const options = [
    { label: "甲", value: "first" },
    { label: "乙", value: "yes", means: true },
    { label: "丙", value: "no", means: false },
  ];
  let answer;
  void choose(screen, { title: "?", options, guard: composer }).then((value) => {
    answer = value;
  });
  vi.useFakeTimers();
  widget.view(60, 20);
  vi.runAllTimers();
  vi.useRealTimers();
  for (const key of keys) widget.key(key);
  await new Promise(setImmediate);
  return { answer, draft: composer.text };
}

test.each([
  [[typed("３")], "no", ""],
  [[typed("是"), ENTER], "yes", ""],
  [[typed("不"), typed("要"), ENTER], "no", ""],
  [[typed("好")], undefined, ""],
  [[typed("好"), typed("像不对")], undefined, "好像不对"],
  [[typed("好"), typed("像不对"), ENTER], undefined, ""],
  [[typed("好"), typed("1")], undefined, "好1"],
])("at a question, %j answers %j and leaves the draft %j", async (keys, answer, draft) => {
  expect(await answerTo(keys)).toEqual({ answer, draft });
});

test("Chinese wraps inside its styles, with no word split and no comma at the start of a row", () => {
  const text = `请先运行 ${bold("deskhand doctor")}，再检查配置文件中的地址，然后重试。`;
  const plain = stripVTControlCharacters(text);
  for (let width = 10; width < 40; width++) {
    const rows = wrap(text, width).map((row) => stripVTControlCharacters(row));
    expect(rows.filter((row) => stringWidth(row) > width || /^[，。]/.test(row))).toEqual([]);
    expect(rows.join("\n")).toMatch(/deskhand\sdoctor/);
    expect(rows.join("").replaceAll(" ", "")).toBe(plain.replaceAll(" ", ""));
  }
});

test("each row of wrapped Chinese has its own styles", () => {
  expect(wrap(bold("一二三四五"), 6)).toEqual([bold("一二三"), bold("四五")]);
});

test("a provider's label that is more than a name is in Chinese", () => {
  const labels = Object.values(PRESETS).map(({ label }) => t("model.provider", { label }));
  expect(labels.filter((label) => / [a-z]/.test(label))).toEqual([]);
});

test("a session asks in Chinese and takes 是, while the model reads English", async () => {
  const script = [call("nothing__here"), call("files__write", { path: "a.txt", content: "一\n" }), "写好了。"];
  const { terminal, box, model } = await startSession(script, { columns: 60, env: { DESKHAND_LANG: "zh" } });
  await terminal.enter("写个文件");
  await terminal.sees(/不存在的工具.*1\. 是，仅此一次.*按数字或 Enter/s);
  terminal.press("是");
  await terminal.sees("已输入“是”");
  terminal.press(KEY.enter);
  await terminal.sees("写好了。");
  expect(box.read("a.txt")).toBe("一\n");
  const [system, , , result] = model.requests[1].messages;
  expect(system.content).toContain("in the user's language");
  expect(result.content).toContain("There is no tool nothing__here.");
});
