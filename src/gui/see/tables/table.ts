// Puts cells into rows and columns by where they lie, so that a tree and pixels give the same kind of table.
import { positionOf } from "../../../desktop/cell-address.ts";
import type { Box } from "../../../platform/pixels.ts";
import { bottom, centre, contains, intersect, right, type Span, union } from "../../../vision/pixels.ts";
import { contentOf, type Element } from "../elements.ts";

const HOLDERS = new Set(["table", "tree"]);

/** The part of a table that is in view. */
export interface Table {
  /** The element that holds the cells, if there is one. */
  element?: Element;
  box: Box;
  /** A spreadsheet: its cells have addresses, and it has no end. */
  isSheet: boolean;
  columns: Column[];
  rows: TableRow[];
}

export interface Column {
  heading?: Element;
  /** From 1. It counts from the leftmost one in view, unless this is a spreadsheet. */
  number: number;
}

export interface TableRow {
  heading?: Element;
  /** From 1, in the whole table. Undefined where nothing tells how far it is scrolled. */
  number?: number;
  /** One for each column. A place that is covered has none. */
  cells: (Element | undefined)[];
}

/** Where in a table a cell is. */
export interface CellPlace {
  table: Table;
  row: TableRow;
  /** An index into `table.columns` and `row.cells`. */
  column: number;
}

const known = new WeakMap<Element[], Table[]>();

export function tablesIn(elements: Element[]): Table[] {
  const tables = known.get(elements) ?? assemble(elements);
  known.set(elements, tables);
  return tables;
}

export function placeOf(cell: Element, tables: Table[]): CellPlace | undefined {
  const spot = centre(cell.box);
  for (const table of tables.filter(({ box }) => contains(box, spot))) {
    for (const row of table.rows) {
      const column = row.cells.findIndex((one) => one && contains(one.box, spot));
      if (column >= 0) return { table, row, column };
    }
  }
  return undefined;
}

function usualHeight(cells: Element[]): number {
  return cells.map(({ box }) => box.height).sort((a, b) => a - b)[cells.length >> 1] ?? 0;
}

/** Whether the table's edge may hide a part of a cell: it is lower than the others, or reaches the side or the bottom. */
export function mayBeCutOff({ box }: Element, { table }: CellPlace): boolean {
  const usual = usualHeight(table.rows.flatMap(({ cells }) => cells.filter((cell) => cell !== undefined)));
  // A scroll bar, which is less than a row thick, may lie between the cell and the edge.
  return (
    box.height < usual - 2 || Math.min(bottom(table.box) - bottom(box), right(table.box) - right(box)) < usual * 0.7
  );
}

/** A tree also lists the row that has slid under the headings, or of which only a sliver shows. */
export function withoutHiddenCells(elements: Element[]): Element[] {
  const headings = elements.filter(({ role }) => role === "columnheader");
  const usual = usualHeight(elements.filter(({ role }) => role === "cell"));
  return elements.flatMap((element) => {
    if (element.role !== "cell") return element;
    const { box } = element;
    const over = headings.find((heading) => intersect(heading.box, box));
    const y = over ? Math.max(box.y, bottom(over.box)) : box.y;
    return bottom(box) - y < usual / 2 ? [] : { ...element, box: { ...box, y, height: bottom(box) - y } };
  });
}

export function textsOf({ cells }: TableRow): string[] {
  return cells.map((cell) => (cell ? contentOf(cell) : ""));
}

function assemble(elements: Element[]): Table[] {
  const holders = elements.filter(({ role }) => HOLDERS.has(role));
  const parts = elements.filter(({ role }) => ["cell", "treeitem", "columnheader", "rowheader"].includes(role));
  const groups = Map.groupBy(parts, (part) => holders.findLast(({ box }) => contains(box, centre(part.box))));
  return [...groups].flatMap(([holder, members]) => tableOf(holder, members) ?? []);
}

function tableOf(element: Element | undefined, members: Element[]): Table | undefined {
  const headings = members.filter(({ role }) => role === "columnheader");
  const rowHeadings = members.filter(({ role }) => role === "rowheader");
  // A tree with columns is a table, and one without is a list.
  const all = members.filter(({ role }) => role === "cell" || (role === "treeitem" && headings.length > 1));
  if (all.length === 0) return undefined;
  // The corner above the rows' headings is no column.
  const isCorner = (heading: Element) => rowHeadings.some(({ box }) => isIn(across(box), centre(heading.box).x));
  const titles = headings.filter((heading) => !isCorner(heading));
  const columnSpans = lanes([...titles, ...widestFirst(all)].map(({ box }) => across(box)));
  const rowSpans = lanes(all.map(({ box }) => down(box)));
  const rows = rowSpans.map((span): TableRow => {
    const inRow = all.filter(({ box }) => isIn(span, centre(box).y));
    const cells = columnSpans.map((column) => fullest(inRow.filter(({ box }) => isIn(column, centre(box).x))));
    return { heading: rowHeadings.find(({ box }) => isIn(span, centre(box).y)), cells };
  });
  number(rows, all, rowSpans);
  const columns = columnSpans.map((span, at): Column => {
    const address = rows.map(({ cells }) => cells[at]?.address).find(Boolean);
    const heading = titles.find(({ box }) => isIn(span, centre(box).x));
    return { heading, number: (positionOf(address ?? "")?.column ?? at) + 1 };
  });
  const box = element?.box ?? union(members.map((member) => member.box));
  return { element, box, isSheet: all.some(({ address }) => address), columns, rows };
}

function number(rows: TableRow[], cells: Element[], spans: Span[]): void {
  const counted = cells.find(({ row }) => row !== undefined);
  const countedAt = counted ? spans.findIndex((span) => isIn(span, centre(counted.box).y)) : 0;
  for (const [at, row] of rows.entries()) {
    const address = row.cells.find((cell) => cell?.address)?.address;
    const index = address ? positionOf(address)?.row : counted && (counted.row as number) + at - countedAt;
    if (index !== undefined) row.number = index + 1;
  }
}

/** GTK makes a cell with an icon of several, one inside the other. The one with the text stands for them. */
function fullest(cells: Element[]): Element | undefined {
  return cells.find((cell) => contentOf(cell) !== "") ?? cells[0];
}

function widestFirst(cells: Element[]): Element[] {
  const widths = cells.map(({ box }) => box.width).sort((a, b) => a - b);
  // A cell that spans several columns must not define one.
  const isSpanning = (cell: Element) =>
    cell.box.width > (widths[widths.length >> 1] as number) &&
    cells.some(({ box }) => box.y !== cell.box.y && box.x > cell.box.x + 40 && right(box) <= right(cell.box));
  return cells.filter((cell) => !isSpanning(cell)).sort((a, b) => b.box.width - a.box.width);
}

/** The distinct rows or columns among these stretches, in order. An earlier stretch wins over one that it overlaps. */
function lanes(spans: Span[]): Span[] {
  const distinct: Span[] = [];
  for (const span of spans) if (!distinct.some((lane) => isIn(lane, (span.from + span.to) / 2))) distinct.push(span);
  return distinct.sort((a, b) => a.from - b.from);
}

const across = (box: Box): Span => ({ from: box.x, to: right(box) });
const down = (box: Box): Span => ({ from: box.y, to: bottom(box) });
const isIn = ({ from, to }: Span, place: number): boolean => place >= from && place < to;
