import type { work as english } from "../en/work.ts";
import type { Translated } from "../languages.ts";
import { limit } from "./jobs/words.ts";
import { list, nameOf, number } from "./words.ts";

export const work: Translated<typeof english> = {
  "work.title": () => "处理看板上的任务",
  "work.keeps_awake": () => "正在处理看板上的任务",
  "work.cannot_edit": () => "没有规则允许模型编辑文件，需要修改文件的任务都会受阻。请加上 --allow write。",
  "work.branch_conflicts": ({ branch, from }) =>
    `${branch} 与 ${from} 有冲突，本次运行不会包含你的新提交。请合并或删除 ${branch}。`,
  "work.on_branch": ({ branch, folder }) => `工作分支为 ${branch}，工作树位于 ${folder}`,
  "work.in_place": () => "这里不是 git 仓库，将直接修改原文件。",
  "work.trying_setup": ({ command }) => `正在运行准备命令：${command}`,
  "work.trying_check": ({ command }) => `正在试运行检查命令：${command}`,
  "work.setup_again": ({ command }) => `其他任务更新了分支，正在重新运行准备命令：${command}`,
  "work.worktree_again": () => "受阻的任务改动了 git 无法还原的文件，正在重建工作树。",
  "work.paused": ({ seconds, cause }) => `暂停 ${limit(seconds)}：${cause}`,
  "work.checking": ({ command }) => `正在检查：${command}`,
  "work.check_said": ({ output }) => `检查未通过：${output}`,

  "work.check_failed": ({ command }) => `检查命令 \`${command}\` 未通过。`,
  "work.check_kept_failing": ({ command, tries }) => `尝试 ${tries} 次后，检查命令 \`${command}\` 仍未通过。`,
  "work.needs_permission": ({ options }) => `缺少权限，需要加上：${options}`,
  "work.changed_submodule": ({ files }) =>
    `任务修改了子模块中的文件，这些文件无法在本仓库提交：${files}。请到子模块自己的仓库中修改。`,
  "work.cut_off": () => "上一次运行被中断了。",
  "work.taken_over": () => "任务已被其他人接手。",
  "work.branch_moved": ({ branch }) => `任务的提交还没加入 ${branch}，该分支就被其他操作改动了。`,

  "work.conflicts": ({ others, files }) => `与 ${others} 在 ${files} 中有冲突`,
  "work.fails_together": ({ others }) => `与 ${others} 合并后检查不通过`,
  "work.joining": () => "正在与此期间完成的其他任务合并。",
  "work.back_to_model": ({ problem }) => `此任务${problem}，已交回模型处理。`,
  "work.not_joined": ({ problem, why }) => `此任务${problem}。${why}`,
  "work.not_resolved": ({ reason }) => `模型未能解决：${reason}`,
  "work.second_try_failed": () => "模型再次修改后，检查未通过。",
  "work.markers_left": ({ files }) => `模型在 ${files} 中留下了冲突标记。`,
  "work.side_dropped": ({ side, files }) =>
    `模型解决冲突时，丢掉了${side === "own" ? "本任务" : "另一个任务"}对 ${files} 的修改。`,

  "work.review": ({ flag }) => `验收提示：${flag}。`,
  "work.flags": ({ flags }) => flags.join("；"),
  "work.flag_empty": () => "没有任何改动",
  "work.flag_tests": ({ files }) => `修改了测试文件 ${files}`,
  "work.flag_refused": ({ options }) => `有操作因缺少 ${options} 而被拒绝`,
  "work.flag_left_out": ({ files, copies }) => `修改了不会被提交的文件 ${files}${copies ? `（副本在 ${copies}）` : ""}`,
  "work.flag_changed_again": ({ problem }) => `由于${problem}，模型又做了一次修改`,
  "work.flag_not_undone": ({ reason }) => `部分修改未能撤销。${reason.replace(/[.。]$/, "")}`,

  "work.done": () => "已完成。",
  "work.committed": ({ commit, branch }) => `已提交到 ${branch}（${commit}）。`,
  "work.changes_on": ({ branch }) => `改动保存在分支 ${branch} 上。`,
  "work.files_kept": ({ folder }) => `无法提交的文件保存在 ${folder}`,
  "work.edits_kept": ({ patch }) => `修改保存在 ${patch}`,
  "work.edits_undone": ({ patch }) => `修改已撤销，补丁保存在 ${patch}`,
  "work.changes": ({ places }) => `改动保存在：${list(places)}`,

  "work.task_ended": ({ status, id, title }) => `${nameOf(status)}：${id} ${title}`,
  "work.ended_early": () => "deskhand work 提前结束",
  "work.none_ready": () => "没有可以开始的任务。",
  "work.totals": ({ finished, blocked, left, tokens }) =>
    `已完成 ${number(finished)} 个，受阻 ${number(blocked)} 个，待办 ${number(left)} 个。token 用量：${tokens}。`,
  "work.how_to_merge": ({ branch }) => `提交都在分支 ${branch} 上。要合并，请运行：git merge ${branch}`,
};
