// Actions and waits are logged in the notation of flows, such as `click button "Save"`. That is data, which logs of
// every release hold, so it is read here and told in Chinese. What does not fit is given back as it is.
import { spaced } from "../words.ts";
import { clickVerb, scrollWay } from "./phrases.ts";
import { condition, element, QUOTED, quoted } from "./targets.ts";

/** A word that joins two parts of an action is no part of a target. */
const WORD = String.raw`(?:${QUOTED}|(?!(?:in|to|by|as) )[^\s"]+)`;
const TARGET = `(${WORD}(?: ${WORD})*)`;
const WAY = String.raw`(-?\d+) down, (-?\d+) right`;
const TYPED = String.raw`(?:(${QUOTED})|the secret (\S+))(?: in ${TARGET})?`;

type Rule = [pattern: RegExp, told: (...parts: string[]) => string];

/** A part that is missing comes as "". */
const rule = (pattern: string, told: Rule[1]): Rule => [new RegExp(`^${pattern}$`, "s"), told];

const within = (target: string): string => target && spaced`在${element(target)}中`;
const typed = (text: string, secret: string): string => (text ? quoted(text) : `机密 ${secret}`);
const scrolling = (target: string, down: string, right: string): string =>
  spaced`${target && spaced`在${element(target)}上`}${scrollWay(Number(down), Number(right))}`;

/** The target stands before the text, so that a long text cannot push it out of a confirmation. */
const ACTIONS = [
  rule("launch (.*)", (command) => `启动 ${command}`),
  rule(`focus (${QUOTED})`, (title) => `切换到窗口${quoted(title)}`),
  rule(`type ${TYPED}`, (text, secret, target) => `${within(target)}输入${typed(text, secret)}`),
  rule(`replace the text with ${TYPED}`, (text, secret, target) =>
    target ? spaced`把${element(target)}的内容替换为${typed(text, secret)}` : `把内容替换为${typed(text, secret)}`,
  ),
  rule(`press (.+?)(?: in ${TARGET})?`, (keys, target) => `${within(target)}按 ${keys}`),
  rule(`set ${TARGET} to (?:true|checked)`, (target) => spaced`勾选${element(target)}`),
  rule(`set ${TARGET} to (?:false|unchecked)`, (target) => spaced`取消勾选${element(target)}`),
  rule(`set ${TARGET} to (${QUOTED})`, (target, value) => spaced`把${element(target)}设为${quoted(value)}`),
  rule(`hover ${TARGET}`, (target) => spaced`把鼠标悬停在${element(target)}上`),
  rule(`drag ${TARGET} to ${TARGET}`, (from, to) => spaced`把${element(from)}拖到${element(to)}`),
  rule(`drag(?: ${TARGET})?`, (target) => spaced`拖动${target && element(target)}`),
  rule("scroll through the table to read it", () => "滚动表格以读取全部内容"),
  rule(`scroll to ${TARGET}`, (target) => spaced`滚动到${element(target)}`),
  rule(`scroll (?:${TARGET} by )?${WAY}`, scrolling),
  rule(`scroll ${TARGET}`, (target) => spaced`在${element(target)}上滚动`),
  rule("wait for (.+)", (wanted) => spaced`等待${condition(wanted)}`),
  rule("if (.+)", (wanted) => spaced`如果${condition(wanted)}`),
  rule("else", () => "否则"),
  rule("repeat until (.+)", (wanted) => spaced`重复，直到${condition(wanted)}`),
  rule(String.raw`read ${TARGET}(?: as (\S+))?`, (target, name) =>
    name ? spaced`读取${element(target)}，存为${name}` : spaced`读取${element(target)}`,
  ),
  rule(`call (${QUOTED})`, (flow) => `调用流程${quoted(flow)}`),
  rule("check the flow before its first step", () => "运行前检查流程"),
  rule(`(?:([^"]+)\\+)?(double-|triple-)?(?:(right|middle)-)?click(?: ${TARGET})?`, (hold, times, button, target) => {
    const count = ["", "double-", "triple-"].indexOf(times) + 1;
    return spaced`${clickVerb({ hold, count, button })}${target && element(target)}`;
  }),
];

const WAITS = [
  rule("the program to answer", () => "程序响应"),
  rule("the program to show a window", () => "程序显示窗口"),
  rule("the window to come forward", () => "窗口切换到前台"),
  rule("the window to be drawn", () => "窗口绘制完成"),
  rule("the field to take the caret", () => "光标进入输入框"),
  rule("the text to be read back", () => "核对输入的文本"),
  rule("the list to open", () => "列表展开"),
  rule("the list to show the choice", () => "列表显示所选的项"),
  rule("the cell to be edited", () => "单元格进入编辑状态"),
  rule("the cell to show the text", () => "单元格显示输入的文本"),
  rule(`${TARGET} to be checked`, (target) => spaced`${element(target)}变为已勾选`),
  rule(`${TARGET} to be unchecked`, (target) => spaced`${element(target)}变为未勾选`),
];

function byRules(rules: Rule[], notation: string): string | undefined {
  for (const [pattern, told] of rules) {
    const parts = pattern.exec(notation)?.slice(1);
    if (parts) return told(...parts.map((part) => part ?? ""));
  }
  return undefined;
}

export const action = (notation: string): string => byRules(ACTIONS, notation) ?? notation;

/** A line of a flow's outline, which keeps its indentation. */
export const outlineLine = (line: string): string => line.replace(/\S.*/s, action);

/** What was waited for, as a clause. */
export const awaited = (notation: string): string => byRules(WAITS, notation) ?? condition(notation);

/** One press: a click, a drag, a turn of the wheel, or else a chord. */
export function press(what: string, target: string | undefined): string {
  return byRules(ACTIONS, target ? `${what} ${target}` : what) ?? `${within(target ?? "")}按 ${what}`;
}
