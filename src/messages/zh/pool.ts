import type { pool as english } from "../en/pool.ts";
import type { Translated } from "../languages.ts";
import { limit } from "./jobs/words.ts";
import { commands } from "./pool/commands.ts";
import { nameOf } from "./words.ts";

const EXAMPLE = "postgres://deskhand:PASSWORD@server/deskhand";

export const pool: Translated<typeof english> = {
  ...commands,
  "pool.no_address": () => `请把 DESKHAND_POOL 设为作业池的 PostgreSQL 地址，例如 ${EXAMPLE}。`,
  "pool.bad_address": () =>
    `DESKHAND_POOL 不是有效的地址，格式应为 ${EXAMPLE}。密码中的 # 要写成 %23，/ 写成 %2F，? 写成 %3F。`,
  "pool.unreachable": ({ pool, cause }) =>
    `无法连接到作业池 ${pool}（${cause}）。请确认那里的 PostgreSQL 正在运行，并检查 DESKHAND_POOL。`,
  "pool.refused": ({ pool, cause }) => `无法使用作业池 ${pool}：${cause}。请检查 DESKHAND_POOL 和数据库角色的权限。`,
  "pool.maybe_added": ({ pool }) => `作业池 ${pool} 失去响应，但作业可能已经添加成功。重新添加之前，请先查看队列。`,
  "pool.bad_queue": ({ given }) =>
    `“${given}”不是有效的队列名称。名称最多 40 个字符，可包含汉字、字母、数字、点、连字符和下划线。`,
  "pool.no_queue": () => "请用 --queue 指定从哪个队列领取作业。",
  "pool.wrong_kind": ({ kind }) =>
    `作业池只接受 --prompt 或 --flow。${nameOf(kind)}作业只能在本机运行，请去掉 --queue。`,
  "pool.no_cron": () => "作业池中的作业只运行一次。请用 --at 指定单个时间，或用计划任务定期运行 deskhand job add。",
  "pool.worker_chooses": ({ flag }) =>
    `--${flag} 不能与 --queue 一起使用：每个工作进程都使用自己的模型。请在启动 deskhand worker 时指定此选项。`,
  "pool.only_with_queue": ({ flag }) => `--${flag} 必须与 --queue 一起使用。`,
  "pool.no_desktop": ({ cause }) => `允许 gui 的工作进程需要桌面环境。${cause}`,
  "pool.only_person_works": () => "工作进程只能由你本人启动，而这条命令来自智能体。请在你自己的终端中运行。",

  "pool.newer_job": () => "此作业由较新版本的 Deskhand 添加。请升级工作进程所用的 Deskhand。",
  "pool.bad_job": ({ reason }) => `作业无效：${reason}`,
  "pool.absolute_file": ({ where, name }) =>
    `${where}：${name} 是绝对路径，在其他电脑上无效。请改用相对于流程所在文件夹的路径。`,
  "pool.name_clash": ({ where, name }) =>
    `${where}：流程和它调用的流程都用到了 ${name}，但不是同一个文件。请重命名其中一个。`,
  "pool.no_rows_left": ({ path }) => `根据 ${path}，已没有待录入的行，因此未添加作业。`,
  "pool.not_a_pool_job": ({ id }) =>
    `“${id}”不是作业池中的作业 ID（形如 pool_12）。要查看本机的作业，请用 deskhand job status。`,
  "pool.no_out": () => "请用 --out 指定结果文件。",
  "pool.row_in_pool": ({ job }) => `此行已交给作业池（${job}），暂无结果。可用 deskhand job result 获取结果。`,
  "pool.row_lost": () => "工作进程在处理此行时中断，无法确定程序中是否已录入。",
  "pool.flow_too_large": ({ megabytes }) => `流程及其模板超过了 ${megabytes} MB。请把模板裁剪得小一些。`,
  "pool.no_rows": ({ job }) => `${job} 没有数据行，因此没有结果文件。可用 deskhand job status ${job} 查看结果。`,

  "pool.missed": () => "已错过：没有工作进程及时领取。",
  "pool.worker_lost": () => "工作进程失去响应。",
  "pool.worker_stopped": () => "工作进程已被停止。",
  "pool.replaced": () => "工作进程失联太久，作业已由另一个工作进程重新启动。",
  "pool.may_have_acted": ({ worker }) =>
    `作业在 ${worker} 上中断，可能已经执行了部分操作，因此不会自动重试。重新添加之前，请先查看它的日志。`,
  "pool.time_up": ({ seconds }) => `已达到 ${limit(seconds)}的运行时限，作业已停止。`,
  "pool.cancelled_waiting": () => "已在启动前取消。",
  "pool.cancelled_running": () => "已在启动后取消。",
};
