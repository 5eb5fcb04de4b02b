import { positionOf } from "../../../desktop/cell-address.ts";
import { findText, isWhole, matchText } from "../../../vision/text.ts";
import type { Target } from "../../schema.ts";
import { contentOf, type Element } from "../elements.ts";
import { type Table, type TableRow, textsOf } from "./table.ts";

/** A spreadsheet's headings are looked for in this many of its first rows. */
const HEADING_ROWS = 10;

export interface CellQuery extends Pick<Target, "row" | "column" | "cell"> {
  /** For a ref: what the row's other cells held. An empty one may have been filled since. */
  rowTexts?: string[];
  /** The number of the first row in view, where it was counted by scrolling. */
  firstRow?: number;
}

export function isCellQuery({ row, column, cell, rowTexts }: CellQuery): boolean {
  return (row ?? column ?? cell ?? rowTexts) !== undefined;
}

/** An address as its row and column. */
export function inNumbers(query: CellQuery): CellQuery {
  const position = positionOf(query.cell ?? "");
  return position ? { ...query, cell: undefined, row: position.row + 1, column: position.column + 1 } : query;
}

/** The cells in view that fit. A row with no column stands for its first cell. */
export function findCells(table: Table, given: CellQuery): Element[] {
  if (given.cell && !(table.isSheet && positionOf(given.cell))) return [];
  const query = inNumbers(given);
  const columns = query.column === undefined ? [0] : findColumns(table, query.column);
  return findRows(table, query).flatMap(({ cells }) => columns.flatMap((column) => cells[column] ?? []));
}

/** Indexes into `table.columns`. */
export function findColumns({ columns, rows, isSheet }: Table, wanted: string | number): number[] {
  const where = (test: (at: number) => boolean) => [...columns.keys()].filter(test);
  if (typeof wanted === "number") return where((at) => columns[at]?.number === wanted);
  const top = isSheet ? rows.filter(({ number = 0 }) => number <= HEADING_ROWS).map(({ cells }) => cells) : [];
  for (const headings of [columns.map(({ heading }) => heading), ...top]) {
    const best = bestOf(headings, (heading) => scoreOf(heading, wanted));
    if (best.length > 0) return where((at) => best.includes(headings[at]));
  }
  const letters = isSheet && /^[A-Z]{1,2}$/.test(wanted) ? positionOf(`${wanted}1`) : undefined;
  return letters ? where((at) => columns[at]?.number === letters.column + 1) : [];
}

export function findRows({ rows }: Table, { row: wanted, rowTexts, firstRow }: CellQuery): TableRow[] {
  const isAsItWas = (row: TableRow) => {
    const texts = textsOf(row);
    return rowTexts?.every((text, at) => text === "" || text === texts[at]) ?? true;
  };
  const same = rows.filter(isAsItWas);
  if (wanted === undefined) return same;
  if (typeof wanted === "number") {
    return same.filter((row) => (row.number ?? (firstRow && firstRow + rows.indexOf(row))) === wanted);
  }
  // A row is named by its heading or its first cell, and only failing those by any other.
  const byFirst = bestOf(same, ({ heading, cells }) => Math.max(scoreOf(heading, wanted), scoreOf(cells[0], wanted)));
  if (byFirst.length > 0) return byFirst;
  return bestOf(same, ({ cells }) => Math.max(...cells.map((cell) => scoreOf(cell, wanted))));
}

/** Above 1 where even the case and the punctuation are the same. 0 unless the cell's whole text fits. */
function scoreOf(cell: Element | undefined, wanted: string): number {
  if (!cell) return 0;
  if (contentOf(cell).trim() === wanted.trim()) return 2;
  const score = cell.line ? (findText([cell.line], wanted)[0]?.score ?? 0) : matchText(wanted, contentOf(cell));
  return isWhole(score) ? score : 0;
}

function bestOf<T>(items: T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const best = Math.max(...scores);
  return best > 0 ? items.filter((_, at) => scores[at] === best) : [];
}
