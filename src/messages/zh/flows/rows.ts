import type { rows as english } from "../../en/flows/rows.ts";
import type { Translated } from "../../languages.ts";
import { nameOf, number, quote, quoteAll } from "../words.ts";

export const rows: Translated<typeof english> = {
  "flows.needs_data": ({ flag }) => `--${flag} 必须与 --data FILE 一起使用。`,
  "flows.bad_max_failures": ({ given }) => `--max-failures 应为正整数，不能是${quote(given)}。`,
  "flows.no_data_file": ({ path }) => `数据文件 ${path} 不存在。`,
  "flows.data_too_large": ({ limit }) => `文件超过了 ${limit} MB 的上限，请拆分。`,
  "flows.data_format": ({ path }) => `${path} 是 .xls 或 .ods 工作簿，或设有密码。请另存为不带密码的 .xlsx 或 CSV。`,
  "flows.data_empty": ({ path }) => `${path} 是空的。`,
  "flows.data_encoding": ({ path, encoding }) =>
    `无法按 ${encoding} 编码读取 ${path}。请另存为“CSV UTF-8”或 .xlsx，或指定它的编码，例如 --encoding gbk。`,
  "flows.unknown_encoding": ({ encoding }) =>
    `无法识别编码${quote(encoding)}。可用的编码有 gbk、big5、shift_jis、windows-1252 等。`,
  "flows.bad_csv": ({ path, row, cause }) => `${path} 从第 ${row} 行起引号不成对（${cause}）。请用表格软件重新保存。`,
  "flows.bad_workbook": ({ path, cause }) => `无法读取工作簿 ${path}（${cause}）。请重新另存为 .xlsx 或 CSV。`,
  "flows.no_sheets": ({ path }) => `${path} 是文本文件，没有工作表。请去掉 --sheet。`,
  "flows.no_such_sheet": ({ path, name, sheets }) =>
    `${path} 中没有工作表${quote(name)}。现有工作表：${quoteAll(sheets)}。`,
  "flows.which_sheet": ({ path, sheets }) =>
    `${path} 中有多个工作表都包含所需的列：${quoteAll(sheets)}。请用 --sheet NAME 指定一个。`,
  "flows.hidden_rows": ({ path, count, first }) =>
    `${path} 中有 ${number(count)} 行被隐藏或筛选掉了，最早的是第 ${first} 行。如需录入，请让它们显示出来；否则请删除。`,
  "flows.no_rows": ({ path, header }) => `${path} 的标题行（第 ${header} 行）下面没有数据。`,
  "flows.uses_no_column": ({ file }) =>
    `${file} 没有用到任何列，每一行的操作都会完全相同。请在需要输入某一列的地方写上 "\${列名}"。`,
  "flows.missing_columns": ({ path, file, missing, row, headings }) =>
    `${path} 缺少 ${file} 所需的${quoteAll(missing)}列。它的第 ${row} 行是：${quoteAll(headings)}。请添加或重命名相应的列，或用 --set 为所有行指定同一个值。`,
  "flows.column_twice": ({ path, row, name }) => `${path} 的第 ${row} 行有两个${quote(name)}列。请重命名其中一个。`,
  "flows.column_and_set": ({ path, name }) =>
    `${quote(name)}既是 ${path} 中的列，又用 --set 指定了值。请去掉 --set，或重命名该列。`,
  "flows.columns_defaulted": ({ names }) => `数据中没有${quoteAll(names)}列，每一行都将使用流程中的默认值。`,

  "flows.row_not_entered": ({ fault }) => `未录入任何内容。${fault}`,
  "flows.row_lacks": ({ name }) => `这一行缺少${quote(name)}的值。`,
  "flows.cell_has_lines": ({ name }) =>
    `${quote(name)}中含有换行符或制表符，输入时相当于按下 Enter 或 Tab。如果对应的输入框允许这些字符，请在 params 下声明“${name}: {type: lines}”。`,
  "flows.cell_has_control": ({ name }) => `${quote(name)}中含有无法用键盘输入的控制字符。`,
  "flows.bad_cell": ({ name, cause }) => `${quote(name)}${cause}`,
  "flows.cell_error": ({ value }) => `是错误值 ${value}。`,
  "flows.cell_not_calculated": () => "是公式，但文件中没有保存计算结果。请用表格软件打开文件并保存一次。",
  "flows.uneven_row": ({ cells, columns, separator }) =>
    `这一行有 ${cells} 个单元格，而标题行有 ${columns} 个。含有${quote(separator)}的值要用英文双引号括起来，空单元格的分隔符也不能省略。`,
  "flows.row_of_sums": ({ word }) => `这一行以${quote(word)}开头，像是合计行。请从数据中删除它。`,
  "flows.row_of_units": () => "这一行全是文字，而下面的列是数字，像是单位行。请从数据中删除它。",
  "flows.row_cut_off": ({ cause = "" }) =>
    `这一行已开始录入，但不确定是否完成。请到程序中核实，再把它的 status 改为 done（已完成）或 not run（未运行）。${cause}`,
  "flows.rows_stopped": () => "已在开始下一行之前停止。",
  "flows.failures_in_a_row": ({ count, last }) =>
    `连续 ${count} 行失败，已停止（可用 --max-failures 调整）。最后一次失败：${last}`,
  "flows.not_ready_after_row": ({ row, cause }) => `第 ${row} 行之后无法让程序恢复就绪，已停止。${cause}`,

  "flows.decide_unknown": () =>
    "请到程序中逐一核实结果未知（unknown）的行，再修改结果文件中的 status：已录入的改为 done，未录入的改为 not run，以便用 --resume 补录。",
  "flows.redo_failed": () =>
    "如需重试失败的行，请更正它的数据，或在结果文件中把它的 status 改为 not run，然后加上 --resume 运行。",
  "flows.resume_rest": () => "如需继续处理未运行的行，请加上 --resume。",
  "flows.no_such_row": ({ session, row }) => `运行记录 ${session} 中没有第 ${row} 行。`,
  "flows.resume_or_again": () => "--resume 和 --again 不能同时使用。",
  "flows.results_ending": ({ path }) => `结果文件的扩展名必须是 .xlsx、.csv 或 .tsv：${path}`,
  "flows.results_over_data": ({ path }) => `${path} 就是数据文件本身。请用 --out 指定别的文件名。`,
  "flows.results_in_use": ({ path }) => `另一次运行正在写入 ${path}。请等它结束，或将其停止。`,
  "flows.results_unwritable": ({ path, cause }) =>
    `无法写入 ${path}（${cause}），未执行任何操作。如果它正在表格软件中打开，请先关闭。`,
  "flows.results_behind": ({ path, cause }) =>
    `无法写入 ${path}（${cause}）。如果它正在表格软件中打开，请先关闭。结果不会丢失，加上 --resume 运行即可重新写入。`,
  "flows.journal_unwritable": ({ path, cause }) =>
    `无法把进度记入 ${path}（${cause}），已停止。解决后可用 --resume 继续。`,
  "flows.not_results": ({ path }) => `${path} 已存在，且没有 status 和 message 列。请用 --out 指定别的文件名。`,
  "flows.no_journal": ({ path, journal }) =>
    `${path} 中已有结果，但记录录入进度的 ${journal} 不见了。请把它放回原处，或用 --again 重新录入所有行。`,
  "flows.already_entered": ({ path, count }) =>
    `未执行任何操作。根据 ${path}，其中 ${number(count)} 行此前已录入或已开始录入。加上 --resume 可继续处理其余的行，加上 --again 则全部重新录入。`,
  "flows.entered_row_changed": ({ path, row, status }) =>
    `未执行任何操作。原第 ${row} 行的状态为 ${status}（${nameOf(status)}），但 ${path} 中已找不到内容相同的行，继续运行可能导致重复录入。请把这一行恢复原样，或把剩余的行放到新文件中。`,
  "flows.bad_status": ({ path, row, status }) =>
    `${path} 中，数据第 ${row} 行的 status 是${quote(status)}，无法识别。请填写 done（已完成）或 failed（失败）；需要录入则填写 not run（未运行）。`,
};
