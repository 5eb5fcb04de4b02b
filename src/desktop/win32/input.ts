import { setTimeout as sleep } from "node:timers/promises";
import koffi from "koffi";
import { Failure } from "../../platform/errors.ts";
import type { Point } from "../../platform/pixels.ts";
import { TYPING_MS } from "../../platform/typing.ts";
import { GetLastError, struct, user32 } from "../../platform/win32/api.ts";
import type { Button, Key } from "../types.ts";
import { GetWindowThreadProcessId } from "./handles.ts";
import { isExtended, virtualKeys } from "./keys.ts";
import { GetSystemMetrics, virtualScreen } from "./screen.ts";

const INPUT = struct("INPUT", {
  type: "DWORD",
  u: koffi.union({
    mi: koffi.struct({ dx: "LONG", dy: "LONG", mouseData: "LONG", dwFlags: "DWORD", time: "DWORD", extra: "LPARAM" }),
    ki: koffi.struct({ wVk: "WORD", wScan: "WORD", dwFlags: "DWORD", time: "DWORD", extra: "LPARAM" }),
  }),
});

const SendInput = user32("UINT SendInput(UINT count, INPUT *, int size)");
const GetCursorPos = user32("BOOL GetCursorPos(_Out_ POINT *)");
const SetCursorPos = user32("BOOL SetCursorPos(int x, int y)");
const GetAsyncKeyState = user32("int16_t GetAsyncKeyState(int key)");
const GetKeyboardLayout = user32("HANDLE GetKeyboardLayout(DWORD thread)");
const VkKeyScanEx = user32("int16_t VkKeyScanExW(WORD character, HANDLE layout)");
const MapVirtualKeyEx = user32("UINT MapVirtualKeyExW(UINT code, UINT kind, HANDLE layout)");
export const GetForegroundWindow = user32("HWND GetForegroundWindow()");

const INPUT_MOUSE = 0;
const INPUT_KEYBOARD = 1;
const MOUSE = { MOVE: 0x1, WHEEL: 0x800, HWHEEL: 0x1000, VIRTUALDESK: 0x4000, ABSOLUTE: 0x8000 };
const KEY = { EXTENDED: 0x1, UP: 0x2, UNICODE: 0x4 };
/** The physical buttons, as both SendInput and GetAsyncKeyState mean them. */
const BUTTONS = {
  left: { code: 0x1, down: 0x2, up: 0x4 },
  right: { code: 0x2, down: 0x8, up: 0x10 },
  middle: { code: 0x4, down: 0x20, up: 0x40 },
};
const SM = { CXSCREEN: 0, CYSCREEN: 1, SWAPBUTTON: 23 };
const WHEEL_DELTA = 120;
const MAPVK_VK_TO_VSC = 0;
/** Shift, Control and Alt of either side, and the key of Unicode input. None is a key of its own. */
const NO_REAL_KEYS = [0x10, 0x11, 0x12, 0xe7];
const ALT_AND_WINDOWS_KEYS = [0xa4, 0xa5, 0x5b, 0x5c];
const UNASSIGNED_KEY = 0xe8;

type Input = { type: number; u: object };

const mouse = (mi: object): Input => ({ type: INPUT_MOUSE, u: { mi } });
const keyboard = (ki: object): Input => ({ type: INPUT_KEYBOARD, u: { ki } });

function send(...inputs: Input[]): void {
  if (SendInput(inputs.length, inputs, INPUT.size) === inputs.length) return;
  throw new Failure("desktop.input_refused", { error: GetLastError() });
}

/** Only the process behind the last input may bring a window to the front. This input does nothing else. */
export function claimLastInput(): void {
  SendInput(1, [mouse({})], INPUT.size);
}

export function pointer(): Point {
  const point = { x: 0, y: 0 };
  // On a locked desktop the call fails, and the fallback must not be the failsafe's corner.
  return GetCursorPos(point) ? point : { x: GetSystemMetrics(SM.CXSCREEN) >> 1, y: GetSystemMetrics(SM.CYSCREEN) >> 1 };
}

export function movePointer({ x, y }: Point): void {
  const screen = virtualScreen();
  const share = (offset: number, size: number) => Math.floor(((offset + 0.5) * 65536) / size);
  const dx = share(x - screen.x, screen.width);
  const dy = share(y - screen.y, screen.height);
  // Only injected input counts as a movement for every program, and only SetCursorPos is exact with mixed scales.
  send(mouse({ dx, dy, dwFlags: MOUSE.MOVE | MOUSE.ABSOLUTE | MOUSE.VIRTUALDESK }));
  const reached = pointer();
  if (reached.x !== x || reached.y !== y) SetCursorPos(x, y);
}

function buttonInput(which: Button, down: boolean): Input {
  const swapped = { left: "right", right: "left", middle: "middle" } as const;
  const physical = BUTTONS[GetSystemMetrics(SM.SWAPBUTTON) ? swapped[which] : which];
  return mouse({ dwFlags: down ? physical.down : physical.up });
}

export function button(which: Button, down: boolean): void {
  send(buttonInput(which, down));
}

export function click(which: Button): void {
  send(buttonInput(which, true), buttonInput(which, false));
}

export function scroll({ down, right }: { down: number; right: number }): void {
  // Notch by notch, since many programs look only at the sign.
  const notches = (count: number, dwFlags: number) =>
    Array.from({ length: Math.abs(count) }, () => mouse({ mouseData: Math.sign(count) * WHEEL_DELTA, dwFlags }));
  for (const notch of [...notches(-down, MOUSE.WHEEL), ...notches(right, MOUSE.HWHEEL)]) send(notch);
}

/** Each program may have a layout of its own. */
function layout(): number {
  return GetKeyboardLayout(GetWindowThreadProcessId(GetForegroundWindow(), [0]));
}

function virtualKey(code: number, down: boolean): Input {
  const dwFlags = (isExtended(code) ? KEY.EXTENDED : 0) | (down ? 0 : KEY.UP);
  return keyboard({ wVk: code, wScan: MapVirtualKeyEx(code, MAPVK_VK_TO_VSC, layout()), dwFlags });
}

function unicode(character: string, down: boolean): Input[] {
  const dwFlags = KEY.UNICODE | (down ? 0 : KEY.UP);
  return character.split("").map((unit) => keyboard({ wScan: unit.charCodeAt(0), dwFlags }));
}

export function key(name: Key, down: boolean): void {
  const codes = virtualKeys(name, (unit) => VkKeyScanEx(unit, layout()));
  if (codes.length > 0) send(...(down ? codes : codes.toReversed()).map((code) => virtualKey(code, down)));
  else if ([...name].length === 1) send(...unicode(name, down));
  else throw new Failure("desktop.no_key_named", { name });
}

export async function type(character: string, _following?: string, pauseMs = TYPING_MS): Promise<void> {
  const name = { "\n": "Enter", "\t": "Tab" }[character];
  if (name) for (const down of [true, false]) key(name, down);
  else if (/\p{Cc}/u.test(character)) throw new Failure("desktop.untypable", { character });
  else send(...unicode(character, true), ...unicode(character, false));
  await sleep(pauseMs);
}

export function isHeld(code: number): boolean {
  return GetAsyncKeyState(code) < 0;
}

export function releaseAll(): void {
  const buttons = Object.values(BUTTONS).filter(({ code }) => isHeld(code));
  const keys = Array.from({ length: 0xff - 8 }, (_, index) => index + 8).filter(
    (code) => !NO_REAL_KEYS.includes(code) && isHeld(code),
  );
  // Releasing Alt or the Windows key with no key in between would open the menu bar or the Start menu.
  const between = keys.some((code) => ALT_AND_WINDOWS_KEYS.includes(code)) ? [true, false] : [];
  const inputs = [
    ...buttons.map(({ up }) => mouse({ dwFlags: up })),
    ...between.map((down) => virtualKey(UNASSIGNED_KEY, down)),
    ...keys.map((code) => virtualKey(code, false)),
  ];
  if (inputs.length > 0) SendInput(inputs.length, inputs, INPUT.size);
}
