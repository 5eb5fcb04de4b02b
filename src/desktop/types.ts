import type { Box, Pixels, Point } from "../platform/pixels.ts";

export interface Display {
  box: Box;
  /** 1.5 is 150 %. */
  scale: number;
  primary: boolean;
}

export interface Program {
  pid: number;
  /** The executable, or "" where the system will not say. For a Store frame, that of the app inside it. */
  path: string;
  /** Its command line, by which a Java runtime or an interpreter is told from another. */
  args: string[];
  /** The processes that started it, nearest first. */
  ancestors: { pid: number; path: string }[];
}

export interface Window {
  id: number;
  title: string;
  className: string;
  program: Program;
  /** What it covers on the screen: its menu bar and content and, where they are its own, its frame and title bar. */
  box: Box;
  /** All that it hides of other windows, where a window manager's title bar and border make that more than `box`. */
  frame?: Box;
  /** Of the display that it is mostly on. */
  scale: number;
  /** A popup is a menu, an open list or a tooltip. */
  kind: "normal" | "dialog" | "popup";
  /** The window that a dialog or popup belongs to. */
  owner?: number;
  /** While it is open, its owner takes no input. If it has none, no main window of its program does. */
  modal?: boolean;
  minimized: boolean;
  /** Windows calls it "not responding". Input would wait in its queue, or go to the system's stand-in for it. */
  hung?: boolean;
  /** It runs with more rights than we do, so input to it would vanish. */
  elevated: boolean;
}

/** An element of an accessibility tree. Roles have one set of names on every toolkit. */
export interface TreeNode {
  role: string;
  name: string;
  box: Box;
  /** The automation id: its program's own name for it, the same in every language. */
  id?: string;
  /** Left out where the program does not tell, which is not the same as empty. */
  value?: string;
  enabled?: boolean;
  checked?: boolean;
  /** A check box that is neither checked nor unchecked. */
  mixed?: boolean;
  expanded?: boolean;
  focused?: boolean;
  selected?: boolean;
  /** A drop-down list that can be typed in. */
  editable?: boolean;
  /** A password field. */
  secret?: boolean;
  /** Of a spreadsheet's cell, such as B7. */
  address?: string;
  /** A cell's row in the whole table, from 0. One cell of a table is enough, since the rest are counted from it. */
  row?: number;
}

/** On Windows: UI Automation, or the older MSAA. */
export type TreeReader = "uia" | "msaa";

export interface TreeBudget {
  /** How long the program may be silent. One that keeps answering gets four times as long in all. */
  ms: number;
  nodes: number;
  /** On Windows, ask this one alone. Otherwise MSAA is asked where UI Automation finds nothing. */
  reader?: TreeReader;
}

export interface Tree {
  /** What is showing, parents first. */
  nodes: TreeNode[];
  /** The budget ran out or the program stopped answering, so more may be showing. */
  isPartial: boolean;
  /** On Windows, the one that read it. */
  reader?: TreeReader;
}

export interface Clipboard {
  /** The program that filled it. */
  program: Program;
  text(): Promise<string | undefined>;
}

/** The input that it takes to read a selection. The caller sends it, so that it passes the guards. */
export interface Selecting {
  select(): Promise<void>;
  copy(): Promise<void>;
}

/** Deskhand's pet, which another process shows. */
export interface Pet {
  /** Puts it behind all windows if it lies over one of these boxes. True if it did. */
  lower(boxes: Box[]): boolean;
  raise(): void;
}

export type Button = "left" | "middle" | "right";

/**
 * A key, by its name in the web's `KeyboardEvent.key`: Control, Shift, Alt, Meta, Enter, Escape, Tab, Backspace,
 * Delete, Insert, Home, End, PageUp, PageDown, ArrowUp and the other arrows, ContextMenu, F1 to F24, or one character.
 */
export type Key = string;

/** A preview on the screen that takes neither the focus nor clicks. While it shows, Enter and Esc go to it alone. */
export interface Preview {
  lines: string[];
  /** What to outline. */
  spot: Box;
  /** It takes no keys and shows until it is aborted, because the person answers somewhere else. */
  keyless?: boolean;
}

/**
 * The screen, mouse and keyboard, with no policy: src/gui decides what may be done.
 * Coordinates are physical pixels of the virtual desktop. Any thread may open one of its own.
 */
export interface Desktop {
  /** Why the desktop cannot be seen or worked now, if so. */
  unavailable(): "locked" | "disconnected" | undefined;
  /** Milliseconds since the last input, ours included. */
  idleMs(): number;
  displays(): Display[];

  /** Top-level windows and popups that are shown or minimized, the topmost first. Our own overlays are left out. */
  windows(): Window[];
  /** The window that a click there would reach. */
  windowAt(point: Point): Window | undefined;
  /** The window that a key would reach, which may be an open menu. Undefined where that cannot be told. */
  focused(): Window | undefined;
  /** Restores and raises a window and asks for the keyboard. The caller checks `focused`. */
  focus(window: Window): void;
  /** Whether its program took a message within 300 ms, and so has read earlier input. False where it cannot be asked. */
  responds(window: Window): Promise<boolean>;
  /**
   * Waits until its program has read all earlier input and has had the time of some `frames` to show what came of it.
   * False if it is still busy after `ms`. Windows tells only that the program is taking messages.
   */
  catchUp(window: Window, how: { ms: number; frames: number }): Promise<boolean>;
  /** The error for a library without which some windows' programs cannot be told, if it is missing. */
  missingLibrary(): Error | undefined;
  /** The ids of the windows that show this process's own terminal. */
  ownTerminal(): number[];

  /**
   * What the screen shows there, whichever window it belongs to. Parts off the screen are black.
   * If that is what `last` shows, it may be given back instead, which saves memory.
   */
  capture(box: Box, last?: Pixels): Pixels;
  /** Frees the memory that is kept between captures, where there is any. */
  releaseCaptureMemory?(): void;
  /** Undefined if the window has none, or gave nothing of it in time. */
  tree(window: Window, budget: TreeBudget): Promise<Tree | undefined>;
  /** What a program needs in its environment to offer its tree. */
  readonly treeEnvironment: Record<string, string>;

  readonly pet: Pet;
  clipboard(): Promise<Clipboard | undefined>;
  /** The text that `select` selects in the window, exactly. It leaves the user's clipboard as it was. */
  readSelection(window: Window, input: Selecting): Promise<string | undefined>;

  pointer(): Point;
  movePointer(to: Point): void;
  button(button: Button, down: boolean): void;
  /** A press and its release at once. With a gap between them, the release could land on a list that the press opened. */
  click(button: Button): void;
  /** In notches of the wheel. */
  scroll(by: { down: number; right: number }): void;
  key(key: Key, down: boolean): void;
  /**
   * Types one code point, whatever the keyboard layout or input method, and without the clipboard.
   * `following` is the text that will come next, for which X11 prepares keys in one go.
   * `pauseMs` is how long Windows waits afterwards.
   */
  type(character: string, following?: string, pauseMs?: number): Promise<void>;
  /** Lets go of every modifier and button, and of any other key that is held, whichever thread pressed it. */
  releaseAll(): void;

  /** Resolves with the key that answered: Enter, Esc, or A for "all this turn". Rejects when aborted. */
  confirm(preview: Preview, signal: AbortSignal): Promise<"yes" | "no" | "all">;
  /** Covers the screen with `frozen`, a capture of `area`, and lets the user drag a box. Undefined on Esc. */
  selectBox(frozen: Pixels, area: Box, signal: AbortSignal): Promise<Box | undefined>;

  close(): void;
}
