// One worker of a night: it takes a ready task, has the model do it, records the ending, and takes the next.

import { setTimeout as sleep } from "node:timers/promises";
import type { Setup } from "../../config/load.ts";
import { claimTask, nextReadyTask } from "../../kanban/claim.ts";
import { describeTask } from "../../kanban/describe.ts";
import { holdsTask } from "../../kanban/leases.ts";
import type { Task } from "../../kanban/task.ts";
import { releaseTask } from "../../kanban/update.ts";
import { type Doing, saveWorker } from "../../kanban/workers.ts";
import { sentence } from "../../messages/index.ts";
import { Failure, messageOf } from "../../platform/errors.ts";
import { oneLine } from "../../platform/text.ts";
import type { WorkPlan } from "../spec.ts";
import { attemptTask, type Teamwork, type WorkContext } from "./attempt.ts";
import { joinTask } from "./join.ts";
import type { NightListener } from "./limits.ts";
import { prepareAgain, prepareNight, prepareWorker, rerunSetup } from "./prepare.ts";
import { reviewLines } from "./review.ts";
import { handBack, type NightRecords, noteUnderway, settle, type TaskReport, type TaskUnderway } from "./settle.ts";
import { Turns } from "./turns.ts";
import type { Worktree } from "./worktree.ts";

/** How often a worker without a task looks for one, which another worker or a person may have made ready. */
const LOOK_MS = 200;

/** What the workers of a night share. */
export class Team {
  readonly reports: TaskReport[];
  /** Whoever has this turn is the only one who may move the branch. */
  readonly joining = new Turns();
  /** How many workers hold a task. */
  busy = 0;
  /** How many tasks have been taken. */
  taken: number;
  readonly #mostTasks: number;

  constructor(reports: TaskReport[], mostTasks = Number.POSITIVE_INFINITY) {
    this.reports = reports;
    this.taken = reports.length;
    this.#mostTasks = mostTasks;
  }

  get isAtLimit(): boolean {
    return this.taken >= this.#mostTasks;
  }
}

export class Worker {
  readonly records: NightRecords;
  readonly #context: WorkContext;
  readonly #team: Team;
  #task: Task | undefined;
  #doing: Doing | undefined;
  #last: TaskReport | undefined;
  /** The commit on which the setup last ran. There is none before the worktree is made. */
  #setUpOn: string | undefined;

  constructor(records: NightRecords, setup: Setup, plan: WorkPlan, listener: NightListener, team: Team) {
    const { worktree } = records;
    this.records = records;
    this.#team = team;
    this.#context = {
      ...listener,
      ...{ plan, worktree },
      setup: { ...setup, project: worktree?.folder ?? setup.project },
      show: (doing) => this.#show(doing),
    };
  }

  async prepareNight(scheduled: boolean): Promise<void> {
    this.#show("preparing");
    await prepareNight(this.#context, scheduled);
    this.#setUpOn = await this.records.worktree?.head();
  }

  /** Returns when no task is ready and no other worker could still make one ready, or at the limit of tasks. */
  async takeTasks(): Promise<void> {
    const { board, session, project } = this.records;
    const { signal } = this.#context;
    const team = this.#team;
    for (;;) {
      const isReady = nextReadyTask(board, project) !== undefined;
      if (!isReady && team.busy === 0) return;
      signal.throwIfAborted();
      this.#task = isReady && !team.isAtLimit ? claimTask(board, session, { project }) : undefined;
      if (this.#task) {
        team.taken++;
        team.busy++;
        await this.#work(this.#task).finally(() => team.busy--);
      } else {
        this.#show("waiting");
        if (team.isAtLimit) return;
        await sleep(LOOK_MS);
      }
    }
  }

  async #work({ id, title }: Task): Promise<void> {
    const { records } = this;
    const { board, session, worktree, worker } = records;
    const context = this.#context;
    const git = await this.#prepareFor(id).catch((error) => {
      if (holdsTask(board, session, id)) releaseTask(board, session, id);
      throw error;
    });
    const underway: TaskUnderway = { task: { id, title }, git };
    noteUnderway(records, underway);
    context.say(`\n${id} ${title}`);
    // Once taken, the turn to join lasts until the task's commit is on the branch.
    using turns = new DisposableStack();
    const teamwork = worker && worktree && git ? this.#teamwork(underway, git, worktree, turns) : undefined;
    const verdict = await attemptTask(describeTask(board, id, session), context, teamwork).catch(async (error) => {
      this.#note(await handBack(records, underway, messageOf(context.signal.reason ?? error)));
      throw error;
    });
    this.#note(await settle(records, underway, verdict));
    if (verdict.undoFailed) throw new Failure("jobs.work_undo_failed", { task: id });
  }

  /** Brings the worktree to the branch's newest commit, which holds the work of all that the task depends on. */
  async #prepareFor(id: string): Promise<TaskUnderway["git"]> {
    const { worktree, worker } = this.records;
    if (!worktree) return undefined;
    this.#show("preparing");
    const isSpoilt = this.#last && this.#last.status !== "done" && worktree.leftOutChanges();
    if (!this.#setUpOn || isSpoilt) {
      await (isSpoilt ? prepareAgain : prepareWorker)(this.#context);
      this.#setUpOn = await worktree.head();
    }
    const base = await worktree.tip();
    if (worker) await worktree.moveTo(base);
    await worktree.watchLeftOut(id);
    return { branch: worktree.branch, base, installed: worktree.installed };
  }

  #teamwork(
    underway: TaskUnderway,
    git: NonNullable<TaskUnderway["git"]>,
    worktree: Worktree,
    turns: DisposableStack,
  ): Teamwork {
    const context = this.#context;
    let newest = git.base;
    return {
      refreshSetup: async () => {
        // The setup is not confined, and could now run what the model has just written.
        if (!context.plan.setup || context.setup.config.shell.sandbox || this.#setUpOn === newest) return false;
        this.#setUpOn = newest;
        await rerunSetup(context, context.plan.setup);
        git.installed = worktree.installed;
        noteUnderway(this.records, underway);
        return true;
      },
      join: async (ending, talk) => {
        this.#show("waiting to join");
        turns.use(await this.#team.joining.take());
        context.signal.throwIfAborted();
        this.#show("joining");
        newest = await worktree.tip();
        if (newest === git.base) return ending;
        const joined = await joinTask(ending, { ...talk, context, worktree, base: git.base, tip: newest });
        if (joined.done) git.base = newest;
        noteUnderway(this.records, underway);
        return joined;
      },
    };
  }

  #note(report: TaskReport): void {
    this.#last = report;
    this.#team.reports.push(report);
    this.#context.say(reportLine(report));
  }

  #show(doing: Doing): void {
    if (doing === "waiting" && this.#doing === doing) return;
    this.#doing = doing;
    const { board, session, worker = 1 } = this.records;
    saveWorker(board, session, { number: worker, doing, task_id: this.#task?.id ?? null });
  }
}

export function reportLine({ id, title, status, text, branch, patch, kept, flags }: TaskReport): string {
  const places = [branch, patch, kept].flatMap((place) => place || []);
  const remarks =
    status === "done" ? [] : [oneLine(text, 300), places.length > 0 && sentence("work.changes", { places })];
  return [sentence("work.task_ended", { status, id, title }), ...remarks, ...reviewLines(flags)]
    .filter(Boolean)
    .join("\n  ");
}
