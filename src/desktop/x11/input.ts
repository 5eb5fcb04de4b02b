import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../platform/errors.ts";
import type { Point } from "../../platform/pixels.ts";
import type { Button, Key } from "../types.ts";
import type { Connection } from "./connection.ts";
import { Echo } from "./echo.ts";
import {
  assign,
  CAPS_LOCK,
  CORE_KEYBOARD,
  findStroke,
  keyboardState,
  keysymOf,
  type Stroke,
  spareKeycodes,
} from "./keymap.ts";
import { LastWill } from "./last-will.ts";
import { focused } from "./windows.ts";
import { x, xtest } from "./xlib.ts";

const BUTTONS = { left: 1, middle: 2, right: 3 };
const WHEEL = { up: 4, down: 5, left: 6, right: 7 };
/** A keycode that no keyboard has. */
const NO_KEY = 8;
const LOOK_AHEAD = 60;
const LOAN_MS = 2000;
const PATIENCE_MS = 10_000;
/** How long to wait instead, for a program that does not answer pings. */
const GUESS_MS = 100;

/**
 * The mouse and keyboard, through XTest. A character that the layout lacks is put on a spare keycode for a while.
 * A program looks a keycode up only when it gets round to the event, so none is changed before it has caught up.
 */
export class Input {
  readonly #server: Connection;
  readonly #keys = new Map<Key, number>();
  readonly #buttons = new Set<number>();
  /** Keycodes that we filled, the least lately used first. */
  readonly #borrowed = new Set<number>();
  #will: LastWill | undefined;
  #loan: NodeJS.Timeout | undefined;

  constructor(server: Connection) {
    this.#server = server;
  }

  move({ x: left, y: top }: Point): void {
    xtest.XTestFakeMotionEvent(this.#server.display, this.#server.screen, Math.round(left), Math.round(top), 0);
    this.#server.sync();
  }

  button(button: Button, down: boolean): void {
    const code = this.#physical(BUTTONS[button]);
    if (down) this.#buttons.add(code);
    else this.#buttons.delete(code);
    this.#updateWill();
    xtest.XTestFakeButtonEvent(this.#server.display, code, Number(down), 0);
    this.#server.sync();
  }

  click(button: Button): void {
    this.#fakeClick(BUTTONS[button]);
    this.#server.sync();
  }

  scroll({ down, right }: { down: number; right: number }): void {
    const turn = (notches: number, button: number) => {
      for (let done = 0; done < notches; done++) this.#fakeClick(button);
    };
    turn(Math.abs(down), down > 0 ? WHEEL.down : WHEEL.up);
    turn(Math.abs(right), right > 0 ? WHEEL.right : WHEEL.left);
    this.#server.sync();
  }

  key(key: Key, down: boolean): void {
    if (down) {
      const stroke = this.#find(keysymOf(key)) ?? this.#borrow([keysymOf(key)]);
      this.#keys.set(key, stroke.keycode);
      this.#updateWill();
      this.#press(stroke, [1]);
    } else {
      const keycode = this.#keys.get(key) ?? this.#find(keysymOf(key))?.keycode;
      if (keycode) this.#press({ keycode, shift: false }, [0]);
      this.#keys.delete(key);
      this.#updateWill();
    }
  }

  async type(character: string, following = ""): Promise<void> {
    const keysym = keysymOf(character);
    let stroke = this.#find(keysym);
    if (!stroke) {
      if (spareKeycodes(this.#server).length === 0) await this.#waitForReader();
      const soon = [...new Set(following.slice(0, LOOK_AHEAD).match(/[^\p{Cc}\p{Cs}]/gu))].map(keysymOf);
      stroke = this.#borrow([keysym, ...soon.filter((other) => other !== keysym && !findStroke(this.#server, other))]);
    }
    this.#press(stroke, [1, 0]);
  }

  /** The server ignores our release of a key that the person holds, so it is safe to release every key that is down. */
  releaseAll(): void {
    if (!this.#server.sync()) return;
    const down = Buffer.alloc(32);
    x.XQueryKeymap(this.#server.display, down);
    for (let keycode = 8; keycode < 256; keycode++) {
      if (down.readUInt8(keycode >> 3) & (1 << (keycode & 7))) this.#fakeKey(keycode, 0);
    }
    for (const button of Object.values(BUTTONS)) xtest.XTestFakeButtonEvent(this.#server.display, button, 0, 0);
    this.#server.sync();
    this.#keys.clear();
    this.#buttons.clear();
    if (this.#will) this.#updateWill();
  }

  close(): void {
    clearTimeout(this.#loan);
    if (this.#keys.size + this.#buttons.size > 0) this.releaseAll();
    this.#giveBack();
    this.#will?.close();
    this.#will = undefined;
  }

  /** A left-handed user has swapped the buttons, and the swap applies to ours too. */
  #physical(logical: number): number {
    const map = Buffer.alloc(32);
    x.XGetPointerMapping(this.#server.display, map, map.length);
    return map.indexOf(logical) + 1 || logical;
  }

  #fakeClick(logical: number): void {
    const code = this.#physical(logical);
    for (const down of [1, 0]) xtest.XTestFakeButtonEvent(this.#server.display, code, down, 0);
  }

  #fakeKey(keycode: number, down: number): void {
    xtest.XTestFakeKeyEvent(this.#server.display, keycode, down, 0);
  }

  #find(keysym: number): Stroke | undefined {
    // Each keyboard has a layout of its own, and the server shows that of the one used last.
    this.#fakeKey(NO_KEY, 0);
    return findStroke(this.#server, keysym);
  }

  /** All of it reaches the server in one write, so Shift cannot be left down half way. */
  #press({ keycode, shift }: Stroke, moves: number[]): void {
    const shiftKey = shift && !this.#keys.has("Shift") ? findStroke(this.#server, keysymOf("Shift")) : undefined;
    const capsLock = keyboardState(this.#server).locked & CAPS_LOCK;
    if (capsLock) x.XkbLockModifiers(this.#server.display, CORE_KEYBOARD, CAPS_LOCK, 0);
    if (shiftKey) this.#fakeKey(shiftKey.keycode, 1);
    for (const down of moves) this.#fakeKey(keycode, down);
    if (shiftKey) this.#fakeKey(shiftKey.keycode, 0);
    if (capsLock) x.XkbLockModifiers(this.#server.display, CORE_KEYBOARD, CAPS_LOCK, CAPS_LOCK);
    this.#server.sync();
    if (!this.#borrowed.delete(keycode)) return;
    this.#borrowed.add(keycode);
    this.#renewLoan();
  }

  /** Puts as many of the keysyms on keys as there is room for, and gives the key of the first. */
  #borrow(keysyms: number[]): Stroke {
    const spare = spareKeycodes(this.#server);
    const keycodes = (spare.length > 0 ? spare : [...this.#borrowed]).slice(0, keysyms.length);
    const [keycode] = keycodes;
    if (!keycode) throw new Failure("desktop.no_spare_key");
    for (const taken of keycodes) this.#borrowed.add(taken);
    this.#updateWill();
    assign(
      this.#server,
      keycodes.map((taken, at) => [taken, keysyms[at] ?? 0]),
    );
    return { keycode, shift: false };
  }

  /** Throws if the keyboard changes hands during the wait, since the caller checked its owner only before. */
  async #waitForReader(): Promise<void> {
    clearTimeout(this.#loan);
    const reader = focused(this.#server)?.program.pid;
    await caughtUp(this.#server).finally(() => this.#renewLoan());
    if (focused(this.#server)?.program.pid !== reader) throw new Failure("desktop.keyboard_taken");
  }

  #renewLoan(): void {
    clearTimeout(this.#loan);
    const loan = setTimeout(async () => {
      await caughtUp(this.#server).catch(() => {});
      if (this.#loan === loan) this.#giveBack();
    }, LOAN_MS).unref();
    this.#loan = loan;
  }

  #giveBack(): void {
    if (this.#borrowed.size === 0 || !this.#server.sync()) return;
    assign(
      this.#server,
      [...this.#borrowed].map((keycode) => [keycode, 0]),
    );
    this.#borrowed.clear();
    this.#updateWill();
  }

  #updateWill(): void {
    this.#will ??= new LastWill(this.#server.name);
    this.#will.write({ keys: this.#keys.values(), buttons: this.#buttons, borrowed: this.#borrowed });
  }
}

/** Waits until the program with the keyboard has read all that it was sent. */
async function caughtUp(server: Connection): Promise<void> {
  const window = focused(server);
  const echo = new Echo(server.name);
  try {
    const answered = window && (await echo.ping(window, PATIENCE_MS));
    if (answered === false) throw new Failure("desktop.program_not_reading");
    if (!answered) await sleep(GUESS_MS);
  } finally {
    echo.close();
  }
}
