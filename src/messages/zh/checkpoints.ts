import type { checkpoints as english } from "../en/checkpoints.ts";
import type { Translated } from "../languages.ts";
import { ended, list, number } from "./words.ts";

const VERBS = { undo: "撤销", redo: "重做" };

export const checkpoints: Translated<typeof english> = {
  "checkpoints.locked": () => "另一个 Deskhand 正在修改文件，等待一分钟仍未结束，因此未做任何修改。请重试。",
  "checkpoints.copy_missing": ({ name, folder }) =>
    `未撤销任何内容：${name} 的备份丢失或已损坏。删除 ${folder} 可跳过这一轮。`,
  "checkpoints.nothing_to_undo": () => "没有可撤销的文件修改。",
  "checkpoints.nothing_to_redo": () => "没有可重做的修改。",
  "checkpoints.no_such_turn": ({ turn }) => `没有第 ${turn} 轮。可用 deskhand undo --list 查看编号。`,
  "checkpoints.turn": ({ direction, preview, turn, prompt }) =>
    `${preview ? "将" : "已"}${VERBS[direction]}第 ${turn} 轮${prompt ? `：${prompt}` : "。"}`,
  "checkpoints.already_so": () => "文件已是目标状态，无需改动。",
  "checkpoints.not_covered": () =>
    "注意：如果命令改动过被 git 忽略的文件、git 自身的数据或项目之外的内容，这些改动不会撤销。",
  "checkpoints.uncovered": ({ cause }) => `此操作无法撤销：${cause}`,
  "checkpoints.not_a_project": () => "当前项目是整个用户文件夹或整个磁盘。",
  "checkpoints.too_many_files": ({ limit }) =>
    `项目中的文件超过了 ${number(limit)} 个。请在 .gitignore 中排除一部分，或把 undo.commands 设为 false。`,
  "checkpoints.restored": ({ name }) => `${name}：已恢复`,
  "checkpoints.removed": ({ name }) => `${name}：已删除`,
  "checkpoints.moved_back": ({ name, to }) => `${name}：已移回 ${to}`,
  "checkpoints.left_alone": ({ name, why }) => `未改动 ${name}：${ended(why)}`,
  "checkpoints.changed_since": () => "它此后又被修改过",
  "checkpoints.folder_is_link": () => "它所在的文件夹已变成链接",
  "checkpoints.name_taken": () => "原来的名称已被占用",
  "checkpoints.no_copy": () => "文件过大或被 git 忽略，没有备份",
  "checkpoints.more": ({ count }) => `……另有 ${number(count)} 项。`,
  "checkpoints.try_again": ({ direction, folder }) =>
    `请解决上述问题后再次${VERBS[direction]}，或删除 ${folder} 以跳过这一轮。`,
  "checkpoints.back_to_users": ({ name }) => `${name}：已恢复为你修改后的内容`,
  "checkpoints.folder_stays": ({ name, holds }) => `已保留 ${name}/，其中还有 ${list(holds)}`,

  // The list of turns
  "checkpoints.undone_turn": ({ prompt }) => `（已撤销）${prompt}`,
  "checkpoints.folders_only": () => "仅文件夹",

  // What a diff says in place of lines
  "checkpoints.diff_moved": ({ from, to }) => `${from} 已移动到 ${to}`,
  "checkpoints.diff_link": ({ name, target }) => `${name} 是指向 ${target} 的链接`,
  "checkpoints.diff_mode": ({ name }) => `${name} 的权限已更改`,
  "checkpoints.diff_no_copy": ({ name }) => `${name} 已更改，但没有可供比较的备份`,
  "checkpoints.diff_binary": ({ name }) => `二进制文件 ${name} 已更改`,
  "checkpoints.diff_removed": ({ name }) => `${name} 已删除`,
  "checkpoints.diff_empty": ({ name }) => `${name} 是新建的空文件`,
  "checkpoints.diff_encoding": ({ name }) => `${name} 的编码已更改`,
  "checkpoints.diff_cut": () => "修改内容过多，其余部分未显示。",
};
