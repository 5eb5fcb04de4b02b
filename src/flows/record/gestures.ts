// Gathers a person's presses and keys into gestures: a double click, a drag, a stretch of typing.
import type { InputEvent } from "../../desktop/listen.ts";
import type { Button, Key } from "../../desktop/types.ts";
import type { Pane } from "../../gui/see/view.ts";
import type { Point } from "../../platform/pixels.ts";
import { contains } from "../../vision/pixels.ts";

const DOUBLE_CLICK_MS = 450;
/** A press and a release closer together than this, in pixels, are a click. */
const SLIP = 10;
/** The keys that work inside a text field, and so belong to typing. */
const EDITS = /^(Control\+)?(Shift\+)?(Backspace|Delete|Home|End|ArrowLeft|ArrowRight)$|^Control\+[avxz]$/;

/** The program's windows at one time, with their trees as they were then. */
export interface Moment {
  time: number;
  /** When they were last seen to look the same. */
  until: number;
  panes: Pane[];
}

export interface Stroke {
  /** Such as `Control+a`. Missing for a key that gave no character by itself. */
  chord?: string;
  /** What it typed. */
  text?: string;
}

export type Gesture = {
  before: Moment;
  /** The time of its last input. */
  time: number;
} & (
  | { kind: "click"; point: Point; button: Button; count: number; held: Key[] }
  | { kind: "drag"; point: Point; to: Point }
  | { kind: "scroll"; point: Point; down: number; right: number }
  /** The pointer opened the menu `popup` by resting there. */
  | { kind: "hover"; point: Point; popup: number }
  | { kind: "typing"; strokes: Stroke[] }
  | { kind: "chord"; chord: string }
);

export const distanceOf = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The window of the program that showed at that point, if no other program's lay over it. */
export function paneAt({ panes }: Moment, point: Point): Pane | undefined {
  const pane = panes.find(({ box }) => contains(box, point));
  return pane?.isCovered({ ...point, width: 1, height: 1 }) ? undefined : pane;
}

export function chordOf({ held, key }: { held: Key[]; key?: Key }): string | undefined {
  return key === undefined ? undefined : [...held, key].join("+");
}

export class Gestures {
  readonly all: Gesture[] = [];
  /** The click whose button is still down. */
  #pressed: (Gesture & { kind: "click" }) | undefined;

  /** `before` is the last moment before the event. A key is taken as the program's; the pointer must be on it. */
  add(event: InputEvent, before: Moment): void {
    if (event.kind === "key") this.#key(event, before);
    else if (event.kind === "release") this.#release(event.point, { before, time: event.time });
    else if (!paneAt(before, event.point)) this.#pressed = undefined;
    else if (event.kind === "wheel") this.#wheel(event, before);
    else this.#press(event, before);
  }

  #press({ point, button, held, time }: InputEvent & { kind: "press" | "release" }, before: Moment): void {
    const last = this.all.at(-1);
    const isAgain =
      last?.kind === "click" &&
      last.button === button &&
      time - last.time < DOUBLE_CLICK_MS &&
      distanceOf(last.point, point) < SLIP / 2;
    this.#pressed = isAgain ? undefined : { kind: "click", point, button, held, count: 1, before, time };
    if (this.#pressed) this.all.push(this.#pressed);
    else if (isAgain) Object.assign(last, { count: Math.min(3, last.count + 1), time });
  }

  #release(to: Point, now: { before: Moment; time: number }): void {
    const click = this.#pressed;
    this.#pressed = undefined;
    if (!click || distanceOf(click.point, to) < SLIP) return;
    const under = paneAt(now.before, to)?.window;
    if (under?.kind === "popup" && under.id !== paneAt(click.before, click.point)?.window.id) {
      // A menu was opened by the press, and its item chosen by the release.
      this.all.push({ kind: "click", point: to, button: "left", held: [], count: 1, ...now });
    } else if (click.button === "left") {
      const { point, before } = click;
      this.all[this.all.indexOf(click)] = { kind: "drag", point, to, before, time: now.time };
    }
  }

  #wheel({ point, down, right, time }: InputEvent & { kind: "wheel" }, before: Moment): void {
    const last = this.all.at(-1);
    if (last?.kind === "scroll" && distanceOf(last.point, point) < 10 * SLIP) {
      Object.assign(last, { down: last.down + down, right: last.right + right, time });
    } else this.all.push({ kind: "scroll", point, down, right, before, time });
  }

  #key(event: InputEvent & { kind: "key" }, before: Moment): void {
    const { key, held, time } = event;
    const chord = chordOf(event);
    const isText = key !== undefined && [...key].length === 1 && held.length === 0;
    if (chord !== undefined && !isText && !EDITS.test(chord)) {
      this.all.push({ kind: "chord", chord, before, time });
      return;
    }
    const stroke = { chord, text: isText ? key : undefined };
    const last = this.all.at(-1);
    if (last?.kind === "typing" && frontOf(last.before) === frontOf(before)) {
      last.strokes.push(stroke);
      last.time = time;
    } else this.all.push({ kind: "typing", strokes: [stroke], before, time });
  }
}

function frontOf({ panes }: Moment): number | undefined {
  return panes.find(({ window }) => window.kind !== "popup")?.window.id;
}

/** What these keys leave in an empty field. */
export function textOf(strokes: Stroke[]): string {
  let left: string[] = [];
  let right: string[] = [];
  let isAllSelected = false;
  for (const { chord, text } of strokes) {
    if (isAllSelected && (text !== undefined || chord === "Backspace" || chord === "Delete")) left = right = [];
    isAllSelected = chord === "Control+a";
    if (text !== undefined) left = [...left, text];
    else if (chord === "Backspace") left = left.slice(0, -1);
    else if (chord === "Delete") right = right.slice(1);
    else if (chord === "ArrowLeft" || chord === "Home") {
      right = [...left.splice(chord === "Home" ? 0 : -1), ...right];
    } else if (chord === "ArrowRight" || chord === "End") {
      left = [...left, ...right.splice(0, chord === "End" ? right.length : 1)];
    }
  }
  return [...left, ...right].join("");
}
