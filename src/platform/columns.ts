// Lays out plain text by a terminal's columns, of which a Chinese character takes two.
// string-width and wrap-ansi also read colours and emoji, but take too long to load for `--help`.
import { eastAsianWidth } from "get-east-asian-width";

/** A line may break before any Chinese character or word, but not before a closing mark or after an opening one. */
const UNBROKEN = / *[“（《]*(?:\p{sc=Han}|[^\p{sc=Han} “（《，。；：、！？”）》]+|.)[，。；：、！？”）》]*/gu;

export function columnsOf(text: string): number {
  return [...text].reduce((sum, character) => sum + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}

export function padToColumns(text: string, columns: number): string {
  return text + " ".repeat(Math.max(0, columns - columnsOf(text)));
}

/** A word that is longer than a line, such as a path, stays whole. */
export function wrapToColumns(text: string, columns: number): string {
  return text.replace(/.+/g, (line) => {
    const rows = [""];
    for (const piece of line.match(UNBROKEN) ?? []) {
      const row = rows.pop() ?? "";
      if (row === "" || columnsOf(row + piece) <= columns) rows.push(row + piece);
      else rows.push(row, piece.trimStart());
    }
    return rows.join("\n");
  });
}
