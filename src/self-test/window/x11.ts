// The self-test's window on X11. It uses no toolkit, so that the PC needs none.
import { spawnSync } from "node:child_process";
import { CLIENT_MESSAGE, Connection, TO_WINDOW_MANAGER } from "../../desktop/x11/connection.ts";
import { createPixmap } from "../../desktop/x11/overlay.ts";
import { surfaceOf } from "../../desktop/x11/windows.ts";
import { idIn, longs, slot, x } from "../../desktop/x11/xlib.ts";
import type { Point } from "../../platform/pixels.ts";
import { whereIs } from "../../platform/programs.ts";
import { CONTENT, scaled, title } from "./layout.ts";
import type { NativeWindow } from "./types.ts";
import { drawContent } from "./x11-picture.ts";
import { offerTree } from "./x11-tree.ts";

const KEY_PRESS = 2;
const BUTTON_PRESS = 4;
const MAPPING_NOTIFY = 34;
const KEY_AND_BUTTON_PRESSES = 1 | 4;
const LEFT_BUTTON = 1;
const SHIFT_MASK = 1;
/** Offsets in an XButtonEvent and an XClientMessageEvent. */
const AT = { x: 64, y: 68, button: 84, data: 56 };
/** USPosition, USSize, PMinSize and PMaxSize in WM_NORMAL_HINTS. A tiling window manager floats a window of one size. */
const FIXED_PLACE = 1 | 2 | 16 | 32;
const UNICODE_KEYSYMS = 0x1000000;

export async function open(): Promise<NativeWindow> {
  const server = new Connection(process.env.DISPLAY ?? "");
  const { display, root } = server;
  const window = x.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, 0, 0);
  const atom = (name: string) => server.atom(name);
  const setNumbers = (name: string, type: string, ...values: number[]) =>
    x.XChangeProperty(display, window, atom(name), atom(type), 32, 0, longs(...values), values.length);
  const name = Buffer.from(title());
  for (const property of ["WM_NAME", "_NET_WM_NAME"]) {
    x.XChangeProperty(display, window, atom(property), atom("UTF8_STRING"), 8, 0, name, name.length);
  }
  setNumbers("_NET_WM_PID", "CARDINAL", process.pid);
  setNumbers("_NET_WM_STATE", "ATOM", atom("_NET_WM_STATE_ABOVE"));
  setNumbers("WM_PROTOCOLS", "ATOM", atom("WM_DELETE_WINDOW"), atom("_NET_WM_PING"));
  x.XSelectInput(display, window, KEY_AND_BUTTON_PRESSES);

  const shown = { scale: 1, text: "" };
  const clicks: Point[] = [];
  let isOpen = true;
  const origin = (): Point => {
    const { x: left = 0, y: top = 0 } = surfaceOf(server, window) ?? {};
    return { x: left, y: top };
  };
  const offersTree = await offerTree(server, () => ({ ...shown, origin: origin() }));
  const hasChineseFont = findsChineseFont();

  let painting = Promise.resolve();
  let painted = "";
  /** Keys come faster than pictures, so each turn draws only the latest text. */
  function paint(): Promise<void> {
    painting = painting.then(async () => {
      if (painted === JSON.stringify(shown)) return;
      painted = JSON.stringify(shown);
      const pixmap = createPixmap(server, await drawContent(shown.scale, shown.text));
      x.XSetWindowBackgroundPixmap(display, window, pixmap);
      x.XFreePixmap(display, pixmap);
      x.XClearWindow(display, window);
      server.sync();
    });
    return painting;
  }

  function setText(text: string): void {
    shown.text = text;
    void paint();
  }

  function handle(event: Buffer): void {
    const type = idIn(event);
    if (type === KEY_PRESS) setText(shown.text + characterOf(event));
    if (type === MAPPING_NOTIFY) x.XRefreshKeyboardMapping(event);
    if (type === BUTTON_PRESS && idIn(event, AT.button) === LEFT_BUTTON) {
      clicks.push({ x: event.readInt32LE(AT.x), y: event.readInt32LE(AT.y) });
    }
    if (type !== CLIENT_MESSAGE) return;
    const message = [0, 8, 16].map((offset) => idIn(event, AT.data + offset));
    if (message[0] === atom("WM_DELETE_WINDOW")) isOpen = false;
    if (message[0] === atom("_NET_WM_PING")) server.send(root, TO_WINDOW_MANAGER, root, "WM_PROTOCOLS", message);
  }

  return {
    async place(at, scale) {
      const { width, height } = scaled(CONTENT, scale);
      shown.scale = scale;
      await paint();
      const hints = [FIXED_PLACE, at.x, at.y, width, height, width, height, width, height];
      setNumbers("WM_NORMAL_HINTS", "WM_SIZE_HINTS", ...hints, ...hints.map(() => 0));
      x.XMoveResizeWindow(display, window, at.x, at.y, width, height);
      x.XMapRaised(display, window);
      server.sync();
    },
    setText,
    pump() {
      for (const event of server.pendingEvents()) handle(event);
      return isOpen;
    },
    state() {
      const modifiers = slot();
      x.XQueryPointer(display, root, slot(), slot(), slot(), slot(), slot(), slot(), modifiers);
      const isShiftDown = (idIn(modifiers) & SHIFT_MASK) !== 0;
      return { origin: origin(), clicks, text: shown.text, isShiftDown, hasChineseFont, offersTree };
    },
  };
}

/** Empty for a key that types nothing, such as Shift. */
function characterOf(event: Buffer): string {
  const found = slot();
  x.XLookupString(event, slot(), 8, found, null);
  const keysym = idIn(found);
  if (keysym > UNICODE_KEYSYMS && keysym <= UNICODE_KEYSYMS + 0x10ffff) {
    return String.fromCodePoint(keysym - UNICODE_KEYSYMS);
  }
  return keysym >= 0x20 && keysym <= 0xff ? String.fromCharCode(keysym) : "";
}

function findsChineseFont(): boolean {
  const lister = whereIs("fc-list");
  return lister !== undefined && spawnSync(lister, ["--quiet", ":lang=zh-cn"]).status === 0;
}
