import type { argumentProblems as english } from "../../en/gui/arguments.ts";
import type { Translated } from "../../languages.ts";
import { list } from "../words.ts";

export const argumentProblems: Translated<typeof english> = {
  "gui.expected_cell": () => "cell 应为单元格地址，例如 B7",
  "gui.expected_target": ({ keys }) => `请用以下任意一项指定目标：${list(keys)}`,
  "gui.expected_one_locator": ({ keys }) => `${list(keys)} 只能指定其中一个`,
  "gui.column_without_row": () => "column 必须与 row 一起使用",
  "gui.cell_and_row": () => "cell 不能与 row、column 同时使用",
  "gui.cell_and_locator": ({ key }) => `指定单元格时不能使用 ${key}`,
  "gui.expected_one_condition": () => "条件必须是且只能是以下之一：目标、window、file、gone、change",
  "gui.contains_without_file": () => "contains 必须与 file 一起使用",
  "gui.point_as_condition": () => "point 始终存在，不能用作条件",
  "gui.change_gone": () => "gone 中不能使用 change",
  "gui.expected_text_or_secret": () => "text 和 secret 必须二选一",
  "gui.expected_value_or_checked": () => "value 和 checked 必须二选一",
  "gui.expected_drag_end": () => "drag 必须指定 to，其他操作则不能指定",
  "gui.expected_scroll_way": () => "scroll 必须指定 down 或 right，其他操作则不能指定",
};
