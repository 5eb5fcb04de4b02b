import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk, structuredPatch } from "diff";
import { sentence } from "../messages/index.ts";

const PATIENCE_MS = 1000;
const CONTEXT_LINES = 3;

/**
 * The change from one text to another. Only the stretch that differs is split into lines, since those take many times
 * the room of their text. A stretch of over `maxCharacters` is cut, and the last line says so.
 */
export function unifiedDiff(
  name: string,
  before: string,
  after: string,
  maxCharacters = Number.POSITIVE_INFINITY,
): string {
  const { start, tail } = sharedEnds(before, after);
  const stretches = [before, after].map((text) => text.slice(start, text.length - tail));
  const isCut = stretches.some((stretch) => stretch.length > maxCharacters);
  // Both are cut after the same number of lines, or the cut itself would show as a change.
  const lineLimit = isCut ? Math.min(...stretches.map((stretch) => linesWithin(stretch, maxCharacters))) : 0;
  const [old = "", fresh = ""] = isCut
    ? stretches.map((text) => firstLines(text, lineLimit, maxCharacters))
    : stretches;
  const options = { context: CONTEXT_LINES, timeout: PATIENCE_MS, stripTrailingCr: true };
  const hunks = structuredPatch(name, name, old, fresh, undefined, undefined, options)?.hunks ?? [
    wholeHunk(old, fresh),
  ];
  const skipped = lineEndsBefore(before, start);
  for (const hunk of hunks) {
    hunk.oldStart += skipped;
    hunk.newStart += skipped;
  }
  const patch = { oldFileName: name, newFileName: name, oldHeader: undefined, newHeader: undefined, hunks };
  return formatPatch(patch, FILE_HEADERS_ONLY) + (isCut ? `[${sentence("checkpoints.diff_cut")}]\n` : "");
}

/** How many characters of whole lines both texts start and end with, less the lines that a diff shows as context. */
function sharedEnds(a: string, b: string): { start: number; tail: number } {
  let { head: start, tail } = commonEnds(a, b);
  for (let line = 0; line <= CONTEXT_LINES; line++) {
    const from = start - (line === 0 ? 1 : 2);
    start = from < 0 ? 0 : a.lastIndexOf("\n", from) + 1;
    const lineEnd = a.indexOf("\n", a.length - tail);
    tail = lineEnd < 0 ? 0 : a.length - lineEnd - 1;
  }
  return { start, tail };
}

/** How many characters two strings share at their start, and how many more at their end. */
export function commonEnds(a: string, b: string): { head: number; tail: number } {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && a.charCodeAt(head) === b.charCodeAt(head)) head++;
  while (tail < shorter - head && a.charCodeAt(a.length - 1 - tail) === b.charCodeAt(b.length - 1 - tail)) tail++;
  return { head, tail };
}

function lineEndsBefore(text: string, offset: number): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function linesWithin(text: string, characters: number): number {
  return text.length <= characters ? Number.MAX_SAFE_INTEGER : Math.max(1, lineEndsBefore(text, characters));
}

function firstLines(text: string, count: number, characters: number): string {
  const lines = text
    .slice(0, characters)
    .toWellFormed()
    .split(/(?<=\n)/);
  return lines.slice(0, count).join("");
}

/** Where finding the shortest diff takes too long, the whole of both is still exact. */
function wholeHunk(old: string, fresh: string): StructuredPatchHunk {
  const signed = (text: string, sign: string): string[] =>
    (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => sign + line.replace(/\r?\n$/, ""));
  const removed = signed(old, "-");
  const added = signed(fresh, "+");
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: [...removed, ...added] };
}
