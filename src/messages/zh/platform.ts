import type { platform as english } from "../en/platform.ts";
import type { Translated } from "../languages.ts";

const SPECIAL_FILES = { folder: "文件夹", pipe: "命名管道", socket: "套接字", device: "设备" };
const WRITE_FAULTS: Record<string, string> = {
  ENOSPC: "磁盘已满，请释放空间后重试。",
  EDQUOT: "磁盘配额已用完，请释放空间后重试。",
};
const START_FAULTS: Record<number, string> = {
  2: "找不到该文件",
  193: "它不是有效的应用程序",
  740: "需要管理员权限",
  1260: "已被本机的组策略阻止",
};
const RESTORE = "请从备份还原，或把它移走以便重新开始。";
const NOT_SHOWN = "无法显示通知";
const NO_SANDBOX = "去掉 --sandbox 和 shell.sandbox";

export const platform: Translated<typeof english> = {
  "platform.cannot_create_folder": ({ path, cause }) =>
    `无法创建 ${path}（${cause}）。请把 DESKHAND_HOME 设为有写入权限的文件夹。`,
  "platform.cannot_encrypt": ({ systemCode }) =>
    `Windows 无法为当前用户加密登录信息（错误 ${systemCode}），因此未保存。`,
  "platform.cannot_save": ({ path, systemCode }) =>
    `无法保存 ${path}（${systemCode}），原文件保持不变。${WRITE_FAULTS[systemCode] ?? "请确认你对该文件及其所在文件夹有写入权限。"}`,
  "platform.locked": ({ path }) => `${path} 一直被另一个 Deskhand 占用，未做任何修改。请等它完成或将其结束，然后重试。`,
  "platform.newer_format": ({ path, found, known }) =>
    `${path} 由较新版本的 Deskhand 写入（格式版本为 ${found}，当前只支持到 ${known}）。请升级 Deskhand。`,
  "platform.no_format_version": ({ path }) => `${path} 已损坏：缺少格式版本。${RESTORE}`,
  "platform.not_json": ({ path }) => `${path} 已损坏：不是有效的 JSON。${RESTORE}`,
  "platform.not_a_file": ({ path, kind }) => `${path} 是${SPECIAL_FILES[kind]}，不是文件。请换成文件，或指定其他路径。`,

  "platform.database_damaged": ({ path, cause }) => `${path} 已损坏（${cause}），请先关闭 Deskhand。${RESTORE}`,
  "platform.database_unusable": ({ path, cause }) =>
    `无法使用 ${path}（${cause}）。请确认磁盘还有空间，并且你对该文件及其所在文件夹有写入权限。`,

  "platform.no_git": () => "未安装 Git，或它不在 PATH 中。请从 https://git-scm.com 下载安装。",
  "platform.git_failed": ({ command, exitCode, output }) => `git ${command} 失败：${output || `退出码 ${exitCode}`}`,
  "platform.git_did_not_finish": ({ command, cwd, cause }) => `git ${command} 未能在 ${cwd} 中完成：${cause}`,
  "platform.git_output_too_long": ({ megabytes }) => `Git 的输出超过了 ${megabytes} MB。请少指定一些路径。`,

  "platform.no_shell": ({ program }) => `找不到 shell.program 指定的程序 ${program}。`,
  "platform.cmd_one_line": () => "cmd 一次只能运行一行。请用 && 连接多条命令，或写成 .cmd 文件。",
  "platform.cmd_on_share": ({ cwd }) =>
    `cmd 不支持把 ${cwd} 作为工作目录，会改用 Windows 文件夹。请先把该共享映射为网络驱动器。`,
  "platform.program_is_script": ({ command }) => `${command} 是脚本。请直接指定它所启动的程序。`,
  "platform.windows_did_not_start": ({ command, error }) =>
    `Windows 无法启动 ${command}：${START_FAULTS[error] ?? `错误 ${error}`}。`,

  "platform.daemon_did_not_start": ({ said }) => `后台进程未能启动。${said ?? "请运行 deskhand daemon run 查看原因。"}`,
  "platform.daemon_stopped": ({ log }) => `后台进程已停止，详情见 ${log}。`,
  "platform.daemon_still_stopping": ({ pid, log }) => `后台进程（PID ${pid}）仍在停止中，详情见 ${log}。`,
  "platform.daemon_refused": ({ reason }) => reason,
  "platform.registry_refused": ({ place, error }) => `Windows 拒绝修改 ${place}（错误 ${error}）。`,
  "platform.log_on_line_too_long": ({ line, limit }) =>
    `Windows 会忽略超过 ${limit} 个字符的启动命令。请使用更短的路径：${line}`,

  "platform.idle": ({ seconds }) => `${seconds} 秒内没有收到任何数据`,
  "platform.bad_certificate": ({ path, cause }) => `无法使用 network.certificates 中的 ${path}：${cause}`,
  "platform.not_pem": () => "不是 PEM 格式，导出时请选择“Base64 编码 X.509”",

  "platform.no_desktop_session": () => `${NOT_SHOWN}：没有桌面会话。`,
  "platform.no_taskbar": () => `${NOT_SHOWN}：当前 Windows 会话中没有任务栏。`,
  "platform.no_notify_send": () => `${NOT_SHOWN}：请安装 notify-send（libnotify-bin）。`,
  "platform.notification_failed": ({ said }) => `${NOT_SHOWN}：${said || "没有响应。"}`,
  "platform.no_bitmap": ({ width, height }) => `Windows 无法创建 ${width}×${height} 像素的图像。`,
  "platform.no_window": ({ error }) => `Windows 无法创建窗口（错误 ${error}）。`,
  "platform.no_sandbox_on_system": () => `沙盒只支持 Linux。请${NO_SANDBOX}，或在 WSL 中运行 Deskhand。`,
  "platform.no_bubblewrap": () => `沙盒需要 bubblewrap。请先安装（例如 apt install bubblewrap），或${NO_SANDBOX}。`,
  "platform.sandbox_failed": ({ cause }) =>
    `本机无法启用沙盒（${cause}）。请允许 bwrap 使用用户命名空间，或${NO_SANDBOX}。`,
  "platform.too_many_to_confine": ({ limit }) =>
    `拒绝规则匹配的位置超过了 ${limit} 处，沙盒无法逐一保护。请改为拒绝它们所在的文件夹。`,
  "platform.removed_after_sandbox": ({ path }) => `[沙盒不允许命令创建 ${path}，已将其删除。]`,
};
