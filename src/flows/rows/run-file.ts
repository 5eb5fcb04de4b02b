// `flow run --data`: a flow over the rows of a file, with the results kept in another.

import { existsSync } from "node:fs";
import type { Setup } from "../../config/load.ts";
import { sentence } from "../../messages/index.ts";
import { Failure, messageOf } from "../../platform/errors.ts";
import { shrinkHeap } from "../../platform/memory.ts";
import { absolutePath } from "../../platform/paths.ts";
import { type Flow, readsOf } from "../flow.ts";
import { type FlowRunOptions, newSession, runRows } from "../run.ts";
import { tellsResults } from "./language.ts";
import { type Counts, Ledger } from "./ledger.ts";
import type { Row, RowResult, RowsEnding } from "./play.ts";
import { checkResultsPath, defaultResultsPath } from "./results.ts";
import { readTable, type Table } from "./table.ts";

/** What the user asks for. Paths may be relative to the project. */
export interface DataRequest {
  data: string;
  out?: string;
  resume?: boolean;
  again?: boolean;
  sheet?: string;
  encoding?: string;
  maxFailures?: number;
}

export interface DataListener {
  /** Called before the first action, with the number of rows that this run has to enter. */
  onBegin?(pending: number): void;
  onRowEnd?(row: Row, result: RowResult): void;
  onWarning?(message: string): void;
}

export interface DataRun extends RowsEnding {
  /** `done` only if every row of the file is. */
  status: RowsEnding["status"];
  out: string;
  rows: Counts;
  /** The rows that failed or are unknown. */
  problems: Ledger["problems"];
  /** Missing where no row was left to enter. */
  session?: string;
  patch?: string;
}

export function readData(flow: Flow, { data, sheet, encoding }: DataRequest, legacyEncoding?: string): Promise<Table> {
  return readTable(absolutePath(flow.project, data), flow, { sheet, encoding, legacyEncoding });
}

/** For a run that is only planned. Its data need not be there yet, as another job may bring it. */
export async function checkDataRequest(flow: Flow, request: DataRequest, { config }: Setup): Promise<void> {
  const { data, out } = pathsOf(flow, request);
  checkResultsPath(out, data);
  if (existsSync(data)) await readData(flow, request, config.files.encoding);
}

function pathsOf({ project }: Flow, request: DataRequest): { data: string; out: string } {
  const data = absolutePath(project, request.data);
  return { data, out: request.out === undefined ? defaultResultsPath(data) : absolutePath(project, request.out) };
}

/** `flow` is loaded with `forRows`. A fault in the data or the earlier results throws, with nothing done. */
export async function runDataFile(
  flow: Flow,
  request: DataRequest,
  options: FlowRunOptions & DataListener,
): Promise<DataRun> {
  const { home, config } = options.setup;
  const legacyEncoding = config.files.encoding;
  const { data, out } = pathsOf(flow, request);
  const table = await readData(flow, request, legacyEncoding);
  if (table.defaulted.length > 0) {
    options.onWarning?.(new Failure("flows.columns_defaulted", { names: table.defaulted }).message);
  }
  const reads = readsOf([...flow.steps, ...(flow.eachRow ?? [])]);
  const tellsMessages = tellsResults(config.language);
  using ledger = await Ledger.open(table, { ...request, data, out, reads, home, legacyEncoding, tellsMessages });

  let unsaved: string | undefined;
  /** The journal has every row, so the run can go on while a spreadsheet holds the results open. */
  const save = async (): Promise<void> => {
    try {
      await ledger.save();
      unsaved = undefined;
    } catch (error) {
      const { message } = new Failure("flows.results_behind", { path: out, cause: messageOf(error) });
      if (!unsaved) options.onWarning?.(message);
      unsaved = message;
    }
  };
  const { pending } = ledger;
  const session = options.session ?? newSession();
  const cutOff: RowResult = { status: "unknown", message: new Failure("flows.row_cut_off", {}).message, values: {} };
  let ending: RowsEnding & { session?: string } = { status: "done", message: "" };
  if (pending.length === 0) await ledger.begin();
  else {
    ending = await runRows(flow, pending, {
      ...options,
      session,
      data: request.data,
      maxFailures: request.maxFailures,
      recoverFirst: ledger.wasInterrupted,
      async onAllowed() {
        await ledger.begin();
        // Reading a long file has widened the heap.
        shrinkHeap();
        await options.onAllowed?.();
        options.onBegin?.(pending.length);
      },
      async onRowStart(row) {
        ledger.note(row, cutOff, session);
        await save();
      },
      async onRowEnd(row, result) {
        ledger.note(row, result, session);
        // After a row that is done, the next one's start follows at once, and saves both.
        if (result.status !== "done" || !flow.eachRow || row === pending.at(-1)) await save();
        options.onRowEnd?.(row, result);
      },
    });
    await save();
  }
  const { counts, problems } = ledger;
  const isAllDone = counts.done === table.rows.length && !unsaved;
  const status = ending.status === "done" && !isAllDone ? "failed" : ending.status;
  return {
    ...ending,
    status,
    message: [ending.message, unsaved].filter(Boolean).join("\n"),
    out,
    rows: counts,
    problems,
  };
}

/** The counts in words, such as "197 done, 3 failed". */
export function describeCounts(counts: Partial<Counts>): string {
  return sentence("flows.counts", { byStatus: counts });
}
