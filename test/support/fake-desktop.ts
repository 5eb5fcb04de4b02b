// A desktop in memory, for what cannot be set up for real: mixed scales, elevation, a lock screen, an input method.
import { overlapOf } from "../../src/desktop/boxes.ts";
import type { Desktop, Display, Preview, TreeNode, Window } from "../../src/desktop/types.ts";
import type { Box, Point } from "../../src/platform/pixels.ts";

/** A node of the tree. Its box counts from the window's corner, at 100 %. */
export interface Widget extends TreeNode {
  onClick?(widget: Widget, window: FakeWindow): void;
}

export interface FakeWindow extends Window {
  widgets: Widget[];
  /** "none" has no tree, and "hangs" uses up the time. */
  tree?: "none" | "hangs";
  /** Its tree stops after this many nodes. */
  treeLimit?: number;
  /** What an input method makes of a character before the program gets it. */
  inputMethod?(character: string): string;
}

/** Input that reached a window. */
export interface Received {
  window: string;
  /** Such as `click Save`, `click nothing`, `key Control+s`, `type 你` or `scroll 3,0`. */
  what: string;
  point?: Point;
}

const MODIFIERS = ["Control", "Shift", "Alt", "Meta"];
const holds = (box: Box, point: Point) => overlapOf(box, { ...point, width: 1, height: 1 }) !== undefined;

/** Where a widget is on the desktop. */
export function boxOf({ box: corner, scale }: Window, { box }: Widget): Box {
  const [x, y, width, height] = [box.x, box.y, box.width, box.height].map((size) => Math.round(size * scale));
  return { x: corner.x + x, y: corner.y + y, width, height };
}

export function fakeDesktop(
  displays: Display[] = [{ box: { x: 0, y: 0, width: 1920, height: 1080 }, scale: 1, primary: true }],
) {
  let opened = 0;
  /** Tests read and change all of this. */
  const state = {
    /** The topmost first. */
    windows: [] as FakeWindow[],
    focus: undefined as FakeWindow | undefined,
    pointer: { x: displays[0].box.x + 50, y: displays[0].box.y + 50 },
    unavailable: undefined as ReturnType<Desktop["unavailable"]>,
    /** Every capture is black, as in a minimized remote session. */
    black: false,
    idleMs: 3_600_000,
    ownTerminal: [] as number[],
    held: new Set<string>(),
    received: [] as Received[],
    previews: [] as Preview[],
    /** The person at the screen. By default nobody answers. */
    answer: (_: Preview): ReturnType<Desktop["confirm"]> | "yes" | "no" | "all" => new Promise(() => {}),
    selection: undefined as Box | undefined,
    /** Runs after each move of the pointer and each input, so that a test can make something happen just then. */
    onInput: (_: string) => {},
  };

  const shown = () => state.windows.filter(({ minimized }) => !minimized);
  const windowAt = (point: Point) => shown().find((window) => holds(window.frame ?? window.box, point));
  const copy = ({ widgets, tree, treeLimit, inputMethod, ...window }: FakeWindow): Window => structuredClone(window);
  const field = (window: FakeWindow) => window.widgets.find(({ focused, role }) => focused && role === "textbox");
  let allSelected = false;

  function raise(window: FakeWindow) {
    state.windows = [window, ...state.windows.filter((other) => other !== window)];
    [window.minimized, state.focus] = [false, window];
  }

  /** As Windows does, it drops input to an elevated window or a locked desktop, and says nothing. */
  function deliver(window: FakeWindow | undefined, what: string, effect: (window: FakeWindow) => void, point?: Point) {
    if (window && !window.elevated && !state.unavailable) {
      state.received.push({ window: window.title, what, ...(point && { point }) });
      effect(window);
    }
    state.onInput(what);
  }

  function click() {
    const window = windowAt(state.pointer);
    const widget = window?.widgets.findLast((one) => holds(boxOf(window, one), state.pointer));
    const effect = (window: FakeWindow) => {
      raise(window);
      if (!widget || widget.enabled === false) return;
      for (const one of window.widgets) one.focused = one === widget;
      if (widget.checked !== undefined) widget.checked = !widget.checked;
      widget.onClick?.(widget, window);
    };
    deliver(window, `click ${widget?.name ?? "nothing"}`, effect, state.pointer);
  }

  function edit(window: FakeWindow, change: (text: string) => string) {
    const widget = field(window);
    if (widget) widget.value = change(allSelected ? "" : (widget.value ?? ""));
    allSelected = false;
  }

  function press(key: string) {
    const chord = [...MODIFIERS.filter((modifier) => state.held.has(modifier)), key].join("+");
    deliver(state.focus, `key ${chord}`, (window) => {
      if (chord === "Control+a") allSelected = true;
      if (chord === "Backspace") edit(window, (text) => text.slice(0, -1));
      if (chord === "Delete") edit(window, (text) => text);
    });
  }

  /** A window has a shade of its own, and a widget is a block whose colour changes with its state. */
  function capture(area: Box) {
    const words = new Uint32Array(area.width * area.height).fill(0xff000000);
    const paint = (box: Box | undefined, colour: number) => {
      const part = box && overlapOf(box, area);
      for (let y = 0; part && y < part.height; y++) {
        const start = (part.y - area.y + y) * area.width + part.x - area.x;
        words.fill(0xff000000 | colour, start, start + part.width);
      }
    };
    for (const window of state.black || state.unavailable ? [] : shown().toReversed()) {
      paint(window.frame ?? window.box, shadeOf(window));
      for (const widget of window.widgets) {
        const look = [...JSON.stringify([widget.name, widget.value, widget.checked])];
        const colour = look.reduce((sum, sign) => Math.imul(sum + sign.charCodeAt(0), 0x9e3779b1) >>> 8, 0);
        paint(overlapOf(boxOf(window, widget), window.box), colour & 0x7f7f7f);
      }
    }
    return { width: area.width, height: area.height, data: new Uint8Array(words.buffer) };
  }

  const find = ({ id }: Window) => state.windows.find((window) => window.id === id);
  const desktop: Desktop = {
    unavailable: () => state.unavailable,
    idleMs: () => state.idleMs,
    displays: () => displays,
    windows: () => state.windows.map(copy),
    windowAt: (point) => [windowAt(point)].map((window) => window && copy(window))[0],
    focused: () => state.focus && copy(state.focus),
    focus: (window) => raise(find(window)),
    responds: async (window) => find(window)?.tree !== "hangs",
    catchUp: async () => true,
    missingLibrary: () => undefined,
    pet: { lower: () => false, raise() {} },
    clipboard: async () => undefined,
    readSelection: async (_, { select }) => void (await select()),
    ownTerminal: () => state.ownTerminal,
    capture,
    async tree(window, { ms, nodes }) {
      const found = find(window);
      if (found?.tree === "hangs") await new Promise((resolve) => setTimeout(resolve, ms));
      if (!found || found.tree) return undefined;
      const read = found.widgets.slice(0, Math.min(nodes, found.treeLimit ?? nodes));
      return {
        nodes: read.map(({ onClick, ...node }) => ({ ...node, box: boxOf(found, node) })),
        isPartial: read.length < found.widgets.length,
      };
    },
    treeEnvironment: {},
    pointer: () => (state.unavailable ? { x: 0, y: 0 } : state.pointer),
    movePointer(to) {
      if (displays.some(({ box }) => holds(box, to))) state.pointer = { x: to.x, y: to.y };
      state.onInput("move");
    },
    button(button, down) {
      if (down) state.held.add(button);
      else if (state.held.delete(button)) click();
    },
    click: () => click(),
    scroll: ({ down, right }) => deliver(windowAt(state.pointer), `scroll ${down},${right}`, () => {}, state.pointer),
    key(key, down) {
      if (!down) return void state.held.delete(key);
      state.held.add(key);
      if (!MODIFIERS.includes(key)) press(key);
    },
    async type(character) {
      deliver(state.focus, `type ${character}`, (window) =>
        edit(window, (text) => text + (window.inputMethod?.(character) ?? character)),
      );
    },
    releaseAll: () => state.held.clear(),
    confirm(preview, signal) {
      state.previews.push(preview);
      return new Promise((resolve, reject) => {
        signal.throwIfAborted();
        signal.addEventListener("abort", () => reject(signal.reason));
        Promise.resolve(state.answer(preview)).then(resolve, reject);
      });
    },
    selectBox: async () => state.selection,
    close() {},
  };

  return Object.assign(state, {
    desktop,
    /** Opens a window on top, with the keyboard. `path` is its program, and the scale is that of its display. */
    open({ path = "C:\\Apps\\app.exe", ...given }: Partial<FakeWindow> & { path?: string } = {}): FakeWindow {
      const id = ++opened;
      const box = given.box ?? { x: 100, y: 100, width: 600, height: 400 };
      const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      const sibling = state.windows.find(({ program }) => program.path === path);
      const window: FakeWindow = {
        id,
        title: `Window ${id}`,
        className: "",
        program: sibling?.program ?? { pid: 9_000_000 + id, path, args: [path], ancestors: [] },
        box,
        scale: displays.find((display) => holds(display.box, middle))?.scale ?? 1,
        kind: "normal",
        minimized: false,
        elevated: false,
        widgets: [],
        ...given,
      };
      raise(window);
      return window;
    },
    close(window: FakeWindow) {
      state.windows = state.windows.filter((other) => other !== window);
      if (state.focus === window) [state.focus] = shown();
    },
  });
}

/** The colour of a window's background, as 0xBBGGRR. */
export const shadeOf = ({ id }: Window) => 0xf0f0c0 + (id % 64);
