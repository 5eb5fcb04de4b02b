import { commonEnds } from "../../../src/checkpoints/unified-diff.ts";
import { lineEndNear } from "./lines.ts";

const PARTS_PER_JOIN = 4096;

/** Where `wanted` starts in a text. */
export function exactStarts(text: string, wanted: string, overlapping: boolean): number[] {
  const starts: number[] = [];
  const stride = overlapping ? 1 : wanted.length;
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + stride)) starts.push(at);
  return starts;
}

/**
 * Puts `to` for `from` at each start. The starts and both strings count a line end as one character, whatever the
 * text has. Only what differs is replaced, so that every other character stays.
 */
export function replaceExactly(text: string, starts: number[], from: string, to: string): string {
  const { head, tail } = commonEnds(from, to);
  const inserted = to.slice(head, to.length - tail);
  const offsetInText = offsetMapper(text);
  let result = "";
  let parts: string[] = [];
  let copied = 0;
  for (const start of starts) {
    const begin = offsetInText(start + head);
    parts.push(text.slice(copied, begin));
    parts.push(inserted.includes("\n") ? inserted.replaceAll("\n", lineEndNear(text, begin)) : inserted);
    copied = offsetInText(start + from.length - tail);
    // A million small strings would take many times the room of their text.
    if (parts.length >= PARTS_PER_JOIN) {
      result += parts.join("");
      parts = [];
    }
  }
  return result + parts.join("") + text.slice(copied);
}

/** From offsets in the text without CR, given in rising order, to offsets in the text itself. */
export function offsetMapper(text: string): (offset: number) => number {
  let skipped = 0;
  let next = text.indexOf("\r\n");
  return (offset) => {
    while (next >= 0 && next < offset + skipped) {
      skipped++;
      next = text.indexOf("\r\n", next + 2);
    }
    return offset + skipped;
  };
}
