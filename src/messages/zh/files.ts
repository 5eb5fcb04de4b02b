import type { files as english } from "../en/files.ts";
import type { Translated } from "../languages.ts";
import { list, number, quote } from "./words.ts";

const NEXT_STEP = {
  none: "要修改其中一部分请用 edit；要整个替换请再次调用 write。",
  unread: "要修改其中一部分请用 edit；要整个替换请先读完其余部分。",
  unreadable: "其中的行太长，无法显示。要修改其中一部分请用 edit；要重写请先删除它。",
};

export const files: Translated<typeof english> = {
  "files.nul_in_path": () => "路径中不能含有 NUL 字符。",
  "files.network_path": ({ path }) => `${path} 是网络路径或设备路径。请使用盘符；共享文件夹可以先映射为网络驱动器。`,
  "files.reserved_name": ({ name }) => `Windows 不允许使用 ${name} 这个名称，请换一个。`,
  "files.missing": ({ name, near }) => `${name} 不存在。${near ? `要找的是不是 ${near}？` : ""}`,
  "files.is_a_folder": ({ name }) => `${name} 是文件夹。请用 list 查看其中的内容。`,
  "files.not_a_file": ({ name }) => `${name} 是设备或管道，不是文件。`,

  "files.not_text": ({ name }) => `${name} 含有 NUL 字节，不是文本。它可能是二进制文件，或不带 BOM 的 UTF-16 文件。`,
  "files.image_too_large": ({ name, size, limit }) =>
    `${name} 的大小为 ${size}，超过了图片大小的上限（${limit}）。请使用缩小后的副本。`,
  "files.not_an_image": ({ name, type }) => `${name} 实际上不是 ${type} 图片。`,
  "files.bad_pattern": ({ complaint }) => `${complaint}\n搜索模式是正则表达式，( [ { . * + ? 前面需要加 \\`,
  "files.search_failed": ({ cause }) => `搜索未能完成：${cause}`,
  "files.past_the_end": ({ lines }) => `输出只有 ${lines} 行。`,

  "files.would_break_syntax": ({ name, fault }) =>
    `未做任何修改，因为这会使 ${name} 出现语法错误：${fault}。请换一种改法。`,
  "files.no_edit": () => "请提供 old_string 和 new_string，或在 edits 中提供多组。",
  "files.one_edit_failed": ({ number, cause }) => `未做任何修改，因为第 ${number} 处编辑失败：${cause}`,
  "files.empty_old_string": () => "old_string 为空。要新建或整个替换文件，请用 write。",
  "files.same_strings": () => "old_string 与 new_string 相同，无需修改。",
  "files.already_so": () => "文件中该处已经是 new_string，无需修改。",
  "files.ambiguous": ({ count, lines }) =>
    `old_string 出现了 ${count} 次（第 ${list(lines)} 行）。请带上前后几行使其唯一，或设置 replace_all。`,
  "files.ambiguous_loosely": ({ lines }) =>
    `找不到与 old_string 完全一致的内容，第 ${list(lines)} 行与之相近。请原样复制文本，并带上前后几行使其唯一。`,
  "files.not_found_in_file": () => "找不到 old_string。请重新读取文件，并原样复制文本。",
  "files.edit_of_empty_file": () => "文件是空的，其中没有 old_string。请用 write 写入内容。",
  "files.cr_line_ends": () => "找不到 old_string：该文件只用 CR 换行（旧版 Mac 格式）。请每次只编辑一行。",
  "files.near_miss": ({ lines, onlyBlanks, unusual }) => {
    const note = unusual.length > 0 ? `\n其中含有 old_string 所没有的 ${list(unusual)}。` : "";
    return `找不到 old_string。${onlyBlanks ? "以下几行与它只有空白字符不同" : "最接近的是以下几行"}：\n${lines}${note}`;
  },
  "files.unknown_encoding": ({ encoding }) =>
    `该文件不是有效的 UTF-8、UTF-16 或 ${encoding}，只有其中的 ASCII 文本可以安全编辑。可以在 files.encoding 中指定它的编码。`,
  "files.character_not_in_encoding": ({ character, encoding }) =>
    `未写入：该文件的编码是 ${encoding}（由 files.encoding 指定），无法表示${quote(character)}。请改用其他字符或转义序列。`,

  "files.unread": ({ name, text, first, changed, rest }) => {
    const why = changed ? "在读取之后又被改动过" : `已存在，但尚未${first > 1 ? "完整" : ""}读取`;
    return `未写入：${name} ${why}。${NEXT_STEP[rest]}${first > 1 ? `从第 ${first} 行起的` : "文件"}内容：\n${text}`;
  },
  "files.unread_binary": ({ name }) => `未写入：${name} 已存在，且因不是文本而未曾读取。如需替换，请先删除它。`,
  "files.changed_since_read": ({ name }) => `${name} 在读取之后又被改动过。请重新读取后再修改。`,
  "files.changed_meanwhile": ({ name }) => `${name} 在等待确认或准备修改期间发生了变化。请重新查看。`,
  "files.too_large_to_change": ({ name, limit }) => `${name} 超过了 ${limit}，无法直接修改。请改用脚本。`,
  "files.content_too_large": ({ limit }) => `新内容超过了 ${limit} 的上限。`,
  "files.read_only": ({ name }) => `${name} 是只读文件。`,

  "files.holds_project": ({ name }) => `${name} 包含项目本身。`,
  "files.too_many_entries": ({ name, limit }) =>
    `${name} 中的文件和文件夹超过了 ${number(limit)} 个的上限。请改用命令行。`,
  "files.move_would_overwrite": ({ name, inside }) =>
    `${name} 已存在，移动操作不会覆盖它。${inside ? `如果要移入其中，请给出完整的新路径：${inside}。` : ""}`,
  "files.move_into_itself": () => "不能把文件夹移入它自身。",
  "files.other_drive": ({ name }) => `${name} 位于另一个驱动器。请先用命令复制，再删除原文件。`,

  "files.ask_read": ({ name }) => `读取 ${name}`,
  "files.ask_read_to_change": ({ name }) => `读取 ${name}，以便修改`,
  "files.ask_edit": ({ name }) => `编辑 ${name}`,
  "files.ask_create": ({ name }) => `新建 ${name}`,
  "files.ask_move": ({ name }) => `移动 ${name}`,
  "files.ask_delete": ({ name }) => `删除 ${name}`,
  "files.ask_delete_for_good": ({ name }) => `永久删除 ${name}（太大，无法保留副本）`,
  "files.what_is_deleted": ({ name, count, size }) => `${name}（${number(count)} 项，${size}）`,
};
