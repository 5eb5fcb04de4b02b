import koffi from "koffi";
import { Failure } from "../../platform/errors.ts";
import type { Key } from "../types.ts";
import type { Connection } from "./connection.ts";
import { idIn, records, slot, take, x } from "./xlib.ts";

export const CORE_KEYBOARD = 0x100;
export const CAPS_LOCK = 2;
const SHIFT = 1;
const ONE_LEVEL = 0;
const TYPES_AND_SYMBOLS = 3;
const TYPES_SYMBOLS_AND_MODIFIERS = 7;

/** The keys whose X11 name is not the web's. */
const NAMES: Record<string, string> = {
  Control: "Control_L",
  Shift: "Shift_L",
  Alt: "Alt_L",
  Meta: "Super_L",
  Enter: "Return",
  "\n": "Return",
  "\t": "Tab",
  Backspace: "BackSpace",
  PageUp: "Prior",
  PageDown: "Next",
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ContextMenu: "Menu",
};

export interface Stroke {
  keycode: number;
  shift: boolean;
}

export function keysymOf(key: Key): number {
  const code = key.codePointAt(0) ?? 0;
  if (/^[^\p{Cc}\p{Cs}]$/u.test(key)) return code < 0x100 ? code : 0x1000000 + code;
  const keysym = x.XStringToKeysym(NAMES[key] ?? key);
  if (!keysym) throw new Failure("desktop.no_key_for", { key });
  return keysym;
}

/** The layout in use, and Caps Lock and the other locked modifiers. */
export function keyboardState(server: Connection): { group: number; locked: number } {
  const state = Buffer.alloc(18);
  x.XkbGetState(server.display, CORE_KEYBOARD, state);
  return { group: state.readUInt8(0), locked: state.readUInt8(9) };
}

function withMap<T>(server: Connection, use: (map: bigint) => T): T {
  const map = x.XkbGetMap(server.display, TYPES_SYMBOLS_AND_MODIFIERS, CORE_KEYBOARD);
  if (!map) throw new Failure("desktop.no_layout");
  try {
    return use(map);
  } finally {
    x.XkbFreeKeyboard(map, 0, 1);
  }
}

/** The key that gives a keysym with Caps Lock off. The layout is read afresh, since it can change at any moment. */
export function findStroke(server: Connection, keysym: number): Stroke | undefined {
  const { group, locked } = keyboardState(server);
  const used = slot();
  const found = slot();
  return withMap(server, (map) => {
    for (const shift of [false, true]) {
      const modifiers = (group << 13) | (locked & ~CAPS_LOCK) | (shift ? SHIFT : 0);
      for (let keycode = 8; keycode < 256; keycode++) {
        if (x.XkbTranslateKeyCode(map, keycode, modifiers, used, found) && idIn(found) === keysym) {
          return { keycode, shift };
        }
      }
    }
    return undefined;
  });
}

/** Gives each keycode one keysym, or with 0 none. It is one change, because every program reloads the layout at each. */
export function assign(server: Connection, keys: [keycode: number, keysym: number][]): void {
  withMap(server, (map) => {
    for (const [keycode, keysym] of keys) {
      x.XkbChangeTypesOfKey(map, keycode, keysym ? 1 : 0, 1, Int32Array.of(ONE_LEVEL), null);
      if (keysym) koffi.encode(x.XkbResizeKeySyms(map, keycode, 1), "ulong", keysym);
    }
    x.XkbSetMap(server.display, TYPES_AND_SYMBOLS, map);
  });
  server.sync();
}

/** The keycodes that the layout leaves empty. GTK and Wine take no notice of the lowest. */
export function spareKeycodes(server: Connection): number[] {
  const low = slot();
  const high = slot();
  const width = slot();
  x.XDisplayKeycodes(server.display, low, high);
  const first = idIn(low) + 1;
  const count = idIn(high) - idIn(low);
  const table = take(x.XGetKeyboardMapping(server.display, first, count, width), count * idIn(width) * 8);
  return records(table, idIn(width) * 8).flatMap((keysyms, at) => (keysyms.some(Boolean) ? [] : first + at));
}
