import { randomUUID } from "node:crypto";
import type { Setup } from "../config/load.ts";
import { openFlowLog } from "../gui/audit/flow-log.ts";
import { readAudit } from "../gui/audit/log.ts";
import { callerFrom } from "../gui/guards/caller.ts";
import { type Hands, type HandsOptions, openHands } from "../gui/hands.ts";
import type { Remark } from "../gui/remark.ts";
import type { Caller } from "../gui/types.ts";
import { messageOf } from "../platform/errors.ts";
import type { Policy } from "../policy/decide.ts";
import { consent } from "./consent.ts";
import type { Flow } from "./flow.ts";
import type { Healer } from "./heal/healer.ts";
import { addMark } from "./marks.ts";
import { checkTemplates } from "./needs.ts";
import type { PlayerOptions } from "./player.ts";
import { type Replay, replay } from "./replay.ts";
import { playRows, type Row, type RowListener, type RowsEnding } from "./rows/play.ts";

export interface FlowRunOptions
  extends Pick<Caller, "signal" | "ask">,
    Pick<PlayerOptions, "onStep">,
    Pick<HandsOptions, "desktop"> {
  setup: Setup;
  /** The id for its trace, where the caller needs that beforehand. */
  session?: string;
  /** Gives a step whose target is gone to the model. */
  heal?: boolean;
  /** Awaited once the run has all its permissions, before the first action. */
  onAllowed?(): unknown;
}

export interface Traced {
  /** The id of its trace. */
  session: string;
  /** The file with the changes that the model proposes, if it healed a step. */
  patch?: string;
}

export const newSession = (): string => `flow-${randomUUID().slice(0, 8)}`;

/**
 * Replays a flow as a run of its own. It throws, with nothing done, where the flow lacks permission (`Refused`), a
 * template or a desktop.
 */
export function runFlow(flow: Flow, options: FlowRunOptions): Promise<Replay & Traced> {
  return asOwnRun(flow, options, (playing) => replay(flow, playing));
}

/**
 * Runs a flow for each of the rows, which may come one at a time. `flow` is loaded with `forRows`, and `onRowEnd` gets
 * each row's result. It throws as `runFlow` does. `data` names the rows' file in the trace.
 */
export function runRows(
  flow: Flow,
  rows: Iterable<Row> | AsyncIterable<Row>,
  options: FlowRunOptions & RowListener & { data?: string },
): Promise<RowsEnding & Traced> {
  const { onRowStart, onRowEnd, maxFailures, recoverFirst } = options;
  const count = Array.isArray(rows) ? rows.length : undefined;
  return asOwnRun(flow, { ...options, count }, (playing) =>
    playRows(flow, rows, { ...playing, onRowStart, onRowEnd, maxFailures, recoverFirst }),
  );
}

async function asOwnRun<Ending extends RowsEnding>(
  flow: Flow,
  options: FlowRunOptions & { data?: string; count?: number },
  play: (playing: PlayerOptions) => Promise<Ending>,
): Promise<Ending & Traced> {
  const { setup, signal, ask, onStep, desktop, data, session = newSession() } = options;
  const { home, project, configFile, config } = setup;
  const policy: Policy = { permissions: config.permissions, mode: "ask", project, home, configFile };
  await checkTemplates(flow);
  const asker = callerFrom(policy, { turn: session, signal, ask });
  const caller = await consent(flow, asker, policy, config.gui, options.count);
  const hands = await openHands({ session, home, project, config: config.gui, desktop });
  const note = openFlowLog(session, home, config.gui);
  let healer: Healer | undefined;
  try {
    if (options.heal) healer = new (await import("./heal/healer.ts")).Healer(flow, hands, setup, asker);
    await admitPrograms(flow, hands, caller);
    await options.onAllowed?.();
    note({ kind: "start", flow: flow.file, data });
    const heal = healer?.perform.bind(healer);
    const ending = await play({ perform: hands.perform.bind(hands), heal, caller, onStep, note }).catch((error) => {
      note({ kind: "end", status: "failed", message: messageOf(error) });
      throw error;
    });
    note({ kind: "end", status: ending.status, message: ending.message });
    return { ...ending, session, patch: healer?.patch };
  } finally {
    await healer?.close();
    await hands.close();
  }
}

/** Replays a flow within the model's session, which can finish it after a failure and save it again. */
export async function runInSession(
  flow: Flow,
  { hands, session, policy, caller }: { hands: Hands; session: string; policy: Policy; caller: Caller },
): Promise<Replay & { warning?: Remark }> {
  await checkTemplates(flow);
  const allowed = await consent(flow, caller, policy, hands.config);
  const start = readAudit(session).length;
  await admitPrograms(flow, hands, allowed);
  const note = openFlowLog(session, policy.home, hands.config);
  const result = await replay(flow, { perform: hands.perform.bind(hands), caller: allowed, note, handOver: true });
  const { description, params, columns, values, programs } = flow;
  const written = (key: "handlers" | "recover" | "cleanup") => flow[key].map((step) => step.written);
  const played = {
    description,
    programs,
    params: { ...Object.fromEntries(columns.map((name) => [name, {}])), ...params },
    values: Object.fromEntries(values),
    steps: result.passed,
    rowStart: flow.eachRow && result.passed.length >= flow.steps.length ? flow.steps.length : undefined,
    handlers: written("handlers"),
    recover: written("recover"),
    cleanup: written("cleanup"),
  };
  const warning = addMark(session, { path: flow.path, start, end: readAudit(session).length, played });
  return { ...result, warning };
}

async function admitPrograms(flow: Flow, hands: Hands, caller: Caller): Promise<void> {
  for (const program of flow.programs) await hands.admit(program, caller);
}
