import { setTimeout as sleep } from "node:timers/promises";
import koffi from "koffi";
import { Failure } from "../../platform/errors.ts";
import { idIn, ignoreErrors, longs, pointerIn, records, slot, take, x } from "./xlib.ts";

const ExitHandler = koffi.pointer(koffi.proto("void", ["void *", "void *"]));
const EVENT_BYTES = 192;
export const STRUCTURE_NOTIFY = 1 << 17;
export const PROPERTY_CHANGE = 1 << 22;
export const PROPERTY_NOTIFY = 28;
export const SUBSTRUCTURE_NOTIFY = 1 << 19;
export const CLIENT_MESSAGE = 33;
export const TO_WINDOW_MANAGER = SUBSTRUCTURE_NOTIFY | (1 << 20);
const POLL_MS = 2;

/** One connection to the X server, for one thread. The server drops its windows and grabs when it closes. */
export class Connection {
  readonly name: string;
  readonly root: number;
  readonly screen: number;
  #display: bigint | undefined;
  #lost = false;
  readonly #atoms = new Map<string, number>();
  readonly #onLoss: bigint;

  constructor(name: string) {
    x.XInitThreads();
    ignoreErrors();
    this.name = name;
    this.#display = x.XOpenDisplay(name);
    if (!this.#display) throw new Failure("desktop.cannot_connect", { display: name });
    this.root = x.XDefaultRootWindow(this.#display);
    this.screen = x.XDefaultScreen(this.#display);
    this.#onLoss = koffi.register(() => {
      this.#lost = true;
    }, ExitHandler);
    try {
      x.XSetIOErrorExitHandler(this.#display, this.#onLoss, null);
    } catch {
      // Before libX11 1.7, a process cannot outlive its display.
    }
  }

  get display(): bigint {
    if (this.#lost || !this.#display) throw new Failure("desktop.disconnected", { display: this.name });
    return this.#display;
  }

  /** Waits until the server has done all that it was sent. False if it has gone. */
  sync(): boolean {
    if (this.#display && !this.#lost) x.XSync(this.#display, 0);
    return this.#display !== undefined && !this.#lost;
  }

  atom(name: string): number {
    const atom = this.#atoms.get(name) ?? x.XInternAtom(this.display, name, 0);
    this.#atoms.set(name, atom);
    return atom;
  }

  /** The number by which requests name an extension, or 0 where the server lacks it. */
  extension(name: string): number {
    const opcode = slot();
    return x.XQueryExtension(this.display, name, opcode, slot(), slot()) ? idIn(opcode) : 0;
  }

  /** A property of 8-bit items. Empty if it, or the window, is not there. */
  bytes(window: number, name: string): Buffer {
    const format = slot();
    const count = slot();
    const data = slot();
    x.XGetWindowProperty(this.display, window, this.atom(name), 0, 0x10000, 0, 0, slot(), format, count, slot(), data);
    // Xlib hands out 32-bit items as longs.
    return take(pointerIn(data), idIn(count) * (idIn(format) === 32 ? 8 : 1));
  }

  /** A property of 32-bit items. */
  numbers(window: number, name: string): number[] {
    return records(this.bytes(window, name), 8).map((item) => idIn(item));
  }

  has(window: number, name: string, atom: string): boolean {
    return this.numbers(window, name).includes(this.atom(atom));
  }

  /** Sends a client message about `window` to whoever listens with `mask` on `to`; with no mask, to its owner. */
  send(to: number, mask: number, window: number, type: string, data: number[]): void {
    const event = new BigInt64Array(EVENT_BYTES / 8);
    event.set(longs(CLIENT_MESSAGE, 0, 0, 0, window, this.atom(type), 32, ...data));
    x.XSendEvent(this.display, to, 0, mask, event);
    this.sync();
  }

  *pendingEvents(): Generator<Buffer> {
    while (x.XPending(this.display) > 0) {
      const event = Buffer.alloc(EVENT_BYTES);
      x.XNextEvent(this.display, event);
      yield event;
    }
  }

  /** Events as they come, until `signal` aborts, which throws. Each is a C `XEvent`. */
  async *events(signal: AbortSignal): AsyncGenerator<Buffer, never> {
    for (;;) {
      signal.throwIfAborted();
      yield* this.pendingEvents();
      await sleep(POLL_MS);
    }
  }

  /** The next event that passes the test, if it comes in time. Others are dropped. */
  async nextEvent(test: (event: Buffer) => boolean, ms: number): Promise<Buffer | undefined> {
    for (const deadline = performance.now() + ms; ; await sleep(1)) {
      const isLate = performance.now() > deadline;
      for (const event of this.pendingEvents()) if (test(event)) return event;
      if (isLate) return undefined;
    }
  }

  close(): void {
    if (!this.#display) return;
    x.XCloseDisplay(this.#display);
    koffi.unregister(this.#onLoss);
    this.#display = undefined;
  }
}
