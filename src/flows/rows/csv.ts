import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { UsageError } from "../../platform/errors.ts";
import { tidyAfterStep } from "../../platform/memory.ts";
import { encodingOf } from "../../platform/text.ts";
import type { DataOptions, Grid, Line } from "./table.ts";

const SEPARATORS = [",", ";", "\t", "|"];
const LINES_TO_A_STEP = 1000;

/** The file as read with each separator that it has. The header shows which of them is meant. */
export function readCsv(path: string, bytes: Buffer, options: DataOptions): Grid[] {
  const text = decode(path, bytes, options);
  // Excel obeys a first line such as this, and does not count it as a row.
  const [hint = "", named] = /^"?sep=(.)"?\r?\n/i.exec(text) ?? [];
  const present = SEPARATORS.filter((separator) => text.includes(separator));
  const separators = named ? [named] : present.length > 0 ? present : [","];
  return separators.map((separator) => gridOf(path, text.slice(hint.length), separator));
}

/** What is typed into a program cannot be taken back, so text that did not decode cleanly is refused. */
function decode(path: string, bytes: Buffer, { encoding: named, legacyEncoding }: DataOptions): string {
  const encoding = encodingOf(bytes, named ?? legacyEncoding);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof RangeError) throw new UsageError("flows.unknown_encoding", { encoding });
    throw new UsageError("flows.data_encoding", { path, encoding });
  }
  // "Müller" in a Western code page is valid GB18030 too, with one Chinese character inside the word.
  const isMisread = !named && encoding === "gb18030" && !/\p{sc=Han}{2}/u.test(text);
  if (isMisread || text.includes("\0")) throw new UsageError("flows.data_encoding", { path, encoding });
  return text;
}

function gridOf(path: string, text: string, separator: string): Grid {
  const lines: Line[] = [];
  try {
    parse(text, {
      delimiter: separator,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: separator !== "\t",
      on_record(cells: string[]) {
        lines.push({ number: lines.length + 1, cells: cells.map(tidy) });
        if (lines.length % LINES_TO_A_STEP === 0) tidyAfterStep();
        return undefined;
      },
    });
    return { separator, lines };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { separator, lines, broken: new UsageError("flows.bad_csv", { path, row: lines.length + 1, cause: error }) };
  }
}

/** `="007"` is how programs make Excel keep a text as it is. */
function tidy(cell: string): string {
  return cell
    .trim()
    .replace(/^="([^"]*)"$/, "$1")
    .replace(/\r\n?/g, "\n");
}

export function toCsvLine(cells: string[], separator: string): string {
  return stringify([cells], {
    delimiter: separator,
    record_delimiter: "windows",
    quoted_match: /[\r\n,;\t]/,
    cast: { string: asText },
  });
}

/** The library's `escape_formulas` would put its apostrophe before a negative number too. */
function asText(cell: string): string {
  return /^\s*[=+\-@＝＋－＠]/.test(cell) && !/^[-+]?\d+([.,]\d+)*$/.test(cell) ? `'${cell}` : cell;
}
