import type { board as english } from "../en/board.ts";
import type { Translated } from "../languages.ts";
import { background } from "./board/background.ts";
import { sessionName } from "./board/names.ts";
import { report } from "./board/report.ts";
import { tasks } from "./board/tasks.ts";
import { list, nameOf, number, quote } from "./words.ts";

const MOST_IN_CYCLE = 8;

function cycleText(titles: string[]): string {
  const quoted = titles.map((title) => `“${title}”`);
  const shown = quoted.length > MOST_IN_CYCLE ? [...quoted.slice(0, 4), "…", ...quoted.slice(-3)] : quoted;
  return shown.join(" → ");
}

export const board: Translated<typeof english> = {
  ...tasks,
  ...report,
  ...background,

  "board.no_task": ({ id }) => `找不到任务${quote(id)}。请先列出任务，查看它们的 ID。`,
  "board.deleted": ({ id }) => `${id} 已被删除，请先恢复它。`,
  "board.not_deleted": ({ id }) => `${id} 没有被删除。`,
  "board.already_done": ({ id }) => `${id} 已经完成。`,
  "board.blocked": ({ id, reason }) => `${id} 受阻：${reason}\n如果问题已经解决，请把它的状态改为 todo。`,
  "board.not_blocked": () => "该任务已不再受阻。",
  "board.changed_meanwhile": ({ title, fields }) =>
    `“${title}”的${list(fields.map(nameOf))}刚被改动过，你的修改没有保存。请先查看最新内容。`,
  "board.nothing_to_review": ({ id }) => `${id} 没有等待验收的 deskhand work 成果。`,
  "board.no_note": () => "请在备注中写明需要改什么。",
  "board.held_on_page": ({ title, ...holder }) => `${sessionName(holder)}正在处理“${title}”。`,
  "board.job_refused": ({ reason }) => reason,
  "board.held": ({ id, ...holder }) => `${sessionName(holder)}正在处理 ${id}，只有它能更改该任务的状态。`,
  "board.held_unless_forced": ({ id, ...holder }) =>
    `${sessionName(holder)}正在处理 ${id}，只有它能更改该任务的状态。如需强制接管，请加上 --force。`,
  "board.lease_lost": ({ id, status }) => `${id} 已被接管，不再由你处理。它现在的状态是“${nameOf(status)}”。`,
  "board.not_ready": ({ id, waitsFor }) =>
    `${id} 要等这些任务完成后才能开始：${list(waitsFor.map((task) => `${task.id}“${task.title}”`))}。`,

  "board.own_subtask": ({ title }) => `“${title}”不能成为自己的子任务，请另选一个父任务。`,
  "board.other_project": ({ id }) => `${id} 属于另一个项目。`,
  "board.cycle": ({ titles }) =>
    `这会形成循环依赖：${cycleText(titles)}。注意，父任务本来就要等子任务完成。未做任何修改。`,

  "board.no_title": () => "任务的标题不能为空。",
  "board.no_reason": () => "请说明任务受阻的原因。",
  "board.bad_priority": () => "优先级必须是 1 到 5 的整数，1 表示最紧急。",
  "board.bad_status": ({ text, statuses }) =>
    `${quote(text)}不是有效的状态。可用的状态：${list(statuses.map((status) => `${nameOf(status)}（${status}）`))}。`,
  "board.bad_day": ({ text, today }) =>
    `无法识别日期${quote(text)}。请把年份写在最前面，例如 ${today}；也可以写“昨天”或“3月10日”。`,
  "board.too_long": ({ field, length, limit }) =>
    `${nameOf(field)}有 ${number(length)} 个字符，最多只能有 ${number(limit)} 个，请精简一些。`,
  "board.too_many": ({ field, limit }) => `一个任务最多只能有 ${number(limit)} 个${nameOf(field)}。`,
  "board.batch_too_large": ({ limit }) => `一次最多创建 ${number(limit)} 个任务，请分批创建。`,
  "board.bad_batch_member": ({ position, cause }) => `第 ${position} 个任务：${cause}未创建任何任务。`,
  "board.repeated_ref": ({ ref }) => `有两个任务的 ref 都是${quote(ref)}，ref 不能重复。`,
  "board.list_too_long": ({ limit }) => `一次最多列出 ${number(limit)} 个任务，请用筛选条件缩小范围。`,
  "board.no_folder": ({ folder }) => `找不到文件夹 ${folder}。请输入项目的完整路径。`,

  "board.daemon_stuck": ({ lock }) => `另一个后台进程占用着 ${lock}，且没有响应。请结束该进程。`,
  "board.no_page": () => "页面不存在。",
  "board.wrong_host": ({ host }) => `请通过 ${host} 访问。`,
  "board.foreign_origin": () => "不允许其他网站访问看板。",
  "board.bad_address": () => "地址无效。",
  "board.bad_token": () => "令牌缺失或有误。请运行 deskhand board 打开看板。",
  "board.wrong_content_type": () => "请求的内容类型必须是 application/json。",
  "board.no_content_length": () => "请求缺少 Content-Length。",
  "board.body_too_large": ({ bytes }) => `内容过长，不能超过 ${number(bytes)} 字节。`,
  "board.body_not_json": () => "请求正文不是有效的 JSON。",

  "board.pet_no_display": () => "桌面宠物需要 X11 显示，但没有设置 DISPLAY。运行 deskhand board，在看板上也能看到它。",
  "board.pet_no_screen": ({ display }) => `X11 显示 ${display} 没有可用的屏幕。`,
};
