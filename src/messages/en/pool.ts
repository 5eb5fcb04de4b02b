import { commands } from "./pool/commands.ts";

const EXAMPLE = "postgres://deskhand:PASSWORD@server/deskhand";

/** The pool: jobs in PostgreSQL, and the workers that take them. */
export const pool = {
  ...commands,
  "pool.no_address": () => `Set DESKHAND_POOL to the address of the pool's PostgreSQL, such as ${EXAMPLE}.`,
  "pool.bad_address": () =>
    `DESKHAND_POOL is not an address such as ${EXAMPLE}. In a password, write # as %23, / as %2F and ? as %3F.`,
  "pool.unreachable": ({ pool, cause }: { pool: string; cause: string }) =>
    `The pool at ${pool} does not answer (${cause}). Check that PostgreSQL runs there, and DESKHAND_POOL.`,
  "pool.refused": ({ pool, cause }: { pool: string; cause: string }) =>
    `The pool at ${pool} cannot be used: ${cause}. Check DESKHAND_POOL, and the role's rights.`,
  "pool.maybe_added": ({ pool }: { pool: string }) =>
    `The pool at ${pool} stopped answering. The job may have been added all the same: list the queue before you add it again.`,
  "pool.bad_queue": ({ given }: { given: string }) =>
    `"${given}" is not a queue's name. Use up to 40 letters, digits, dots, hyphens and underscores.`,
  "pool.no_queue": () => "Name the queue to take jobs from, with --queue.",
  "pool.wrong_kind": ({ kind }: { kind: string }) =>
    `The pool takes a --prompt or a --flow. A ${kind} job belongs to this PC, so leave out --queue.`,
  "pool.no_cron": () => 'A job of the pool runs once. Give --at one time, or have a scheduler run "deskhand job add".',
  "pool.worker_chooses": ({ flag }: { flag: string }) =>
    `--${flag} does not go with --queue: each worker uses its own model. Give it to "deskhand worker".`,
  "pool.only_with_queue": ({ flag }: { flag: string }) => `--${flag} goes only with --queue.`,
  "pool.no_desktop": ({ cause }: { cause: string }) => `A worker that allows gui needs a desktop. ${cause}`,
  "pool.only_person_works": () =>
    "Only a person may start a worker, and this command was started by the agent. Run it in your own terminal.",

  "pool.newer_job": () => "A newer Deskhand added this job. Update the worker.",
  "pool.bad_job": ({ reason }: { reason: string }) => `The job is not valid: ${reason}`,
  "pool.absolute_file": ({ where, name }: { where: string; name: string }) =>
    `${where}: ${name} is an absolute path, which means nothing on another PC. Name it from the flow's folder.`,
  "pool.name_clash": ({ where, name }: { where: string; name: string }) =>
    `${where}: the flow and one that it calls mean different files by ${name}. Rename one of them.`,
  "pool.no_rows_left": ({ path }: { path: string }) => `By ${path}, no row is left to enter, so no job was added.`,
  "pool.not_a_pool_job": ({ id }: { id: string }) =>
    `"${id}" is not an id of the pool, such as pool_12. For a job on this PC, use "deskhand job status".`,
  "pool.no_out": () => "Name the result file with --out.",
  "pool.row_in_pool": ({ job }: { job: string }) =>
    `It is in the pool as ${job}, and has no result yet. "deskhand job result" fetches it.`,
  "pool.row_lost": () => "Its worker was cut off in this row, so the program may or may not have it.",
  "pool.flow_too_large": ({ megabytes }: { megabytes: number }) =>
    `The flow and its templates are over ${megabytes} MB. Crop the templates.`,
  "pool.no_rows": ({ job }: { job: string }) =>
    `${job} has no rows, and so no result file. "deskhand job status ${job}" gives its result.`,

  "pool.missed": () => "Missed: no worker took it in time.",
  "pool.worker_lost": () => "Its worker stopped answering.",
  "pool.worker_stopped": () => "Its worker was stopped.",
  "pool.replaced": () => "Its worker was out of reach for so long that another has started it again.",
  "pool.may_have_acted": ({ worker }: { worker: string }) =>
    `It was cut off on ${worker} and may have acted, so it is not repeated. Look at its log before you add it again.`,
  "pool.time_up": ({ seconds }: { seconds: number }) => `Stopped at its time limit of ${seconds} s.`,
  "pool.cancelled_waiting": () => "Cancelled before it started.",
  "pool.cancelled_running": () => "Cancelled after it had started.",
};
