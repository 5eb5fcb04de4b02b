import { plural } from "../words.ts";
import { commands } from "./jobs/commands.ts";
import { runs } from "./jobs/runs.ts";
import { times } from "./jobs/times.ts";

interface FlowLacks {
  file: string;
  programs: string[];
  secrets: string[];
  rules: string[];
}

function flowLacksText({ file, programs, secrets, rules }: FlowLacks): string {
  const lacks = [
    programs.length > 0 && `${programs.join(", ")} in gui.whitelist`,
    secrets.length > 0 && `${secrets.join(", ")} in gui.secrets`,
    rules.length > 0 && `${rules.join(", ")} among the job's allowed rules`,
  ];
  return `${file} could not run unattended. It needs ${lacks.filter(Boolean).join(", and ")}.`;
}

/** Scheduled jobs, their times, and `work`. */
export const jobs = {
  ...commands,
  ...runs,
  ...times,
  "jobs.no_job": ({ id }: { id: string }) => `There is no job "${id}". List the jobs to see their ids.`,
  "jobs.already_ended": ({ job, status }: { job: string; status: "completed" | "failed" }) =>
    `${job} has already ${status}, so there is nothing to cancel.`,
  "jobs.not_scheduled": ({ cause }: { cause: string }) => `The job was not scheduled. ${cause}`,
  "jobs.stored_unstarted": ({ job, cause }: { job: string; cause: string }) =>
    `${job} is stored, but the background process did not start. ${cause} Do not add the job again: "deskhand daemon start" will run it.`,
  "jobs.misplaced_field": ({ kind, field, kinds }: { kind: string; field: string; kinds: readonly string[] }) =>
    `A ${kind} job takes no "${field}". The kinds are ${kinds.join(", ")}.`,
  "jobs.no_stored_key": () =>
    'A job cannot count on your environment, so it needs a stored key. Run "deskhand job store-key" in a terminal where the key is set.',
  "jobs.no_desktop": ({ cause }: { cause: string }) => `This job needs a desktop. ${cause}`,
  "jobs.unconfirmed": ({ rules }: { rules: string[] }) =>
    `Refused: a person must confirm that a job may use ${rules.join(", ")}, and nobody can be asked here. ` +
    'The user can make it with "deskhand job add", or list these rules under jobs.allow in the config.',
  "jobs.folder_gone": ({ folder }: { folder: string }) => `The job's folder ${folder} is no longer there.`,
  "jobs.nothing_to_execute": ({ kind }: { kind: string }) => `A ${kind} has nothing to execute.`,

  "jobs.no_flow": () => 'A flow job needs "flow": its file or name.',
  "jobs.flow_lacks": flowLacksText,
  "jobs.not_a_flow": ({ job, kind }: { job: string; kind: string }) => `${job} is a ${kind}, not a flow.`,
  "jobs.will_not_run": ({ job }: { job: string }) => `${job} will not run again. Add a new job.`,
  "jobs.flow_edited": ({ file, job }: { file: string; job: string }) =>
    `${file} was edited after it was confirmed, so it did not run. Read it, then run "deskhand job confirm ${job}" or add the job again.`,

  "jobs.work_running": () => '"deskhand work" is already running for this project.',
  "jobs.work_stopped": () => "Stopped.",
  "jobs.work_limit": ({ count, unit }: { count: number; unit: "minute" | "step" | "token" | "task" }) =>
    `Stopped at the night's limit of ${plural(count, unit)}.`,
  "jobs.work_no_commit": () => "This repository has no commit to start from. Commit something first.",
  "jobs.work_setup_fails": ({ command, output }: { command: string; output: string }) =>
    `The setup \`${command}\` fails, so no task was taken.\n${output}`,
  "jobs.work_setup_fails_again": ({ command, output }: { command: string; output: string }) =>
    `The setup \`${command}\` failed when it was run again after a blocked task, so no more tasks were taken.\n${output}`,
  "jobs.work_setup_fails_for_worker": ({ command, output }: { command: string; output: string }) =>
    `The setup \`${command}\` failed in another worker's worktree, so no more tasks were taken.\n${output}`,
  "jobs.work_parallel_needs_git": () =>
    'Tasks that run at once each need a git worktree, and this is no git repository. Run "git init" and commit, or leave out --parallel.',
  "jobs.work_bad_parallel": ({ given, most }: { given: string; most: number }) =>
    `--parallel takes a whole number from 1 to ${most}, not "${given}".`,
  "jobs.work_check_fails": ({
    command,
    output,
    lacksSetup,
  }: {
    command: string;
    output: string;
    lacksSetup: boolean;
  }) =>
    `The check \`${command}\` fails, so no task was taken.` +
    (lacksSetup ? ' A worktree has only committed files: prepare it with --setup, such as "npm ci".' : "") +
    ` If a task is to mend it, pass --start-failing.\n${output}`,
  "jobs.work_nested_repository": ({ paths }: { paths: string[] }) =>
    `A commit would lose the files of ${paths.join(", ")}, which has a .git of its own.`,
  "jobs.work_files_stranded": ({ cause, folder }: { cause: string; folder: string }) =>
    `${cause}\nThe task's files are in ${folder}. Mend that there, or delete the folder to give them up.`,
  "jobs.work_undo_failed": ({ task }: { task: string }) =>
    `The edits of ${task} could not be undone, and later tasks would build on them, so no more were taken. ` +
    'Mend the cause, then run "deskhand undo".',
};
