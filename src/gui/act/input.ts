import type { Button, Desktop, Key, Window } from "../../desktop/types.ts";
import { type Click, clickVerb, type WindowName } from "../../messages/en/gui/phrases.ts";
import { Failure } from "../../platform/errors.ts";
import type { Point } from "../../platform/pixels.ts";
import { Refused } from "../../policy/authorize.ts";
import { contains } from "../../vision/pixels.ts";
import { assertAvailable } from "../guards/available.ts";
import { isInCorner } from "../guards/corner.ts";
import { assertReachable } from "../guards/guard.ts";
import { brief } from "../see/elements.ts";
import type { Press } from "../types.ts";
import { type Chord, modifiersOf } from "./keys.ts";

const DRAG_STEPS = 12;
/** While a list closes or a dialog opens, no window has the keyboard for a moment. */
const HANDOVER = { tries: 25, ms: 20 };
/** Of a longer text, only the keys that could press a button wait for the program to read those before. */
const PACED_CHARACTERS = 200;
const MAX_PRESSES = 100;
const TYPED_KEYS: Record<string, Key> = { "\n": "Enter", "\t": "Tab" };

/** What `Input` asks of its step before each event. */
export interface Checks {
  /** Throws once the run is stopped or the call is cancelled. */
  throwIfStopped(): void;
  sleep(ms: number): Promise<void>;
  typingMs: number;
  /** Returns once the window's program has read all earlier input. */
  catchUp(window: Window): Promise<void>;
  assertNoSurprise(): void;
  forgetTrees(): void;
  /** Whether the window is the run's, and its program is allowed. */
  isOurs(window: Window): boolean;
  /** Names a window that is not the run's. */
  describe(window: Window): WindowName;
}

/** A point, and the window that it is meant to be in. */
interface Spot {
  point: Point;
  window: Window;
}

/** The only code that sends input. Each event is judged by the window that would get it at that moment. */
export class Input {
  /** Whether anything has been pressed, so that the action may have had an effect. */
  sent = false;
  /** How many characters have been typed. */
  typed = 0;
  /** Each press of a button or a chord, and each turn of the wheel. Typed text is not among them. */
  readonly presses: Press[] = [];
  #left: Point | undefined;
  readonly #desktop: Desktop;
  readonly #checks: Checks;

  constructor(desktop: Desktop, checks: Checks) {
    this.#desktop = desktop;
    this.#checks = checks;
  }

  /** What would get a click there instead of `window`. */
  coverAt(point: Point, window: Window): WindowName | undefined {
    if (!this.#desktop.displays().some(({ box }) => contains(box, point))) return { kind: "screen_edge" };
    const top = this.#desktop.windowAt(point);
    return top?.id === window.id ? undefined : this.#name(top);
  }

  /** Whether the pointer is where this step left it. */
  hasPointer(): boolean {
    const { x, y } = this.#desktop.pointer();
    return !this.#left || Math.hypot(x - this.#left.x, y - this.#left.y) <= 2;
  }

  async moveTo(point: Point, window: Window): Promise<void> {
    this.checkSpot(point, window);
    this.#move(point);
  }

  /** Moves the pointer by a pixel and back. GTK holds back a move that enters a control until another event follows. */
  wiggle(): void {
    const point = this.#left;
    if (point && this.hasPointer()) for (const by of [1, 0]) this.#move({ x: point.x + by, y: point.y });
  }

  /** `whileDown` runs between the first press and its release. */
  async click(
    point: Point,
    window: Window,
    { button = "left", count = 1, hold, element }: Click & { element: string },
    whileDown?: () => Promise<void>,
  ): Promise<void> {
    const held = modifiersOf(hold);
    // Under Wine, a pointer that has rested for a moment is reported where the real mouse is.
    await this.moveTo(point, window);
    if (held.length > 0) await this.#checkKeyboard();
    await this.#holding(held, async () => {
      for (let done = 0; done < count; done++) {
        this.#checkPointer(point, window);
        if (done === 0) this.#note(clickVerb({ button, count, hold }), window, { element, point });
        await this.#pressing(button, count === 1 ? whileDown : undefined);
      }
    });
  }

  async scroll(point: Point, window: Window, by: { down: number; right: number }): Promise<void> {
    await this.moveTo(point, window);
    this.#checkPointer(point, window);
    this.#sending();
    this.#note(`scroll ${by.down} down, ${by.right} right`, window, { point });
    this.#desktop.scroll(by);
  }

  async drag({ point: from, window: source }: Spot, { point: to, window: goal }: Spot, element: string): Promise<void> {
    this.checkSpot(to, goal);
    await this.moveTo(from, source);
    this.#checkPointer(from, source);
    this.#note("drag", source, { element, point: from });
    await this.#pressing("left", async () => {
      try {
        for (let step = 1; step <= DRAG_STEPS; step++) {
          await this.#checks.sleep(15);
          const along = (axis: "x" | "y"): number =>
            Math.round(from[axis] + ((to[axis] - from[axis]) * step) / DRAG_STEPS);
          this.#move({ x: along("x"), y: along("y") });
        }
        await this.#checks.sleep(60);
        // The picture of what is dragged may be a window of its own, so any of the run's will do.
        const top = this.#desktop.windowAt(to);
        if (!top || !this.#checks.isOurs(top)) throw new Refused("gui.drag_covered", { cover: this.#name(top) });
      } catch (error) {
        if (error instanceof Refused) this.#move(from);
        throw error;
      }
    });
  }

  /** Keys that are `isEditing` a field must not reach a dialog that has come up meanwhile. */
  async press(chords: Chord[], { isEditing = false } = {}): Promise<void> {
    for (const [index, chord] of chords.entries()) {
      // The key before may have opened a dialog or moved the focus.
      if (index > 0 && !isEditing) await this.#checks.sleep(40);
      if (isEditing) await this.#letProgramRead();
      this.#note(chord.join("+").replace(/ $/, "Space"), await this.#checkKeyboard({ keys: index }));
      await this.#holding(chord, async () => {});
    }
  }

  async type(text: string, window: Window): Promise<void> {
    let typed = 0;
    for (const [index, character] of [...text].entries()) {
      typed += character.length;
      if (text.length <= PACED_CHARACTERS || /\s/.test(character)) await this.#letProgramRead();
      const focused = await this.#checkKeyboard({ characters: index });
      if (focused.id !== window.id && focused.kind !== "popup") {
        this.#checks.assertNoSurprise();
        throw new Failure("gui.keyboard_taken", { holder: this.#name(focused), typed: index });
      }
      const key = TYPED_KEYS[character];
      this.#sending();
      this.typed++;
      await (key
        ? this.#holding([key], () => this.#checks.sleep(5))
        : this.#desktop.type(character, text.slice(typed), this.#checks.typingMs));
      if (key || index % 16 === 15) await this.#checks.sleep(key ? 25 : 0);
    }
  }

  /** The keys so far may have brought up a question, which the next one could answer. */
  async #letProgramRead(): Promise<void> {
    const focused = this.#desktop.focused();
    if (focused && this.#checks.isOurs(focused)) await this.#checks.catchUp(focused);
    this.#checks.assertNoSurprise();
  }

  #sending(): void {
    this.sent = true;
    this.#checks.forgetTrees();
  }

  #note(what: string, { title }: Window, where: Pick<Press, "element" | "point"> = {}): void {
    if (this.presses.length < MAX_PRESSES) this.presses.push({ what, window: brief(title), ...where });
  }

  #name(window: Window | undefined): WindowName {
    if (!window) return { kind: "desktop" };
    if (!this.#checks.isOurs(window)) return this.#checks.describe(window);
    return window.kind === "popup" ? { kind: "popup" } : { kind: "window", title: brief(window.title) };
  }

  #move(point: Point): void {
    this.#checks.throwIfStopped();
    if (isInCorner(point, this.#desktop.displays())) throw new Failure("gui.spot_in_corner");
    this.#desktop.movePointer(point);
    this.#left = point;
  }

  /** Throws unless a press there would reach that window of the run. */
  checkSpot(point: Point, window: Window): void {
    this.#checks.throwIfStopped();
    assertAvailable(this.#desktop);
    const top = this.#desktop.windowAt(point);
    if (top?.id === window.id && this.#checks.isOurs(top)) {
      assertReachable(top);
      return;
    }
    throw new Refused("gui.target_covered", { cover: this.#name(top) });
  }

  #checkPointer(point: Point, window: Window): void {
    this.checkSpot(point, window);
    const { x, y } = this.#desktop.pointer();
    if (Math.hypot(x - point.x, y - point.y) > 2) throw new Failure("gui.mouse_moved");
  }

  async #checkKeyboard(progress: { keys?: number; characters?: number } = {}, tries = HANDOVER.tries): Promise<Window> {
    this.#checks.throwIfStopped();
    assertAvailable(this.#desktop);
    const focused = this.#desktop.focused();
    if (!focused && tries > 1) {
      await this.#checks.sleep(HANDOVER.ms);
      return this.#checkKeyboard(progress, tries - 1);
    }
    if (!focused || !this.#checks.isOurs(focused))
      throw new Refused("gui.keyboard_elsewhere", { holder: this.#name(focused), ...progress });
    assertReachable(focused);
    if (focused.hung && tries > 1) {
      // The keys would go to the system's stand-in for the window, which offers to end its program.
      await this.#checks.catchUp(focused);
      await this.#checks.sleep(HANDOVER.ms);
      return this.#checkKeyboard(progress, tries - 1);
    }
    this.#checks.throwIfStopped();
    return focused;
  }

  async #pressing(button: Button, meanwhile?: () => Promise<void>): Promise<void> {
    this.#checks.throwIfStopped();
    this.#sending();
    if (!meanwhile) return this.#desktop.click(button);
    this.#desktop.button(button, true);
    try {
      await meanwhile();
    } finally {
      this.#desktop.button(button, false);
    }
  }

  async #holding(keys: Key[], meanwhile: () => Promise<void>): Promise<void> {
    const down: Key[] = [];
    try {
      for (const key of keys) {
        this.#sending();
        this.#desktop.key(key, true);
        down.unshift(key);
      }
      await meanwhile();
    } finally {
      for (const key of down) this.#desktop.key(key, false);
    }
  }
}
