import type { jobs as english } from "../en/jobs.ts";
import type { Translated } from "../languages.ts";
import { commands } from "./jobs/commands.ts";
import { runs } from "./jobs/runs.ts";
import { times } from "./jobs/times.ts";
import { list, nameOf, number } from "./words.ts";

const LIMIT_UNITS = { minute: "分钟", step: "步", token: "token", task: "个任务" };

export const jobs: Translated<typeof english> = {
  ...commands,
  ...runs,
  ...times,
  "jobs.no_job": ({ id }) => `找不到作业“${id}”。请列出作业，查看它们的 ID。`,
  "jobs.already_ended": ({ job, status }) => `${job} ${status === "failed" ? "已失败" : "已完成"}，无需取消。`,
  "jobs.not_scheduled": ({ cause }) => `未能添加作业。${cause}`,
  "jobs.stored_unstarted": ({ job, cause }) =>
    `${job} 已保存，但后台进程未能启动。${cause}请勿重复添加：运行 deskhand daemon start 后它就会执行。`,
  "jobs.misplaced_field": ({ kind, field, kinds }) =>
    `${nameOf(kind)}作业不能指定“${field}”。作业的类型有：${list(kinds.map((each) => `${each}（${nameOf(each)}）`))}。`,
  "jobs.no_stored_key": () =>
    "作业在后台运行，不一定能读到你的环境变量，因此需要先保存密钥。请在已设置密钥的终端中运行 deskhand job store-key。",
  "jobs.no_desktop": ({ cause }) => `此作业需要桌面环境。${cause}`,
  "jobs.unconfirmed": ({ rules }) =>
    `已拒绝：作业使用 ${list(rules)} 需要人工确认，但当前无人值守。` +
    "你可以用 deskhand job add 添加此作业，或把这些规则写入配置的 jobs.allow。",
  "jobs.folder_gone": ({ folder }) => `作业的文件夹 ${folder} 已不存在。`,
  "jobs.nothing_to_execute": ({ kind }) => `${nameOf(kind)}作业没有可执行的内容。`,

  "jobs.no_flow": () => "流程作业需要用 flow 指定流程的文件或名称。",
  "jobs.flow_lacks": ({ file, programs, secrets, rules }) => {
    const lacks = [
      programs.length > 0 && `把 ${list(programs)} 加入 gui.whitelist`,
      secrets.length > 0 && `把 ${list(secrets)} 加入 gui.secrets`,
      rules.length > 0 && `允许作业使用 ${list(rules)}`,
    ];
    return `${file} 还不能无人值守地运行。请先${lacks.filter(Boolean).join("，并")}。`;
  },
  "jobs.not_a_flow": ({ job, kind }) => `${job} 是${nameOf(kind)}作业，不是流程作业。`,
  "jobs.will_not_run": ({ job }) => `${job} 不会再运行了。请添加新作业。`,
  "jobs.flow_edited": ({ file, job }) =>
    `${file} 在确认之后被修改过，因此没有运行。请检查其内容，然后运行 deskhand job confirm ${job}，或重新添加作业。`,

  "jobs.work_running": () => "此项目已有一个 deskhand work 在运行。",
  "jobs.work_stopped": () => "已停止。",
  "jobs.work_limit": ({ count, unit }) => `已停止：达到本次运行的上限（${number(count)} ${LIMIT_UNITS[unit]}）。`,
  "jobs.work_no_commit": () => "此仓库还没有任何提交。请先提交一次。",
  "jobs.work_setup_fails": ({ command, output }) => `准备命令 \`${command}\` 失败，因此没有领取任务。\n${output}`,
  "jobs.work_setup_fails_again": ({ command, output }) =>
    `有任务受阻后，重新运行准备命令 \`${command}\` 失败，因此不再领取任务。\n${output}`,
  "jobs.work_setup_fails_for_worker": ({ command, output }) =>
    `准备命令 \`${command}\` 在另一个工作进程的工作树中失败，因此不再领取任务。\n${output}`,
  "jobs.work_parallel_needs_git": () =>
    "并行处理时每个任务都需要独立的 git 工作树，而这里不是 git 仓库。请运行 git init 并提交一次，或去掉 --parallel。",
  "jobs.work_bad_parallel": ({ given, most }) => `--parallel 应为 1 到 ${most} 之间的整数，而不是“${given}”。`,
  "jobs.work_check_fails": ({ command, output, lacksSetup }) =>
    `检查命令 \`${command}\` 在开工前就不通过，因此没有领取任务。` +
    (lacksSetup ? "工作树中只有已提交的文件，可用 --setup 指定准备命令，例如 npm ci。" : "") +
    `如果任务本身就是要修复它，请加上 --start-failing。\n${output}`,
  "jobs.work_nested_repository": ({ paths }) => `${list(paths)} 有自己的 .git，提交会丢失其中的文件。`,
  "jobs.work_files_stranded": ({ cause, folder }) =>
    `${cause}\n任务的文件保留在 ${folder}。请在那里解决问题；如果不再需要，删除该文件夹即可。`,
  "jobs.work_undo_failed": ({ task }) =>
    `无法撤销 ${task} 的修改。为避免后续任务在这些修改上继续，已停止领取任务。请排除原因后运行 deskhand undo。`,
};
