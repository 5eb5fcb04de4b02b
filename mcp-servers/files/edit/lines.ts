/** One line in its parts. Joined, they are the line as it was. */
export interface Line {
  indent: string;
  /** Empty in a blank line. */
  body: string;
  trailing: string;
  /** Empty in the last line of a text. */
  end: string;
}

const PIECE_CHARACTERS = 16_384;
const SPACES = /[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g;
const SINGLE_QUOTES = /[\u2018-\u201b\u2032\uff07]/g;
const DOUBLE_QUOTES = /[\u201c-\u201f\u2033\uff02]/g;

/** Turns look-alike spaces and quotes into ASCII ones. Every character keeps its offset. */
export function withoutLookAlikes(text: string): string {
  return text.replace(SPACES, " ").replace(SINGLE_QUOTES, "'").replace(DOUBLE_QUOTES, '"');
}

export const isBlank = (character?: string): boolean => character === " " || character === "\t" || character === "\r";

export function skipBlanks(text: string, from: number): number {
  let at = from;
  while (isBlank(text[at])) at++;
  return at;
}

export function skipBlanksBack(text: string, from: number): number {
  let at = from;
  while (isBlank(text[at - 1])) at--;
  return at;
}

export function linesOf(text: string): Line[] {
  return text.split("\n").map((piece, index, pieces) => {
    const isLast = index === pieces.length - 1;
    const hasReturn = !isLast && piece.endsWith("\r");
    const line = hasReturn ? piece.slice(0, -1) : piece;
    const plain = withoutLookAlikes(line);
    const bodyEnd = skipBlanksBack(plain, plain.length);
    const bodyStart = Math.min(skipBlanks(plain, 0), bodyEnd);
    return {
      indent: line.slice(0, bodyStart),
      body: line.slice(bodyStart, bodyEnd),
      trailing: line.slice(bodyEnd),
      end: isLast ? "" : hasReturn ? "\r\n" : "\n",
    };
  });
}

/** In pieces, since one replace over a million lines takes many times the room of their text. */
export function withLf(text: string): string {
  if (!text.includes("\r\n")) return text;
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf("\n", start + PIECE_CHARACTERS) + 1 || text.length;
    pieces.push(text.slice(start, end).split("\r\n").join("\n"));
    start = end;
  }
  return pieces.join("");
}

/** The end of the line at an offset, or of the one before where that has none. */
export function lineEndNear(text: string, offset: number): string {
  const following = text.indexOf("\n", offset);
  return text[(following < 0 ? text.lastIndexOf("\n") : following) - 1] === "\r" ? "\r\n" : "\n";
}

/** The line of each offset, from 1. The offsets rise. */
export function lineNumbers(text: string, offsets: number[]): number[] {
  let line = 1;
  let next = text.indexOf("\n");
  return offsets.map((offset) => {
    while (next >= 0 && next < offset) {
      line++;
      next = text.indexOf("\n", next + 1);
    }
    return line;
  });
}
