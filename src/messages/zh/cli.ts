import type { cli as english } from "../en/cli.ts";
import type { Translated } from "../languages.ts";
import { list, nameOf, quote } from "./words.ts";

const SEE_RUNS = "可用 deskhand gui log --list 查看所有运行记录。";
const ASK_PERSON = "请询问用户，或改用调度器的工具，它们会向用户确认。";

export const cli: Translated<typeof english> = {
  // Any command
  "cli.warning": ({ reason }) => `警告：${reason}`,
  "cli.ignored_arguments": ({ command }) => `${command} 不接受参数，已忽略给出的参数。`,
  "cli.with_help": ({ fault, help }) => `${fault}\n\n${help}`,
  "cli.bad_flag": ({ flag, kind }) =>
    ({
      unknown: `未知的选项 ${flag}。如果它是以 - 开头的参数，请把它放在最后，并在前面加上 --。`,
      needs_value: `${flag} 需要一个值。如果值以 - 开头，请写成 ${flag}=VALUE。`,
      takes_no_value: `${flag} 不接受值。`,
    })[kind],
  "cli.misplaced_flag": ({ command, flag }) => `${command} 不支持 --${flag}。`,
  "cli.flag_needs_flag": ({ flag, other }) => `--${flag} 必须与 --${other} 一起使用。`,
  "cli.flags_conflict": ({ flag, other }) => `--${flag} 和 --${other} 不能同时使用。`,
  "cli.bad_value": ({ flag, reason }) => `--${flag}：${reason}`,
  "cli.bad_choice": ({ flag, choices, given }) => `--${flag} 的值${quote(given)}无效，可选值：${list(choices)}。`,
  "cli.cannot_write_output": ({ reason }) => `写入输出失败，内容不完整（${reason}）。`,
  "cli.unexpected": ({ reason, log }) => `${reason}\n发生了意外错误，调用堆栈已写入 ${log}。`,
  "cli.stopped": () => "已停止。",
  "cli.missing_argument": ({ command, name }) => `${command} 缺少参数 ${name}。`,
  "cli.extra_argument": ({ command, word }) => `${command} 不接受参数${quote(word)}。`,
  "cli.no_such_command": ({ command }) => `没有${quote(command)}这个命令。`,
  "cli.not_positive": ({ flag, given }) => `--${flag} 必须是大于 0 的数，不能是${quote(given)}。`,
  "cli.go_on": () => "是否继续？",

  // Runs and sessions
  "cli.bad_retries": ({ given, most }) =>
    `--retries 必须是${most === undefined ? "不小于 0 " : ` 0 到 ${most} 之间`}的整数，不能是${quote(given)}。`,
  "cli.empty_check": () => "--check 为空。请指定一条命令，或去掉此选项。",
  "cli.retries_without_check": () => "--retries 指的是检查失败后的重试次数。请加上 --check COMMAND，或去掉此选项。",
  "cli.no_prompt": () => "请说明要做什么。",
  "cli.input_too_long": ({ megabytes }) =>
    `管道输入超过了 ${megabytes} MB 的上限。请先保存为文件，再在提示词中写明文件名。`,
  "cli.needs_terminal": () => '交互式会话需要终端。在脚本或管道中请使用：deskhand run "PROMPT"',
  "cli.no_folder": () => "未选择文件夹。",
  "cli.which_folder": () => "要让 Deskhand 在哪个文件夹中工作？请输入或粘贴路径，也可以把文件夹拖到此窗口中。",
  "cli.folder_prompt": () => "文件夹：",
  "cli.not_a_folder": ({ path }) => `${path} 不是文件夹。`,
  "cli.press_any_key": () => "请按任意键关闭此窗口。",
  "cli.work_takes_no_prompt": () => "此命令从看板领取任务。请用 deskhand task add 添加任务。",

  // init, trust, licenses and daemon
  "cli.wrote_config": ({ path }) => `已生成 ${path}。`,
  "cli.config_exists": ({ path }) => `${path} 已存在，未做任何修改。请直接编辑它，或先把它移走。`,
  "cli.nothing_to_trust": () => "本项目没有需要信任的设置。",
  "cli.settings_from": ({ files }) => `以下设置来自 ${list(files)}：`,
  "cli.trust_them": () => "是否信任这些设置？",
  "cli.trusted": () => "已信任。",
  "cli.untrusted_ignored": ({ files }) =>
    `${list(files)} 中的设置尚未受信任，已被忽略。运行 deskhand trust 后才会生效。`,
  "cli.trust_needs_terminal": () => "当前不在终端中，无法向你确认。如需信任这些设置，请运行 deskhand trust --yes。",
  "cli.not_packaged": () => "当前运行的不是打包版本。各个库的许可证见 node_modules 中相应的文件夹。",
  "cli.daemon_running": () => "后台进程已在运行。可用 deskhand daemon stop 停止它。",

  // gui and flow
  "cli.word_needs_flag": ({ word }) => `${quote(word)}前面缺少选项名。`,
  "cli.find_word_needs_flag": ({ word }) => `请在${quote(word)}前面加上 --text 或 --template。`,
  "cli.find_what": () => "请指定 --text 或 --template。",
  "cli.find_what_in_image": () => "请指定 --image，以及 --text 或 --template。",
  "cli.bad_scale": ({ scale }) => `--scale 必须在 0.25 到 8 之间（150% 写作 1.5），不能是 ${scale}。`,
  "cli.window_off_screen": () => "该窗口不在屏幕范围内。",
  "cli.bad_template_name": () => "请为模板指定一个名称，只能包含字母、数字和连字符。",
  "cli.delay_too_long": ({ seconds }) => `--delay 不能超过 ${seconds} 秒。`,
  "cli.template_exists": ({ path }) => `${path} 已存在。请换一个名称，或加上 --force 覆盖。`,
  "cli.one_run": () => "只能指定一个运行 ID。",
  "cli.no_desktop_runs": () => "还没有任何桌面操作记录。",
  "cli.no_such_run": ({ start }) => `找不到运行记录${quote(start)}。${SEE_RUNS}`,
  "cli.ambiguous_run": ({ start, count }) => `有 ${count} 条运行记录的 ID 都以${quote(start)}开头。${SEE_RUNS}`,
  "cli.cannot_write_junit": ({ path, reason }) => `--junit：无法写入 ${path}（${reason}）。`,

  // task
  "cli.task_needs_title": () => "请填写任务标题。",
  "cli.one_task": () => "请指定一个任务 ID。",
  "cli.restore_needs_ids": () => "请指定要恢复的任务 ID，可用 deskhand task list --deleted 查看。",
  "cli.search_needs_flag": ({ words }) => `要查找${quote(words)}，请使用 --search 或 --status。`,
  "cli.nothing_to_change": () => "请指定要修改的内容。",
  "cli.ids_or_session": () => "请指定任务 ID 或 --session ID，二者选一。",
  "cli.bad_format": ({ given }) => `不支持${quote(given)}格式。--format 可以是 json、csv 或 markdown。`,
  "cli.one_tag": () => "一次只能按一个 --tag 筛选。",

  // job
  "cli.one_job": () => "请指定一个作业，例如 job_12。",
  "cli.bad_job_status": ({ statuses }) => `--status 的可选值：${list(statuses)}。`,
  "cli.model_needs_no_key": () => "此模型不需要密钥。",
  "cli.reminder_has_no_log": ({ id }) => `${id} 是提醒，没有日志。`,
  "cli.job_has_not_run": ({ id }) => `${id} 尚未运行，没有日志。`,
  "cli.only_person_confirms": () => `已拒绝：流程只能由用户本人确认。${ASK_PERSON}`,
  "cli.only_person_allows": ({ rules }) => `已拒绝：只有用户本人才能允许作业使用 ${list(rules)}。${ASK_PERSON}`,
  "cli.one_kind_of_job": ({ kind, other }) => `一个作业只能做一件事，--${kind} 和 --${other} 不能同时使用。`,
  "cli.job_what_and_when": () => "请说明要做什么，以及何时运行。",
  "cli.bad_job": ({ faults }) => faults.map(({ field, reason }) => `${nameOf(field)}：${reason}`).join("\n"),
  "cli.bad_duration": ({ flag, given }) => `--${flag} 必须是秒数，或 90m、半小时这样的时长，不能是${quote(given)}。`,

  // mcp and serve
  "cli.not_built_in": ({ name }) => `没有名为${quote(name)}的内置服务器。`,
  "cli.add_what": () => "请指定名称以及命令或 URL，或者使用 --from FILE。",
  "cli.bad_pair": ({ flag, separator }) => `--${flag} 的格式应为 NAME${separator}VALUE。`,
  "cli.env_needs_command": () => "--env 只适用于通过命令启动的服务器。",
  "cli.header_needs_url": () => "--header 和 --bearer-token-env 只适用于通过 URL 连接的服务器。",
  "cli.url_with_arguments": () => "URL 后面不能再带参数。",
  "cli.no_such_entry": ({ name, names }) => `找不到条目${quote(name)}。现有条目：${list(names) || "无"}。`,
  "cli.pasted_with_settings": () => "粘贴的条目不能再附加其他设置。",
  "cli.no_servers": () => "其中没有任何 MCP 服务器。",
  "cli.server_exists": ({ file, name }) => `${file} 中已有服务器${quote(name)}。如需覆盖，请加上 --replace。`,
  "cli.servers_added": ({ names, file }) => `已将 ${list(names)} 添加到 ${file}。可用 deskhand mcp list 检查。`,
  "cli.server_removed": ({ name, file }) => `已从 ${file} 中移除 ${name}。`,
  "cli.remove_built_in": ({ name }) => `${name} 是内置服务器。如需禁用，请把 ${name} 加入 permissions.deny。`,
  "cli.server_not_in_files": ({ name, files, hasSharedFile }) =>
    `在 ${list(files)} 中找不到服务器${quote(name)}。${hasSharedFile ? ".mcp.json 与其他宿主共用，请手动编辑。" : ""}`,
  "cli.no_such_server": ({ name, names }) => `找不到服务器${quote(name)}。现有服务器：${list(names) || "无"}。`,
  "cli.server_is_down": ({ name, reason }) => `${name}：连接失败，${reason}`,
  "cli.server_is_up": ({ name, tools, resources, prompts, era }) => {
    const counts = [`${tools} 个工具`, resources > 0 && `${resources} 个资源`, prompts > 0 && `${prompts} 个提示词`];
    const kind = era ? { modern: "新版协议", legacy: "旧版协议" }[era] : "内置";
    return `${name}：正常，${counts.filter(Boolean).join("、")}（${kind}）`;
  },
  "cli.server_resource": ({ uri }) => `资源 ${uri}`,
  "cli.server_prompt": ({ name }) => `提示词 ${name}`,
  "cli.image_in_result": ({ type }) => `[${type}；加上 --json 可输出其数据]`,
  "cli.bad_json_argument": ({ name }) => `参数${name ? ` ${name} ` : ""}不是有效的 JSON。参数也可以写成 NAME=VALUE。`,
  "cli.not_a_pair": ({ word }) => `${quote(word)}不符合 NAME=VALUE 格式。`,
  "cli.call_denied": ({ reason }) => `已拒绝：${reason}。`,
  "cli.no_such_tool": ({ tool, tools }) => `没有工具${quote(tool)}。可用的工具：${list(tools)}`,
  "cli.server_failed": ({ server, reason }) => `${server}：${reason}`,
};
