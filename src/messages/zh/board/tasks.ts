import type { tasks as english } from "../../en/board/tasks.ts";
import type { Translated } from "../../languages.ts";
import { duration, list, moment, nameOf, number } from "../words.ts";
import { CHANGES, REVIEWS, sessionName } from "./names.ts";

export const tasks: Translated<typeof english> = {
  "board.session": sessionName,
  "board.remark_yours": () => "由你处理",
  "board.remark_held": (holder) => `${sessionName(holder)}正在处理`,
  "board.remark_interrupted": () => "已中断，可重新领取",
  "board.remark_parent": ({ id }) => `父任务：${id}`,
  "board.remark_after": ({ ids }) => `前置任务：${list(ids)}`,
  "board.remark_note": ({ text }) => `备注：${text}`,

  "board.task_blocked": ({ text }) => `受阻原因：${text}`,
  "board.task_was_blocked": ({ text }) => `曾经受阻：${text}`,
  "board.task_summary": ({ text }) => `总结：${text}`,
  "board.task_note": ({ text, byPerson }) => `${byPerson ? "你的备注" : "备注"}：${text}`,
  "board.task_subtask": ({ id, status, title }) => `子任务：${id} [${status}] ${title}`,
  "board.more_subtasks": ({ count }) => `……还有 ${number(count)} 个子任务`,

  "board.history": () => "历史记录：",
  "board.history_entry": ({ at, change, fields }) =>
    `${moment(at)} ${CHANGES[change]}${fields.length > 0 ? `：${list(fields.map(nameOf))}` : ""}`,
  "board.result_review": ({ review }) => `验收状态：${REVIEWS[review]}`,
  "board.result_check": ({ command }) => `检查：${command === undefined ? "未运行" : `${command} 已通过`}`,
  "board.result_cost": ({ inputTokens, outputTokens, steps, seconds }) =>
    `用量：输入 ${number(inputTokens)} token，输出 ${number(outputTokens)} token，共 ${number(steps)} 步，用时 ${duration(seconds)}`,
  "board.result_no_diff": () => "没有修改任何文件。",
  "board.result_diff_cut": () => "[差异过长，后面的部分已省略。]",

  "board.no_tasks": () => "没有任务。",
  "board.more_tasks": ({ count }) => `……还有 ${number(count)} 个。可用 --limit 显示更多，或加上筛选条件。`,
  "board.duplicate": () => "已有类似的任务。如果仍要添加，请加上 --force。",
  "board.accepted": ({ title }) => `“${title}”已通过验收。`,
  "board.removed": ({ id, title }) => `已删除“${title}”。如需撤销：deskhand task restore ${id}`,
};
