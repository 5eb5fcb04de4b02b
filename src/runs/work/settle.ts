// Brings a task's ending to the branch, the board and the journal, in an order that survives a kill at any point.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Board } from "../../kanban/board.ts";
import { claimTask } from "../../kanban/claim.ts";
import { holdsTask, isInterrupted } from "../../kanban/leases.ts";
import { saveResult, type WorkResult } from "../../kanban/results.ts";
import { findTask } from "../../kanban/rows.ts";
import type { Task } from "../../kanban/task.ts";
import { blockTask, completeTask, releaseTask } from "../../kanban/update.ts";
import { learnOrigins, type Origin, sentence } from "../../messages/index.ts";
import { originsOf } from "../../messages/origins.ts";
import { cutMiddle } from "../../platform/output.ts";
import { readStored, writeStored } from "../../platform/stored.ts";
import { oneLine } from "../../platform/text.ts";
import { traceOf } from "../trace.ts";
import type { Verdict } from "./attempt.ts";
import { recordWork, tokensText } from "./journal.ts";
import { objectionTo, reviewFlags, reviewLines, type TaskChanges } from "./review.ts";
import type { Worktree } from "./worktree.ts";

const VERSION = 1;
const TEXT_CHARACTERS = 1500;

/** The places where a night records what became of each task. */
export interface NightRecords {
  home: string;
  /** The project's own folder in the home folder. */
  stateFolder: string;
  board: Board;
  project: string;
  session: string;
  worktree?: Worktree;
  /** The number of a worker that is one of several. */
  worker?: number;
}

export interface TaskReport {
  id: string;
  title: string;
  status: "done" | "blocked" | "handed back";
  text: string;
  commit?: string;
  branch?: string;
  patch?: string;
  /** The folder with copies of what it wrote in submodules and set-up folders, which no commit takes. */
  kept?: string;
  /** What a reviewer should look at first. */
  flags: string[];
}

/** The task under way. It is on disk until the board has its ending. */
export interface TaskUnderway {
  task: Pick<Task, "id" | "title">;
  git?: { branch: string; base: string; installed: string[] };
  /** Once this is written, the task is done whatever happens next. */
  finished?: { report: TaskReport; verdict: Verdict; origins?: Origin[] };
}

const underwayFile = ({ stateFolder, worker }: NightRecords): string =>
  join(stateFolder, worker ? `work.${worker}.json` : "work.json");

export function noteUnderway(records: NightRecords, underway: TaskUnderway): void {
  writeStored(underwayFile(records), VERSION, underway);
}

export function hasUnderway(records: NightRecords): boolean {
  return existsSync(underwayFile(records));
}

/** Ends what a killed night left half done. */
export async function recoverUnderway(records: NightRecords): Promise<TaskReport | undefined> {
  const underway = readStored<TaskUnderway>(underwayFile(records), VERSION);
  if (!underway) return undefined;
  const { board, session, project } = records;
  const { git, finished } = underway;
  learnOrigins(finished?.origins);
  const isThere = git && (await records.worktree?.reopen(git.branch, git.installed));
  const left = { ...records, worktree: isThere ? records.worktree : undefined };
  const task = findTask(board, underway.task.id);
  if (task && isInterrupted(board, task)) claimTask(board, session, { project, id: task.id });
  return finished && (isThere || !git)
    ? complete(left, underway, finished)
    : handBack(left, underway, sentence("work.cut_off"));
}

export async function settle(records: NightRecords, underway: TaskUnderway, verdict: Verdict): Promise<TaskReport> {
  const { board, session, worktree } = records;
  const { task, git } = underway;
  if (!holdsTask(board, session, task.id)) return handBack(records, underway, sentence("work.taken_over"));
  const text = cutMiddle(verdict.text.trim(), TEXT_CHARACTERS) || sentence("work.done");
  if (!verdict.done) return block(records, underway, verdict, text);

  const tree = git && (await worktree?.snapshot());
  const diff = git && tree ? await worktree?.changes(git.base, tree) : undefined;
  const changes: TaskChanges = {
    isEmpty: verdict.wrote === false,
    editedTests: [],
    ...diff,
    leftOut: worktree?.leftOutChanges(),
  };
  const objection = objectionTo(verdict, changes);
  if (objection) return block(records, underway, verdict, objection);

  const flags = reviewFlags(verdict, changes);
  const report: TaskReport = {
    ...task,
    status: "done",
    text,
    branch: git?.branch,
    kept: changes.leftOut?.copies,
    flags,
  };
  if (git && tree && !changes.isEmpty) {
    report.commit = await worktree?.commit(
      git.base,
      tree,
      `${oneLine(task.title, 200)}\n\n${text}\n\nTask: ${task.id}`,
    );
  }
  noteUnderway(records, { ...underway, finished: { report, verdict, origins: originsOf(...flags) } });
  if (git && !report.commit) await worktree?.moveTo(git.base);
  return complete(records, underway, { report, verdict });
}

async function block(
  records: NightRecords,
  underway: TaskUnderway,
  verdict: Verdict,
  text: string,
): Promise<TaskReport> {
  const { task } = underway;
  const { patch, notUndone, checkOutput } = verdict;
  const { branch, kept } = await setAside(records, underway, "blocked", text);
  const flags = notUndone ? [sentence("work.flag_not_undone", { reason: oneLine(notUndone, 1000) })] : [];
  const reason = [
    text,
    checkOutput && cutMiddle(checkOutput, 400),
    branch && sentence("work.changes_on", { branch }),
    kept && sentence("work.files_kept", { folder: kept }),
    patch && sentence(notUndone ? "work.edits_kept" : "work.edits_undone", { patch }),
    ...reviewLines(flags),
  ];
  return close(records, { ...task, status: "blocked", text, branch, patch, kept, flags }, verdict, () =>
    blockTask(records.board, records.session, task.id, reason.filter(Boolean).join("\n")),
  );
}

export async function handBack(records: NightRecords, underway: TaskUnderway, text: string): Promise<TaskReport> {
  const { board, session } = records;
  const { task } = underway;
  // First, since a second Ctrl+C may not leave time for the rest.
  if (holdsTask(board, session, task.id)) releaseTask(board, session, task.id);
  const { branch, kept } = await setAside(records, underway, "unfinished", text);
  return close(records, { ...task, status: "handed back", text, branch, kept, flags: [] });
}

async function complete(
  records: NightRecords,
  underway: TaskUnderway,
  { report, verdict }: NonNullable<TaskUnderway["finished"]>,
): Promise<TaskReport> {
  const { board, session, worktree } = records;
  if (report.commit && !(await worktree?.land(report.commit))) {
    return handBack(records, underway, sentence("work.branch_moved", { branch: report.branch }));
  }
  const diff = (report.commit && (await worktree?.diffOf(report.commit))) || verdict.diff || "";
  const where =
    report.commit && sentence("work.committed", { commit: report.commit.slice(0, 10), branch: report.branch });
  const summary = [...reviewLines(report.flags), report.text, where].filter(Boolean).join("\n");
  return close(records, report, verdict, () => {
    completeTask(board, session, report.id, summary);
    saveResult(board, report.id, resultOf(report, verdict, diff));
  });
}

function resultOf({ branch, commit }: TaskReport, verdict: Verdict, diff: string): WorkResult {
  const { usage, steps = 0, seconds = 0, check, checkOutput = "" } = verdict;
  const { inputTokens, cachedTokens, outputTokens } = usage;
  return {
    ...{ diff, branch, commit },
    check: check ? { command: check, output: checkOutput } : undefined,
    cost: { inputTokens, cachedTokens, outputTokens, steps, seconds },
  };
}

async function setAside(
  { worktree }: NightRecords,
  { task, git }: TaskUnderway,
  kind: string,
  text: string,
): Promise<Pick<TaskReport, "branch" | "kept">> {
  if (!worktree || !git) return {};
  const branch = await worktree.setAside(
    git.base,
    `deskhand/${kind}/${task.id}`,
    `Keep the ${kind} work on ${task.id}\n\n${text}`,
  );
  await worktree.moveTo(git.base);
  return { branch, kept: worktree.leftOutChanges()?.copies };
}

function close(records: NightRecords, report: TaskReport, verdict?: Verdict, tellBoard?: () => void): TaskReport {
  const { home, board, project, session } = records;
  board.write(() => holdsTask(board, session, report.id) && tellBoard?.());
  const facts = {
    Task: report.id,
    Review: report.flags.length > 0 && sentence("work.flags", { flags: report.flags }),
    Branch: report.branch,
    Commit: report.commit?.slice(0, 10),
    Patch: report.patch,
    Kept: report.kept,
    Trace: verdict && traceOf(verdict.session, home),
    Session: verdict?.session,
    Tokens: verdict && tokensText(verdict.usage),
  };
  recordWork(home, project, {
    outcome: report.status === "handed back" ? "skipped" : report.status,
    title: report.title,
    facts: Object.fromEntries(Object.entries(facts).filter((fact): fact is [string, string] => Boolean(fact[1]))),
    detail: [report.text, verdict?.checkOutput && cutMiddle(verdict.checkOutput, verdict.done ? 300 : 3000)]
      .filter(Boolean)
      .join("\n\n"),
  });
  rmSync(underwayFile(records), { force: true });
  return report;
}
