import type { record as english } from "../../en/flows/record.ts";
import type { Translated } from "../../languages.ts";
import { quote, quoteAll, word } from "../words.ts";

export const record: Translated<typeof english> = {
  "flows.record_needs_app": () =>
    "请指定要录制的程序，例如 --app notepad。用 deskhand gui windows 可查看已打开的程序。",
  "flows.cannot_record": ({ program, cause }) => `无法录制 ${program}。${cause}`,
  "flows.recording_replaces": ({ file }) => `将覆盖 ${file}，原文件会备份为 ${file}.bak。`,
  "flows.recording": ({ program, keys }) =>
    `正在录制 ${program}。请完整操作一遍，每一步都等结果出现后再继续。按 ${keys} 或在此处按 Ctrl+C 结束录制。`,
  "flows.recording_sign": ({ program, keys }) => `● Deskhand 正在录制 ${program}，按 ${keys} 结束`,
  "flows.recording_stopped": () => "录制已结束，正在整理步骤…",
  "flows.recording_full": ({ limit }) =>
    `单击和按键已达到 ${limit} 次的上限，录制已结束。请把剩余的操作录成另一个流程，再用 call 连接起来。`,
  "flows.recording_cut_short": ({ cause }) => `录制提前结束：${cause}`,
  "flows.nothing_recorded": ({ program, notes }) =>
    [`没有在 ${program} 中录到任何步骤，因此未写入文件。`, ...notes].join("\n"),
  "flows.recorded_no_target": ({ after }) =>
    `第 ${after} 步之后有一个操作未能录制：该位置既没有文本，也没有可供区分的图像。如果需要这一步，请用 {text, offset} 指定目标，手动补上。`,
  "flows.recorded_by_ocr": ({ label, text }) =>
    `请核对${quote(label)}的内容：${quote(text)}无法从按键还原，是从屏幕上识别出来的。`,
  "flows.recorded_unseen_text": ({ step }) =>
    `请核对第 ${step} 步的文本：其中一部分是粘贴或用输入法输入的，而该位置的内容无法读取。`,
  "flows.recorded_secret": ({ name }) =>
    `密码或隐藏显示的文本没有保存。请把它放到环境变量 ${name} 中，并把该变量名加入 gui.secrets。`,
  "flows.recorded_fixed_cell": ({ cell }) =>
    `每行数据都会填入同一个单元格 ${cell}。如需逐行往下填，请改写为 "${cell.replace(/\d+/, "")}\${row_number}"。`,
  "flows.columns_unused": ({ columns }) => `没有任何步骤用到数据中的${quoteAll(columns)}列。`,
  "flows.offer": ({ value, name }) => `  ${quote(value)}改为 \${${name}}`,
  "flows.offer_columns": () => "是否改为从数据的对应列中取这些值？",
  "flows.offer_parameters": () => "是否把这些值改为参数，由表格或 --set 提供？",
  "flows.recorded": ({ file, name, data }) =>
    `已保存为 ${file}。请先检查一遍，然后运行：deskhand flow run ${word(name)}${data ? ` --data ${word(data)}\n录制时输入的内容已经录入程序，请先从数据中删除那一行。` : ""}`,
};
