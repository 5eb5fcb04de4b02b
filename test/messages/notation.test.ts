// biome-ignore-all lint/suspicious/noTemplateCurlyInString: flows write their parameters that way
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROLE_NAMES } from "../../src/desktop/x11/atspi/roles.ts";
import { describeStep } from "../../src/flows/flow.ts";
import { describeCondition, summarise } from "../../src/gui/describe.ts";
import { ARGUMENTS } from "../../src/gui/schema.ts";
import { nameOf, stateOf } from "../../src/gui/see/elements.ts";
import { action, awaited, press } from "../../src/messages/zh/gui/notation.ts";
import { condition, element, state } from "../../src/messages/zh/gui/targets.ts";

const ROOT = join(import.meta.dirname, "../..");
const read = (file) => readFileSync(join(ROOT, file), "utf8");
/** Stricter than the search for English prose: any Latin word outside quotation marks. */
const latinIn = (told) => told.replace(/“(?:[^”\\]|\\.)*”/g, "").match(/[a-z]{2,}/g) ?? [];

test.each([
  ['click button "Save"', "单击按钮“Save”"],
  ['Ctrl+Shift+double-right-click "a" near "b"', "按住 Ctrl+Shift 并右键双击“b”旁的“a”"],
  ['type "a b" in textbox near "Name"', "在“Name”旁的文本框中输入“a b”"],
  ['replace the text with the secret PIN in near "PIN"', "把“PIN”旁的控件的内容替换为机密 PIN"],
  ['press Shift+" Enter in cell B7 "5"', '在单元格 B7“5”中按 Shift+" Enter'],
  ['set row "张三" column 2 to "to"', "把“张三”所在行的第 2 列设为“to”"],
  ['set checkbox "Gift" to unchecked', "取消勾选复选框“Gift”"],
  ['drag listitem "a to b" to e7', "把列表项“a to b”拖到元素 e7"],
  ["scroll list by -3 down, 2 right", "在列表上向上滚动 3 格、向右滚动 2 格"],
  ['launch C:\\click in.exe "a b"', '启动 C:\\click in.exe "a b"'],
  ['wait for text "OK" role "button" window "Save" nth 2 enabled true', "等待窗口“Save”中的按钮“OK”（第 2 个）可用"],
  ['if window "Busy" gone', "如果窗口“Busy”消失"],
  ['repeat until file "a.txt" contains "gone"', "重复，直到文件“a.txt”包含“gone”"],
  ["read cell B${row_number} as total", "读取单元格 B${row_number}，存为 total"],
  ['type "a long text that was cut…', "输入“a long text that was cut…"],
  ['click automation_id "save"', "单击控件（自动化 ID 为“save”）"],
  ['wave at button "Save"', 'wave at button "Save"'],
  ['click push button "Save"', '单击 push button "Save"'],
])("%s", (notation, told) => expect(action(notation)).toBe(told));

test.each([
  'x" in button "Cancel',
  "x”，然后单击“取消",
  "  two  spaces\n\t\\",
  "$& $1 \0 1 \0",
  "the secret PIN",
  "a+click b",
  "…",
  "",
])("the text %j is shown exactly, and cannot pass for a target", (text) => {
  const told = action(`type ${JSON.stringify(text)} in textbox ${JSON.stringify(text)}`);
  const [, ...quotations] = /^在文本框“((?:[^“”\\]|\\.)*)”中输入“((?:[^“”\\]|\\.)*)”$/.exec(told);
  const unescaped = (shown) => JSON.parse(`"${shown.replace(/\\([“”])/g, "$1")}"`);
  expect(quotations.map(unescaped)).toEqual([text, text]);
});

const TARGETS = [
  ...[{ text: "a" }, { role: "button" }, { ref: "e5" }, { template: "a" }, { point: { x: 1.5, y: 2 } }],
  ...[{ near: "a" }, { cell: "B7" }, { row: 2 }, { row: "a", column: "b" }, { role: "table", row: 1, column: 2 }],
  ...[
    { role: "cell", cell: "B7" },
    { role: "cell", text: "a" },
    { role: "text", text: "a", near: "b", nth: 2 },
  ],
  ...[
    { template: "a", near: "b", window: "c", offset: { x: 1, y: 2 } },
    { text: "a", row: 3 },
  ],
];
const CONDITIONS = [
  ...TARGETS.filter(({ point }) => !point).flatMap((target) =>
    [{}, { value: "" }, { enabled: false, checked: true }].map((more) => ({ ...target, ...more })),
  ),
  ...[{ window: "a" }, { file: "a" }, { file: "a", contains: "b" }],
].flatMap((one) => [one, { gone: one }, { gone: { gone: one } }]);
const withEachTarget = (...extras) => TARGETS.flatMap((target) => extras.map((more) => ({ ...target, ...more })));
const SAMPLES = {
  launch: [{ program: "X", args: ["Y"] }],
  focus: [{ window: "a" }],
  click: withEachTarget({}, { button: "middle", count: 3 }, { hold: "X" }),
  type: [undefined, ...TARGETS].flatMap((into) => [{ text: "a" }, { secret: "X" }].map((what) => ({ ...what, into }))),
  key: [{ keys: "X+Y Z" }],
  set: withEachTarget({ value: "a" }, { checked: true }, { checked: false }),
  pointer: withEachTarget(
    { action: "hover" },
    { action: "scroll", down: 1 },
    ...TARGETS.map((to) => ({ action: "drag", to })),
  ),
  wait: [...CONDITIONS, { change: true }],
  read: TARGETS,
};

test.each(Object.keys(ARGUMENTS))("every summary of %s is told with no English word", (name) => {
  const summaries = SAMPLES[name].map((args) => summarise({ name, args: ARGUMENTS[name].parse(args) }));
  expect(summaries.map(action).filter((told) => latinIn(told).length > 0)).toEqual([]);
});

test("so are a flow's own steps, and conditions that differ are told differently", () => {
  const steps = [
    ...SAMPLES.wait.flatMap((args) => ["if", "repeat"].map((kind) => ({ kind, action: { name: "wait", args } }))),
    ...TARGETS.map((args) => ({ kind: "action", action: { name: "read", args }, as: "X" })),
    { kind: "call", flow: "a" },
  ];
  expect(steps.map(describeStep).map(action).flatMap(latinIn)).toEqual([]);
  const written = CONDITIONS.filter((one) => !JSON.stringify(one).includes('"role":"cell"')).map(describeCondition);
  expect(new Set(written.map(condition)).size).toBe(written.length);
});

test("every role and state of an element has its name", () => {
  const tables = ["msaa/roles.ts", "uia/element.ts"].map((file) => read(`src/desktop/win32/${file}`)).join("");
  const onWindows = [...tables.matchAll(/^ {2}\[[\w.]+\]: "(\w+)"/gm)].map(([, role]) => role);
  expect(onWindows).toContain("button");
  const names = [...ROLE_NAMES.values(), ...onWindows, "icon", "point", "field"].flatMap((role) =>
    [{}, { name: "a" }, { near: "a" }, { address: "B7" }, { id: "save" }].map((more) =>
      nameOf({ role, name: "", ...more }),
    ),
  );
  expect(names.map(element).flatMap(latinIn)).toEqual([]);
  expect(state(stateOf({ mixed: true, expanded: false }))).toBe("部分勾选，已折叠");
  const all = stateOf({ value: "a checked", checked: false, selected: true, enabled: false, method: "ocr" });
  expect(state(all)).toBe("值为“a checked”，未勾选，已选中，不可用，由 OCR 识别");
});

test("every phrase that an action waits for or asks about is told", () => {
  const source = globSync("src/gui/**/*.ts", { cwd: ROOT }).map(read).join("\n");
  const waits = [...source.matchAll(/\.pause\("([^"]+)"/g)].map(([, phrase]) => phrase);
  expect(waits).toContain("the list to open");
  expect([...waits, 'checkbox "a" to be checked'].map(awaited).flatMap(latinIn)).toEqual([]);
  const asked = [...source.matchAll(/\.confirm\([\w.]+, "([^"]+)"/g)].map(([, phrase]) => phrase);
  expect(asked).not.toEqual([]);
  expect([...asked, 'scroll to "a"', "drag"].map(action).flatMap(latinIn)).toEqual([]);
});

test("a press is a click, a drag, a turn of the wheel or a chord", () => {
  const presses = [["double-click", 'cell "a"'], ["drag", "icon"], ["scroll 3 down, 0 right"], ["Control+a"]];
  expect(presses.map(([what, on]) => press(what, on))).toEqual([
    "双击单元格“a”",
    "拖动图标",
    "向下滚动 3 格",
    "按 Control+a",
  ]);
});
