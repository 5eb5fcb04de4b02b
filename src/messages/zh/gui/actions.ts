import type { actions as english } from "../../en/gui/actions.ts";
import type { Translated } from "../../languages.ts";
import { joined, list, number, quote, quoteAll, spaced } from "../words.ts";
import { clickVerb, scrollWay } from "./phrases.ts";
import { element as named } from "./targets.ts";

export const actions: Translated<typeof english> = {
  "gui.typed_differs": ({ secret, text, found }) =>
    spaced`已输入${secret ? `机密 ${secret}` : quote(text ?? "")}，但${found}`,
  "gui.typed": ({ secret, characters = 0, field, readBack }) => {
    const what = secret ? `机密 ${secret}` : `${number(characters)} 个字符`;
    return spaced`已${field ? spaced`在${named(field)}中` : ""}输入${what}，${readBack ? "核对无误" : "但无法读回核对"}`;
  },
  "gui.pressed": ({ keys }) => `已按 ${keys}`,
  "gui.closed_before_keys": () => "窗口已关闭，未发送任何按键。",
  "gui.changed_during_question": () => "等待确认期间有窗口或菜单打开或关闭，因此未发送按键。",
  "gui.control_character": () => "文本中含有控制字符。如需按键，请使用 key。",
  "gui.field_opened_window": ({ title }) => `单击输入框后弹出了${quote(title)}，因此没有输入。`,
  "gui.caret_elsewhere": ({ element }) =>
    element ? spaced`单击后光标位于${named(element)}中，因此没有输入。` : "单击后光标没有进入目标位置，因此没有输入。",
  "gui.program_busy": ({ title }) => `${quote(title)}未响应，已停止发送输入。`,
  "gui.secret_in_cell": () => "不能在表格中输入机密，因为无法在截图中将其遮住。",
  "gui.cell_one_line": () => "此表格的单元格只能输入单行文本，且不能含制表符。请逐个单元格输入。",
  "gui.cell_not_editable": ({ element }) => spaced`单击和双击都无法让${named(element)}进入编辑状态，因此没有输入。`,
  "gui.row_moved": () => "编辑单元格时行的位置变了，已取消编辑。",
  "gui.scrolled_too_far": ({ turns }) => `已滚动 ${number(turns)} 次，列表仍未到底。请先筛选，或使用程序自带的搜索。`,
  "gui.table_too_long": ({ rows }) => `表格超过 ${number(rows)} 行。请先筛选，或在程序中将其导出。`,
  "gui.read_table": ({ rows, columns, unsureCells, isCounted }) =>
    joined(
      `已读取表格，共 ${number(rows)} 行 ${columns} 列`,
      unsureCells > 0 && `；有 ${number(unsureCells)} 个单元格的 OCR 结果不确定`,
      !isCounted && "；翻页衔接处可能有遗漏或重复的行",
    ),
  "gui.field_holds_other": () => "输入框中的内容与之不符。",
  "gui.field_holds": ({ element, value }) => spaced`${named(element)}的内容是${quote(value)}。`,
  "gui.typing_changed_nothing": () => "窗口没有任何变化。",
  "gui.field_reads": ({ value }) => `输入框显示的是${quote(value)}。`,
  "gui.launched": ({ program, runningCopy }) =>
    `已启动 ${program}${runningCopy === undefined ? "" : `，它转到了已在运行的实例${quote(runningCopy)}`}`,
  "gui.focused": ({ title }) => `已切换到窗口${quote(title)}`,
  "gui.no_program": ({ name }) => `PATH 中找不到程序${quote(name)}。请给出完整路径。`,
  "gui.no_folder": ({ folder }) => `文件夹 ${folder} 不存在。`,
  "gui.handed_over": ({ titles }) => `程序转到了已在运行的实例。请用 focus 切换到它的某个窗口：${quoteAll(titles)}。`,
  "gui.ended_without_window": ({ file, exit, missing }) =>
    joined(
      `${file} 未显示窗口就退出了（${exit}）。`,
      missing && (missing.length > 0 ? `请安装它所需的 ${list(missing)}。` : "缺少它所需的某个 DLL。"),
    ),
  "gui.no_window_shown": ({ file }) => `${file} 已启动，但没有显示窗口。请稍后列出窗口，再切换过去。`,
  "gui.not_started": ({ file, cause }) => `无法启动 ${file}：${cause}`,
  "gui.window_moving": ({ element }) => spaced`${named(element)}所在的窗口一直在移动，因此没有单击。`,
  "gui.clicked": ({ element, ...click }) => spaced`已${clickVerb(click)}${named(element)}`,
  "gui.pointed": ({ action, element, to = "", down, right }) => {
    if (action === "hover") return spaced`已把鼠标悬停在${named(element)}上`;
    if (action === "drag") return spaced`已把${named(element)}拖到${named(to)}`;
    return spaced`已在${named(element)}上${scrollWay(down, right)}`;
  },
  "gui.set": ({ element, value }) =>
    typeof value === "string"
      ? spaced`已把${named(element)}设为${quote(value)}`
      : spaced`已${value ? "勾选" : "取消勾选"}${named(element)}`,
  "gui.set_already": ({ element, value }) =>
    typeof value === "string"
      ? spaced`${named(element)}已经是${quote(value)}，无需更改`
      : spaced`${named(element)}原本就${value ? "已勾选" : "未勾选"}，无需更改`,
  "gui.state_did_not_follow": ({ element, seen }) => joined(spaced`已单击${named(element)}，但其状态没有改变。`, seen),
  "gui.list_has": ({ choices }) => `现有选项：${quoteAll(choices)}。`,
  "gui.no_choice": ({ value, seen }) => joined(`列表中没有${quote(value)}这一项。`, seen),
  "gui.check_unreadable": ({ element }) => spaced`无法判断${named(element)}是否已勾选，因此没有改动。请改用 click。`,
  "gui.no_list": ({ element }) => spaced`已单击${named(element)}，但列表没有展开。`,
  "gui.list_closed": () => "列表提前收起，未能完成选择。",
  "gui.ambiguous_choice": ({ count, value }) => `列表中有 ${count} 项都叫${quote(value)}。`,
  "gui.choices_unreadable": () => "无法读取列表中的选项。请先单击它，再用方向键选择。",
  "gui.choice_not_shown": ({ value, shown }) => `已选择${quote(value)}，但列表显示的是${quote(shown)}。`,
  "gui.secret_unreadable": ({ element }) => spaced`${named(element)}中是机密，不能读取。`,
  "gui.read": ({ value, doubt, element = "" }) =>
    joined(
      `读取到${quote(value)}`,
      doubt === "look_alike" && "；部分字符的 OCR 结果不确定",
      doubt === "empty" && spaced`；${named(element)}可能不是要找的控件`,
    ),
};
