import type { conditions as english } from "../../en/gui/conditions.ts";
import type { Translated } from "../../languages.ts";
import { joined, quote, spaced } from "../words.ts";
import { condition, element as named, state as stateOf } from "./targets.ts";

const OR_ALIKE = "（也可能是 OCR 无法区分的形近字符）";

export const conditions: Translated<typeof english> = {
  "gui.done_and_seen": ({ done, wanted, isDoubtful }) =>
    spaced`${done}；已确认${condition(wanted)}${isDoubtful ? OR_ALIKE : ""}`,
  "gui.done_but_held_before": ({ done, wanted, instead }) =>
    joined(`${done}，但预期结果（${condition(wanted)}）在操作前就已成立，且未见变化，无法证明操作已生效。`, instead),
  "gui.done_but_failed_on": ({ done, came, wanted }) =>
    spaced`${done}，预期${condition(wanted)}，实际却是${condition(came)}。`,
  "gui.done_but_not_seen": ({ done, wanted, seen, instead, reacted, tries }) =>
    joined(
      spaced`${done}，但未等到${condition(wanted)}。`,
      instead,
      seen,
      !reacted && (tries > 1 ? `尝试了 ${tries} 次，程序都没有反应。` : "程序没有反应。"),
    ),
  "gui.not_seen": ({ wanted, seen }) => joined(spaced`未等到${condition(wanted)}。`, seen),
  "gui.failed_on": ({ came, wanted }) => spaced`预期${condition(wanted)}，实际却是${condition(came)}。`,
  "gui.seen": ({ wanted, isDoubtful }) => spaced`已确认${condition(wanted)}${isDoubtful ? OR_ALIKE : ""}`,
  "gui.window_came": ({ title }) => `弹出了窗口${quote(title)}。`,
  "gui.state_unreadable": ({ element }) => spaced`无法读取${named(element)}的这项状态。`,
  "gui.found_state": ({ element, state }) => spaced`${named(element)}的当前状态：${stateOf(state) || "没有值"}。`,
  "gui.place_hidden": () => "它可能所在的位置被遮挡，或窗口已最小化。",
  "gui.still_there": () => "它仍然存在。",
  "gui.nothing_changed": () => "没有任何变化。",
  "gui.no_file": ({ path }) => `文件 ${path} 不存在。`,
  "gui.file_lacks_text": ({ path }) => `${path} 中没有该文本。`,
  "gui.ambiguous_condition": ({ count }) => `有 ${count} 个元素匹配。请加上 near 或 nth。`,
  "gui.file_too_large": ({ path, megabytes }) => `${path} 不是普通文件，或超过了 ${megabytes} MB。`,
  "gui.file_held": ({ path }) => `无法读取 ${path}：文件被另一个程序占用。`,
  "gui.file_unreadable": ({ path, cause }) => `无法读取 ${path}：${cause}。`,
};
