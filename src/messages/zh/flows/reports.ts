import type { reports as english } from "../../en/flows/reports.ts";
import type { Translated } from "../../languages.ts";
import { action, outlineLine } from "../gui/notation.ts";
import { counted, duration, joined, list, nameOf, number, quote, word } from "../words.ts";

export const reports: Translated<typeof english> = {
  "flows.listed": ({ name, params, forRows, description }) =>
    joined(`${name}(${params.join(", ")})`, forRows && " 逐行运行", description && `：${description}`),
  "flows.listed_unreadable": ({ name, line }) => `${name}：无法读取。${line}`,
  "flows.outline_line": ({ notation }) => outlineLine(notation),
  "flows.valid": ({ file }) => `${file} 校验通过。`,
  "flows.data_rows": ({ path, count, first }) => `${path} 共 ${number(count)} 行数据。第一行：${JSON.stringify(first)}`,
  "flows.column_defaulted": ({ column }) => `其中没有${quote(column)}列，每一行都将使用流程中的默认值。`,
  "flows.row_unfit": ({ row, fault }) => `第 ${row} 行无法录入：${fault}`,

  "flows.consent_title": ({ file, steps, programs, rows }) =>
    `回放 ${file}：在 ${list(programs)} 中执行 ${steps} 个步骤${rows === undefined ? "" : `，共 ${number(rows)} 行数据`}`,
  "flows.consent_steps": ({ outline, runsCode }) =>
    [...outline.map(outlineLine), ...(runsCode ? ["", "注意：其中有的程序能够运行任意命令。"] : [])].join("\n"),
  "flows.go_ahead": () => "是否继续？",

  "flows.step_time": ({ ms }) => `（${number(ms)} 毫秒）`,
  "flows.step_failed": ({ where, notation, cause }) => `${where}：${action(notation)}：${cause}`,
  "flows.progress": ({ ended, total, failed, msLeft }) =>
    joined(
      `${number(ended)}/${number(total)} 行`,
      failed > 0 && `，失败 ${number(failed)} 行`,
      msLeft !== undefined && `，还需 ${duration(Math.ceil(msLeft / 1000))}`,
    ),
  "flows.row_ended": ({ row, status, line }) => `第 ${row} 行${nameOf(status)}：${line}`,
  "flows.counts": ({ byStatus }) => counted(byStatus),
  "flows.rows_ended": ({ counts, ms, out }) => `${counts}，用时 ${duration(Math.ceil(ms / 1000))}。结果文件：${out}`,
  "flows.done_in": ({ ms }) => `已完成，用时 ${duration(ms / 1000)}。`,
  "flows.trace_hint": ({ session }) => `跟踪记录：deskhand gui log ${session}`,

  "flows.save_title": ({ file, isNew }) => `${isNew ? "新建" : "覆盖"} ${file}`,
  "flows.saved": ({ steps, file }) => `已把 ${steps} 个步骤保存为 ${file}。回放命令：deskhand flow run ${word(file)}`,
  "flows.earlier_kept": ({ file }) => `原文件已备份为 ${file}.bak。`,
  "flows.kept_without_expect": ({ notation }) => `此步骤已保留，但去掉了未能成立的 expect：${action(notation)}`,
  "flows.left_out_failed": ({ notation }) => `此操作失败，未保存，但它可能已经生效：${action(notation)}`,
  "flows.left_out_unfinished": ({ notation }) => `此操作没有结束记录，未保存，但它可能已经生效：${action(notation)}`,
};
