import { readFileSync } from "node:fs";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { shownPath } from "../platform/paths.ts";
import { decodeText } from "../platform/text.ts";
import { journals, type Workspace } from "./journal.ts";
import { stateOf } from "./state.ts";

const PATIENCE_MS = 1000;

export function unifiedDiff(name: string, before: string, after: string): string {
  const options = { context: 3, timeout: PATIENCE_MS, stripTrailingCr: true, headerOptions: FILE_HEADERS_ONLY };
  const lines = (text: string, sign: string): string[] =>
    (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => `${sign}${line.replace(/\r?\n$/, "")}\n`);
  // Where finding the shortest diff takes too long, the whole of both is still exact.
  const whole = (): string => {
    const [removed, added] = [lines(before, "-"), lines(after, "+")];
    return `--- ${name}\n+++ ${name}\n@@ -1,${removed.length} +1,${added.length} @@\n${removed.join("")}${added.join("")}`;
  };
  return createTwoFilesPatch(name, name, before, after, undefined, undefined, options) ?? whole();
}

/** Each file that the file tools touched in a session, from how they first found it to how it is now. */
export function sessionDiff(workspace: Workspace, session: string): string {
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
    const [before, after] = [decodeText(bytes), stateOf(path).kind === "file" ? decodeText(readFileSync(path)) : ""];
    if (before === after) return "";
    return `${before}${after}`.includes("\0")
      ? `binary file ${shown(path)} changed\n`
      : unifiedDiff(shown(path), before, after);
  });
  return [...moves, ...diffs].join("");
}
