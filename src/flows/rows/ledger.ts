// Keeps account of the rows of one data file across runs, so that none is entered twice.

import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { tell } from "../../messages/telling.ts";
import { removeDrafts } from "../../platform/drafts.ts";
import { Failure, UsageError } from "../../platform/errors.ts";
import { tryLock } from "../../platform/lock.ts";
import { realPath } from "../../platform/paths.ts";
import { rename } from "../../platform/rename.ts";
import { oneLine } from "../../platform/text.ts";
import { addToJournal, type Entry, journalOf, keysOf, readJournal } from "./journal.ts";
import type { Row, RowResult } from "./play.ts";
import { checkResultsPath, markOf, ResultsFile, readStatuses } from "./results.ts";
import type { Table } from "./table.ts";

const MESSAGE_LENGTH = 1000;

export interface LedgerOptions {
  /** The paths of the data and of the results. */
  data: string;
  out: string;
  /** The names of the values that the flow reads. */
  reads: string[];
  home: string;
  /** Go on with the rows that were not run. */
  resume?: boolean;
  /** Enter every row, whatever the earlier results say. */
  again?: boolean;
  legacyEncoding?: string;
  /** The `message` column is in the language of the screen. */
  tellsMessages?: boolean;
}

export type Counts = Record<RowResult["status"], number>;

export class Ledger implements Disposable {
  readonly #table: Table;
  readonly #options: LedgerOptions;
  readonly #file: ResultsFile;
  readonly #keys: string[];
  readonly #indexes: Map<number, number>;
  readonly #release: () => void;
  #results: (Entry | undefined)[] = [];
  /** A person's decisions, which are not in the journal yet. */
  #decided: Entry[] = [];
  /** The last row that an earlier run began did not end well, so the program may still show what it left. */
  wasInterrupted = false;

  /** Checks the earlier results against the data. It writes nothing until `begin`. */
  static async open(table: Table, options: LedgerOptions): Promise<Ledger> {
    const ledger = new Ledger(table, options);
    try {
      await ledger.#recall();
      return ledger;
    } catch (error) {
      ledger[Symbol.dispose]();
      throw error;
    }
  }

  private constructor(table: Table, options: LedgerOptions) {
    const { out, data, home, resume, again } = options;
    if (resume && again) throw new UsageError("flows.resume_or_again");
    checkResultsPath(out, data);
    const name = createHash("sha256").update(realPath(out)).digest("hex").slice(0, 16);
    const release = tryLock(join(home, "gui", `rows-${name}.lock`));
    if (!release) throw new Failure("flows.results_in_use", { path: out });
    this.#release = release;
    this.#table = table;
    this.#options = options;
    this.#file = new ResultsFile(out, table, options.reads, options.tellsMessages);
    this.#keys = keysOf(table.rows);
    this.#indexes = new Map(table.rows.map(({ number }, at) => [number, at]));
  }

  /** The rows that are still to be entered. */
  get pending(): Row[] {
    return this.#table.rows.filter(
      (_, at) => statusOf(this.#results[at]) === "not run" || this.#results[at]?.untouched,
    );
  }

  get counts(): Counts {
    const counts = { done: 0, failed: 0, unknown: 0, "not run": 0 };
    for (const at of this.#keys.keys()) counts[statusOf(this.#results[at])]++;
    return counts;
  }

  /** The rows that a person has to look at, by their present numbers. */
  get problems(): (RowResult & { row: number })[] {
    return this.#table.rows.flatMap(({ number }, at) => {
      const { status, message = "", values = {} } = this.#results[at] ?? {};
      return status === "failed" || status === "unknown" ? [{ row: number, status, message, values }] : [];
    });
  }

  /** Sets earlier results aside, unless this run goes on with them, and proves that the new ones can be written. */
  async begin(): Promise<void> {
    const { out, resume } = this.#options;
    try {
      if (resume) removeDrafts(dirname(out));
      else {
        if (existsSync(out)) rename(out, `${out.slice(0, -extname(out).length)}.earlier${extname(out)}`);
        rmSync(journalOf(out), { force: true });
      }
      for (const entry of this.#decided.splice(0)) addToJournal(journalOf(out), entry);
      await this.save();
    } catch (error) {
      throw new UsageError("flows.results_unwritable", { path: out, cause: error as Error });
    }
  }

  /** Notes a result for good. `run` is the id of the trace. It throws where that fails, and the run must then end. */
  note(row: Row, result: RowResult, run: string): void {
    const at = this.#indexes.get(row.number) as number;
    // The mark is the same in every language, since `--resume` finds the row by it.
    const marked = (text: string) => text && `${oneLine(text, MESSAGE_LENGTH)} [row ${row.number}, ${run}]`;
    const told = this.#options.tellsMessages && result.message ? marked(tell(result.message)) : undefined;
    const entry = { ...result, message: marked(result.message), told, key: this.#keys[at] as string, row: row.number };
    const path = journalOf(this.#options.out);
    try {
      addToJournal(path, entry);
    } catch (error) {
      throw new Failure("flows.journal_unwritable", { path, cause: error as Error });
    }
    this.#results[at] = entry;
  }

  /** Writes the results as they stand. */
  save(): Promise<void> {
    return this.#file.write(this.#results);
  }

  [Symbol.dispose](): void {
    this.#release();
  }

  async #recall(): Promise<void> {
    const { out, data, resume, again, legacyEncoding } = this.#options;
    const isThere = existsSync(out);
    const statuses = isThere && !again ? await readStatuses(out, legacyEncoding) : new Map<string, string>();
    // Whoever deletes the results and does not resume means to start over.
    if (again || (!isThere && !resume)) return;
    if (!existsSync(journalOf(out)) && [...statuses.values()].some((status) => status !== "not run")) {
      throw new UsageError("flows.no_journal", { path: out, journal: journalOf(out) });
    }
    const journal = readJournal(journalOf(out));
    if (!resume) {
      const entered = this.#keys.filter((key) => mayBeEntered(journal.get(key))).length;
      if (entered > 0) throw new UsageError("flows.already_entered", { path: out, count: entered });
      return;
    }
    const last = [...journal.values()].findLast(({ untouched }) => !untouched);
    this.wasInterrupted = last !== undefined && last.status !== "done";
    this.#decided = [...journal.values()].flatMap((entry) => decision(entry, statuses, out) ?? []);
    for (const entry of this.#decided) journal.set(entry.key, entry);
    // A row that was entered and then edited would look like a new one.
    const keys = new Set(this.#keys);
    const lost = [...journal.values()].find((entry) => mayBeEntered(entry) && !keys.has(entry.key));
    if (lost) throw new UsageError("flows.entered_row_changed", { path: data, row: lost.row, status: lost.status });
    this.#results = this.#keys.map((key) => journal.get(key));
  }
}

function statusOf(entry: Entry | undefined): RowResult["status"] {
  return entry?.status ?? "not run";
}

function mayBeEntered(entry: Entry | undefined): boolean {
  return entry?.status === "done" || entry?.status === "unknown";
}

/** The entry as a person has changed it in the results. Only a row that failed or is unknown can be decided. */
function decision(entry: Entry, statuses: Map<string, string>, path: string): Entry | undefined {
  const written = statuses.get(markOf(entry.message));
  const isOpen = entry.status === "failed" || entry.status === "unknown";
  // The results may be a step behind the journal, and still say `unknown` for a row that has failed since.
  if (!isOpen || written === undefined || written === entry.status || written === "unknown") return undefined;
  if (written === "done") return { ...entry, status: "done", message: "", told: undefined, untouched: undefined };
  if (written === "failed") return { ...entry, status: "failed" };
  if (written === "" || written === "not run")
    return { ...entry, status: "not run", message: "", told: undefined, values: {} };
  throw new UsageError("flows.bad_status", { path, row: entry.row, status: written });
}
