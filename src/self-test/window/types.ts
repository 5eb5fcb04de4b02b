import type { Point } from "../../platform/pixels.ts";

/** What the window's process is told, as one line of JSON. It answers each with its `WindowState`. */
export interface Order {
  /** Shows the window there, drawn at that scale. */
  place?: { at: Point; scale: number };
  /** Replaces the field's text, and gives it the caret. */
  text?: string;
}

/** The window's own account, which owes nothing to the code that is being tried. */
export interface WindowState {
  /** Where the corner of its content is on the screen. */
  origin: Point;
  /** The scale that Windows tells the window of. X11 tells a window none. */
  scale?: number;
  /** The presses of the left button so far, from `origin`. */
  clicks: Point[];
  text: string;
  isShiftDown: boolean;
  hasChineseFont: boolean;
  /** False on Linux where there is no accessibility bus to offer a tree on. */
  offersTree: boolean;
}

/** One system's window. */
export interface NativeWindow {
  place(at: Point, scale: number): Promise<void> | void;
  setText(text: string): void;
  /** Takes in the input that is waiting. False once the person has closed the window. */
  pump(): boolean;
  state(): WindowState;
}
