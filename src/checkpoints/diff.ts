import { readFileSync, statSync } from "node:fs";
import type { Config } from "../config/schema.ts";
import { sentence } from "../messages/index.ts";
import { isInside, shownPath } from "../platform/paths.ts";
import { decodeText } from "../platform/text.ts";
import { ABSENT, identity, isSame, MAX_COPY_BYTES, type State, stateOf } from "./state.ts";
import { journals, type Workspace } from "./turns.ts";
import { unifiedDiff } from "./unified-diff.ts";

interface Original {
  state: State;
  content(): Buffer | undefined;
}

/** Each file that a session changed, from how it first found it to how it is now. */
export function sessionDiff(workspace: Workspace & { config?: Pick<Config, "files"> }, session: string): string {
  const originals = new Map<string, Original>();
  const moves: string[] = [];
  const shown = (path: string): string => shownPath(workspace.project, path);
  for (const journal of journals(workspace, session)) {
    for (const change of journal.changes()) {
      if ("movedFrom" in change) {
        moves.push(
          `${sentence("checkpoints.diff_moved", { from: shown(change.movedFrom), to: shown(change.path) })}\n`,
        );
        for (const [path, original] of [...originals].filter(([known]) => isInside(change.movedFrom, known))) {
          originals.delete(path);
          originals.set(change.path + path.slice(change.movedFrom.length), original);
        }
      } else if (!originals.has(change.path)) {
        const state = change.before;
        originals.set(change.path, {
          state,
          content: () => (state.kind === "file" ? journal.copyOf(state.hash) : undefined),
        });
      }
    }
  }
  const legacy = workspace.config?.files.encoding;
  return [...moves, ...[...originals].map(([path, original]) => fileDiff(path, shown(path), original, legacy))].join(
    "",
  );
}

function fileDiff(path: string, name: string, original: Original, legacy?: string): string {
  const [was, now] = [original.state, stateOf(path)].map((state) => (state.kind === "folder" ? ABSENT : state)) as [
    State,
    State,
  ];
  if (isSame(was, now)) return "";
  if (now.kind === "link") return `${sentence("checkpoints.diff_link", { name, target: now.target })}\n`;
  if (identity(was) === identity(now)) return `${sentence("checkpoints.diff_mode", { name })}\n`;
  const isTooLarge = now.kind === "file" && statSync(path).size > MAX_COPY_BYTES;
  if (was.kind === "lost" || isTooLarge) return `${sentence("checkpoints.diff_no_copy", { name })}\n`;
  const before = decodeText(original.content() ?? Buffer.alloc(0), legacy);
  const after = now.kind === "file" ? decodeText(readFileSync(path), legacy) : "";
  if (`${before}${after}`.includes("\0")) return `${sentence("checkpoints.diff_binary", { name })}\n`;
  if (before !== after) return unifiedDiff(name, before, after);
  if (now.kind === "absent") return `${sentence("checkpoints.diff_removed", { name })}\n`;
  return `${sentence(was.kind === "absent" ? "checkpoints.diff_empty" : "checkpoints.diff_encoding", { name })}\n`;
}
