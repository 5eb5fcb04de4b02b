import type { finding as english } from "../../en/gui/finding.ts";
import type { Candidate, Obstacle } from "../../en/gui/phrases.ts";
import type { Translated } from "../../languages.ts";
import { joined, list, nameOf, quote, quoteAll, spaced } from "../words.ts";
import { programName, windowName } from "./phrases.ts";
import { element as named } from "./targets.ts";

const UNTIL = { absent: "出现", disabled: "变为可用", outside: "进入窗口的可见区域（需要滚动）", moving: "停止移动" };

function untilCleared(obstacle: Obstacle): string {
  if (obstacle.kind === "blocked") return `可以操作（对话框${quote(obstacle.title)}挡住了它的窗口）`;
  return obstacle.kind === "covered" ? spaced`露出来（被${windowName(obstacle.cover)}遮挡）` : UNTIL[obstacle.kind];
}

function candidateLine({ element, ref, after, x, y }: Candidate, index: number): string {
  return joined(
    `- nth ${index + 1}：${named(element)}`,
    ref && ` [${ref}]`,
    after && `，在${quote(after)}之后`,
    `，位置 ${x},${y}`,
  );
}

const notListed = (programs: string[]) =>
  programs.length > 0 && `不在白名单中的程序：${list(programs.map(programName))}。`;

export const finding: Translated<typeof english> = {
  "gui.not_in_run": ({ title, titles }) => `本次运行中没有窗口${quote(title)}。现有窗口：${quoteAll(titles) || "无"}。`,
  "gui.focus_failed": ({ title }) => `${quote(title)}未能获得键盘焦点。`,
  "gui.focus_kept": ({ holder, title }) => `${quote(holder)}占着键盘焦点，无法切换到${quote(title)}。请先处理它。`,
  "gui.none_chosen": () => "尚未选定窗口。请用 launch 启动程序，或用 focus 切换到正在运行的程序。",
  "gui.window_closed": () => "本次运行的窗口已关闭。请启动或切换到另一个窗口。",
  "gui.ambiguous_window": ({ count, titles }) => `有 ${count} 个窗口符合：${quoteAll(titles)}。请把标题写得更完整些。`,
  "gui.no_listed_window": ({ unlisted }) => joined("白名单中的程序都没有打开窗口。", notListed(unlisted)),
  "gui.no_such_window": ({ wanted, titles, unlisted }) =>
    joined(`没有与${quote(wanted)}匹配的窗口。现有窗口：${quoteAll(titles)}。`, notListed(unlisted)),
  "gui.awaited": ({ target, obstacle }) => spaced`${named(target)}${untilCleared(obstacle)}`,
  "gui.awaited_window": ({ title }) => `意外弹出的窗口${quote(title)}关闭`,
  "gui.unexpected_window": ({ title }) =>
    `意外弹出了窗口${quote(title)}，操作已停止，没有动其中的任何内容。如需操作它，请用 window 指定。`,
  "gui.no_table": ({ isSheet }) =>
    isSheet ? "未发现电子表格。其他表格请用 row 和 column 指定。" : "未发现带列标题的表格。",
  "gui.no_column": ({ column, headings }) =>
    joined(
      typeof column === "number" ? `没有第 ${column} 列。` : `没有${quote(column)}列。`,
      headings.length > 0 && `现有列标题：${quoteAll(headings)}。`,
    ),
  "gui.rows_unnumbered": () => "无法确定此表格的行号。请用该行某个单元格的文本来指定行。",
  "gui.no_row": ({ misses }) => joined("没有这一行。", misses.length > 0 && `相近的有：${quoteAll(misses)}。`),
  "gui.waited_in_vain": ({ awaited }) => spaced`未等到${awaited}。`,
  "gui.not_found": ({ target, seen }) => joined(spaced`找不到${named(target)}。`, seen),
  "gui.ambiguous_target": ({ count, target, candidates }) =>
    [
      spaced`有 ${count} 个元素与${named(target)}匹配。请改用 ref，或加上 near、role 或 nth：`,
      ...candidates.map(candidateLine),
    ].join("\n"),
  "gui.templates_off": () => "gui.locate 中未启用模板匹配。",
  "gui.target_changed": ({ approved, element }) => spaced`确认之后，目标从${named(approved)}变成了${named(element)}。`,
  "gui.ref_window_closed": ({ ref }) => `ref ${ref} 已失效：它所在的窗口已关闭。请重新获取快照。`,
  "gui.ref_stale": () => "ref 已失效。请重新获取快照。",
  "gui.no_nth": ({ count, nth }) => `只有 ${count} 个匹配项，nth 不能是 ${nth}。`,
  "gui.run_windows": ({ titles }) => `本次运行的窗口：${quoteAll(titles) || "无"}。`,
  "gui.roles_here": ({ roles }) => `此处可用的 role：${list(roles)}。`,
  "gui.label_without_control": () => "找到了该标签，但旁边没有发现控件。请用 {text, offset} 定位。",
  "gui.near_misses": ({ misses }) => `相近的有：${list(misses.map(named))}。`,
  "gui.nothing_alike": () => "窗口中也没有相近的内容。",
  "gui.no_ref": ({ ref }) => `ref ${quote(ref)}不存在。请重新获取快照，查看当前的 ref。`,
  "gui.no_screenshot": () => "point 指的是最近一张截图中的位置。请先用 image: true 获取快照。",
  "gui.point_outside": ({ x, y, shot }) => `坐标 ${x},${y} 不在截图 ${shot} 的任何窗口内。`,
  "gui.screenshot_stale": ({ shot }) => `截图 ${shot} 已过时：窗口在该位置的内容已经变了。请重新截图。`,
  "gui.no_template": ({ name, folders }) =>
    `在 ${list(folders)} 中找不到模板${quote(name)}。可用此命令截取：deskhand gui capture NAME`,
  "gui.capture_black": () => "截图是全黑的。可能是屏幕已关闭、远程桌面已最小化，或该窗口禁止截屏。",
  "gui.capture_unavailable": ({ state }) => `桌面${nameOf(state)}，无法截图。`,
  "gui.capture_flat": () => "整个屏幕只有一种颜色，没有可截取的内容。",
  "gui.capture_not_saved": ({ cause }) => `${cause}未保存任何内容。`,
};
