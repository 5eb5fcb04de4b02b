// Plays a flow for each of some rows. It knows nothing of files.
import { Failure } from "../../platform/errors.ts";
import { oneLine } from "../../platform/text.ts";
import type { Flow } from "../flow.ts";
import type { Values } from "../params.ts";
import { Player, type PlayerOptions, valuesRead } from "../player.ts";
import { faultOfRow, type Row, rowSteps, valuesFor } from "./values.ts";

export type { Row } from "./values.ts";

const DEFAULT_MAX_FAILURES = 5;

export interface RowResult {
  /** `unknown` was cut off in the middle, so the program may or may not have it. */
  status: "done" | "failed" | "unknown" | "not run";
  message: string;
  /** What its `read` steps read. */
  values: Record<string, string>;
  /** It failed for its values, before any input, so it is safe to try again. */
  untouched?: true;
}

export interface RowListener {
  /** Awaited before a row's first action. If it throws, the row is not begun and the run ends. */
  onRowStart?(row: Row): unknown;
  /** Awaited once the row's steps have ended, before `recover`. Rows that were never reached get no call. */
  onRowEnd?(row: Row, result: RowResult): unknown;
  /** How many rows may fail one after another before the run ends. */
  maxFailures?: number;
  /** An earlier run ended in the middle of a row, so `recover` runs before the first one. */
  recoverFirst?: boolean;
}

export interface RowsEnding {
  /** `done` means that it came through all the rows and `finally`, whatever became of each row. */
  status: "done" | "failed" | "stopped";
  /** Why it ended early. */
  message: string;
  /** Its first action found the desktop locked or in use, so it can simply be run again later. */
  deferred?: boolean;
}

type Rows = Iterable<Row> | AsyncIterable<Row>;

/** `steps` once, `each_row` for each row, and `finally` once. Without `each_row`, all of the flow for each row. */
export async function playRows(flow: Flow, rows: Rows, options: PlayerOptions & RowListener): Promise<RowsEnding> {
  const once = new Player(flow, options);
  const known = new Map(flow.values);
  const passed: [] = [];
  const isReady = !flow.eachRow || (await once.play(flow.steps, { known, passed }));
  const early = isReady ? await eachRow(flow, rows, known, options) : undefined;
  if (flow.eachRow && once.mayGoOn && early?.mayGoOn !== false && passed.length > 0) {
    await once.play(flow.cleanup, { known, part: "finally" });
  }
  return {
    status: once.status === "stopped" ? "stopped" : (early?.status ?? once.status),
    message: [early?.message, once.message].filter(Boolean).join("\n"),
    deferred: once.unavailable === "at once" || early?.deferred,
  };
}

/** Why the rows ended early, and whether input may still be sent. */
type EarlyEnd = RowsEnding & { mayGoOn: boolean };

async function eachRow(
  flow: Flow,
  rows: Rows,
  shared: Values,
  options: PlayerOptions & RowListener,
): Promise<EarlyEnd | undefined> {
  const { maxFailures = DEFAULT_MAX_FAILURES, caller } = options;
  let failuresInARow = 0;
  let isFirst = true;
  for await (const row of rows) {
    if (caller.signal.aborted) return { ...failedWith(new Failure("flows.rows_stopped"), false), status: "stopped" };
    const known = valuesFor(flow, row, shared);
    const fault = faultOfRow(flow, row);
    if (fault !== undefined) {
      await endRow(
        row,
        {
          status: "failed",
          message: new Failure("flows.row_not_entered", { fault }).message,
          values: {},
          untouched: true,
        },
        options,
      );
      continue;
    }
    if (isFirst && options.recoverFirst && flow.eachRow) {
      // There may be nothing to recover from, so a step that finds no target is no reason to stop.
      const leftOver = new Player(flow, options);
      await leftOver.play(flow.recover, { known: new Map(known), part: "recover" });
      if (!leftOver.mayGoOn) return cutOff(leftOver);
    }
    const player = new Player(flow, options, row.number);
    const result = await playRow(player, flow, row, known, options);
    if (!player.mayGoOn) return { ...cutOff(player), deferred: isFirst && result.status === "not run" };
    isFirst = false;
    const unready = await tidyUp(flow, row, result, known, options);
    if (unready) return unready;
    failuresInARow = result.status === "done" ? 0 : failuresInARow + 1;
    if (failuresInARow >= maxFailures) {
      return failedWith(new Failure("flows.failures_in_a_row", { count: failuresInARow, last: result.message }), true);
    }
  }
  return undefined;
}

async function playRow(
  player: Player,
  flow: Flow,
  row: Row,
  known: Values,
  options: PlayerOptions & RowListener,
): Promise<RowResult> {
  await options.onRowStart?.(row);
  options.note?.({ kind: "row", row: row.number, label: labelOf(row), status: "unknown", message: "" });
  await player.play(rowSteps(flow), { known });
  const values = valuesRead([...flow.steps, ...(flow.eachRow ?? [])], known);
  let result: RowResult = { status: player.status === "done" ? "done" : "failed", message: player.message, values };
  if (player.unavailable === "at once") result = { ...result, status: "not run" };
  else if (!player.mayGoOn) {
    result = {
      status: "unknown",
      message: new Failure("flows.row_cut_off", { cause: player.message }).message,
      values,
    };
  }
  await endRow(row, result, options);
  return result;
}

async function endRow(row: Row, result: RowResult, options: PlayerOptions & RowListener): Promise<void> {
  const { status, message } = result;
  options.note?.({ kind: "row", row: row.number, label: labelOf(row), status, message });
  await options.onRowEnd?.(row, result);
}

/** Makes the program ready for the next row. Where that fails, nobody knows what the next row would be typed into. */
async function tidyUp(
  flow: Flow,
  row: Row,
  { status }: RowResult,
  known: Values,
  options: PlayerOptions,
): Promise<EarlyEnd | undefined> {
  const player = new Player(flow, options, row.number);
  if (status !== "done") await player.play(flow.recover, { known, part: "recover" });
  if (!flow.eachRow && player.mayGoOn) await player.play(flow.cleanup, { known, part: "finally" });
  if (player.status === "done") return undefined;
  if (!player.mayGoOn) return cutOff(player);
  return failedWith(new Failure("flows.not_ready_after_row", { row: row.number, cause: player.message }), true);
}

function cutOff({ status, message }: Player): EarlyEnd {
  return { status, message, mayGoOn: false };
}

function failedWith({ message }: Failure, mayGoOn: boolean): EarlyEnd {
  return { status: "failed", message, mayGoOn };
}

function labelOf({ values }: Row): string {
  return oneLine(Object.values(values).filter(Boolean).join(" · "), 100);
}
