import { buffer } from "node:stream/consumers";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { type Cell, type CellValue, readXlsx, type Sheet, writeXlsxStream } from "hucre/xlsx";
import { format, getLocale } from "numfmt";
import { Failure, UsageError } from "../../platform/errors.ts";
import type { Grid, Line } from "./table.ts";

const MAX_UNPACKED_MEGABYTES = 200;
const DAY_MS = 86_400_000;

/** The sheets that show, or the one that is named. `locale` is the PC's region, by which Excel shows a cell. */
export async function readWorkbook(
  path: string,
  bytes: Uint8Array,
  wanted?: string,
  locale = new Intl.DateTimeFormat().resolvedOptions().locale,
): Promise<Grid[]> {
  let workbook: Awaited<ReturnType<typeof readXlsx>>;
  try {
    workbook = await readXlsx(withRegionalFormats(bytes, locale), { readStyles: true });
  } catch (error) {
    throw new UsageError("flows.bad_workbook", { path, cause: error as Error });
  }
  const { sheets, dateSystem } = workbook;
  const chosen = sheets.filter(({ name, hidden, veryHidden }) =>
    wanted === undefined ? !hidden && !veryHidden : name.toLowerCase() === wanted.toLowerCase(),
  );
  if (wanted !== undefined && chosen.length === 0) {
    throw new UsageError("flows.no_such_sheet", { path, name: wanted, sheets: sheets.map(({ name }) => name) });
  }
  const show = (value: CellValue, pattern?: string) => shown(value, pattern, locale, dateSystem === "1904");
  return chosen.map((sheet) => ({ sheet: sheet.name, lines: linesOf(sheet, show) }));
}

function linesOf(sheet: Sheet, show: (value: CellValue, pattern?: string) => string): Line[] {
  const lines = sheet.rows.map((values, row) => {
    const line: Line = { number: row + 1, cells: [], isHidden: sheet.rowDefs?.get(row)?.hidden };
    for (const [column, value] of values.entries()) {
      const cell = sheet.cells?.get(`${row},${column}`);
      const fault = cell && faultOf(cell);
      if (fault) line.faults = (line.faults ?? new Map()).set(column, fault);
      line.cells.push(show(value, cell?.style?.numFmt).trim().replace(/\r\n?/g, "\n"));
    }
    return line;
  });
  // A cell that is merged downwards shows its value beside each of those rows.
  for (const { startRow, endRow, startCol } of sheet.merges ?? []) {
    const value = lines[startRow]?.cells[startCol] ?? "";
    for (const { cells } of lines.slice(startRow + 1, endRow + 1)) if (cells.some(Boolean)) cells[startCol] = value;
  }
  return lines;
}

function faultOf({ type, value, formula }: Cell): Failure | undefined {
  if (type === "error") return new Failure("flows.cell_error", { value: String(value) });
  return formula !== undefined && value === null ? new Failure("flows.cell_not_calculated") : undefined;
}

function shown(value: CellValue, pattern = "General", locale: string, is1904: boolean): string {
  if (value === null || typeof value === "string") return value ?? "";
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  // A narrow column shows 13800138000123 as 1.38E+13, which nobody means to have typed.
  if (typeof value === "number" && /^(general|@)$/i.test(pattern)) {
    return value.toLocaleString(locale, { useGrouping: false, maximumSignificantDigits: 15, numberingSystem: "latn" });
  }
  const number = value instanceof Date ? serialOf(value, is1904) : value;
  return format(pattern, number, { locale: getLocale(locale) ? locale : "en", nbsp: false, throws: false });
}

/** The days since 1900 as Excel counts them, with a 29 February 1900. */
function serialOf(date: Date, is1904: boolean): number {
  const days = (date.getTime() - Date.UTC(1899, 11, 30)) / DAY_MS;
  return days < 61 && !is1904 ? days - 1 : days;
}

/**
 * A workbook names some date formats only by a number, and leaves them to the PC's region (ECMA-376, 18.8.30). The
 * reader knows them only as in the United States, so they are spelled out for it. The file's own come later and win.
 */
function withRegionalFormats(bytes: Uint8Array, locale: string): Uint8Array {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      const isNeeded = /\.(xml|rels)$/i.test(name);
      size += isNeeded ? originalSize : 0;
      if (size <= MAX_UNPACKED_MEGABYTES * 1e6) return isNeeded;
      throw new Failure("flows.data_too_large", { limit: MAX_UNPACKED_MEGABYTES });
    },
  });
  const formats = regionalFormats(locale).flatMap(([ids, code]) =>
    ids.map((id) => `<numFmt numFmtId="${id}" formatCode="${code.replaceAll('"', "&quot;")}"/>`),
  );
  const styles = parts["xl/styles.xml"];
  if (styles) {
    const spelledOut = (start: string) => `${start}<numFmts>${formats.join("")}</numFmts>`;
    parts["xl/styles.xml"] = strToU8(strFromU8(styles).replace(/<(\w+:)?styleSheet\b[^>]*>/, spelledOut));
  }
  return zipSync(parts, { level: 0 });
}

function regionalFormats(locale: string): [ids: number[], code: string][] {
  const letters: Record<string, string> = { year: "y", month: "m", day: "d" };
  const shortDate = new Intl.DateTimeFormat(locale, { calendar: "gregory" })
    .formatToParts(new Date(2001, 1, 3))
    .map(({ type, value }) => {
      // Windows pads the day and the month wherever it writes them with dots.
      const width = /^(de|ru|pl|tr)\b/.test(locale) ? Math.max(2, value.length) : value.length;
      return letters[type]?.repeat(width) ?? `"${value}"`;
    })
    .join("");
  return [
    [[14], shortDate],
    [[22], `${shortDate} h:mm`],
    [[27, 36, 50, 52, 57], 'yyyy"年"m"月"'],
    [[28, 29, 51, 53, 54, 58], 'm"月"d"日"'],
    [[30], "m-d-yy"],
    [[31], 'yyyy"年"m"月"d"日"'],
    [[32], 'h"时"mm"分"'],
    [[33], 'h"时"mm"分"ss"秒"'],
    [[34, 55], '上午/下午h"时"mm"分"'],
    [[35, 56], '上午/下午h"时"mm"分"ss"秒"'],
  ];
}

/** Every cell is text, so `007` keeps its zeros and `=1+1` is no formula. */
export function writeWorkbook([header = [], ...rows]: string[][]): Promise<Buffer> {
  const columns = header.map((name, at) => {
    const longest = Math.max(name.length, ...rows.slice(0, 200).map((cells) => cells[at]?.length ?? 0));
    return { header: name, width: Math.min(60, Math.max(10, longest + 3)), numFmt: "@" };
  });
  return buffer(writeXlsxStream(rows, { name: "Results", columns, freezePane: { rows: 1 } }));
}
