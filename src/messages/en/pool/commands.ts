import { plural } from "../../words.ts";

/** What a worker says, and the `job` commands of the pool. Times are ISO 8601 with an offset. */
export const commands = {
  "pool.added": ({ job, queue, rows, due }: { job: string; queue: string; rows?: number; due: string }) =>
    `${job} is in the queue ${queue}${rows === undefined ? "" : ` with ${plural(rows, "row")}`}, due at ${due}.`,
  "pool.asks_for": ({ rules }: { rules: string[] }) => `It asks to: ${rules.join(", ")}.`,
  "pool.results_will_come": ({ out }: { out: string }) => `Its results will come to ${out}`,
  "pool.no_worker_yet": ({ queue }: { queue: string }) =>
    `No worker takes jobs from it yet. Start one with "deskhand worker --queue ${queue}".`,
  "pool.not_ended": ({ job, counts }: { job: string; counts?: string }) => `${job} has not ended. ${counts}`,
  "pool.results": ({ out }: { out: string }) => `Results: ${out}`,
  "pool.no_workers": () => "No workers.",
  "pool.worker_doing": ({ name, action }: { name: string; action: string }) => `Worker ${name}: ${action}`,
  "pool.queue_and_sender": ({ queue, pc }: { queue: string; pc: string }) => `Queue: ${queue}, added on ${pc}`,
  "pool.run": ({ status, worker, detail }: { status: string; worker: string; detail?: string }) =>
    `${status} on ${worker}${detail ? `: ${detail}` : ""}`,
  "pool.log_of": ({ worker, started }: { worker: string; started: string }) => `On ${worker}, at ${started}:`,
  "pool.waiting": ({ cause }: { cause: string }) => `Waiting for the pool: ${cause}`,
  "pool.answers_again": () => "The pool answers again.",

  "pool.taking_jobs": (place: { queue: string; pool: string; folder: string; rules: string[] }) =>
    `Taking jobs from ${place.queue} at ${place.pool}, in ${place.folder}. They may at most: ${place.rules.join(", ")}.`,
  "pool.only_flows": ({ cause }: { cause: string }) => `It takes only flows. ${cause}`,
  "pool.some_must_wait": ({ obstacle }: { obstacle: string }) => `Some jobs must wait: ${obstacle}`,
  "pool.doing_nothing": () => "idle",
  "pool.doing_waiting": ({ obstacle }: { obstacle: string }) => `waiting: ${obstacle}`,
  "pool.run_ended": ({ job, status }: { job: string; status: string }) => `${job} ${status}`,
  "pool.draining": () => "Taking no more jobs. Ctrl+C again cuts off one that is running.",
  "pool.keeps_awake": () => "A job of the pool is running",
  "pool.took_rows": ({ count }: { count: number }) => `This worker took ${plural(count, "row")}.`,
  "pool.worker_reported": ({ worker, reason }: { worker: string; reason: string }) => `${worker}: ${reason}`,
  // `said` is the schema's own English for the `faults`.
  "pool.bad_fields": ({ said }: { said: string; faults: { field: string; reason: string }[] }) => said,
  "pool.outside_folder": ({ path }: { path: string }) => `${path} lies outside its folder.`,
};
