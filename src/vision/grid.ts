// Finds tables by their shape alone: a band of headings with dividers between them, and rows in step under it.
import type { Box } from "../platform/pixels.ts";
import { findStrips } from "./layout.ts";
import { bottom, centre, contains, intersect, right, type Span } from "./pixels.ts";
import { cropPlane, type Plane, repeatsRow } from "./plane.ts";

/** The least step in grey that is a line. Themes draw faint ones. */
const EDGE = 6;
/** In pixels at 100 %. */
const SIZES = { width: 120, lowestHeading: 13, highestRow: 60, lowestRow: 11, column: 24, rowHeadings: 70, line: 4 };

export interface Grid {
  box: Box;
  heading: Span;
  columns: Span[];
  /** Only those that show whole. */
  rows: Span[];
}

/** A long horizontal step in grey, between the rows of pixels `y - 1` and `y`. */
interface Rule extends Span {
  y: number;
}

export function findGrids(grey: Plane, scale: number): Grid[] {
  const rules = findRules(grey, scale);
  let grids: Grid[] = [];
  for (const rule of rules) {
    const spot = { x: (rule.from + rule.to) >> 1, y: rule.y - 2 };
    if (grids.some(({ box }) => contains(box, spot) && box.width > 0.6 * (rule.to - rule.from))) continue;
    const grid = gridUnder(grey, rule, rules, scale);
    if (!grid) continue;
    // A few controls above a table can pass for headings of its first columns. The real headings are more.
    const rivals = grids.filter(({ box }) => intersect(box, grid.box));
    const isBest = rivals.every(({ columns }) => columns.length < grid.columns.length);
    if (isBest) grids = [...grids.filter((other) => !rivals.includes(other)), grid];
  }
  return grids;
}

/** A crossing line interrupts a rule for a few pixels. */
function findRules({ width, height, data }: Plane, scale: number): Rule[] {
  const rules: Rule[] = [];
  const gap = Math.ceil(SIZES.line * scale);
  for (let y = 1; y < height; y++) {
    if (repeatsRow(data, width, y)) continue;
    let from = 0;
    let last = -gap - 1;
    let stepped = 0;
    for (let x = 0, at = y * width; x <= width + gap; x++, at++) {
      if (x < width && Math.abs((data[at] as number) - (data[at - width] as number)) >= EDGE) {
        if (stepped++ === 0) from = x;
        last = x;
      } else if (stepped > 0 && x - last > gap) {
        if (last - from >= SIZES.width * scale && stepped > 0.9 * (last - from)) rules.push({ y, from, to: last + 1 });
        stepped = 0;
      }
    }
  }
  return rules;
}

function gridUnder(grey: Plane, rule: Rule, rules: Rule[], scale: number): Grid | undefined {
  const band = bandOver(grey, rule, scale);
  if (!band) return undefined;
  const { heading } = band;
  const body = { from: rule.y, to: endOfBody(grey, rule, rules, scale) };
  const columns = columnsOfBody(grey, band.columns, body, scale);
  if (columns.length === 0) return undefined;
  const left = (columns[0] as Span).from;
  const width = (columns.at(-1) as Span).to - left;
  const textIn = ({ from, to }: Span): Box[] =>
    findStrips(cropPlane(grey, { x: left, y: from, width, height: to - from }), scale).map(({ box, lead }) => ({
      ...box,
      x: left + box.x,
      y: from + box.y,
      ...(lead && { x: left + lead.x, width: right(box) - lead.x }),
    }));
  const isIn = (column: Span, box: Box) => box.x >= column.from - 2 && right(box) <= column.to + 2;
  const titles = textIn(heading);
  if (columns.filter((column) => titles.some((box) => isIn(column, box))).length < Math.max(2, columns.length / 2))
    return undefined;

  const across = rules.filter(
    ({ y, from, to }) =>
      y >= body.from && y <= body.to + 1 && Math.min(to, left + width) - Math.max(from, left) > 0.8 * width,
  );
  const texts = textIn(body);
  const ruled = ruledRows(body, across, scale);
  const crossing = texts.filter((box) => !columns.some((column) => isIn(column, box)));
  // In a ruled table, text runs into its neighbour's. Without rules, text that ignores the columns is no table.
  if (!ruled && crossing.length > 0.2 * texts.length) return undefined;
  const rows = ruled ?? rowsOfText(body, texts, scale);
  if (rows.length === 0) return undefined;
  return { box: { x: left, y: heading.from, width, height: body.to - heading.from }, heading, columns, rows };
}

/** How far a vertical step at `x` runs from `y`, up or down. */
function sideLength({ width, height, data }: Plane, x: number, y: number, direction: 1 | -1): number {
  let length = 0;
  for (let row = y; row >= 0 && row < height; row += direction, length++) {
    if (Math.abs((data[row * width + x] as number) - (data[row * width + x - 1] as number)) < EDGE) break;
  }
  return length;
}

/** The headings that stand on a rule. A divider rises from the rule, which no letter does. */
function bandOver(grey: Plane, rule: Rule, scale: number): Pick<Grid, "heading" | "columns"> | undefined {
  const foot = rule.y - 1 - Math.ceil(scale);
  const dividers: (Span & { length: number })[] = [];
  for (let x = Math.max(1, rule.from); x < rule.to; x++) {
    const length = sideLength(grey, x, foot, -1);
    if (length < SIZES.lowestHeading * scale) continue;
    const last = dividers.at(-1);
    if (last && x - last.to <= SIZES.line * scale)
      Object.assign(last, { to: x, length: Math.max(length, last.length) });
    else dividers.push({ from: x, to: x, length });
  }
  const isInner = ({ from, to }: Span) => from - rule.from > 3 * scale && rule.to - to > 3 * scale;
  const lengths = dividers.filter(isInner).map(({ length }) => length);
  const height = lengths.sort((a, b) => a - b)[(lengths.length - 1) >> 1];
  if (!height || height > SIZES.highestRow * scale) return undefined;
  const edges = [{ from: rule.from, to: rule.from }, ...dividers, { from: rule.to, to: rule.to }];
  const columns = edges
    .slice(1)
    .map((edge, at) => ({ from: (edges[at] as Span).to, to: edge.from }))
    .filter(({ from, to }) => to - from >= SIZES.lowestRow * scale);
  // A scroll bar, or what is left beside the last column.
  const isNarrow = ({ from, to }: Span) => to - from < SIZES.column * scale;
  while (columns.length > 0 && isNarrow(columns.at(-1) as Span)) columns.pop();
  if (columns.filter((column) => !isNarrow(column)).length < 2) return undefined;
  // One long box and a square one are a field with its button, as a drop-down list is.
  const [first, last] = columns as [Span, Span];
  const isSquare = last.to - last.from <= 1.2 * height;
  if (columns.length === 2 && isSquare && first.to - first.from > 2 * height) return undefined;
  return { heading: { from: foot - height + 1, to: rule.y }, columns };
}

/** Whether a line runs down through the body at `x`. */
function isLineAt({ width, data }: Plane, x: number, body: Span): boolean {
  let stepped = 0;
  for (let at = body.from * width + x; at < body.to * width; at += width) {
    if (Math.abs((data[at] as number) - (data[at - 1] as number)) >= EDGE) stepped++;
  }
  return stepped > 0.75 * (body.to - body.from);
}

/**
 * The corner above the rows' headings may have no divider, so that only a line down the body parts them from the cells.
 * Any other line that the headings lack shows that they are not this body's: then there are no columns.
 */
function columnsOfBody(grey: Plane, columns: Span[], body: Span, scale: number): Span[] {
  const margin = Math.ceil(SIZES.lowestRow * scale);
  const lineIn = ({ from, to }: Span) => {
    for (let x = Math.floor(to - SIZES.column * scale); x > from + margin; x--) if (isLineAt(grey, x, body)) return x;
    return undefined;
  };
  const [first, ...others] = columns as [Span, ...Span[]];
  // A short body may have letters that line up.
  if (body.to - body.from < 2 * SIZES.lowestRow * scale) return columns;
  if (others.some((column) => lineIn(column) !== undefined)) return [];
  const x = lineIn(first);
  if (x === undefined) return columns;
  const isCorner = x < first.from + SIZES.rowHeadings * scale;
  return isCorner ? [{ from: first.from, to: x - Math.ceil(scale) }, { from: x, to: first.to }, ...others] : [];
}

/**
 * A table ends where its sides do. A side that is the window's own edge tells nothing.
 * Where no sides are seen, it ends above the first line that runs across them, which is another control's.
 */
function endOfBody(grey: Plane, rule: Rule, rules: Rule[], scale: number): number {
  const reach = Math.ceil(SIZES.line * scale);
  const endOf = (side: number): number => {
    const xs = Array.from({ length: 2 * reach + 1 }, (_, at) => side - reach + at).filter(
      (x) => x > 0 && x < grey.width,
    );
    let end = rule.y;
    for (let y = rule.y; y < grey.height && y - end <= reach; y++) {
      const length = Math.max(...xs.map((x) => sideLength(grey, x, y, 1)));
      if (length === 0) continue;
      y += length;
      end = y;
    }
    return end;
  };
  const sides = [rule.from, rule.to].filter((x) => x > 0 && x < grey.width).map(endOf);
  const margin = SIZES.column * scale;
  const crossesSide = ({ y, from, to }: Rule) =>
    y > rule.y && [rule.from, rule.to].some((x) => from < x - margin && to > x + margin);
  return sides.find((end) => end - rule.y > 2 * SIZES.lowestRow * scale) ?? rules.find(crossesSide)?.y ?? grey.height;
}

/** The rows between rules, or between stripes, where those begin at the headings. */
function ruledRows(body: Span, rules: Rule[], scale: number): Span[] | undefined {
  const rows: Span[] = [];
  let from = body.from;
  for (const { y } of rules) {
    if (y - from > SIZES.highestRow * scale) break;
    if (y - from >= SIZES.lowestRow * scale) rows.push({ from, to: y });
    from = y;
  }
  const heightOf = (row: Span | undefined) => (row ? row.to - row.from : 0);
  const usual = heightOf(rows.toSorted((a, b) => heightOf(a) - heightOf(b))[rows.length >> 1]);
  // A selected row and the rows above it also lie between lines, but not evenly.
  const even = rows.filter((row) => Math.abs(heightOf(row) - usual) <= 3 * scale);
  const isAlone = body.to - from > 2 * usual && rows.length < 3;
  if (even.length < 2 || even.length < 0.6 * rows.length || isAlone) return undefined;
  const end = rows.findIndex((row) => heightOf(row) < 0.9 * usual && row !== rows[0]);
  return rows.slice(0, end < 0 ? undefined : end).filter((row) => heightOf(row) >= 0.9 * usual);
}

/** Rows with no lines between them, found from their text, which must come at even steps. */
function rowsOfText(body: Span, texts: Box[], scale: number): Span[] {
  const lines: Span[] = [];
  // A focus ring makes a text taller than the rest.
  const usual = texts.map(({ height }) => height).sort((a, b) => a - b)[texts.length >> 1] ?? 0;
  const written = texts
    .filter(({ height }) => height < Math.min(30 * scale, 1.5 * usual))
    .sort((a, b) => centre(a).y - centre(b).y);
  for (const box of written) {
    const last = lines.at(-1);
    if (last && centre(box).y < last.to) last.from = Math.min(last.from, box.y);
    else lines.push({ from: box.y, to: bottom(box) });
  }
  const [first] = lines;
  if (!first || first.from - body.from > SIZES.highestRow * scale * 0.5) return [];
  const steps = lines.slice(1).map(({ from }, at) => from - (lines[at] as Span).from);
  const letters = Math.min(...written.map(({ height }) => height).filter((height) => height >= 8 * scale), 14 * scale);
  const pitch = steps.toSorted((a, b) => a - b)[steps.length >> 1] ?? Math.round(1.8 * letters);
  if (pitch > SIZES.highestRow * scale) return [];
  const isInStep = (step: number) => Math.abs(step / pitch - Math.round(step / pitch)) * pitch <= 4 * scale;
  // The first row may be cut at the top, so its step proves nothing.
  const broken = steps.findIndex((step, at) => at > 0 && !isInStep(step));
  if (broken >= 0 && broken < 0.6 * steps.length) return [];
  const margin = Math.round((pitch - letters) / 2) - 1;
  return lines
    .slice(0, broken < 0 ? undefined : broken + 1)
    .map(({ from }) => ({ from: from - margin, to: from - margin + pitch }))
    .filter(({ from, to }) => from >= body.from - 0.15 * pitch && to <= body.to + 0.1 * pitch)
    .map(({ from, to }) => ({ from: Math.max(from, body.from), to: Math.min(to, body.to) }));
}
