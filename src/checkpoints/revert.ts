import { mkdirSync, readdirSync, rmdirSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname } from "node:path";
import { Failure, messageOf } from "../platform/errors.ts";
import { realPath, shownPath } from "../platform/paths.ts";
import { rename } from "../platform/rename.ts";
import { writeAtomic } from "../platform/stored.ts";
import { type Change, type Journal, journals, type Workspace } from "./journal.ts";
import { fingerprint, identity, type State, stateOf } from "./state.ts";

export interface UndoReport {
  /** Whether there was a turn to undo. */
  found: boolean;
  /** Whether all of it was undone. */
  complete: boolean;
  text: string;
}

const NOT_COVERED = "What shell commands changed is not covered.";
const MAX_LINES = 40;

/** Takes back the last turn that changed files, in one session or in any. Calling it again goes further back. */
export function undoLastTurn(workspace: Workspace, session?: string): UndoReport {
  const journal = journals(workspace, session).findLast((turn) => turn.changes().length > 0);
  if (!journal) return { found: false, complete: false, text: `There are no file changes to undo. ${NOT_COVERED}` };
  const changes = journal.changes().reverse();
  const shown = (path: string): string => shownPath(workspace.project, path);
  const lacking = changes.find(
    (change) => "before" in change && change.before.kind === "file" && !journal.copyOf(change.before.hash),
  );
  if (lacking) {
    throw new Failure(
      `Nothing was undone: the saved copy of ${shown(lacking.path)} is missing or damaged. Delete ${journal.folder} to skip this turn.`,
    );
  }
  const done = new Map<string, string>();
  const left = new Map<string, string>();
  const remaining: Change[] = [];
  let failed = false;
  for (const change of changes) {
    try {
      const obstacle = left.get(change.path) ?? obstacleTo(change);
      if (obstacle) left.set(change.path, obstacle);
      else {
        const outcome = "movedFrom" in change ? moveBack(change, shown) : restore(change, journal);
        if (outcome) done.set(change.path, outcome);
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
  const lines = [...left].map(([path, why]) => `Left ${shown(path)} alone: ${why}.`);
  lines.push(...[...done].map(([path, outcome]) => `${shown(path)}: ${outcome}`));
  if (lines.length > MAX_LINES) lines.splice(MAX_LINES, lines.length, `…and ${lines.length - MAX_LINES} more.`);
  if (failed) lines.push(`Mend that and undo again, or delete ${journal.folder} to skip this turn.`);
  return { found: true, complete: left.size === 0, text: [...lines, NOT_COVERED].join("\n") };
}

function obstacleTo(change: Change): string | undefined {
  const changed = "it has changed since";
  if (realPath(dirname(change.path)) !== dirname(change.path)) return "its folder has become a link";
  if ("movedFrom" in change) {
    if (neverMoved(change)) return undefined;
    if (fingerprint(change.path) !== change.fingerprint) return changed;
    const sameName = change.movedFrom.toLowerCase() === change.path.toLowerCase() && process.platform === "win32";
    return sameName || stateOf(change.movedFrom).kind === "absent" ? undefined : "something else now has its old name";
  }
  const now = identity(stateOf(change.path));
  if (change.before.kind === "lost") return now === "absent" ? "it was too large to keep a copy of" : undefined;
  return [change.before, change.after].map(identity).includes(now) ? undefined : changed;
}

type Move = Extract<Change, { movedFrom: string }>;

function neverMoved({ path, movedFrom, fingerprint: was }: Move): boolean {
  return stateOf(path).kind === "absent" && fingerprint(movedFrom) === was;
}

function moveBack(move: Move, shown: (path: string) => string): string | undefined {
  if (neverMoved(move)) return undefined;
  mkdirSync(dirname(move.movedFrom), { recursive: true });
  rename(move.path, move.movedFrom);
  return `moved back to ${shown(move.movedFrom)}`;
}

/** Returns what it did to a file. Folders come and go without a word. */
function restore({ path, before }: { path: string; before: State }, journal: Journal): string | undefined {
  const now = stateOf(path);
  if (identity(now) === identity(before) || before.kind === "lost") return undefined;
  if (now.kind === "folder") return void (readdirSync(path).length === 0 && rmdirSync(path));
  if (before.kind === "absent") {
    unlinkSync(path);
    return "removed";
  }
  mkdirSync(before.kind === "folder" ? path : dirname(path), { recursive: true });
  if (before.kind === "link") symlinkSync(before.target, path);
  if (before.kind === "file")
    writeAtomic(path, journal.copyOf(before.hash) as Buffer, now.kind === "absent" ? before.mode : undefined);
  return before.kind === "folder" ? undefined : "restored";
}
