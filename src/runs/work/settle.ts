// Brings a task's ending to the branch, the board and the journal, in an order that survives a kill at any point.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Board } from "../../kanban/board.ts";
import { claimTask } from "../../kanban/claim.ts";
import { holdsTask, isInterrupted } from "../../kanban/leases.ts";
import { findTask } from "../../kanban/rows.ts";
import type { Task } from "../../kanban/task.ts";
import { blockTask, completeTask, releaseTask } from "../../kanban/update.ts";
import { cutMiddle } from "../../platform/output.ts";
import { readStored, writeStored } from "../../platform/stored.ts";
import { oneLine } from "../../platform/text.ts";
import { traceOf } from "../trace.ts";
import type { Verdict } from "./attempt.ts";
import { recordWork, tokensText } from "./journal.ts";
import type { Worktree } from "./worktree.ts";

const VERSION = 1;
const TEXT_CHARACTERS = 1500;

export interface Ledger {
  home: string;
  /** The project's own folder in the home folder. */
  stateFolder: string;
  board: Board;
  project: string;
  session: string;
  worktree?: Worktree;
}

export interface TaskReport {
  id: string;
  title: string;
  status: "done" | "blocked" | "handed back";
  text: string;
  commit?: string;
  branch?: string;
  patch?: string;
  /** What a reviewer should look at first. */
  flags: string[];
}

/** The task under way. It is on disk until the board has its ending. */
export interface Underway {
  task: Pick<Task, "id" | "title">;
  git?: { branch: string; base: string; installed: string[] };
  /** Once this is written, the task is done whatever happens next. */
  finished?: { report: TaskReport; verdict: Verdict };
}

const underwayFile = ({ stateFolder }: Ledger): string => join(stateFolder, "work.json");

export function noteUnderway(ledger: Ledger, underway: Underway): void {
  writeStored(underwayFile(ledger), VERSION, underway);
}

export function hasUnderway(ledger: Ledger): boolean {
  return existsSync(underwayFile(ledger));
}

/** Ends what a killed night left half done. */
export async function recoverUnderway(ledger: Ledger): Promise<TaskReport | undefined> {
  const underway = readStored<Underway>(underwayFile(ledger), VERSION);
  if (!underway) return undefined;
  const { board, session, project } = ledger;
  const { git, finished } = underway;
  const isThere = git && (await ledger.worktree?.reopen(git.branch, git.installed));
  const left = { ...ledger, worktree: isThere ? ledger.worktree : undefined };
  const task = findTask(board, underway.task.id);
  if (task && isInterrupted(board, task)) claimTask(board, session, { project, id: task.id });
  return finished && (isThere || !git)
    ? complete(left, finished)
    : handBack(left, underway, "The last run was cut off.");
}

export async function settle(ledger: Ledger, underway: Underway, verdict: Verdict): Promise<TaskReport> {
  const { board, session, worktree } = ledger;
  const { task, git } = underway;
  if (!holdsTask(board, session, task.id)) return handBack(ledger, underway, "Someone else took the task over.");
  const text = cutMiddle(verdict.text.trim(), TEXT_CHARACTERS) || "Done.";
  if (!verdict.done) {
    const branch = await setAside(ledger, underway, "blocked", text);
    const said = [
      text,
      verdict.checkOutput && cutMiddle(verdict.checkOutput, 400),
      branch && `Its changes are on ${branch}.`,
      verdict.patch && `Its edits were undone, and are in ${verdict.patch}`,
    ];
    return close(ledger, { ...task, status: "blocked", text, branch, patch: verdict.patch, flags: [] }, verdict, () =>
      blockTask(board, session, task.id, said.filter(Boolean).join("\n")),
    );
  }

  const report: TaskReport = {
    ...task,
    status: "done",
    text,
    flags: verdict.wrote === false ? ["the diff is empty"] : [],
  };
  if (worktree && git) {
    const tree = await worktree.snapshot();
    const { isEmpty, editedTests } = await worktree.changes(git.base, tree);
    if (isEmpty) report.flags.push("the diff is empty");
    if (editedTests.length > 0) report.flags.push(oneLine(`it edited tests: ${editedTests.join(", ")}`, 300));
    if (!isEmpty)
      report.commit = await worktree.commit(
        git.base,
        tree,
        `${oneLine(task.title, 200)}\n\n${text}\n\nTask: ${task.id}`,
      );
    report.branch = git.branch;
  }
  noteUnderway(ledger, { ...underway, finished: { report, verdict } });
  if (git && !report.commit) await worktree?.moveTo(git.base);
  return complete(ledger, { report, verdict });
}

export async function handBack(ledger: Ledger, underway: Underway, text: string): Promise<TaskReport> {
  const { board, session } = ledger;
  const { task } = underway;
  // First, since a second Ctrl+C may not leave time for the rest.
  if (holdsTask(board, session, task.id)) releaseTask(board, session, task.id);
  const branch = await setAside(ledger, underway, "unfinished", text);
  return close(ledger, { ...task, status: "handed back", text, branch, flags: [] });
}

async function complete(ledger: Ledger, { report, verdict }: NonNullable<Underway["finished"]>): Promise<TaskReport> {
  const { board, session, worktree } = ledger;
  if (report.commit) await worktree?.moveTo(report.commit);
  const where = report.commit && `Commit ${report.commit.slice(0, 10)} on ${report.branch}.`;
  const summary = [...report.flags.map((flag) => `Review: ${flag}.`), report.text, where].filter(Boolean).join("\n");
  return close(ledger, report, verdict, () => completeTask(board, session, report.id, summary));
}

async function setAside(
  { worktree }: Ledger,
  { task, git }: Underway,
  kind: string,
  text: string,
): Promise<string | undefined> {
  if (!worktree || !git) return undefined;
  const branch = await worktree.setAside(
    git.base,
    `deskhand/${kind}/${task.id}`,
    `Keep the ${kind} work on ${task.id}\n\n${text}`,
  );
  await worktree.moveTo(git.base);
  return branch;
}

function close(ledger: Ledger, report: TaskReport, verdict?: Verdict, tellBoard?: () => void): TaskReport {
  const { home, board, project, session } = ledger;
  board.write(() => holdsTask(board, session, report.id) && tellBoard?.());
  const facts = {
    Task: report.id,
    Review: report.flags.join("; "),
    Branch: report.branch,
    Commit: report.commit?.slice(0, 10),
    Patch: report.patch,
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
  rmSync(underwayFile(ledger), { force: true });
  return report;
}
