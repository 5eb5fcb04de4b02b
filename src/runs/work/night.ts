import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { join } from "node:path";
import type { RunStatus } from "../../agent/events.ts";
import { NO_USAGE } from "../../agent/history/conversation.ts";
import type { Setup } from "../../config/load.ts";
import { openBoard } from "../../kanban/board.ts";
import { nextReadyTask } from "../../kanban/claim.ts";
import { countTasks } from "../../kanban/list.ts";
import { startPresence } from "../../kanban/presence.ts";
import { projectOf } from "../../kanban/project.ts";
import { sentence } from "../../messages/index.ts";
import type { Usage } from "../../model/types.ts";
import { Failure, messageOf, UsageError } from "../../platform/errors.ts";
import { projectFolder, restoredPath } from "../../platform/home.ts";
import { tryLock } from "../../platform/lock.ts";
import type { JobListener } from "../execute.ts";
import { MOST_PARALLEL, type WorkPlan } from "../spec.ts";
import { learnWorkOn, recordWork, tokensText } from "./journal.ts";
import { EarlyEnd, limitReached, withLimits } from "./limits.ts";
import { hasUnderway, type NightRecords, recoverUnderway, type TaskReport } from "./settle.ts";
import { reportLine, Team, Worker } from "./worker.ts";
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

/** Works through the project's ready tasks. A scheduled night waits out an outage at its start too. */
export async function runNight(
  setup: Setup,
  plan: WorkPlan,
  listener: JobListener,
  { scheduled = false } = {},
): Promise<NightResult> {
  const { home } = setup;
  const { parallel = 1 } = plan;
  if (parallel > 1 && !isInRepository(setup.project)) throw new UsageError("jobs.work_parallel_needs_git");
  const project = projectOf(setup.project);
  const stateFolder = projectFolder(home, restoredPath(home, project));
  using cleanup = new DisposableStack();
  const release = tryLock(join(stateFolder, "work.lock"));
  if (!release) throw new Failure("jobs.work_running");
  cleanup.defer(release);
  const board = cleanup.adopt(openBoard(), (opened) => opened.close());
  const openSession = (label: string): string => {
    const session = randomUUID();
    cleanup.adopt(startPresence({ session, folder: setup.project, label }), (presence) => presence.close());
    return session;
  };
  const worktree = isInRepository(setup.project) ? await Worktree.of(setup, stateFolder) : undefined;
  const records: NightRecords = { home, stateFolder, board, project, session: openSession("deskhand work"), worktree };
  const night: NightResult = { status: "done", text: "", tasks: [], steps: 0, usage: NO_USAGE };
  const limits = withLimits(listener.signal, plan.limits, night, cleanup);
  setMaxListeners(0, limits.signal);

  await recoverLastNight(records, night, listener.say);
  const team = new Team(night.tasks, plan.limits.tasks);
  const workers = Array.from({ length: parallel }, (_, index) => {
    if (parallel === 1) return new Worker(records, setup, plan, limits.listener(listener), team);
    const number = index + 1;
    const own = { ...recordsOf(records, number), session: openSession(`deskhand work, worker ${number}`) };
    return new Worker(own, setup, plan, limits.listener(listener.ofWorker?.(number) ?? listener), team);
  });
  let ending = "";
  try {
    if (nextReadyTask(board, project)) {
      await workers[0]?.prepareNight(scheduled);
      const failures: unknown[] = [];
      const endAll = (error: unknown): void => {
        failures.push(error);
        limits.fail(error);
      };
      await Promise.all(workers.map((worker) => worker.takeTasks().catch(endAll)));
      if (failures.length > 0) throw failures[0];
      if (team.isAtLimit && nextReadyTask(board, project)) throw limitReached(plan.limits.tasks ?? 0, "task");
    }
  } catch (error) {
    if (error instanceof UsageError && night.tasks.length === 0) throw error;
    const cause = limits.signal.aborted ? limits.signal.reason : error;
    night.status = cause instanceof EarlyEnd ? cause.status : "failed";
    ending = messageOf(cause);
    // The ending of a scheduled night is already recorded as its job's result.
    if (!scheduled)
      recordWork(home, project, { outcome: "failed", title: sentence("work.ended_early"), detail: ending });
  } finally {
    for (const used of new Set([...workers.map((worker) => worker.records), records])) await tidy(used, listener.say);
  }
  night.branch = night.tasks.findLast(({ commit }) => commit)?.branch;
  return { ...night, text: [ending, ...summary(night, records)].filter(Boolean).join("\n") };
}

function recordsOf(records: NightRecords, worker: number): NightRecords {
  return { ...records, worker, worktree: records.worktree?.ofWorker(worker) };
}

/** Ends what each worker of a killed night left half done, however many that night had. */
async function recoverLastNight(records: NightRecords, night: NightResult, say: JobListener["say"]): Promise<void> {
  for (let worker = 0; worker <= MOST_PARALLEL; worker++) {
    const left = worker === 0 ? records : recordsOf(records, worker);
    const recovered = await recoverUnderway(left);
    if (recovered) say(reportLine(recovered));
    if (recovered?.status === "done") night.tasks.push(recovered);
    if (worker > 0 && left.worktree?.exists) await tidy(left, say);
  }
}

async function tidy(records: NightRecords, say: JobListener["say"]): Promise<void> {
  // After a failure of git itself, the worktree may hold the only copy of a task's changes.
  if (!hasUnderway(records))
    await records.worktree?.remove().catch((error) => say(sentence("cli.warning", { reason: messageOf(error) })));
}

function summary({ tasks, branch, usage, status }: NightResult, { home, board, project }: NightRecords): string[] {
  if (tasks.length === 0) return status === "done" ? [sentence("work.none_ready")] : [];
  const remarkable = tasks.filter((task) => task.status !== "done" || task.flags.length > 0);
  // The sentences of a long night's first tasks have been forgotten by now.
  learnWorkOn(
    remarkable.map(({ id }) => id),
    home,
  );
  const count = (wanted: TaskReport["status"]): number => tasks.filter((task) => task.status === wanted).length;
  const left = countTasks(board, { project, statuses: ["todo"] });
  return [
    ...remarkable.map(reportLine),
    sentence("work.totals", { finished: count("done"), blocked: count("blocked"), left, tokens: tokensText(usage) }),
    branch ? sentence("work.how_to_merge", { branch }) : "",
  ];
}
