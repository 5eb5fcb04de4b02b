import { distance } from "fastest-levenshtein";
import type { Box } from "../platform/pixels.ts";
import { type Letter, lettersOf, shapeOf, spell } from "./letters.ts";
import { union } from "./pixels.ts";
import { type Witness, witnessOf } from "./witness.ts";
import { HAN, type Line, textOf, toPassages, type Word } from "./words.ts";

const WHOLE = 0.9;
/** Shapes that OCR confuses. They are forgiven only in a word that the engine was unsure of. */
const LOOKALIKES = pairs("e:f c:e c:o a:o i:j l:t f:t h:b n:h u:v v:y g:q s:5 b:8 g:9 z:2 m:rn d:cl w:vv l:ll u:ii");
/** Marks that a letter comes out as, forgiven likewise. A bar is not among them, since it may be the caret. */
const MARKS = pairs("j:) j:] j:}");
const UNSURE = 0.9;
/** A slip is one misreading. Each kind covers this many letters of the query, and of the text. */
const SLIPS = [
  [1, 1],
  [1, 2],
  [2, 1],
  [1, 0],
  [0, 1],
] as const;
/** "Connected" is not in "not connected". */
const NEGATION = /(?:\b(?:not|no|non|never|cannot|without)|n['’]t|[不未无没非]|没有|无法|未能|不能)[\s-]*$/iu;

export interface TextMatch {
  /** Around the words that matched. */
  box: Box;
  score: number;
  /** The whole line. */
  text: string;
}

/** Whether the letter at an index may have been misread. */
type Doubt = (at: number) => boolean;

interface Span {
  from: number;
  to: number;
  score: number;
}

/**
 * 1 where the text is the query, and from 0.9 where it is but for a misread letter. From 0.5, the query is a run of
 * whole words in a longer text. Otherwise 0.
 */
export function matchText(query: string, text: string, { misread = false } = {}): number {
  const spans = findSpans(query, text, misread ? () => true : undefined);
  return Math.max(0, ...spans.map((span) => span.score));
}

export function isWhole(score: number): boolean {
  return score >= WHOLE;
}

/** The lines that hold the query, scored as by `matchText`, the best first. */
export function findText(lines: readonly Line[], query: string): TextMatch[] {
  const matches = findInLines(lines, query);
  return matches.length > 0 ? matches : findInLines(toPassages(lines), query);
}

function findInLines(lines: readonly Line[], query: string): TextMatch[] {
  const matches = lines.flatMap((line) => {
    const trusted = line.words.every((word) => word.confidence >= UNSURE);
    const readings = trusted ? [] : (line.otherReadings ?? []);
    const first = findInWords(query, line.words, 0, witnessOf(query, textOf(line.words), readings.map(textOf)));
    const others = readings.map((words) => findInWords(query, words, 0.01));
    const best = [first, ...others].reduce((a, b) => ((b[0]?.score ?? 0) > (a[0]?.score ?? 0) ? b : a));
    return best.map((match) => ({ ...match, text: line.text }));
  });
  return matches.sort((a, b) => b.score - a.score);
}

/** The texts most like a query that was not found, the closest first. */
export function nearMisses(query: string, texts: readonly string[], limit = 5): string[] {
  const wanted = spell(lettersOf(query));
  const likeness = (text: string) => {
    const found = spell(lettersOf(text));
    const shared = 1 - distance(wanted, found) / Math.max(wanted.length, found.length, 1);
    const isPart = found.length > 1 && (found.includes(wanted) || wanted.includes(found));
    return isPart ? Math.max(shared, 0.6) : shared;
  };
  return [...new Set(texts)]
    .map((text) => ({ text, likeness: likeness(text) }))
    .filter((miss) => miss.likeness >= 0.4)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, limit)
    .map((miss) => miss.text);
}

function findInWords(query: string, words: Word[], penalty: number, witness?: Witness): Omit<TextMatch, "text">[] {
  const owners = words.flatMap((word, index) =>
    [...(index === 0 || word.joined ? "" : " "), ...word.text].map(() => word),
  );
  const doubt: Doubt = (at) => (owners[at]?.confidence ?? 1) < UNSURE;
  return findSpans(query, textOf(words), doubt, witness).map(({ from, to, score }) => ({
    box: union(owners.slice(from, to + 1).map((word) => word.box)),
    score: score - penalty,
  }));
}

function findSpans(query: string, text: string, doubt?: Doubt, witness?: Witness): Span[] {
  const wanted = lettersOf(query);
  const points = [...text];
  const letters = lettersOf(text);
  const spans: Span[] = [];
  if (wanted.length === 0) return spans;
  const length = wanted.reduce((sum, letter) => sum + (HAN.test(letter.value) ? 2 : 1), 0);
  const allowed = doubt && length > 1 ? Math.min(3, 1 + Math.floor(length / 12)) : 0;
  for (let start = 0; start < letters.length; start++) {
    const first = letters[start] as Letter;
    const fit = first.startsWord ? follow({ wanted, letters, points, doubt, witness }, 0, start, allowed) : undefined;
    if (!fit || NEGATION.test(points.slice(0, first.at).join(""))) continue;
    const share = (fit.end - start) / letters.length;
    // "New" names a label, which is not the word "new" in the middle of a sentence.
    if (share < 0.2 && /^\p{Lu}\p{Ll}+$/u.test(query) && /\p{Ll}/u.test(points[first.at] as string)) continue;
    const score = (share === 1 ? 1 : 0.6 + 0.28 * share) - 0.025 * (allowed - fit.spare);
    spans.push({ from: first.at, to: (letters[fit.end - 1] as Letter).at, score });
    start = fit.end - 1;
  }
  return spans;
}

interface Comparison {
  wanted: Letter[];
  letters: Letter[];
  points: string[];
  doubt: Doubt | undefined;
  witness: Witness | undefined;
}

interface Fit {
  end: number;
  spare: number;
}

/** Follows the query from letter `i` along the text from letter `j` to the end of a word, forgiving `spare` slips. */
function follow(pair: Comparison, i: number, j: number, spare: number): Fit | undefined {
  const { wanted, letters } = pair;
  for (; i < wanted.length && wanted[i]?.value === letters[j]?.value; i++) j++;
  if (i === wanted.length) return (letters[j]?.startsWord ?? true) ? { end: j, spare } : undefined;
  if (spare === 0) return undefined;
  const marked = i > 0 ? followMark(pair, i, j, spare) : undefined;
  if (marked || j === letters.length) return marked;
  const isDoubted = pair.doubt?.((letters[j] as Letter).at) === true;
  for (const [takes, gives] of SLIPS) {
    if (i + takes > wanted.length || j + gives > letters.length) continue;
    const meant = wanted.slice(i, i + takes);
    const read = letters.slice(j, j + gives);
    const isTwin = spell(meant).length === 1 && shapeOf(meant) === shapeOf(read);
    const isForgiven =
      isTwin || (isDoubted && (LOOKALIKES.has(`${spell(meant)}:${spell(read)}`) || pair.witness?.(i, i + takes)));
    if (!isForgiven) continue;
    const fit = follow(pair, i + takes, j + gives, spare - 1);
    if (fit) return fit;
  }
  return undefined;
}

/** Takes a mark before the text's letter `j` for the query's letter `i`. One mark stands for one letter. */
function followMark(pair: Comparison, i: number, j: number, spare: number): Fit | undefined {
  const { wanted, letters, points, doubt } = pair;
  for (let at = (letters[j - 1]?.at ?? -1) + 1; at < (letters[j]?.at ?? points.length); at++) {
    if (!MARKS.has(`${wanted[i]?.value}:${points[at]}`) || !doubt?.(at)) continue;
    return follow({ ...pair, points: points.with(at, "") }, i + 1, j, spare - 1);
  }
  return undefined;
}

function pairs(list: string): Set<string> {
  return new Set(list.split(" ").flatMap((pair) => [pair, pair.split(":").reverse().join(":")]));
}
