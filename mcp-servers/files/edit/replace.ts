import { Failure } from "../../../src/platform/errors.ts";
import { exactStarts, offsetMapper, replaceExactly } from "./exact.ts";
import { isShiftedToMargin } from "./indentation.ts";
import { lineEndNear, lineNumbers, linesOf, skipBlanksBack, withLf, withoutLookAlikes } from "./lines.ts";
import { nearMiss } from "./near-miss.ts";
import { looseMatches, type Match } from "./places.ts";
import { restyle } from "./restyle.ts";

export interface EditRequest {
  from: string;
  to: string;
  all?: boolean;
  /** A small model wrote it, so new text that lacks its indentation or has line numbers is a slip. */
  small?: boolean;
  /** The text is bytes in an unknown encoding, so nothing in it is known to be a look-alike space or quote. */
  rawBytes?: boolean;
}

export interface Replacement {
  text: string;
  /** The line of each match, from 1. */
  lines: number[];
  /** The match was not exact, and the new text was fitted to the file's style. */
  fitted: boolean;
}

const LINE_NUMBER = /^ *(\d+)(\t|$)/;
const SURROUNDING_CHARACTERS = 3000;

/** Replaces an exact match, or else the one place that differs only in blanks, look-alikes or read's line numbers. */
export function replaceText(text: string, request: EditRequest): Replacement {
  const edit = { ...request, from: withLf(request.from), to: withLf(request.to) };
  if (edit.from === "") throw new Failure("files.empty_old_string");
  if (edit.from === edit.to) throw new Failure("files.same_strings");
  const exact = replaceExact(text, edit);
  if (exact) return exact;
  const bare = firstLineNumber(edit.from) === undefined ? undefined : withoutLineNumbers(edit);
  const loose = replaceLoose(text, edit) ?? (bare && replaceLoose(text, bare, { mustStartLine: true }));
  if (!loose) throw nearMiss(text, (bare ?? edit).from);
  if (loose.text === text) throw new Failure("files.already_so");
  return loose;
}

function replaceExact(text: string, edit: EditRequest): Replacement | undefined {
  const { from, all } = edit;
  const plain = withLf(text);
  // Overlapping matches are ambiguous too.
  const starts = exactStarts(plain, from, !all);
  const [start] = starts;
  if (start === undefined) return undefined;
  const lines = lineNumbers(plain, starts);
  if (starts.length > 1 && !all)
    throw new Failure("files.ambiguous", { count: lines.length, lines: lines.slice(0, 20) });
  const lineStart = skipBlanksBack(plain, start);
  const isOneWholeLine = starts.length === 1 && (lineStart === 0 || plain[lineStart - 1] === "\n");
  const isNumbered = edit.small && firstLineNumber(edit.to) === lines[0] && /\t/.test(edit.to) && !/^ *\d/.test(from);
  const to = isOneWholeLine && isNumbered ? withoutLineNumbers(edit).to : edit.to;
  if (isOneWholeLine && (to !== edit.to || lacksIndentation(plain.slice(lineStart, start), edit))) {
    const fitted = replaceLoose(text, { ...edit, to }, { startingAt: offsetMapper(text)(lineStart) });
    if (fitted) return fitted;
  }
  return { text: replaceExactly(text, starts, from, to), lines, fitted: false };
}

/** One line with too little indentation still matches exactly, but the lines put in its place would be too shallow. */
function lacksIndentation(missing: string, { from, to, small }: EditRequest): boolean {
  if (!missing || from.trimEnd().includes("\n") || !to.trimEnd().includes("\n")) return false;
  return /^[ \t]/.test(from) || (small === true && isShiftedToMargin(linesOf(to), missing));
}

function replaceLoose(
  text: string,
  edit: EditRequest,
  only: { mustStartLine?: boolean; startingAt?: number } = {},
): Replacement | undefined {
  const { from, to, opensLine, closesLine } = withoutSharedLineEnds(edit);
  const old = linesOf(from);
  const wanted = { lines: old, mustStartLine: opensLine || only.mustStartLine === true, mustEndLine: closesLine };
  const loose = looseMatches(edit.rawBytes ? text : withoutLookAlikes(text), wanted).filter(
    ({ start }) => start === (only.startingAt ?? start),
  );
  const exact = only.mustStartLine ? loose.filter(({ start, end }) => withLf(text.slice(start, end)) === from) : [];
  const matches = exact.length > 0 ? exact : loose;
  const [match] = matches;
  if (!match) return undefined;
  const lines = lineNumbers(
    text,
    matches.map(({ start }) => start),
  );
  if (matches.length > 1) throw new Failure("files.ambiguous_loosely", { lines: lines.slice(0, 20) });
  const fitted = fit(text, match, from, to);
  if (fitted === undefined) return undefined;
  return { text: text.slice(0, match.start) + fitted + text.slice(match.end), lines, fitted: true };
}

function fit(text: string, { start, end, startsLine }: Match, from: string, to: string): string | undefined {
  const block = {
    old: linesOf(from),
    found: linesOf(text.slice(start, end)),
    fresh: linesOf(to),
    startsLine,
    surroundings: `\n${text.slice(Math.max(0, start - SURROUNDING_CHARACTERS), end + SURROUNDING_CHARACTERS)}`,
  };
  return restyle(block, lineEndNear(text, start));
}

/** A line end that opens or closes both strings only says that whole lines are meant, even at an end of the file. */
function withoutSharedLineEnds({ from, to }: EditRequest) {
  const opening = /^[ \t]*\n/;
  const closing = /\n[ \t]*$/;
  const opensLine = opening.test(from) && opening.test(to);
  const opened = (text: string): string => (opensLine ? text.replace(opening, "") : text);
  const closesLine = closing.test(opened(from)) && closing.test(opened(to));
  const bare = (text: string): string => (closesLine ? opened(text).replace(closing, "") : opened(text));
  return { from: bare(from), to: bare(to), opensLine, closesLine };
}

/** The number of the first line, if the lines are numbered in turn as read numbers them. */
function firstLineNumber(text: string): number | undefined {
  const numbers = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => Number(LINE_NUMBER.exec(line)?.[1]));
  return numbers.every((number, index) => number - index === numbers[0]) ? numbers[0] : undefined;
}

/** A number alone on its line is a blank line's number only where other lines are numbered too. */
function withoutLineNumbers(edit: EditRequest): EditRequest {
  const strip = (text: string): string =>
    /^ *\d+\t/m.test(text) ? text.replace(new RegExp(LINE_NUMBER, "gm"), "") : text;
  return { ...edit, from: strip(edit.from), to: strip(edit.to) };
}
