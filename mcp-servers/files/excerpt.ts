import { sentence } from "../../src/messages/index.ts";
import { plural } from "../../src/messages/words.ts";
import { Failure } from "../../src/platform/errors.ts";
import type { LineRange } from "./seen.ts";

const MAX_LINE_CHARACTERS = 2000;

export interface LineWindow {
  first: number;
  limit: number;
  /** Characters. */
  room: number;
  /** Leave the line numbers out, since a small model copies them into its edits. */
  bare?: boolean;
}

export interface Excerpt {
  /** The lines, with nothing added. */
  lines: string[];
  /** The same for the model: it says how to read on, or why there are no lines. */
  text: string;
  /** Empty where a line had to be cut. */
  shown: LineRange[];
  hasCutLine: boolean;
}

export const looksBinary = (text: string): boolean => text.slice(0, 8000).includes("\0");

/** Some lines of a text that comes in pieces. */
export async function excerptOf(
  name: string,
  pieces: AsyncIterable<string> | string[],
  { first, limit, room, bare }: LineWindow,
): Promise<Excerpt> {
  const lines: string[] = [];
  let used = 0;
  let total = 0;
  let hasCutLine = false;
  let hasMore = false;
  for await (const item of linesFrom(name, pieces, first)) {
    total = item.number;
    if (item.line === undefined) continue;
    const isLong = item.line.length > MAX_LINE_CHARACTERS;
    const line = isLong ? `${item.line.slice(0, MAX_LINE_CHARACTERS)}[… line cut]` : item.line.replace(/\r$/, "");
    used += line.length + 8;
    hasMore = lines.length >= limit || (used > room && lines.length > 0);
    if (hasMore) break;
    hasCutLine ||= isLong;
    lines.push(bare ? line : `${total}\t${line}`);
  }
  const next = first + lines.length;
  const none = total === 0 ? sentence("outcome.empty_file", { name }) : `${name} has only ${plural(total, "line")}.`;
  const more = hasMore ? `\n[More follows: read on with offset ${next}.]` : "";
  const text = lines.length > 0 ? lines.join("\n") + more : none;
  const shown = hasCutLine ? [] : [{ first, last: hasMore ? next - 1 : Number.POSITIVE_INFINITY }];
  return { lines, text, shown, hasCutLine };
}

/** Each line from `first` on, of which a long one is not kept whole. The last item has the count of all lines. */
async function* linesFrom(
  name: string,
  pieces: AsyncIterable<string> | string[],
  first: number,
): AsyncGenerator<{ number: number; line?: string }> {
  let number = 1;
  let line = "";
  let isOpen = false;
  for await (const piece of pieces) {
    if (number === 1 && looksBinary(piece)) throw new Failure("files.not_text", { name });
    for (let start = 0; start < piece.length; ) {
      const end = piece.indexOf("\n", start);
      if (number >= first && line.length <= MAX_LINE_CHARACTERS) line += piece.slice(start, end < 0 ? undefined : end);
      isOpen = end < 0;
      if (isOpen) break;
      if (number >= first) yield { number, line };
      number++;
      line = "";
      start = end + 1;
    }
  }
  yield isOpen ? { number, line: number >= first ? line : undefined } : { number: number - 1 };
}
