// Reads a table that was found in pixels cell by cell, and gives the elements that a tree would have.
import { addressOf, positionOf } from "../../../desktop/cell-address.ts";
import type { Box } from "../../../platform/pixels.ts";
import type { Grid } from "../../../vision/grid.ts";
import { type ReadOptions, readInside } from "../../../vision/ocr.ts";
import { grow, type Span } from "../../../vision/pixels.ts";
import type { Plane } from "../../../vision/plane.ts";
import type { Element } from "../elements.ts";

/** At 100 %: a first column with no heading that is narrower than this holds the rows' headings. */
const ROW_HEADINGS = 70;

/** Boxes are relative to the window. There are none where most headings have no text, as in a row of buttons. */
export async function readGrid(grey: Plane, grid: Grid, options: ReadOptions): Promise<Element[]> {
  const read = async (role: string, row: Span, column: Span): Promise<Element> => {
    const box: Box = { x: column.from, y: row.from, width: column.to - column.from, height: row.to - row.from };
    const line = await readInside(grey, grow(box, -1), options);
    return { role, name: line?.text ?? "", box, method: "ocr", line };
  };
  const inTurn = async <T, R>(items: T[], work: (item: T) => Promise<R>): Promise<R[]> => {
    const results: R[] = [];
    for (const item of items) results.push(await work(item));
    return results;
  };
  const titles = await inTurn(grid.columns, (column) => read("columnheader", grid.heading, column));
  const hasText = ({ name }: Element) => /[\p{L}\p{N}]/u.test(name);
  if (titles.filter(hasText).length <= (titles.length > 2 ? titles.length / 2 : 1)) return [];
  const [corner] = titles as [Element];
  const hasRowHeadings = !hasText(corner) && corner.box.width < ROW_HEADINGS * options.scale;
  const rowHeadings = hasRowHeadings
    ? await inTurn(grid.rows, (row) => read("rowheader", row, grid.columns[0] as Span))
    : [];
  const headings = titles.slice(Number(hasRowHeadings));
  const columns = grid.columns.slice(Number(hasRowHeadings));

  const rowIndexes = counting(rowHeadings.map(({ name }) => (/^\d+$/.test(name) ? Number(name) - 1 : undefined)));
  const columnIndexes = rowIndexes && counting(headings.map(({ name }) => positionOf(`${name}1`)?.column));
  const cells = await inTurn([...grid.rows.entries()], ([down, span]) =>
    inTurn([...columns.entries()], async ([across, column]): Promise<Element[]> => {
      const cell = await read("cell", span, column);
      const row = rowIndexes?.[down];
      if (!columnIndexes) return [{ ...cell, row }];
      const index = columnIndexes[across];
      return row === undefined || index === undefined ? [] : [{ ...cell, address: addressOf({ row, column: index }) }];
    }),
  );
  const table: Element = { role: "table", name: "", box: grid.box, method: "ocr" };
  return [table, ...(columnIndexes ? [] : headings), ...(rowIndexes ? [] : rowHeadings), ...cells.flat(2)];
}

/**
 * Headings that count up, with the misread ones put right. A reading is trusted where a neighbour agrees with it.
 * Rows may be hidden, so a gap is filled only where both its ends agree. Undefined if the headings do not count.
 */
export function counting(read: (number | undefined)[]): (number | undefined)[] | undefined {
  const offsets = read.map((value, at) => (value === undefined ? undefined : value - at));
  const trusted = offsets.map((offset, at) =>
    offset === offsets[at - 1] || offset === offsets[at + 1] ? offset : undefined,
  );
  const isKnown = (offset: number | undefined) => offset !== undefined;
  if (trusted.filter(isKnown).length < Math.max(2, read.length / 2)) return undefined;
  return trusted.map((_, at) => {
    const before = trusted.slice(0, at + 1).findLast(isKnown);
    const after = trusted.slice(at).find(isKnown);
    const offset = before ?? (after as number);
    return offset === (after ?? before) && offset + at >= 0 ? offset + at : undefined;
  });
}
