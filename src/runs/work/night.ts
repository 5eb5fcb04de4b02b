import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { RunStatus } from "../../agent/events.ts";
import { NO_USAGE } from "../../agent/history/conversation.ts";
import type { Setup } from "../../config/load.ts";
import { openBoard } from "../../kanban/board.ts";
import { claimTask, nextReadyTask } from "../../kanban/claim.ts";
import { describeTask } from "../../kanban/describe.ts";
import { countTasks } from "../../kanban/list.ts";
import { startPresence } from "../../kanban/presence.ts";
import { projectOf } from "../../kanban/project.ts";
import type { Usage } from "../../model/types.ts";
import { Failure, messageOf, UsageError } from "../../platform/errors.ts";
import { projectFolder, restoredPath } from "../../platform/home.ts";
import { tryLock } from "../../platform/lock.ts";
import { oneLine } from "../../platform/text.ts";
import type { JobListener } from "../execute.ts";
import type { WorkPlan } from "../spec.ts";
import { attemptTask, type WorkContext } from "./attempt.ts";
import { recordWork, tokensText } from "./journal.ts";
import { EarlyEnd, limitReached, withLimits } from "./limits.ts";
import { prepareAgain, prepareNight } from "./prepare.ts";
import {
  handBack,
  hasUnderway,
  type NightRecords,
  noteUnderway,
  recoverUnderway,
  settle,
  type TaskReport,
} from "./settle.ts";
import { isInRepository, Worktree } from "./worktree.ts";

export interface NightResult {
  /** `done` means that no ready task is left, even if some were blocked. */
  status: RunStatus;
  text: string;
  tasks: TaskReport[];
  branch?: string;
  steps: number;
  usage: Usage;
}

/** Takes the project's ready tasks one by one. A scheduled night waits out an outage at its start too. */
export async function runNight(
  setup: Setup,
  plan: WorkPlan,
  listener: JobListener,
  { scheduled = false } = {},
): Promise<NightResult> {
  const { home } = setup;
  const project = projectOf(setup.project);
  const stateFolder = projectFolder(home, restoredPath(home, project));
  using cleanup = new DisposableStack();
  const release = tryLock(join(stateFolder, "work.lock"));
  if (!release) throw new Failure("jobs.work_running");
  cleanup.defer(release);
  const board = cleanup.adopt(openBoard(), (opened) => opened.close());
  const session = randomUUID();
  cleanup.adopt(startPresence({ session, folder: setup.project, label: "deskhand work" }), (presence) =>
    presence.close(),
  );
  const worktree = isInRepository(setup.project) ? await Worktree.of(setup, stateFolder) : undefined;
  const records: NightRecords = { home, stateFolder, board, project, session, worktree };
  const night: NightResult = { status: "done", text: "", tasks: [], steps: 0, usage: NO_USAGE };
  const context: WorkContext = {
    ...withLimits(listener, plan.limits, night, cleanup),
    setup: { ...setup, project: worktree?.folder ?? setup.project },
    plan,
    worktree,
  };

  const recovered = await recoverUnderway(records);
  if (recovered) listener.say(reportLine(recovered));
  if (recovered?.status === "done") night.tasks.push(recovered);
  let ending = "";
  try {
    if (nextReadyTask(board, project)) {
      await prepareNight(context, scheduled);
      await takeTasks(records, context, night);
    }
  } catch (error) {
    if (error instanceof UsageError && night.tasks.length === 0) throw error;
    const cause = context.signal.aborted ? context.signal.reason : error;
    night.status = cause instanceof EarlyEnd ? cause.status : "failed";
    ending = messageOf(cause);
    // The ending of a scheduled night is already recorded as its job's result.
    if (!scheduled)
      recordWork(home, project, { outcome: "failed", title: "deskhand work ended early", detail: ending });
  } finally {
    // After a failure of git itself, the worktree may hold the only copy of a task's changes.
    if (!hasUnderway(records)) await worktree?.remove().catch((error) => listener.say(`warning: ${messageOf(error)}`));
  }
  night.branch = night.tasks.findLast(({ commit }) => commit)?.branch;
  return { ...night, text: [ending, ...summary(night, records)].filter(Boolean).join("\n") };
}

async function takeTasks(records: NightRecords, context: WorkContext, night: NightResult): Promise<void> {
  const { board, session, project, worktree } = records;
  const most = context.plan.limits.tasks;
  const note = (report: TaskReport): void => {
    night.tasks.push(report);
    context.say(reportLine(report));
  };
  while (nextReadyTask(board, project)) {
    context.signal.throwIfAborted();
    if (most && night.tasks.length >= most) throw limitReached(most, "task");
    if (worktree?.leftOutChanges() && night.tasks.at(-1)?.status !== "done") await prepareAgain(context);
    const git = worktree && { branch: worktree.branch, base: await worktree.tip(), installed: worktree.installed };
    const task = claimTask(board, session, { project });
    if (!task) return;
    await worktree?.watchLeftOut(task.id);
    const underway = { task: { id: task.id, title: task.title }, git };
    noteUnderway(records, underway);
    context.say(`\n${task.id} ${task.title}`);
    const verdict = await attemptTask(describeTask(board, task.id, session), context).catch(async (error) => {
      note(await handBack(records, underway, messageOf(context.signal.reason ?? error)));
      throw error;
    });
    note(await settle(records, underway, verdict));
    if (verdict.undoFailed) throw new Failure("jobs.work_undo_failed", { task: task.id });
  }
}

function reportLine({ id, title, status, text, branch, patch, kept, flags }: TaskReport): string {
  const changes = [branch, patch, kept].filter(Boolean).join(", ");
  const remarks = status === "done" ? [] : [oneLine(text, 300), changes && `Its changes: ${changes}`];
  return [`${status}: ${id} ${title}`, ...remarks, ...flags.map((flag) => `Review: ${flag}.`)]
    .filter(Boolean)
    .join("\n  ");
}

function summary({ tasks, branch, usage, status }: NightResult, { board, project }: NightRecords): string[] {
  if (tasks.length === 0) return status === "done" ? ["No task is ready."] : [];
  const count = (wanted: TaskReport["status"]): number => tasks.filter((task) => task.status === wanted).length;
  const left = countTasks(board, { project, statuses: ["todo"] });
  return [
    ...tasks.filter((task) => task.status !== "done" || task.flags.length > 0).map(reportLine),
    `${count("done")} done, ${count("blocked")} blocked, ${left} left to do. Tokens: ${tokensText(usage)}.`,
    branch ? `The commits are on ${branch}. To take them: git merge ${branch}` : "",
  ];
}
