import { type Line, linesOf } from "./lines.ts";

const TAB_WIDTH = 4;
const USUAL_STEPS = [4, 2, 8, 3];

/** The indentation that the model gave a line, and what that line has in the file. */
interface Pair {
  given: string;
  actual: string;
}

const MARGIN: Pair = { given: "", actual: "" };

/** One way to read the model's indentation: what it is known to stand for, and its columns for one level. */
interface Reading {
  pairs: Pair[];
  step: number;
}

interface Style {
  usesTabs: boolean;
  step: number;
}

export interface Block {
  old: Line[];
  /** The file's lines, one for each of `old`. */
  found: Line[];
  fresh: Line[];
  startsLine: boolean;
  /** The file's text around the block, which shows its style. */
  surroundings: string;
}

/** Gives the file's indentation for one of the model's, or nothing where that cannot be told. */
export type Reindent = (given: string) => string | undefined;

const widthOf = (indent: string): number => indent.replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
const filled = (lines: Line[]): Line[] => lines.filter(({ body }) => body);

export function reindenter(block: Block): Reindent {
  const style = styleOf(block);
  const readings = pairSets(block).filter(keepsNesting);
  const freshUsesTabs = block.fresh.some(({ indent }) => indent.includes("\t"));
  const agrees = (pairs: Pair[]): boolean => pairs.every(({ given, actual }) => given === actual);
  if (readings.some(agrees) && freshUsesTabs === style.usesTabs) return (given) => given;
  // The first line's indentation may be missing, so it says nothing of the step.
  const steps = [stepOf(block.fresh.slice(1)) ?? stepOf(block.old.slice(1)) ?? [], USUAL_STEPS].flat();
  const [best] = readings
    .flatMap((pairs, rank) => steps.map((step, stepRank) => ({ pairs, step, order: stepRank + (rank < 2 ? 0 : 10) })))
    .sort((a, b) => misfit(a, block, style) - misfit(b, block, style) || a.order - b.order);
  return (given) => best && translate(given, best, style);
}

/** What the model's indentation may stand for. A first line without any is either shifted, or has lost its own. */
function pairSets({ old, found, fresh, startsLine }: Block): Pair[][] {
  const all = old.flatMap(({ indent, body }, index) =>
    body ? { given: indent, actual: found[index]?.indent ?? "" } : [],
  );
  const [first, ...rest] = all as [Pair, ...Pair[]];
  if (!startsLine) return [[MARGIN, ...rest], rest].filter((pairs) => pairs.length > 0);
  if (!old[0]?.body || first.given || !first.actual) return [all];
  if (rest.length === 0) return [isShiftedToMargin(fresh, first.actual) ? all : [MARGIN]];
  return [all, [MARGIN, ...rest], rest];
}

/**
 * Whether lines that replace one indented line were all written from the margin. Otherwise only the first lacks its
 * indentation, and the others are meant where they stand.
 */
export function isShiftedToMargin([first, second]: Line[], actual: string): boolean {
  if (!first?.body || first.indent || !second?.body) return false;
  if (/[:{[(]$/.test(first.body)) return widthOf(second.indent) <= widthOf(actual);
  return !second.indent && !/^([}\])]|<\/|(else|elif|except|finally|end|fi|done|def|class)\b)/.test(second.body);
}

/** Whether a line that is deeper than another for the model is so in the file too. */
function keepsNesting(pairs: Pair[]): boolean {
  const sorted = pairs.toSorted((a, b) => widthOf(a.given) - widthOf(b.given));
  return sorted.slice(1).every((pair, index) => {
    const before = sorted[index] as Pair;
    const deeper = (side: keyof Pair): number => Math.sign(widthOf(pair[side]) - widthOf(before[side]));
    return deeper("given") === deeper("actual");
  });
}

/** Lowest where all lines are shifted by the same number of levels, and the new ones are whole levels deep. */
function misfit({ pairs, step }: Reading, { fresh }: Block, style: Style): number {
  const shifts = new Set(pairs.map(({ given, actual }) => widthOf(actual) / style.step - widthOf(given) / step));
  const base = widthOf(pairs.at(-1)?.given ?? "");
  const hasPartLevel = filled(fresh.slice(1)).some(({ indent }) => (widthOf(indent) - base) % step !== 0);
  return 2 * shifts.size + Number(hasPartLevel);
}

function translate(given: string, { pairs, step }: Reading, style: Style): string | undefined {
  const width = widthOf(given);
  const sorted = pairs.toSorted((a, b) => widthOf(a.given) - widthOf(b.given));
  const nearest = sorted.findLast((pair) => widthOf(pair.given) <= width) ?? (sorted[0] as Pair);
  const beyond = width - widthOf(nearest.given);
  const columns = Math.trunc(beyond / step) * style.step + (beyond % step);
  if (columns >= 0) return nearest.actual + indentOf(columns, style);
  const total = widthOf(nearest.actual) + columns;
  return total < 0 ? undefined : indentOf(total, style);
}

function indentOf(columns: number, { usesTabs }: Style): string {
  const tabs = usesTabs ? Math.floor(columns / TAB_WIDTH) : 0;
  return "\t".repeat(tabs) + " ".repeat(columns - tabs * TAB_WIDTH);
}

function styleOf({ found, fresh, surroundings }: Block): Style {
  const around = linesOf(surroundings).slice(1);
  const sample = filled([...found, ...around, ...fresh]).find(({ indent }) => widthOf(indent) > 1);
  const usesTabs = sample?.indent.startsWith("\t") ?? false;
  return { usesTabs, step: usesTabs ? TAB_WIDTH : (stepOf([...found, ...around]) ?? stepOf(fresh) ?? TAB_WIDTH) };
}

/** The commonest number of columns by which a line is deeper than the one before. */
function stepOf(lines: Line[]): number | undefined {
  const widths = filled(lines).map(({ indent }) => widthOf(indent));
  const rises = widths.slice(1).map((width, index) => width - (widths[index] as number));
  const count = (step: number): number => rises.filter((rise) => rise === step).length;
  return USUAL_STEPS.filter(count).sort((a, b) => count(b) - count(a) || a - b)[0];
}
