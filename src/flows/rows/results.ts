// The file of `--out`: the data's columns, then `status`, `message` and the values that were read.
import { mkdirSync } from "node:fs";
import { dirname, extname } from "node:path";
import { writeAtomic } from "../../platform/atomic.ts";
import { UsageError } from "../../platform/errors.ts";
import { tidyAfterStep } from "../../platform/memory.ts";
import { realPath } from "../../platform/paths.ts";
import type { Entry } from "./journal.ts";
import { readGrids, type Table } from "./table.ts";

const CHINESE_STATUSES = new Map(
  Object.entries({ 已完成: "done", 完成: "done", 失败: "failed", 未知: "unknown", 未运行: "not run" }),
);

export function checkResultsPath(path: string, data: string): void {
  if (!/\.(xlsx|csv|tsv)$/i.test(path)) throw new UsageError("flows.results_ending", { path });
  if (realPath(path) === realPath(data)) throw new UsageError("flows.results_over_data", { path });
}

export function defaultResultsPath(data: string): string {
  return `${data.slice(0, data.length - extname(data).length)}.results.xlsx`;
}

const BLOCK_ROWS = 64;

/** Some rows of a text file, and the results that they were made from. */
interface Block {
  results: (Entry | undefined)[];
  bytes: Uint8Array;
}

/** It is written whole at every row, so a text file keeps each block of lines until a result in it changes. */
export class ResultsFile {
  readonly #path: string;
  readonly #table: Table;
  readonly #reads: string[];
  readonly #tellsMessages: boolean;
  readonly #width: number;
  readonly #blocks: Block[] = [];

  constructor(path: string, table: Table, reads: string[], tellsMessages = false) {
    this.#path = path;
    this.#table = table;
    this.#reads = reads;
    this.#tellsMessages = tellsMessages;
    this.#width = table.rows.reduce(
      (most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1),
      table.header.length,
    );
  }

  /** `results` has an item for each row of the table. One that is missing was not run. */
  async write(results: (Entry | undefined)[]): Promise<void> {
    const ending = extname(this.#path).toLowerCase();
    const content = await (ending === ".xlsx"
      ? this.#asWorkbook(results)
      : this.#asText(results, ending === ".tsv" ? "\t" : (this.#table.separator ?? ",")));
    mkdirSync(dirname(this.#path), { recursive: true });
    writeAtomic(this.#path, content);
  }

  async #asWorkbook(results: (Entry | undefined)[]): Promise<Buffer> {
    const { writeWorkbook } = await import("./xlsx.ts");
    return writeWorkbook([this.#header(), ...this.#table.rows.map(({ cells }, at) => this.#row(cells, results[at]))]);
  }

  async #asText(results: (Entry | undefined)[], separator: string): Promise<Buffer> {
    const { toCsvLine } = await import("./csv.ts");
    const { rows } = this.#table;
    for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
      if (this.#blocks[start / BLOCK_ROWS]?.results.every((result, at) => result === results[start + at])) continue;
      // The first writing makes every block.
      if (start / BLOCK_ROWS === this.#blocks.length) tidyAfterStep();
      const part = rows.slice(start, start + BLOCK_ROWS);
      const lines = part.map(({ cells }, at) => toCsvLine(this.#row(cells, results[start + at]), separator));
      this.#blocks[start / BLOCK_ROWS] = {
        results: part.map((_, at) => results[start + at]),
        // A small Buffer would keep alive the whole pool that it was cut from.
        bytes: new TextEncoder().encode(lines.join("")),
      };
    }
    // Without a BOM, Excel reads it in the system's code page.
    const header = Buffer.from(`\ufeff${toCsvLine(this.#header(), separator)}`);
    return Buffer.concat([header, ...this.#blocks.map(({ bytes }) => bytes)]);
  }

  #header(): string[] {
    return [...this.#padded(this.#table.header), "status", "message", ...this.#reads];
  }

  #row(cells: string[], result: Entry | undefined): string[] {
    const { status = "not run", message = "", told = message, values = {} } = result ?? {};
    const shown = this.#tellsMessages ? told : message;
    return [...this.#padded(cells), status, shown, ...this.#reads.map((name) => values[name] ?? "")];
  }

  #padded(cells: string[]): string[] {
    return Array.from({ length: this.#width }, (_, at) => cells[at] ?? "");
  }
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
    return new Map(rows.map(({ cells }) => [markOf(cells[at + 1] ?? ""), statusIn(cells[at] ?? "")]));
  }
  throw new UsageError("flows.not_results", { path });
}

/** The file has only the English statuses, but a person may type one in Chinese, or in full-width letters. */
function statusIn(cell: string): string {
  const written = cell.normalize("NFKC").toLowerCase();
  return CHINESE_STATUSES.get(written) ?? written;
}

/** The end of a message, which names the row and the run. It is the same in no two messages. */
export function markOf(message: string): string {
  return message.slice(message.lastIndexOf("["));
}
