import { plural } from "../words.ts";

type Command = { command: string };
/** Paths or titles, already joined and cut to length. */
type Listed = { files: string };

/** What `deskhand work` says and records. Its failures are the `jobs.work_` codes. */
export const work = {
  "work.title": () => "Work through the board",
  "work.keeps_awake": () => "Working through the board",
  "work.cannot_edit": () =>
    'no rule lets the model edit files, so a task that must will be blocked. Add "--allow write".',
  "work.branch_conflicts": ({ branch, from }: { branch: string; from: string }) =>
    `${branch} conflicts with ${from}, so it goes on without your newer commits. Merge or delete it.`,
  "work.on_branch": ({ branch, folder }: { branch: string; folder: string }) => `Working on ${branch}, in ${folder}`,
  "work.in_place": () => "This is no git repository, so changes are made in place.",
  "work.trying_setup": ({ command }: Command) => `Trying the setup: ${command}`,
  "work.trying_check": ({ command }: Command) => `Trying the check: ${command}`,
  "work.setup_again": ({ command }: Command) =>
    `Other tasks have changed the branch, so the setup runs again: ${command}`,
  "work.worktree_again": () => "The blocked task changed files that git cannot restore, so the worktree is made again.",
  "work.paused": ({ seconds, cause }: { seconds: number; cause: string }) => `Paused for ${seconds} s: ${cause}`,
  "work.checking": ({ command }: Command) => `Checking: ${command}`,
  "work.check_said": ({ output }: { output: string }) => `The check failed: ${output}`,

  // Why a task was blocked or handed back
  "work.check_failed": ({ command }: Command) => `The check \`${command}\` failed.`,
  "work.check_kept_failing": ({ command, tries }: Command & { tries: number }) =>
    `The check \`${command}\` still failed after ${plural(tries, "attempt")}.`,
  "work.needs_permission": ({ options }: { options: string }) => `It needs permission: ${options}`,
  "work.changed_submodule": ({ files }: Listed) =>
    `It changed a submodule, whose files no commit here can take: ${files}. Make that change in the submodule's own repository.`,
  "work.cut_off": () => "The last run was cut off.",
  "work.taken_over": () => "Someone else took the task over.",
  "work.branch_moved": ({ branch }: { branch?: string }) =>
    `Something else moved ${branch} before its commit could be added.`,

  // Joining. A `problem` is one of the next two.
  "work.conflicts": ({ others, files }: Listed & { others: string }) => `conflicts with ${others} in ${files}`,
  "work.fails_together": ({ others }: { others: string }) => `fails the check together with ${others}`,
  "work.joining": () => "Joining it with the tasks that were finished meanwhile.",
  "work.back_to_model": ({ problem }: { problem: string }) => `It ${problem}, and goes back to the model.`,
  "work.not_joined": ({ problem, why }: { problem: string; why: string }) => `It ${problem}. ${why}`,
  "work.not_resolved": ({ reason }: { reason: string }) => `The model did not resolve that: ${reason}`,
  "work.second_try_failed": () => "After the model's second try, the check failed.",
  "work.markers_left": ({ files }: Listed) => `The model left conflict markers in ${files}.`,
  "work.side_dropped": ({ side, files }: Listed & { side: "own" | "other" }) =>
    `The model's resolution dropped ${side === "own" ? "its own" : "the other task's"} change to ${files}.`,

  // What a reviewer should look at first. A `flag` is one of the `work.flag_` codes.
  "work.review": ({ flag }: { flag: string }) => `Review: ${flag}.`,
  "work.flags": ({ flags }: { flags: string[] }) => flags.join("; "),
  "work.flag_empty": () => "the diff is empty",
  "work.flag_tests": ({ files }: Listed) => `it edited tests: ${files}`,
  "work.flag_refused": ({ options }: { options: string }) => `it was refused what needs ${options}`,
  "work.flag_left_out": ({ files, copies }: Listed & { copies?: string }) =>
    `it changed files that no commit takes: ${files}${copies ? ` (copies are in ${copies})` : ""}`,
  "work.flag_changed_again": ({ problem }: { problem: string }) => `the model changed it again, because it ${problem}`,
  "work.flag_not_undone": ({ reason }: { reason: string }) =>
    `not all of its edits were undone. ${reason.replace(/\.$/, "")}`,

  // Where a task's changes are
  "work.done": () => "Done.",
  "work.committed": ({ commit, branch }: { commit: string; branch?: string }) => `Commit ${commit} on ${branch}.`,
  "work.changes_on": ({ branch }: { branch: string }) => `Its changes are on ${branch}.`,
  "work.files_kept": ({ folder }: { folder: string }) => `Its files that no commit takes are in ${folder}`,
  "work.edits_kept": ({ patch }: { patch: string }) => `Its edits are in ${patch}`,
  "work.edits_undone": ({ patch }: { patch: string }) => `Its edits were undone, and are in ${patch}`,
  "work.changes": ({ places }: { places: string[] }) => `Its changes: ${places.join(", ")}`,

  // The summary
  "work.task_ended": ({ status, id, title }: { status: string; id: string; title: string }) =>
    `${status}: ${id} ${title}`,
  "work.ended_early": () => "deskhand work ended early",
  "work.none_ready": () => "No task is ready.",
  "work.totals": (totals: { finished: number; blocked: number; left: number; tokens: string }) =>
    `${totals.finished} done, ${totals.blocked} blocked, ${totals.left} left to do. Tokens: ${totals.tokens}.`,
  "work.how_to_merge": ({ branch }: { branch: string }) =>
    `The commits are on ${branch}. To take them: git merge ${branch}`,
};
