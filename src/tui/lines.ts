import { inspect, stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { wrapToColumns } from "../platform/columns.ts";
import { printable } from "../platform/text.ts";
import { dim, glyph } from "./theme.ts";

export const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });

/** Foreign text, made safe to print and to measure. Everything that we did not write goes through here. */
export function shown(text: string): string {
  return printable(text).replaceAll("\t", "    ");
}

/** Breaks styled text at spaces where it can, dropping the space at each break. */
export function wrap(text: string, width: number): string[] {
  return text.split("\n").flatMap((line) => {
    if (stringWidth(line) <= width) return [line];
    const lead = /^ */.exec(line)?.[0].slice(0, width / 2) ?? "";
    const room = Math.max(2, width - lead.length);
    // Japanese has no spaces to break at, so an unbroken run of it would be moved whole to the next row.
    const isJapanese = /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(line);
    const isChinese = !isJapanese && /\p{sc=Han}/u.test(line);
    const wordWrap = !isChinese && !/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{8}/u.test(line);
    const rows = wrapAnsi(isChinese ? withChineseBreaks(line.trimStart(), room) : line, room, {
      hard: true,
      wordWrap,
    }).split("\n");
    return rows.map((row) => lead + row);
  });
}

/** The escape that ends a style, by the one that begins it. */
const STYLE_ENDS = new Map(
  Object.values(inspect.colors).map((codes) => [`\x1b[${codes?.[0]}m`, `\x1b[${codes?.[1]}m`]),
);

/** Breaks a styled line where its plain text would break: between characters, but not in a word or before a comma. */
function withChineseBreaks(line: string, width: number): string {
  const broken = wrapToColumns(stripVTControlCharacters(line), width);
  let at = 0;
  let styles: string[] = [];
  return line.replace(/\p{Cc}\[[\d;]*m|./gsu, (piece) => {
    if (/^\p{Cc}\[/u.test(piece)) {
      styles = STYLE_ENDS.has(piece) ? [...styles, piece] : styles.filter((style) => STYLE_ENDS.get(style) !== piece);
      return piece;
    }
    let lineBreak = "";
    if (broken[at] === "\n") {
      // Each row is drawn by itself, so it ends and begins its own styles.
      lineBreak = [...styles.map((style) => STYLE_ENDS.get(style)), "\n", ...styles].join("");
      at++;
    }
    // The spaces at a break are dropped.
    if (piece === " " && broken[at] !== " ") return lineBreak;
    at += piece.length;
    return lineBreak + piece;
  });
}

/** Breaks at the edge and keeps every space, for code, commands and output. */
export function fold(text: string, width: number): string[] {
  return wrapAnsi(text, Math.max(2, width), { hard: true, wordWrap: false, trim: false }).split("\n");
}

/** Foreign text in full, behind a bar that tells it from our own. */
export function quoted(text: string, width: number): string[] {
  return fold(shown(text), width - 4).map((row) => `  ${dim(glyph.bar)} ${row}`);
}

/** Foreign text as one row of at most `width` columns. */
export function clip(text: string, width: number): string {
  const line = shown(text.slice(0, width * 8)).replace(/\s*\n\s*/g, " ");
  if (stringWidth(line) <= width) return line;
  let kept = "";
  let room = width - 1;
  for (const { segment } of graphemes.segment(line)) {
    room -= stringWidth(segment);
    if (room < 0) break;
    kept += segment;
  }
  return `${kept}…`;
}

export function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - stringWidth(text)));
}

/** Puts `first` before the first row and lines the others up under it. */
export function hang(first: string, rows: string[]): string[] {
  const rest = " ".repeat(stringWidth(first));
  return rows.map((row, index) => (index === 0 ? first : rest) + row);
}

/** The start of the `size` items out of `count` that are in view when `focus` has to be. */
export function scrollTo(focus: number, count: number, size: number): number {
  return Math.max(0, Math.min(focus - Math.floor(size / 2), count - size));
}
