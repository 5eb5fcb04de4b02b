import { sentence } from "../messages/index.ts";
import { Failure } from "../platform/errors.ts";
import { shownPath } from "../platform/paths.ts";
import type { Journal, Step } from "./journal.ts";
import { type Direction, Replay } from "./replay.ts";
import { journals, type Workspace, withFilesLocked } from "./turns.ts";

export interface UndoReport {
  /**
   * `partial`: what had changed since was left alone, and the turn is over.
   * `failed`: a file could not be put back, and the turn is kept for another try.
   */
  outcome: "nothing" | "undone" | "redone" | "partial" | "failed";
  /** Whether there was a turn to undo. */
  found: boolean;
  /** Whether all of it was undone. */
  complete: boolean;
  /** The numbers of the turns. */
  turns: number[];
  text: string;
}

export interface UndoOptions {
  /** Only this session's turns count. */
  session?: string;
  /** The number of the earliest turn to take back. The default is the last one alone. */
  to?: number;
  /** Say what would happen, and change nothing. */
  dryRun?: boolean;
}

export interface TurnSummary {
  number: number;
  session: string;
  /** Its number within the session. */
  sessionTurn: number;
  prompt: string;
  time: Date;
  undone: boolean;
  files: string[];
}

interface Turn {
  journal: Journal;
  steps: Step[];
}

const MAX_LINES = 40;

const canUndo = ({ standing }: Step): boolean => standing === "applied" || standing === "moving";
const canRedo = ({ standing }: Step): boolean => standing === "undone" || standing === "moving";

const turnsOf = (workspace: Workspace): Turn[] =>
  journals(workspace).map((journal) => ({ journal, steps: journal.steps() }));

const lastPass = (turns: Turn[]): number =>
  turns.flatMap(({ steps }) => steps).reduce((last, { pass }) => Math.max(last, pass), 0);

function having(turns: Turn[], test: (step: Step) => boolean, session?: string): Turn[] {
  return turns
    .map(({ journal, steps }) => ({ journal, steps: steps.filter(test) }))
    .filter(({ journal, steps }) => steps.length > 0 && (session === undefined || journal.session === session));
}

/** The turns that can be undone or redone, the oldest first. */
export function listTurns(workspace: Workspace, session?: string): TurnSummary[] {
  return having(turnsOf(workspace), ({ standing }) => standing !== "dropped", session).map(({ journal, steps }) => {
    const files = steps
      .map(({ change }) => change)
      .filter((change) => "movedFrom" in change || ![change.before.kind, change.after.kind].includes("folder"))
      .map(({ path }) => shownPath(workspace.project, path));
    const { number, turn: sessionTurn } = journal;
    const undone = !steps.some(canUndo);
    return { number, session: journal.session, sessionTurn, ...journal.about(), undone, files: [...new Set(files)] };
  });
}

/** Takes back the last turn that changed files, or all from `to` on. Hold `withFilesLocked` where others may work. */
export function undo(workspace: Workspace, { session, to, dryRun }: UndoOptions = {}): UndoReport {
  const all = turnsOf(workspace);
  const open = having(all, canUndo, session);
  if (to !== undefined && !all.some(({ journal }) => journal.number === to)) {
    throw new Failure("checkpoints.no_such_turn", { turn: to });
  }
  const chosen = to === undefined ? open.slice(-1) : open.filter(({ journal }) => journal.number >= to);
  if (chosen.length === 0) return reportOf("nothing", [], [sentence("checkpoints.nothing_to_undo")]);
  return replay(workspace, "undo", chosen.toReversed(), dryRun ? undefined : lastPass(all) + 1);
}

/** Takes back the last turn that changed files, in one session or in any. Calling it again goes further back. */
export function undoLastTurn(workspace: Workspace, session?: string): UndoReport {
  return undo(workspace, { session });
}

/** Takes back what a running turn has changed so far, for good. Says whether all of it went back. */
export function discardTurn(workspace: Workspace, session: string, turn: number): Promise<boolean> {
  return withFilesLocked(workspace, () => {
    const own = having(turnsOf(workspace), canUndo, session).filter(({ journal }) => journal.turn === turn);
    if (!replay(workspace, "undo", own, 0).complete) return false;
    for (const { journal, steps } of own)
      journal.mark(
        steps.map(({ index }) => index),
        { standing: "dropped", pass: 0 },
      );
    return true;
  });
}

/** Makes again what the latest undo took back. */
export function redo(workspace: Workspace, { session, dryRun }: Omit<UndoOptions, "to"> = {}): UndoReport {
  const all = turnsOf(workspace);
  const undone = having(all, canRedo, session);
  const latest = lastPass(undone);
  const chosen = undone.filter(({ steps }) => steps.some(({ pass }) => pass === latest));
  if (chosen.length === 0) return reportOf("nothing", [], [sentence("checkpoints.nothing_to_redo")]);
  return replay(workspace, "redo", chosen, dryRun ? undefined : latest);
}

function replay({ project }: Workspace, direction: Direction, turns: Turn[], pass?: number): UndoReport {
  const player = new Replay(project, direction, pass);
  for (const { journal, steps } of turns) player.check(journal, steps);
  const taken: Journal[] = [];
  for (const { journal, steps } of turns) {
    // A turn builds on the one before it, so none is begun while another is unfinished.
    if (player.hasFailed) break;
    player.take(journal, steps);
    taken.push(journal);
  }
  const left = [...player.left].map(([path, why]) =>
    sentence("checkpoints.left_alone", { name: player.shown(path), why }),
  );
  const files = [...left, ...player.lines()];
  const count = files.splice(MAX_LINES).length;
  if (count > 0) files.push(sentence("checkpoints.more", { count }));
  if (files.length === 0) files.push(sentence("checkpoints.already_so"));
  const headings = taken.map((journal) =>
    sentence("checkpoints.turn", {
      direction,
      preview: pass === undefined,
      turn: journal.number,
      prompt: journal.about().prompt,
    }),
  );
  const lines = [...headings, ...files];
  if (player.hasFailed) {
    return reportOf("failed", taken, [
      ...lines,
      sentence("checkpoints.try_again", { direction, folder: taken.at(-1)?.folder ?? "" }),
    ]);
  }
  const whole = direction === "undo" ? "undone" : "redone";
  return reportOf(left.length > 0 ? "partial" : whole, taken, lines);
}

function reportOf(outcome: UndoReport["outcome"], taken: Journal[], lines: string[]): UndoReport {
  const found = outcome !== "nothing";
  const text = (outcome === "redone" ? lines : [...lines, sentence("checkpoints.not_covered")]).join(
    found ? "\n" : " ",
  );
  const complete = outcome === "undone" || outcome === "redone";
  return { outcome, found, complete, turns: taken.map(({ number }) => number), text };
}
