import { lstatSync, readFileSync } from "node:fs";
import type { Config } from "../config/schema.ts";
import { unlessMissing } from "../platform/errors.ts";
import { shownPath } from "../platform/paths.ts";
import { decodeText } from "../platform/text.ts";
import { journals, type Workspace } from "./journal.ts";
import { unifiedDiff } from "./unified-diff.ts";

/** Each file that the file tools touched in a session, from how they first found it to how it is now. */
export function sessionDiff(workspace: Workspace & { config?: Pick<Config, "files"> }, session: string): string {
  const first = new Map<string, Buffer>();
  const moves: string[] = [];
  const shown = (path: string): string => shownPath(workspace.project, path);
  for (const journal of journals(workspace, session)) {
    for (const change of journal.changes()) {
      if ("movedFrom" in change) {
        moves.push(`moved ${shown(change.movedFrom)} to ${shown(change.path)}\n`);
        const earlier = first.get(change.movedFrom);
        if (earlier && first.delete(change.movedFrom)) first.set(change.path, earlier);
      } else if (!first.has(change.path)) {
        first.set(
          change.path,
          (change.before.kind === "file" && journal.copyOf(change.before.hash)) || Buffer.alloc(0),
        );
      }
    }
  }
  const diffs = [...first].map(([path, bytes]) => {
    const legacy = workspace.config?.files.encoding;
    const before = decodeText(bytes, legacy);
    const after = unlessMissing(() => lstatSync(path))?.isFile() ? decodeText(readFileSync(path), legacy) : "";
    if (before === after) return "";
    return `${before}${after}`.includes("\0")
      ? `binary file ${shown(path)} changed\n`
      : unifiedDiff(shown(path), before, after);
  });
  return [...moves, ...diffs].join("");
}
