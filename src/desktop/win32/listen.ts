// Input as Windows' low-level hooks report it. A hook that is slow is removed, so each only copies its event.
import koffi from "koffi";
import { Failure } from "../../platform/errors.ts";
import { GetLastError, kernel32, user32 } from "../../platform/win32/api.ts";
import { pumpMessages, usePhysicalPixels } from "../../platform/win32/layer.ts";
import type { Heard, Listen } from "../listen.ts";
import type { Button, Key } from "../types.ts";
import { GetWindowThreadProcessId } from "./handles.ts";
import { GetForegroundWindow } from "./input.ts";
import { virtualKeys } from "./keys.ts";

const HOOKPROC = koffi.pointer(koffi.proto("LRESULT HOOKPROC(int code, WPARAM message, void *event)"));
const SetWindowsHookEx = user32("HANDLE SetWindowsHookExW(int kind, void *hook, HANDLE module, DWORD thread)");
const UnhookWindowsHookEx = user32("BOOL UnhookWindowsHookEx(HANDLE)");
const CallNextHookEx = user32("LRESULT CallNextHookEx(HANDLE, int code, WPARAM message, void *event)");
const MsgWaitForMultipleObjects = user32("DWORD MsgWaitForMultipleObjects(DWORD, void *, BOOL, DWORD ms, DWORD wake)");
const GetModuleHandle = kernel32("HANDLE GetModuleHandleW(LPCWSTR)");
const GetKeyboardLayout = user32("HANDLE GetKeyboardLayout(DWORD thread)");
const GetKeyState = user32("int16_t GetKeyState(int key)");
const ToUnicodeEx = user32(
  "int ToUnicodeEx(UINT key, UINT scan, void *state, void *text, int size, UINT flags, HANDLE layout)",
);

const WH = { KEYBOARD_LL: 13, MOUSE_LL: 14 };
const WM = { KEYDOWN: 0x100, SYSKEYDOWN: 0x104, MOUSEMOVE: 0x200, MOUSEWHEEL: 0x20a, MOUSEHWHEEL: 0x20e };
const PRESS = { left: 0x201, right: 0x204, middle: 0x207 };
/** The button of each press's message. The message of its release is the next. */
const PRESSES: Record<number, Button> = { [PRESS.left]: "left", [PRESS.right]: "right", [PRESS.middle]: "middle" };
const VK = {
  SHIFT: 0x10,
  CONTROL: 0x11,
  MENU: 0x12,
  CAPITAL: 0x14,
  NUMLOCK: 0x90,
  SCROLL: 0x91,
  RMENU: 0xa5,
  PACKET: 0xe7,
};
const MODIFIERS: Record<Key, number[]> = {
  Control: [0xa2, 0xa3],
  Alt: [0xa4, 0xa5],
  Meta: [0x5b, 0x5c],
  Shift: [0xa0, 0xa1],
};
const NAMED =
  `Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown ContextMenu ArrowUp ArrowDown ArrowLeft ArrowRight`
    .split(" ")
    .concat(Array.from({ length: 24 }, (_, at) => `F${at + 1}`));
const NAMES = new Map(NAMED.map((name) => [virtualKeys(name, () => -1)[0], name]));
/** Without this flag, ToUnicodeEx would use up a dead key that the program is still to get. */
const KEEP_STATE = 4;
const WHEEL_DELTA = 120;
const QS_ALLINPUT = 0x1cff;
/** A timer of Windows may be 16 ms late, and every move of the mouse would wait that long. So the thread waits here. */
const PUMP_MS = 100;
const WAIT_MS = 5;
/** As much as KBDLLHOOKSTRUCT and MSLLHOOKSTRUCT have that is needed. */
const EVENT_BYTES = 16;
const EVENT_AT = { key: 0, scan: 4, x: 0, y: 4, wheel: 10 };
/** In the state of the keyboard, a key that is down. */
const KEY_DOWN = 0x80;

export const listen: Listen = (hear) => {
  usePhysicalPixels();
  const queue: { message: number; event: Buffer }[] = [];
  const hook = koffi.register((code: number, message: number, event: bigint) => {
    if (code >= 0 && message !== WM.MOUSEMOVE) {
      queue.push({ message, event: Buffer.from(koffi.decode(event, "uint8", EVENT_BYTES)) });
    }
    return CallNextHookEx(0, code, message, event);
  }, HOOKPROC);
  const hooks = Object.values(WH).map((kind) => SetWindowsHookEx(kind, hook, GetModuleHandle(null), 0));
  if (hooks.includes(0)) throw new Failure("desktop.no_hook", { error: GetLastError() });
  const keyboard = new Keyboard();
  return {
    poll() {
      for (const end = performance.now() + PUMP_MS; performance.now() < end; ) {
        MsgWaitForMultipleObjects(0, null, 0, WAIT_MS, QS_ALLINPUT);
        pumpMessages();
        for (const { message, event } of queue.splice(0)) {
          const heard = message < WM.MOUSEMOVE ? keyboard.take(message, event) : ofMouse(message, event, keyboard.held);
          if (heard) hear(heard);
        }
      }
    },
    close() {
      for (const handle of hooks) UnhookWindowsHookEx(handle);
      koffi.unregister(hook);
    },
  };
};

function ofMouse(message: number, event: Buffer, held: Key[]): Heard | undefined {
  const point = { x: event.readInt32LE(EVENT_AT.x), y: event.readInt32LE(EVENT_AT.y) };
  const notches = event.readInt16LE(EVENT_AT.wheel) / WHEEL_DELTA;
  if (message === WM.MOUSEWHEEL) return { kind: "wheel", point, held, down: -notches, right: 0 };
  if (message === WM.MOUSEHWHEEL) return { kind: "wheel", point, held, down: 0, right: notches };
  const button = PRESSES[message] ?? PRESSES[message - 1];
  return button && { kind: message in PRESSES ? "press" : "release", button, point, held };
}

/** Follows the modifiers by their own events, as the system's state of the keys is stale inside a hook. */
class Keyboard {
  readonly #down = new Set<number>();
  #capsLock = (GetKeyState(VK.CAPITAL) & 1) === 1;

  get held(): Key[] {
    return Object.entries(MODIFIERS).flatMap(([name, codes]) =>
      codes.some((code) => this.#down.has(code)) ? [name] : [],
    );
  }

  take(message: number, event: Buffer): Heard | undefined {
    const code = event.readUInt32LE(EVENT_AT.key);
    const scan = event.readUInt32LE(EVENT_AT.scan);
    if (message !== WM.KEYDOWN && message !== WM.SYSKEYDOWN) {
      this.#down.delete(code);
      return undefined;
    }
    if (code === VK.CAPITAL) this.#capsLock = !this.#capsLock;
    if (Object.values(MODIFIERS).flat().includes(code)) this.#down.add(code);
    if (this.#down.has(code) || [VK.CAPITAL, VK.NUMLOCK, VK.SCROLL].includes(code)) return undefined;
    // A character that a program sent, as a touch keyboard or a remote desktop does.
    if (code === VK.PACKET) return { kind: "key", key: String.fromCharCode(scan), held: [] };
    const { held } = this;
    if (NAMES.has(code)) return { kind: "key", key: NAMES.get(code), held };
    const isAltGr = this.#down.has(VK.RMENU) && held.includes("Control");
    if (isAltGr || held.every((name) => name === "Shift")) {
      return { kind: "key", key: this.#character(code, scan, held), held: [] };
    }
    // Latin letters and digits have the same code in every layout, which is what shortcuts go by.
    const plain = String.fromCharCode(code);
    return { kind: "key", key: /[A-Z0-9]/.test(plain) ? plain.toLowerCase() : this.#character(code, scan, []), held };
  }

  #character(code: number, scan: number, held: Key[]): string | undefined {
    const state = Buffer.alloc(256);
    for (const [name, key] of Object.entries({ Shift: VK.SHIFT, Control: VK.CONTROL, Alt: VK.MENU })) {
      if (held.includes(name)) state[key] = KEY_DOWN;
    }
    state[VK.CAPITAL] = Number(this.#capsLock);
    const text = Buffer.alloc(16);
    const layout = GetKeyboardLayout(GetWindowThreadProcessId(GetForegroundWindow(), [0]));
    const length = ToUnicodeEx(code, scan, state, text, text.length / 2, KEEP_STATE, layout);
    return length === 1 ? text.toString("utf16le", 0, 2) : undefined;
  }
}
