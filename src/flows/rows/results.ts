// The file of `--out`: the data's columns, then `status`, `message` and the values that were read.
import { mkdirSync } from "node:fs";
import { dirname, extname } from "node:path";
import { UsageError } from "../../platform/errors.ts";
import { realPath } from "../../platform/paths.ts";
import { writeAtomic } from "../../platform/stored.ts";
import type { RowResult } from "./play.ts";
import { readGrids, type Table } from "./table.ts";

export function checkResultsPath(path: string, data: string): void {
  if (!/\.(xlsx|csv|tsv)$/i.test(path)) throw new UsageError("flows.results_ending", { path });
  if (realPath(path) === realPath(data)) throw new UsageError("flows.results_over_data", { path });
}

export function defaultResultsPath(data: string): string {
  return `${data.slice(0, data.length - extname(data).length)}.results.xlsx`;
}

/** `results` has an item for each row of the table. One that is missing was not run. */
export async function writeResults(
  path: string,
  { header, rows, separator = "," }: Table,
  reads: string[],
  results: (RowResult | undefined)[],
): Promise<void> {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), header.length);
  const padded = (cells: string[]) => Array.from({ length: width }, (_, at) => cells[at] ?? "");
  const lines = rows.map(({ cells }, at) => {
    const { status = "not run", message = "", values = {} } = results[at] ?? {};
    return [...padded(cells), status, message, ...reads.map((name) => values[name] ?? "")];
  });
  const all = [[...padded(header), "status", "message", ...reads], ...lines];
  const ending = extname(path).toLowerCase();
  const content =
    ending === ".xlsx"
      ? await (await import("./xlsx.ts")).writeWorkbook(all)
      : (await import("./csv.ts")).writeCsv(all, ending === ".tsv" ? "\t" : separator);
  mkdirSync(dirname(path), { recursive: true });
  writeAtomic(path, content);
}

/**
 * The statuses in a file of results, which a person may have changed, by `markOf` their message. A spreadsheet may
 * sort the rows and rewrite numbers and dates when it saves, but it leaves the message as it is.
 */
export async function readStatuses(path: string, legacyEncoding?: string): Promise<Map<string, string>> {
  for (const { lines, broken } of await readGrids(path, { encoding: legacyEncoding })) {
    const [header, ...rows] = lines;
    const at =
      header?.cells.findLastIndex((cell, index, all) => cell === "status" && all[index + 1] === "message") ?? -1;
    if (at < 0) continue;
    if (broken) throw broken;
    return new Map(rows.map(({ cells }) => [markOf(cells[at + 1] ?? ""), (cells[at] ?? "").toLowerCase()]));
  }
  throw new UsageError("flows.not_results", { path });
}

/** The end of a message, which names the row and the run. It is the same in no two messages. */
export function markOf(message: string): string {
  return message.slice(message.lastIndexOf("["));
}
