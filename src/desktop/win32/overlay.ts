// What the confirmation and the drag-a-box overlay share: keys that need no focus, a message loop, and captions.
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../platform/errors.ts";
import type { Pixels } from "../../platform/pixels.ts";
import { dll, gdi32, type Handle, user32 } from "../../platform/win32/api.ts";
import { DeleteObject, SelectObject, withBitmap } from "../../platform/win32/bitmap.ts";
import { type Layer, pumpMessages } from "../../platform/win32/layer.ts";
import { isHeld } from "./input.ts";
import { opaqueRgba } from "./screen.ts";

const RegisterHotKey = user32("BOOL RegisterHotKey(HWND, int id, UINT modifiers, UINT key)");
const UnregisterHotKey = user32("BOOL UnregisterHotKey(HWND, int id)");
const DrawText = user32("int DrawTextW(HDC, LPCWSTR, int length, _Inout_ RECT *, UINT format)");
const CreateFont = gdi32(
  "HANDLE CreateFontW(int height, int, int, int, int weight, DWORD, DWORD, DWORD, DWORD charset, DWORD, DWORD, DWORD, DWORD, LPCWSTR face)",
);
const SetTextColor = gdi32("DWORD SetTextColor(HDC, DWORD bgr)");
const DwmFlush = dll("dwmapi")("HRESULT DwmFlush()");
const SetBkMode = gdi32("int SetBkMode(HDC, int mode)");

export const VK = { Enter: 0x0d, Escape: 0x1b, A: 0x41 };
export const ACCENT = [0xff, 0x8c, 0x1a, 0xff];
const PAPER_BGR = [0x2a, 0x22, 0x20, 0];
const INK_BGR = 0xffffff;
const WM_HOTKEY = 0x312;
const DT = { WORDBREAK: 0x10, CALCRECT: 0x400, NOPREFIX: 0x800, EDITCONTROL: 0x2000 };
const FW_NORMAL = 400;
const DEFAULT_CHARSET = 1;
const TRANSPARENT = 1;
const POLL_MS = 10;

/**
 * Takes `keys` from whichever window has the focus, and runs the message loop until `step` gives a result.
 * `step` is given the key that was pressed, after its release. If we returned earlier, it would repeat in that window.
 */
export async function withKeys<T>(
  keys: number[],
  signal: AbortSignal,
  step: (key?: number) => T | undefined,
): Promise<T> {
  signal.throwIfAborted();
  // A key that is still down from before, as Enter is after a prompt, repeats without meaning an answer.
  let stale = keys.filter(isHeld);
  let pressed: number | undefined;
  try {
    if (!keys.every((key) => RegisterHotKey(0, key, 0, key))) {
      throw new Failure("desktop.hot_keys_taken");
    }
    for (;;) {
      pumpMessages((message, key) => {
        if (message === WM_HOTKEY && !stale.includes(key)) pressed ??= key;
      });
      stale = stale.filter(isHeld);
      const result = step(pressed !== undefined && !isHeld(pressed) ? pressed : undefined);
      if (result !== undefined) return result;
      await sleep(POLL_MS);
      signal.throwIfAborted();
    }
  } finally {
    for (const key of keys) UnregisterHotKey(0, key);
    // A press that is still in the queue must not answer the next question.
    pumpMessages();
  }
}

/** Returns once the screen has been drawn without them, so that the next capture is clean. */
export function remove(...layers: Layer[]): void {
  for (const layer of layers) layer.close();
  DwmFlush();
}

/** Windows takes the characters that this font lacks, Chinese among them, from the fonts linked to it. */
export function interfaceFont(pixels: number): Handle {
  return CreateFont(-pixels, 0, 0, 0, FW_NORMAL, 0, 0, 0, DEFAULT_CHARSET, 0, 0, 0, 0, "Segoe UI");
}

/** White text on a dark panel, wrapped to `maxWidth`. */
export function caption(text: string, scale: number, maxWidth: number): Pixels {
  const margin = Math.round(12 * scale);
  const font = interfaceFont(Math.round(15 * scale));
  const rect = { left: margin, top: margin, right: maxWidth - margin, bottom: margin };
  const draw = (dc: Handle, how: number) => {
    SelectObject(dc, font);
    SetTextColor(dc, INK_BGR);
    SetBkMode(dc, TRANSPARENT);
    DrawText(dc, text, -1, rect, DT.WORDBREAK | DT.EDITCONTROL | DT.NOPREFIX | how);
  };
  withBitmap(1, 1, (dc) => draw(dc, DT.CALCRECT));
  const width = rect.right + margin;
  const height = rect.bottom + margin;
  const data = withBitmap(width, height, (dc, bytes) => {
    bytes.set(Buffer.alloc(bytes.length, Uint8Array.from(PAPER_BGR)));
    draw(dc, 0);
    return opaqueRgba(bytes);
  });
  DeleteObject(font);
  return outlined({ width, height, data }, Math.round(scale));
}

export function blank(width: number, height: number): Pixels {
  return { width, height, data: new Uint8Array(width * height * 4) };
}

/** Paints a picture's edge. */
export function outlined(pixels: Pixels, thickness: number): Pixels {
  const { width, height, data } = pixels;
  const row = Buffer.alloc(width * 4, Uint8Array.from(ACCENT));
  const side = row.subarray(0, thickness * 4);
  for (let y = 0; y < height; y++) {
    data.set(y < thickness || y >= height - thickness ? row : side, y * row.length);
    data.set(side, (y + 1) * row.length - side.length);
  }
  return pixels;
}
