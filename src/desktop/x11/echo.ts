// X11 delivers each client's events in order. So once a client has answered a question, it has read all earlier input.
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Window } from "../types.ts";
import {
  CLIENT_MESSAGE,
  Connection,
  PROPERTY_CHANGE,
  PROPERTY_NOTIFY,
  STRUCTURE_NOTIFY,
  SUBSTRUCTURE_NOTIFY,
  TO_WINDOW_MANAGER,
} from "./connection.ts";
import { usesLibrary } from "./programs.ts";
import { idIn, x } from "./xlib.ts";

/** Toolkits draw at the next frame, and not while they handle an event. */
const FRAME_MS = 17;
const WINDOW_MANAGER_MS = 1000;

/** Asks programs and the window manager for signs of life, one question at a time. */
export class Echo {
  /** Answers go to the root window. On a connection of their own, no other wait can take them. */
  readonly #line: Connection;
  readonly #probe: number;
  readonly #tkPrograms = new Map<number, boolean>();

  constructor(display: string) {
    this.#line = new Connection(display);
    this.#probe = x.XCreateSimpleWindow(this.#line.display, this.#line.root, 0, 0, 1, 1, 0, 0, 0);
    x.XSelectInput(this.#line.display, this.#probe, PROPERTY_CHANGE);
  }

  /** Whether a window's program answers in time. Undefined for one that does not take such questions. */
  async ping(window: Window, ms: number): Promise<boolean | undefined> {
    const line = this.#line;
    const id =
      [window.id, window.owner].find((one) => one && line.has(one, "WM_PROTOCOLS", "_NET_WM_PING")) ??
      (this.#isTk(window) ? window.id : undefined);
    if (!id) return undefined;
    const question = line.atom("_NET_WM_PING");
    const stamp = randomInt(1, 2 ** 31);
    // Most toolkits answer with the first mask, and Qt with the second.
    x.XSelectInput(line.display, line.root, SUBSTRUCTURE_NOTIFY | STRUCTURE_NOTIFY);
    line.send(id, 0, id, "WM_PROTOCOLS", [question, stamp, id]);
    const isAnswer = (event: Buffer) =>
      idIn(event) === CLIENT_MESSAGE && idIn(event, 56) === question && idIn(event, 64) === stamp;
    const answer = await line.nextEvent(isAnswer, ms);
    x.XSelectInput(line.display, line.root, 0);
    line.sync();
    return answer !== undefined;
  }

  /** See `Desktop.catchUp`. */
  async catchUp(window: Window, { ms, frames }: { ms: number; frames: number }): Promise<boolean> {
    // The window manager holds a press back while it raises the window, and only then passes it on.
    if (frames > 0) await this.#askWindowManager();
    if ((await this.ping(window, ms)) === false) return false;
    for (let frame = 0; frame < frames; frame++) {
      await sleep(FRAME_MS);
      if ((await this.ping(window, ms)) === false) return false;
    }
    // GTK answers a ping ahead of the events that it has queued, and of its drawing. The next one comes after both.
    if ((await this.ping(window, ms)) === false) return false;
    await this.#askWindowManager();
    return true;
  }

  close(): void {
    this.#line.close();
  }

  /** Tk answers pings without saying so. No other program is tried, since a simple one quits at any such message. */
  #isTk({ id, program: { pid } }: Window): boolean {
    const isTk = this.#tkPrograms.get(pid) ?? usesLibrary(pid, /\/libtk(8\.6|9\.\d)\.so/);
    this.#tkPrograms.set(pid, isTk);
    return isTk && this.#line.has(id, "WM_PROTOCOLS", "WM_DELETE_WINDOW");
  }

  /** Returns once the window manager has shown and moved the windows that it was asked to. */
  async #askWindowManager(): Promise<void> {
    const line = this.#line;
    const question = "_NET_REQUEST_FRAME_EXTENTS";
    if (!line.has(line.root, "_NET_SUPPORTED", question)) return;
    line.send(line.root, TO_WINDOW_MANAGER, this.#probe, question, []);
    await line.nextEvent((event) => idIn(event) === PROPERTY_NOTIFY, WINDOW_MANAGER_MS);
  }
}
