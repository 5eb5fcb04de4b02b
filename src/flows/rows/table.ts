// Finds the header of a data file, and the flow's columns in it.

import { statSync } from "node:fs";
import { extname } from "node:path";
import { distance } from "fastest-levenshtein";
import { codeOf, Failure, UsageError } from "../../platform/errors.ts";
import { readRegularFile, refuseSpecialFile } from "../../platform/regular-file.ts";
import type { Flow } from "../flow.ts";
import { ROW_NUMBER } from "../format.ts";
import type { Row } from "./values.ts";

const MAX_MEGABYTES = 50;
/** How far down the header is looked for. */
const HEADER_ROWS = 50;

/** A row of a file, with each cell as a spreadsheet shows it. */
export interface Line {
  number: number;
  cells: string[];
  /** By column: why a cell has no usable value. */
  faults?: Map<number, Failure>;
  isHidden?: boolean;
}

/** One way to read a file: a sheet of a workbook, or a text file with one of the separators. */
export interface Grid {
  sheet?: string;
  separator?: string;
  lines: Line[];
  /** Why it could be read only as far as `lines` go. */
  broken?: Failure;
}

export interface DataOptions {
  sheet?: string;
  /** As the user named it for this file. */
  encoding?: string;
  /** The setting `files.encoding`. */
  legacyEncoding?: string;
}

export interface Table {
  header: string[];
  rows: (Row & { cells: string[] })[];
  separator?: string;
  /** The flow's parameters that have no column, and so keep their default. */
  defaulted: string[];
}

/** Every reading of a file, without its empty rows. It is told by its content, since people rename files. */
export async function readGrids(path: string, options: DataOptions): Promise<Grid[]> {
  const bytes = readBytes(path);
  const start = bytes.subarray(0, 4).toString("hex");
  if (start === "d0cf11e0" || extname(path).toLowerCase() === ".ods")
    throw new UsageError("flows.data_format", { path });
  const isWorkbook = start === "504b0304";
  if (!isWorkbook && options.sheet !== undefined) throw new UsageError("flows.no_sheets", { path });
  const grids = isWorkbook
    ? await (await import("./xlsx.ts")).readWorkbook(path, bytes, options.sheet)
    : (await import("./csv.ts")).readCsv(path, bytes, options);
  return grids.map((grid) => ({
    ...grid,
    lines: grid.lines.filter(({ cells, faults }) => faults || cells.some(Boolean)),
  }));
}

function readBytes(path: string): Buffer {
  try {
    refuseSpecialFile(path);
    if (statSync(path).size > MAX_MEGABYTES * 1e6) throw new Failure("flows.data_too_large", { limit: MAX_MEGABYTES });
    return readRegularFile(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new UsageError("flows.no_data_file", { path });
    throw new UsageError("flows.at", { where: path, cause: error as Error });
  }
}

/** Letter case, width, spaces and punctuation do not count, so the heading "Order No." is the column `order_no`. */
export function looseName(name: string): string {
  return (
    name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "") || name
  );
}

/** The rows of a file for this flow. Whatever is wrong with the file as a whole is a `UsageError`. */
export async function readTable(path: string, flow: Flow, options: DataOptions = {}): Promise<Table> {
  const { grid, header } = findHeader(path, await readGrids(path, options), flow.columns);
  if (grid.broken) throw grid.broken;
  const { places, defaulted } = placeColumns(path, header, flow);
  const lines = grid.lines.filter(({ number }) => number > header.number);
  const hidden = lines.filter(({ isHidden }) => isHidden).map(({ number }) => number);
  if (hidden.length > 0) throw new UsageError("flows.hidden_rows", { path, count: hidden.length, first: hidden[0] });
  // A long printed list repeats its header on each page.
  const data = lines.filter(({ cells }) => cells.join() !== header.cells.join());
  if (data.length === 0) throw new UsageError("flows.no_rows", { path, header: header.number });
  const rows = data.map((line, at) => ({
    number: line.number,
    cells: line.cells,
    values: Object.fromEntries([...places].map(([name, at]) => [name, line.cells[at] ?? ""])),
    fault: (faultOf(line, header, places, grid) ?? doubtAbout(line, at === 0 ? data[1] : undefined))?.message,
  }));
  return { header: header.cells, rows, separator: grid.separator, defaulted };
}

/** The header is the first row with the most of the flow's columns. */
function findHeader(path: string, grids: Grid[], columns: string[]): { grid: Grid; header: Line } {
  const wanted = columns.map(looseName);
  const candidates = grids.flatMap((grid) =>
    grid.lines.slice(0, HEADER_ROWS).map((header) => {
      const names = header.cells.filter(Boolean).map(looseName);
      return { grid, header, found: wanted.filter((name) => names.includes(name)).length, width: names.length };
    }),
  );
  // Of two rows that name the columns, the narrower may be a title such as "Customer".
  const [best, ...others] = candidates.sort((a, b) => b.found - a.found || b.width - a.width);
  if (!best) throw grids.find(({ broken }) => broken)?.broken ?? new UsageError("flows.data_empty", { path });
  const rivals = others.filter(
    ({ found, grid }) => found > 0 && found === best.found && grid.sheet !== best.grid.sheet,
  );
  if (rivals.length > 0) {
    const sheets = [...new Set([best, ...rivals].map(({ grid }) => grid.sheet ?? ""))];
    throw new UsageError("flows.which_sheet", { path, sheets });
  }
  return best;
}

function placeColumns(path: string, { cells, number }: Line, flow: Flow) {
  if (flow.columns.length === 0) throw new UsageError("flows.uses_no_column", { file: flow.file });
  const places = new Map<string, number>();
  for (const name of flow.columns) {
    const all = (fits: (cell: string) => boolean) => cells.flatMap((cell, at) => (fits(cell) ? [at] : []));
    const loose = all((cell) => looseName(cell) === looseName(name));
    const [place, twin] = loose.length > 1 ? all((cell) => cell === name) : loose;
    if (loose.length > 1 && (place === undefined || twin !== undefined)) {
      throw new UsageError("flows.column_twice", { path, row: number, name });
    }
    if (place !== undefined && flow.given.includes(name)) throw new UsageError("flows.column_and_set", { path, name });
    if (place !== undefined) places.set(name, place);
  }
  const absent = flow.columns.filter((name) => !places.has(name) && !flow.given.includes(name) && name !== ROW_NUMBER);
  const unused = cells.filter((cell, at) => cell && ![...places.values()].includes(at));
  const isMisspelt = (name: string) =>
    unused.some((cell) => distance(looseName(cell), looseName(name)) <= Math.min(2, name.length / 3));
  const missing = absent.filter((name) => !flow.values.has(name) || places.size === 0 || isMisspelt(name));
  if (missing.length > 0) {
    const headings = cells.filter(Boolean).slice(0, 30);
    throw new UsageError("flows.missing_columns", { path, file: flow.file, missing, row: number, headings });
  }
  return { places, defaulted: absent };
}

function faultOf({ cells, faults }: Line, header: Line, places: Map<string, number>, grid: Grid): Failure | undefined {
  for (const [name, at] of places) {
    const cause = faults?.get(at);
    if (cause) return new Failure("flows.bad_cell", { name, cause });
  }
  // In a text file, a separator too many or too few moves every value after it into another column.
  const width = header.cells.findLastIndex(Boolean) + 1;
  const isUneven = cells.slice(header.cells.length).some(Boolean) || cells.length < width;
  if (!grid.separator || !isUneven) return undefined;
  return new Failure("flows.uneven_row", { cells: cells.length, columns: width, separator: grid.separator });
}

/** A list often has a row of sums, or one of units under its header. `second` is given for the first row only. */
function doubtAbout({ cells }: Line, second: Line | undefined): Failure | undefined {
  const word = cells.find(Boolean) ?? "";
  if (/^((grand |sub)?totals?|sum|summe|gesamt|合\s*计|总\s*计|小\s*计)\s*[:：]?$/i.test(word)) {
    return new Failure("flows.row_of_sums", { word });
  }
  const isUnit = (cell: string, at: number) => !/\d/.test(cell) && /^[-+]?[\d.,]+$/.test(second?.cells[at] ?? "");
  const isUnits = word !== "" && cells.includes("") && cells.every((cell, at) => cell === "" || isUnit(cell, at));
  return isUnits ? new Failure("flows.row_of_units") : undefined;
}
