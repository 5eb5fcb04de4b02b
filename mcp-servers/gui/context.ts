import { settleScreenLanguage } from "../../src/config/language.ts";
import { callerFrom } from "../../src/gui/guards/caller.ts";
import { STOP_REASON } from "../../src/gui/guards/failsafe.ts";
import { OTHER_HOST } from "../../src/gui/guards/stops.ts";
import type { Hands } from "../../src/gui/hands.ts";
import type { Caller } from "../../src/gui/types.ts";
import { STOPPED_NOTIFICATION } from "../../src/mcp/extension.ts";
import type { CallContext } from "../kit/tool.ts";

/** Another host does not say when its run is over, so the mouse is released after this long without a call. */
const IDLE_MS = 180_000;
/** After this long without a call, the server gives back its memory. The next OCR then loads its engine again. */
export const REST_MS = 30_000;
const PROGRESS_MS = 2000;

let current: { session: string; hands: Promise<Hands> } | undefined;
let idle: NodeJS.Timeout | undefined;
let rest: NodeJS.Timeout | undefined;

export async function handsFor(context: CallContext): Promise<Hands> {
  if (current?.session !== context.session) {
    const previous = closeHands();
    current = { session: context.session, hands: previous.then(() => open(context)) };
  }
  const hands = await current.hands.catch((error) => {
    current = undefined;
    throw error;
  });
  hands.config = context.config.gui;
  clearTimeout(idle);
  if (context.host === "other") idle = setTimeout(releaseHands, IDLE_MS).unref();
  clearTimeout(rest);
  rest = setTimeout(() => hands.rest().catch(() => {}), REST_MS).unref();
  return hands;
}

async function open({ session, home, project, config, host, notify }: CallContext): Promise<Hands> {
  const { openHands } = await import("../../src/gui/hands.ts");
  await settleScreenLanguage(config.language);
  const stop = { jsonrpc: "2.0", method: STOPPED_NOTIFICATION, params: { reason: STOP_REASON } };
  // The notice may land in the middle of another message. Our own client gets over that, and another might not.
  const notice = host === "deskhand" ? JSON.stringify(stop) : undefined;
  return openHands({
    session,
    home,
    project,
    config: config.gui,
    notice,
    onStop: (reason) => notify(STOPPED_NOTIFICATION, { reason }),
  });
}

/** The desktop's guards apply the rules to whatever this caller looks at or does. */
export function callerFor(context: CallContext): Caller {
  const { host, session, turn, attended, policy, signal, tool, ask, progress } = context;
  context.markAuthorized();
  let told = performance.now();
  return callerFrom(policy, {
    tool,
    signal,
    ...(host === "deskhand"
      ? { turn: `${session} ${turn}`, ask: attended ? ask : undefined }
      : { turn: OTHER_HOST, watched: true }),
    progress(message) {
      idle?.refresh();
      rest?.refresh();
      if (performance.now() - told < PROGRESS_MS) return;
      told = performance.now();
      progress(message);
    },
  });
}

export async function releaseHands(): Promise<void> {
  await (await current?.hands.catch(() => undefined))?.release();
}

export async function closeHands(): Promise<void> {
  const last = current;
  clearTimeout(rest);
  current = undefined;
  await (await last?.hands.catch(() => undefined))?.close();
}
