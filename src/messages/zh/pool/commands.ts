import type { commands as english } from "../../en/pool/commands.ts";
import type { Translated } from "../../languages.ts";
import { time } from "../jobs/words.ts";
import { list, nameOf, number } from "../words.ts";

export const commands: Translated<typeof english> = {
  "pool.added": ({ job, queue, rows, due }) =>
    `${job} 已加入队列 ${queue}${rows === undefined ? "" : `，共 ${number(rows)} 行`}，运行时间为 ${time(due)}。`,
  "pool.asks_for": ({ rules }) => `申请的权限：${list(rules)}。`,
  "pool.results_will_come": ({ out }) => `结果将写入 ${out}`,
  "pool.no_worker_yet": ({ queue }) => `此队列还没有工作进程。可运行 deskhand worker --queue ${queue} 启动一个。`,
  "pool.not_ended": ({ job, counts = "" }) => `${job} 尚未结束。${counts}`,
  "pool.results": ({ out }) => `结果文件：${out}`,
  "pool.no_workers": () => "没有工作进程。",
  "pool.worker_doing": ({ name, action }) => `工作进程 ${name}：${action}`,
  "pool.queue_and_sender": ({ queue, pc }) => `队列：${queue}，由 ${pc} 添加`,
  "pool.run": ({ status, worker, detail }) => `${nameOf(status)}（${worker}）${detail ? `：${detail}` : ""}`,
  "pool.log_of": ({ worker, started }) => `${time(started)}，在 ${worker} 上运行：`,
  "pool.waiting": ({ cause }) => `正在等待作业池恢复连接：${cause}`,
  "pool.answers_again": () => "作业池已恢复连接。",

  "pool.taking_jobs": ({ queue, pool, folder, rules }) =>
    `开始从 ${pool} 的队列 ${queue} 领取作业，工作文件夹为 ${folder}。作业最多可获得的权限：${list(rules)}。`,
  "pool.only_flows": ({ cause }) => `此工作进程只领取流程作业。${cause}`,
  "pool.some_must_wait": ({ obstacle }) => `部分作业需要等待：${obstacle}`,
  "pool.doing_nothing": () => "空闲",
  "pool.doing_waiting": ({ obstacle }) => `等待中：${obstacle}`,
  "pool.run_ended": ({ job, status }) => `${job} ${nameOf(status)}`,
  "pool.draining": () => "不再领取新作业。再按一次 Ctrl+C 会中断正在运行的作业。",
  "pool.keeps_awake": () => "正在运行作业池中的作业",
  "pool.took_rows": ({ count }) => `此工作进程处理了 ${number(count)} 行。`,
  "pool.worker_reported": ({ worker, reason }) => `${worker}：${reason}`,
  "pool.bad_fields": ({ faults }) =>
    faults.map(({ field, reason }) => (field ? `${field}：${reason}` : reason)).join("；"),
  "pool.outside_folder": ({ path }) => `${path} 位于作业的文件夹之外。`,
};
