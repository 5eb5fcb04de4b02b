import type { shell as english } from "../en/shell.ts";
import type { Translated } from "../languages.ts";
import { duration, list } from "./words.ts";

export const shell: Translated<typeof english> = {
  "shell.nested_delete": () =>
    "不会运行嵌套在另一个 shell 中的递归删除：引号一旦丢失，可能删掉整个驱动器。请使用 files__delete。",
  "shell.too_many_background": ({ limit }) => `已有 ${limit} 个后台命令在运行，达到了上限。请先停止一个。`,
  "shell.unknown_id": ({ id, ids }) => `后台命令 ${id} 不存在。现有 ID：${list(ids) || "无"}。`,
  "shell.no_such_folder": ({ name }) => `cwd 必须是文件夹，而 ${name} 不是。`,
  "shell.no_terminal": ({ id }) => `命令 ${id} 不接受输入。请设置 interactive 后重新运行。`,
  "shell.running_for": ({ seconds }) => `已运行 ${duration(seconds)}`,

  "shell.ask_run": () => "运行命令",
  "shell.ask_run_interactive": () => "在终端中运行命令（模型可在其中输入任意内容）",
  "shell.ask_run_deleting": () => "运行会删除文件夹的命令（被 git 忽略的文件删除后无法恢复）",
  "shell.ask_type_deleting": () => "输入会删除文件夹的命令（被 git 忽略的文件删除后无法恢复）",
  "shell.ask_leave_sandbox": () => "在沙盒外重新运行此命令（它刚被沙盒阻止）",
  "shell.complaint": ({ said }) => `命令的输出：${said}`,
};
