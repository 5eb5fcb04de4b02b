// Input as the RECORD extension reports it, with the pointer's place and the modifiers of that very moment.
import koffi from "koffi";
import { Failure } from "../../platform/errors.ts";
import type { Heard, Listen } from "../listen.ts";
import type { Button, Key } from "../types.ts";
import { Connection } from "./connection.ts";
import { CORE_KEYBOARD } from "./keymap.ts";
import { idIn, longs, slot, x } from "./xlib.ts";

const xtst = koffi.load("libXtst.so.6");
const Intercepted = koffi.struct({
  id: "ulong",
  time: "ulong",
  sequence: "ulong",
  category: "int",
  swapped: "int",
  data: "void *",
  length: "ulong",
});
const OnData = koffi.pointer(koffi.proto("void", ["void *", "void *"]));
const XRecordAllocRange = xtst.func("void *XRecordAllocRange()");
const XRecordCreateContext = xtst.func("ulong XRecordCreateContext(void *, int, void *, int, void *, int)");
const XRecordEnableContextAsync = xtst.func("int XRecordEnableContextAsync(void *, ulong, void *, void *)");
const XRecordProcessReplies = xtst.func("void XRecordProcessReplies(void *)");
const XRecordDisableContext = xtst.func("int XRecordDisableContext(void *, ulong)");
const XRecordFreeData = xtst.func("void XRecordFreeData(void *)");
const XKeysymToString = koffi.load("libX11.so.6").func("const char *XKeysymToString(ulong)");
const characterOf = koffi.load("libxkbcommon.so.0").func("uint32_t xkb_keysym_to_utf32(uint32_t)");

const KEY_PRESS = 2;
const BUTTON_PRESS = 4;
const BUTTON_RELEASE = 5;
const ALL_CLIENTS = 3;
const FROM_SERVER = 0;
/** Where `device_events` lies in an XRecordRange. */
const DEVICE_EVENTS = 18;
const TYPES_SYMBOLS_AND_MODIFIERS = 7;
const MODIFIERS = { Control: 4, Alt: 8, Meta: 64, Shift: 1 };
const BUTTONS: Record<number, Button> = { 1: "left", 2: "middle", 3: "right" };
const WHEEL: Record<number, { down: number; right: number }> = {
  4: { down: -1, right: 0 },
  5: { down: 1, right: 0 },
  6: { down: 0, right: -1 },
  7: { down: 0, right: 1 },
};
const NAMES: Record<string, Key> = {
  ...{ Return: "Enter", BackSpace: "Backspace", ISO_Left_Tab: "Tab", Menu: "ContextMenu" },
  ...{ Prior: "PageUp", Next: "PageDown", Page_Up: "PageUp", Page_Down: "PageDown" },
  ...{ Up: "ArrowUp", Down: "ArrowDown", Left: "ArrowLeft", Right: "ArrowRight" },
};
const SAME_NAME = /^(Enter|Tab|Escape|Delete|Insert|Home|End|F\d+)$/;
const ONLY_MODIFIES = /^(Shift|Control|Alt|Meta|Super|Hyper)_[LR]$|_Lock$|^ISO_(Level|Next|Prev|Group)|^Mode_switch$/;

export const listen: Listen = (hear) => {
  // The connection that receives a recording can do nothing else.
  const control = new Connection(process.env.DISPLAY ?? "");
  const feed = new Connection(control.name);
  if (!control.extension("RECORD")) throw new Failure("desktop.no_record", { display: control.name });
  const range = XRecordAllocRange();
  koffi.encode(range, DEVICE_EVENTS, "uint8", KEY_PRESS);
  koffi.encode(range, DEVICE_EVENTS + 1, "uint8", BUTTON_RELEASE);
  const context = XRecordCreateContext(control.display, 0, longs(ALL_CLIENTS), 1, BigUint64Array.of(range), 1);
  x.XFree(range);
  control.sync();
  const events: Buffer[] = [];
  const onData = koffi.register((_: unknown, pointer: bigint) => {
    const { category, data } = koffi.decode(pointer, Intercepted);
    if (category === FROM_SERVER && data) events.push(Buffer.from(koffi.decode(data, "uint8", 32)));
    XRecordFreeData(pointer);
  }, OnData);
  if (!XRecordEnableContextAsync(feed.display, context, onData, null)) {
    throw new Failure("desktop.no_record", { display: control.name });
  }
  return {
    poll() {
      // The server holds recorded events back until it has something else to send.
      control.sync();
      XRecordProcessReplies(feed.display);
      for (const event of events.splice(0)) {
        const heard = toHeard(control, event);
        if (heard) hear(heard);
      }
    },
    close() {
      XRecordDisableContext(control.display, context);
      control.sync();
      feed.close();
      control.close();
      koffi.unregister(onData);
    },
  };
};

/** `event` is as the X protocol has it on the wire. */
function toHeard(server: Connection, event: Buffer): Heard | undefined {
  const type = event.readUInt8(0) & 0x7f;
  const detail = event.readUInt8(1);
  const point = { x: event.readInt16LE(20), y: event.readInt16LE(22) };
  const state = event.readUInt16LE(28);
  const held = Object.entries(MODIFIERS).flatMap(([name, bit]) => (state & bit ? [name] : []));
  if (type === KEY_PRESS) return keyOf(server, detail, state, held);
  const button = BUTTONS[detail];
  const turn = WHEEL[detail];
  if (type === BUTTON_PRESS && turn) return { kind: "wheel", point, held, ...turn };
  if (!button || (type !== BUTTON_PRESS && type !== BUTTON_RELEASE)) return undefined;
  return { kind: type === BUTTON_PRESS ? "press" : "release", button, point, held };
}

function keyOf(server: Connection, keycode: number, state: number, held: Key[]): Heard | undefined {
  const isShortcut = held.some((name) => name !== "Shift");
  // A shortcut is named by the plain key in the first layout, so that Ctrl+S is the same on a Russian keyboard.
  const keysym = keysymAt(server, keycode, isShortcut ? 0 : state);
  const own: string = (XKeysymToString(keysym) ?? "").replace(/^KP_/, "");
  if (ONLY_MODIFIES.test(own)) return undefined;
  const name = Object.hasOwn(NAMES, own) ? NAMES[own] : SAME_NAME.test(own) ? own : undefined;
  if (name) return { kind: "key", key: name, held };
  const code = characterOf(keysym);
  return { kind: "key", key: code >= 0x20 ? String.fromCodePoint(code) : undefined, held: isShortcut ? held : [] };
}

/** The layout is read afresh, since a program that types may change it for a single key. */
function keysymAt(server: Connection, keycode: number, state: number): number {
  const map = x.XkbGetMap(server.display, TYPES_SYMBOLS_AND_MODIFIERS, CORE_KEYBOARD);
  if (!map) return 0;
  const used = slot();
  const keysym = slot();
  x.XkbTranslateKeyCode(map, keycode, state, used, keysym);
  x.XkbFreeKeyboard(map, 0, 1);
  return idIn(keysym);
}
