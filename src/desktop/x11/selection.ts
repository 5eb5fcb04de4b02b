// X11 has two selections: PRIMARY is whatever text is selected now, and CLIPBOARD what was last copied.
import { setTimeout as sleep } from "node:timers/promises";
import type { Clipboard, Window } from "../types.ts";
import { Connection } from "./connection.ts";
import { programOf } from "./programs.ts";
import { pidOf } from "./windows.ts";
import { idIn, x } from "./xlib.ts";

const SELECTION_NOTIFY = 31;
const ANSWER_MS = 1000;
const OWNER = { tries: 15, ms: 10 };
const MAILBOX = "DESKHAND_SELECTION";

export function clipboard(server: Connection): Clipboard | undefined {
  const pid = ownerOf(server, "CLIPBOARD");
  return pid ? { program: programOf(pid), text: () => textOf(server.name, "CLIPBOARD") } : undefined;
}

/** Selecting is enough here, so the user's clipboard is not touched. */
export async function readSelection(
  server: Connection,
  window: Window,
  select: () => Promise<void>,
): Promise<string | undefined> {
  // Otherwise an earlier selection would answer for an empty field.
  x.XSetSelectionOwner(server.display, server.atom("PRIMARY"), 0, 0);
  server.sync();
  await select();
  // Some toolkits take the selection only when they are next idle.
  for (let tries = 0; tries < OWNER.tries && !ownerOf(server, "PRIMARY"); tries++) await sleep(OWNER.ms);
  return ownerOf(server, "PRIMARY") === window.program.pid ? textOf(server.name, "PRIMARY") : undefined;
}

function ownerOf(server: Connection, selection: string): number {
  const owner = x.XGetSelectionOwner(server.display, server.atom(selection));
  return owner && pidOf(server, owner);
}

/** Undefined for what is not text, and for text so long that its owner would send it in parts. */
async function textOf(display: string, selection: string): Promise<string | undefined> {
  const line = new Connection(display);
  try {
    const window = x.XCreateSimpleWindow(line.display, line.root, 0, 0, 1, 1, 0, 0, 0);
    x.XConvertSelection(line.display, line.atom(selection), line.atom("UTF8_STRING"), line.atom(MAILBOX), window, 0);
    const answer = await line.nextEvent((event) => idIn(event) === SELECTION_NOTIFY, ANSWER_MS);
    const isGranted = answer !== undefined && idIn(answer, 56) !== 0;
    const text = isGranted ? line.bytes(window, MAILBOX).toString() : "";
    return text && !text.includes("\0") ? text : undefined;
  } finally {
    line.close();
  }
}
