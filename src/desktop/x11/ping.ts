import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../platform/errors.ts";
import type { Window } from "../types.ts";
import { CLIENT_MESSAGE, Connection, SUBSTRUCTURE_NOTIFY } from "./connection.ts";
import { focused } from "./windows.ts";
import { idIn, x } from "./xlib.ts";

const PATIENCE_MS = 10_000;
/** How long to wait instead, for a program that does not support pings. */
const GUESS_MS = 100;
const STRUCTURE_NOTIFY = 1 << 17;

/** Whether a window's program answers in time. It does so only after all earlier events. Undefined if it never does. */
export async function ping(server: Connection, window: Window, ms: number): Promise<boolean | undefined> {
  const id = [window.id, window.owner].find((one) => one && server.has(one, "WM_PROTOCOLS", "_NET_WM_PING"));
  if (!id) return undefined;
  // Answers go to the root window. With its own connection, this ping's answer cannot be taken by another wait.
  const line = new Connection(server.name);
  const question = server.atom("_NET_WM_PING");
  const stamp = randomInt(1, 2 ** 31);
  const patience = AbortSignal.timeout(ms);
  try {
    // Most toolkits answer with the first mask, and Qt with the second.
    x.XSelectInput(line.display, line.root, SUBSTRUCTURE_NOTIFY | STRUCTURE_NOTIFY);
    line.send(id, 0, id, "WM_PROTOCOLS", [question, stamp, id]);
    for await (const event of line.events(patience)) {
      if (idIn(event) === CLIENT_MESSAGE && idIn(event, 56) === question && idIn(event, 64) === stamp) break;
    }
    return true;
  } catch (error) {
    if (patience.aborted) return false;
    throw error;
  } finally {
    line.close();
  }
}

/** Waits until the program with the keyboard has read all that it was sent. */
export async function caughtUp(server: Connection): Promise<void> {
  const window = focused(server);
  const answered = window && (await ping(server, window, PATIENCE_MS));
  if (answered === false) throw new Failure("desktop.program_not_reading");
  if (!answered) await sleep(GUESS_MS);
}
