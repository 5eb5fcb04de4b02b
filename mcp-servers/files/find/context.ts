// Shows matches as grep does: a colon marks a matching line, and a dash one that stands near it.
import { statSync } from "node:fs";
import { readText } from "../../../src/platform/text.ts";
import { MAX_EDIT_BYTES } from "../seen.ts";

export const MAX_COLUMNS = 300;

export interface Match {
  file: string;
  line: number;
  text: string;
}

type Shown = (file: string) => string;

export const matchLine = ({ file, line, text }: Match, shown: Shown): string => `${shown(file)}:${line}:${text}`;

/** `matches` are in the order of their files and lines. */
export function withContext(matches: Match[], around: number, shown: Shown, legacy: string): string[] {
  const blocks = [...Map.groupBy(matches, ({ file }) => file)].flatMap(([file, found]) => {
    if (statSync(file).size > MAX_EDIT_BYTES) {
      return [
        [
          ...found.map((match) => matchLine(match, shown)),
          `[${shown(file)} is too large for context. Read it at an offset.]`,
        ],
      ];
    }
    const lines = readText(file, legacy)
      .replace(/\r?\n$/, "")
      .split(/\r?\n/);
    const byLine = new Map(found.map((match) => [match.line, match]));
    const ranges: { first: number; last: number }[] = [];
    for (const { line } of found) {
      const [first, last] = [Math.max(1, line - around), Math.max(line, Math.min(lines.length, line + around))];
      const before = ranges.at(-1);
      if (before && first <= before.last + 1) before.last = last;
      else ranges.push({ first, last });
    }
    const lineAt = (number: number): string => {
      const match = byLine.get(number);
      const text = lines[number - 1] ?? "";
      const cut = text.length > MAX_COLUMNS ? `${text.slice(0, MAX_COLUMNS).toWellFormed()}[…]` : text;
      return match ? matchLine(match, shown) : `${shown(file)}-${number}-${cut.replaceAll("\0", "␀")}`;
    };
    return ranges.map(({ first, last }) =>
      Array.from({ length: last - first + 1 }, (_, index) => lineAt(first + index)),
    );
  });
  return blocks.flatMap((block, index) => (index > 0 ? ["--", ...block] : block));
}
