import { randomUUID } from "node:crypto";
import type { Setup } from "../config/load.ts";
import { readAudit } from "../gui/audit/log.ts";
import { callerFrom } from "../gui/guards/caller.ts";
import { type Hands, openHands } from "../gui/hands.ts";
import type { Remark } from "../gui/remark.ts";
import type { Caller } from "../gui/types.ts";
import type { Policy } from "../policy/decide.ts";
import { consent } from "./consent.ts";
import type { Flow } from "./load.ts";
import { addMark } from "./marks.ts";
import { checkTemplates } from "./needs.ts";
import { type Replay, type ReplayOptions, replay } from "./replay.ts";

export interface FlowRunOptions extends Pick<Caller, "signal" | "ask">, Pick<ReplayOptions, "onStep"> {
  setup: Setup;
}

/**
 * Replays a flow as a run of its own. `session` names its trace. It throws, with nothing done, where the flow lacks
 * permission (`Refused`), a template or a desktop.
 */
export async function runFlow(
  flow: Flow,
  { setup, signal, ask, onStep }: FlowRunOptions,
): Promise<Replay & { session: string }> {
  const { home, project, configFile, config } = setup;
  const session = `flow-${randomUUID().slice(0, 8)}`;
  const policy: Policy = { permissions: config.permissions, mode: "ask", project, home, configFile };
  await checkTemplates(flow);
  const caller = await consent(flow, callerFrom(policy, { turn: session, signal, ask }), policy, config.gui);
  const hands = await openHands({ session, home, project, config: config.gui });
  try {
    return { ...(await play(flow, hands, { caller, onStep })), session };
  } finally {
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
  const result = await play(flow, hands, { caller: allowed, handOver: true });
  const { description, params, values, programs, cleanup } = flow;
  const played = {
    description,
    programs,
    params,
    values: Object.fromEntries(values),
    steps: result.passed,
    cleanup: cleanup.map(({ written }) => written),
  };
  const warning = addMark(session, { path: flow.path, start, end: readAudit(session).length, played });
  return { ...result, warning };
}

async function play(flow: Flow, hands: Hands, options: Omit<ReplayOptions, "perform">): Promise<Replay> {
  for (const program of flow.programs) await hands.admit(program, options.caller);
  return replay(flow, { ...options, perform: hands.perform.bind(hands) });
}
