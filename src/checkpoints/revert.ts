import { mkdirSync, readdirSync, rmdirSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname } from "node:path";
import { sentence } from "../messages/index.ts";
import { Failure, messageOf } from "../platform/errors.ts";
import { realPath, shownPath } from "../platform/paths.ts";
import { rename } from "../platform/rename.ts";
import { writeAtomic } from "../platform/stored.ts";
import { type Change, type Journal, journals, type Workspace } from "./journal.ts";
import { fingerprint, identity, type State, stateOf } from "./state.ts";

export interface UndoReport {
  /**
   * `partial`: what had changed since was left alone, and the turn is over.
   * `failed`: a file could not be put back, and the turn is kept for another try.
   */
  outcome: "nothing" | "undone" | "partial" | "failed";
  /** Whether there was a turn to undo. */
  found: boolean;
  /** Whether all of it was undone. */
  complete: boolean;
  text: string;
}

type Shown = (path: string) => string;

const MAX_LINES = 40;

/** Takes back the last turn that changed files, in one session or in any. Calling it again goes further back. */
export function undoLastTurn(workspace: Workspace, session?: string): UndoReport {
  const journal = journals(workspace, session).findLast((turn) => turn.changes().length > 0);
  if (!journal) return reportOf("nothing", [sentence("checkpoints.nothing_to_undo")]);
  const changes = journal.changes().reverse();
  const shown: Shown = (path) => shownPath(workspace.project, path);
  const lacking = changes.find(
    (change) => "before" in change && change.before.kind === "file" && !journal.copyOf(change.before.hash),
  );
  if (lacking) throw new Failure("checkpoints.copy_missing", { name: shown(lacking.path), folder: journal.folder });
  const done = new Map<string, string>();
  const left = new Map<string, string>();
  const remaining: Change[] = [];
  let failed = false;
  for (const change of changes) {
    try {
      const obstacle = left.get(change.path) ?? obstacleTo(change);
      if (obstacle) left.set(change.path, obstacle);
      else {
        const line = "movedFrom" in change ? moveBack(change, shown) : restore(change, journal, shown);
        if (line) done.set(change.path, line);
      }
    } catch (error) {
      // One file that is locked, or a link that Windows lets only an administrator make, must not hold up the rest.
      failed = true;
      left.set(change.path, messageOf(error));
    }
    if (left.has(change.path)) remaining.unshift(change);
  }
  if (failed) journal.keepOnly(remaining);
  else journal.remove();
  const leftLines = [...left].map(([path, why]) => sentence("checkpoints.left_alone", { name: shown(path), why }));
  const lines = [...leftLines, ...done.values()];
  const count = lines.splice(MAX_LINES).length;
  if (count > 0) lines.push(sentence("checkpoints.more", { count }));
  if (failed) return reportOf("failed", [...lines, sentence("checkpoints.try_again", { folder: journal.folder })]);
  if (lines.length === 0) lines.push(sentence("checkpoints.already_undone"));
  return reportOf(left.size > 0 ? "partial" : "undone", lines);
}

function reportOf(outcome: UndoReport["outcome"], lines: string[]): UndoReport {
  const found = outcome !== "nothing";
  const text = [...lines, sentence("checkpoints.not_covered")].join(found ? "\n" : " ");
  return { outcome, found, complete: outcome === "undone", text };
}

function obstacleTo(change: Change): string | undefined {
  const changed = sentence("checkpoints.changed_since");
  if (realPath(dirname(change.path)) !== dirname(change.path)) return sentence("checkpoints.folder_is_link");
  if ("movedFrom" in change) {
    if (neverMoved(change)) return undefined;
    if (fingerprint(change.path) !== change.fingerprint) return changed;
    const sameName = change.movedFrom.toLowerCase() === change.path.toLowerCase() && process.platform === "win32";
    return sameName || stateOf(change.movedFrom).kind === "absent" ? undefined : sentence("checkpoints.name_taken");
  }
  const now = identity(stateOf(change.path));
  if (change.before.kind === "lost") return now === "absent" ? sentence("checkpoints.no_copy") : undefined;
  return [change.before, change.after].map(identity).includes(now) ? undefined : changed;
}

type Move = Extract<Change, { movedFrom: string }>;

function neverMoved({ path, movedFrom, fingerprint: was }: Move): boolean {
  return stateOf(path).kind === "absent" && fingerprint(movedFrom) === was;
}

function moveBack(move: Move, shown: Shown): string | undefined {
  if (neverMoved(move)) return undefined;
  mkdirSync(dirname(move.movedFrom), { recursive: true });
  rename(move.path, move.movedFrom);
  return sentence("checkpoints.moved_back", { name: shown(move.path), to: shown(move.movedFrom) });
}

/** Returns what it did to a file. Folders come and go without a word. */
function restore(
  { path, before }: { path: string; before: State },
  journal: Journal,
  shown: Shown,
): string | undefined {
  const now = stateOf(path);
  if (identity(now) === identity(before) || before.kind === "lost") return undefined;
  if (now.kind === "folder") {
    if (readdirSync(path).length === 0) rmdirSync(path);
    return undefined;
  }
  if (before.kind === "absent") {
    unlinkSync(path);
    return sentence("checkpoints.removed", { name: shown(path) });
  }
  mkdirSync(before.kind === "folder" ? path : dirname(path), { recursive: true });
  if (before.kind === "link") symlinkSync(before.target, path);
  if (before.kind === "file")
    writeAtomic(path, journal.copyOf(before.hash) as Buffer, now.kind === "absent" ? before.mode : undefined);
  return before.kind === "folder" ? undefined : sentence("checkpoints.restored", { name: shown(path) });
}
