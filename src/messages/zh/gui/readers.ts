import type { readers as english } from "../../en/gui/readers.ts";
import type { Translated } from "../../languages.ts";
import { quoteAll } from "../words.ts";

export const readers: Translated<typeof english> = {
  "gui.tree_partial": () => "不完整：辅助功能树太慢或太大，其余部分通过图像识别",
  "gui.table_partial": () => "窗口的辅助功能树只读取了一部分，表格可能漏行。请缩小窗口，或逐个读取单元格。",
  "gui.no_ids": () => "这里的控件都没有自动化 ID。只有支持 UI 自动化的 Windows 程序才会提供。",
  "gui.no_such_id": ({ misses }) =>
    `找不到具有该自动化 ID 的控件。${misses.length > 0 ? `最接近的有：${quoteAll(misses)}。` : ""}`,
};
