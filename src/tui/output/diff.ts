import { toldDiffNote } from "../../agent/told.ts";
import { fold, shown } from "../lines.ts";
import { bold, dim, green, red, type Style } from "../theme.ts";

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const STYLES: Record<string, Style> = { "+": green, "-": red, "\\": dim };

/** A unified diff with line numbers. The signs stay, so that it reads without colour. */
export function diffRows(diff: string, width: number, { names = false } = {}): string[] {
  const rows: string[] = [];
  // For each side of the hunk, the number of its next line and how many of its lines are still to come.
  let before = { line: 0, left: 0 };
  let after = { line: 0, left: 0 };
  let hunks = 0;
  let oldName = "";
  for (const line of shown(diff).replace(/\n$/, "").split("\n")) {
    const sign = line.charAt(0);
    const hunk = HUNK.exec(line);
    // The lines are counted, because inside a hunk "--- x" is a removed line and not a heading.
    if (before.left > 0 || after.left > 0 || sign === "\\") {
      const number = sign === "\\" ? "" : String(sign === "-" ? before.line : after.line);
      if (sign !== "+" && sign !== "\\") before = { line: before.line + 1, left: before.left - 1 };
      if (sign !== "-" && sign !== "\\") after = { line: after.line + 1, left: after.left - 1 };
      for (const [index, row] of fold(line.slice(1), width - 8).entries()) {
        rows.push(`${dim((index === 0 ? number : "").padStart(5))} ${(STYLES[sign] ?? String)(`${sign} ${row}`)}`);
      }
    } else if (hunk) {
      before = { line: Number(hunk[1]), left: Number(hunk[2] ?? 1) };
      after = { line: Number(hunk[3]), left: Number(hunk[4] ?? 1) };
      if (hunks++ > 0) rows.push(dim("  ..."));
    } else if (line.startsWith("--- ")) {
      oldName = line.slice(4);
    } else if (line.startsWith("+++ ")) {
      if (names || hunks > 0) rows.push(...fold(bold(line.includes("/dev/null") ? oldName : line.slice(4)), width));
      hunks = 0;
    } else if (!/^(Index: |={8})/.test(line)) {
      rows.push(...fold(toldDiffNote(line), width));
    }
  }
  return rows;
}
