import type { input as english } from "../../en/gui/input.ts";
import type { Translated } from "../../languages.ts";
import { list, quote, spaced } from "../words.ts";
import { windowName } from "./phrases.ts";

export const input: Translated<typeof english> = {
  "gui.drag_covered": ({ cover }) => spaced`${windowName(cover)}挡住了拖动的终点，已撤回拖动。`,
  "gui.target_covered": ({ cover }) => spaced`${windowName(cover)}挡住了目标，因此没有操作。`,
  "gui.keyboard_taken": ({ holder, typed }) =>
    spaced`${windowName(holder)}抢走了键盘焦点，${typed > 0 ? `此前已输入 ${typed} 个字符` : "尚未输入任何内容"}。`,
  "gui.keyboard_elsewhere": ({ holder, keys, characters }) => {
    const start = spaced`键盘焦点在${windowName(holder)}上`;
    if (keys) return `${start}，此前已按了 ${keys} 个键。`;
    return characters ? `${start}，此前已输入 ${characters} 个字符。` : `${start}，尚未按任何键。`;
  },
  "gui.spot_in_corner": () => "该位置在触发紧急停止的屏幕角落。请移动窗口。",
  "gui.mouse_moved": () => "有人移动了鼠标，因此没有单击。",
  "gui.key_count": ({ max }) => `请给出 1 到 ${max} 个按键。`,
  "gui.chord_holds_key": ({ chord }) => `组合键${quote(chord)}无效：只能按住 Ctrl、Shift 和 Alt。`,
  "gui.system_chord": ({ chord }) => `${chord} 是系统快捷键，不会发给程序，因此不允许使用。`,
  "gui.not_a_modifier": () => "只能按住 Ctrl、Shift 和 Alt。",
  "gui.unknown_key": ({ name, known }) =>
    `没有名为${quote(name)}的按键。按键可以是单个字符，或 ${list(known)}、F1 到 F24。输入文本请用 type。`,
};
