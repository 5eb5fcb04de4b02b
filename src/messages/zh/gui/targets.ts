// Elements, targets and conditions, from the notation of flows and snapshots, such as `button "Save"`.
// What does not fit the notation is given back as it is: exact English is safer than a guess.
import { spaced } from "../words.ts";

/** A JSON string, or the start of one that was cut short. */
export const QUOTED = String.raw`"(?:[^"\\]|\\.)*(?:"|…$)`;

const ROLES = new Map(
  Object.entries({
    button: "按钮",
    textbox: "文本框",
    checkbox: "复选框",
    radio: "单选按钮",
    combobox: "下拉框",
    switch: "开关",
    spinbutton: "数值框",
    slider: "滑块",
    progressbar: "进度条",
    scrollbar: "滚动条",
    field: "输入框",
    list: "列表",
    listitem: "列表项",
    tree: "树视图",
    treeitem: "树节点",
    tablist: "选项卡栏",
    tab: "选项卡",
    menubar: "菜单栏",
    menu: "菜单",
    menuitem: "菜单项",
    toolbar: "工具栏",
    statusbar: "状态栏",
    group: "分组",
    table: "表格",
    cell: "单元格",
    columnheader: "列标题",
    rowheader: "行标题",
    document: "文档",
    alert: "提示",
    text: "文本",
    link: "链接",
    image: "图像",
    icon: "图标",
    point: "指定位置",
  }),
);

const STATES = new Map(
  Object.entries({
    password: "密码框",
    checked: "已勾选",
    unchecked: "未勾选",
    mixed: "部分勾选",
    expanded: "已展开",
    collapsed: "已折叠",
    selected: "已选中",
    disabled: "不可用",
    ocr: "由 OCR 识别",
  }),
);

const TARGET = new RegExp(
  [
    String.raw`^(?:(?<role>[^\s"]+) )??`,
    `(?:(?<text>${QUOTED}) )?`,
    `(?:automation_id[ =](?<automation_id>${QUOTED}) )?`,
    `(?:template (?<template>${QUOTED}) )?`,
    String.raw`(?:(?<ref>e\d+) )?`,
    String.raw`(?:cell (?<cell>[^\s"]+) (?:(?<content>${QUOTED}) )?)?`,
    String.raw`(?:row (?<row>${QUOTED}|\d+) )?`,
    String.raw`(?:column (?<column>${QUOTED}|\d+) )?`,
    String.raw`(?:point (?<point>[^\s"]+) )?`,
    `(?:near (?<near>${QUOTED}) )?$`,
  ].join(""),
  "s",
);
const KEY_AND_VALUE = new RegExp(String.raw`(\w+) (${QUOTED}|\{\S*\}|[^\s"]+)(?: |$)`, "gsy");
const CONDITION_KEYS =
  "role text automation_id template ref cell row column near window nth offset value enabled checked file contains";

/** Each as it stands in the notation. */
type Parts = Partial<Record<string, string>>;

/** The text keeps its escapes, and a curly quote in it gets one, so that nothing in it can pass for our words. */
export function quoted(json: string): string {
  const isWhole = json.endsWith('"');
  return `“${json.slice(1, isWhole ? -1 : undefined).replace(/[“”]/g, "\\$&")}${isWhole ? "”" : ""}`;
}

const value = (written: string): string => (written.startsWith('"') ? quoted(written) : written);

/** An element or a target. */
export function element(notation: string): string {
  const parts = TARGET.exec(`${notation} `)?.groups;
  return parts ? nameFrom(parts) : notation;
}

function nameFrom(parts: Parts): string {
  const { role = "", text, automation_id: id, template, ref, point, near } = parts;
  const place = placeInTable(parts);
  const kind = place && (role === "table" || role === "cell") ? "" : (ROLES.get(role) ?? role);
  const thing = [
    kind + (text ? quoted(text) : "") + (id ? `${kind || text ? "" : "控件"}（自动化 ID 为${quoted(id)}）` : ""),
    template && `模板${quoted(template)}`,
    ref && `元素 ${ref}`,
    point && `坐标 ${point}`,
  ]
    .filter(Boolean)
    .join(" ");
  const name = place && thing ? spaced`${place}的${thing}` : place || thing;
  return near ? spaced`${quoted(near)}旁的${name || "控件"}` : name;
}

function placeInTable({ cell, content, row, column }: Parts): string {
  if (cell) return `单元格 ${value(cell)}${content ? quoted(content) : ""}`;
  const ofRow = row && (row.startsWith('"') ? `${quoted(row)}所在行` : `第 ${row} 行`);
  const ofColumn = column && (column.startsWith('"') ? `${quoted(column)}列` : `第 ${column} 列`);
  return [ofRow, ofColumn].filter(Boolean).join("的");
}

/** A condition as a clause, such as 按钮“保存”出现. */
export function condition(notation: string): string {
  if (notation === "a change") return "窗口发生变化";
  const isGone = notation.endsWith(" gone");
  const inner = isGone ? notation.slice(0, -" gone".length) : notation;
  const parts = partsOf(inner);
  if (!parts) return isGone && condition(inner) !== inner ? `「${condition(inner)}」不再成立` : notation;
  const subject = subjectOf(parts);
  const states = statesOf(parts);
  if (!states) return spaced`${subject}${isGone ? "消失" : "出现"}`;
  const clause = spaced`${subject}${states}`;
  return isGone ? `「${clause}」不再成立` : clause;
}

function partsOf(notation: string): Parts | undefined {
  const pairs = [...notation.matchAll(KEY_AND_VALUE)];
  const isWhole = pairs.length > 0 && pairs.map(([pair]) => pair).join("") === notation;
  const isKnown = pairs.every(([, key = ""]) => CONDITION_KEYS.split(" ").includes(key));
  return isWhole && isKnown ? Object.fromEntries(pairs.map(([, key, written]) => [key, written])) : undefined;
}

function subjectOf({ file, window, nth, offset, ...target }: Parts): string {
  if (file) return `文件${quoted(file)}`;
  const [role, ref, cell] = [target.role, target.ref, target.cell].map((word) => word?.slice(1, -1));
  const name = nameFrom({ ...target, role, ref, cell });
  const inWindow = window ? `窗口${quoted(window)}` : "";
  if (!name) return inWindow;
  const details = [nth && `第 ${value(nth)} 个`, offset && `偏移 ${offset}`].filter(Boolean).join("，");
  return spaced`${inWindow && `${inWindow}中的`}${name}${details && `（${details}）`}`;
}

function statesOf({ value: holds, enabled, checked, contains }: Parts): string {
  const flag = (written: string, yes: string, no: string, name: string) =>
    ({ true: yes, false: no })[written] ?? `的${name}状态为${value(written)}`;
  const states = [
    holds && `的值为${value(holds)}`,
    contains && `包含${value(contains)}`,
    enabled && flag(enabled, "可用", "不可用", "可用"),
    checked && flag(checked, "已勾选", "未勾选", "勾选"),
  ];
  return states.filter(Boolean).join("且");
}

/** An element's state in a snapshot, such as `value="7" disabled`. */
export function state(notation: string): string {
  const words = notation.match(new RegExp(String.raw`value=${QUOTED}|\S+`, "gs")) ?? [];
  const told = (word: string) =>
    word.startsWith("value=") ? `值为${quoted(word.slice("value=".length))}` : (STATES.get(word) ?? word);
  return words.map(told).join("，");
}
