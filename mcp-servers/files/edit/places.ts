import { isBlank, type Line, skipBlanks, skipBlanksBack, withoutLookAlikes } from "./lines.ts";

/** A stretch of the file that has as many lines as what was looked for. */
export interface Match {
  start: number;
  end: number;
  /** False where other text comes before it on its first line. */
  startsLine: boolean;
}

export interface Wanted {
  lines: Line[];
  mustStartLine: boolean;
  mustEndLine: boolean;
}

const MAX_MATCHES = 1000;

/**
 * The places whose lines are the wanted ones, apart from the blanks at each line's start and end. The first and the
 * last line may be part of a line in the file, but never part of a word.
 */
export function looseMatches(text: string, wanted: Wanted): Match[] {
  const bodies = wanted.lines.map(({ body }) => withoutLookAlikes(body));
  const blankLines = bodies.findIndex(Boolean);
  const anchor = bodies[blankLines];
  if (anchor === undefined) return [];
  const matches: Match[] = [];
  for (let at = text.indexOf(anchor); at >= 0 && matches.length < MAX_MATCHES; at = text.indexOf(anchor, at + 1)) {
    const bodyEnd = endOfBodies(text, at, bodies.slice(blankLines));
    if (bodyEnd === undefined) continue;
    const start = blankLines > 0 ? startOfBlankLines(text, at, blankLines) : startOfMatch(text, at, wanted);
    const end = endOfMatch(text, bodyEnd, wanted);
    if (start === undefined || end === undefined) continue;
    matches.push({ start, end, startsLine: blankLines > 0 || isLineStart(text, start) });
  }
  return matches;
}

const isLineStart = (text: string, at: number): boolean => at === 0 || text[at - 1] === "\n";
const isLineEnd = (text: string, at: number): boolean => at === text.length || text[at] === "\n";
const splitsWord = (text: string, at: number): boolean => /^\w\w$/.test(text.slice(at - 1, at + 1));

/** Where the last body ends, if each is on the line after the one before. */
function endOfBodies(text: string, start: number, bodies: string[]): number | undefined {
  let at = start;
  for (const [index, body] of bodies.entries()) {
    if (index > 0) {
      at = skipBlanks(text, at);
      // A closing line end also matches the end of a file that lacks one.
      if (!body && index === bodies.length - 1) return isLineEnd(text, at) ? Math.min(at + 1, text.length) : undefined;
      if (text[at] !== "\n") return undefined;
      at = skipBlanks(text, at + 1);
    }
    if (!text.startsWith(body, at)) return undefined;
    at += body.length;
  }
  return at;
}

function startOfMatch(text: string, bodyStart: number, { lines, mustStartLine }: Wanted): number | undefined {
  const beforeBlanks = skipBlanksBack(text, bodyStart);
  if (isLineStart(text, beforeBlanks)) return beforeBlanks;
  // What is indented is a whole line, and must not match the end of a comment or of a longer statement.
  return mustStartLine || lines[0]?.indent || splitsWord(text, bodyStart) ? undefined : bodyStart;
}

/** The line end that lies `count` lines above a body, if only blanks are between. */
function startOfBlankLines(text: string, bodyStart: number, count: number): number | undefined {
  let at = bodyStart;
  for (let line = 0; line < count; line++) {
    at = skipBlanksBack(text, at) - 1;
    if (text[at] !== "\n") return undefined;
  }
  return text[at - 1] === "\r" ? at - 1 : at;
}

function endOfMatch(text: string, bodyEnd: number, { lines, mustEndLine }: Wanted): number | undefined {
  const last = lines.at(-1) as Line;
  if (!last.body) return bodyEnd;
  const afterBlanks = skipBlanks(text, bodyEnd);
  if (isLineEnd(text, afterBlanks)) return text[afterBlanks - 1] === "\r" ? afterBlanks - 1 : afterBlanks;
  if (mustEndLine || splitsWord(text, bodyEnd)) return undefined;
  if (!last.trailing) return bodyEnd;
  return isBlank(text[bodyEnd]) ? afterBlanks : undefined;
}
