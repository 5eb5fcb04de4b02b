import koffi from "koffi";
import { Failure } from "../../platform/errors.ts";
import type { Box, Pixels } from "../../platform/pixels.ts";
import { boxOf, dll, gdi32, type Handle, type Rect, struct, user32 } from "../../platform/win32/api.ts";
import { GdiFlush, withBitmap } from "../../platform/win32/bitmap.ts";
import type { Display } from "../types.ts";

const MONITORINFO = struct("MONITORINFO", { cbSize: "DWORD", rcMonitor: "RECT", rcWork: "RECT", dwFlags: "DWORD" });
koffi.proto("BOOL MONITORENUMPROC(HANDLE monitor, HDC, void *rect, LPARAM)");

const EnumDisplayMonitors = user32("BOOL EnumDisplayMonitors(HDC, void *clip, MONITORENUMPROC *, LPARAM)");
const GetMonitorInfo = user32("BOOL GetMonitorInfoW(HANDLE, _Inout_ MONITORINFO *)");
const GetDpiForMonitor = dll("shcore")("HRESULT GetDpiForMonitor(HANDLE, int kind, _Out_ UINT *x, _Out_ UINT *y)");
const GetDC = user32("HDC GetDC(HWND)");
const ReleaseDC = user32("int ReleaseDC(HWND, HDC)");
const BitBlt = gdi32("BOOL BitBlt(HDC to, int x, int y, int width, int height, HDC from, int x1, int y1, DWORD how)");
export const GetSystemMetrics = user32("int GetSystemMetrics(int)");

const SM_VIRTUALSCREEN = { x: 76, y: 77, width: 78, height: 79 };
const MONITORINFOF_PRIMARY = 1;
const MDT_EFFECTIVE_DPI = 0;
const SRCCOPY = 0xcc0020;
const CAPTUREBLT = 0x40000000;

export function displays(): Display[] {
  const monitors: Handle[] = [];
  EnumDisplayMonitors(0, null, (monitor: Handle) => monitors.push(monitor), 0);
  return monitors.flatMap((monitor) => {
    const info = { cbSize: MONITORINFO.size } as { cbSize: number; rcMonitor: Rect; dwFlags: number };
    if (!GetMonitorInfo(monitor, info)) return [];
    return { box: boxOf(info.rcMonitor), scale: scaleOf(monitor), primary: !!(info.dwFlags & MONITORINFOF_PRIMARY) };
  });
}

export function scaleOf(monitor: Handle): number {
  const dpi: [number] = [0];
  return GetDpiForMonitor(monitor, MDT_EFFECTIVE_DPI, dpi, [0]) === 0 ? dpi[0] / 96 : 1;
}

/** The box around all displays. */
export function virtualScreen(): Box {
  const { x, y, width, height } = SM_VIRTUALSCREEN;
  return {
    x: GetSystemMetrics(x),
    y: GetSystemMetrics(y),
    width: GetSystemMetrics(width),
    height: GetSystemMetrics(height),
  };
}

export function capture(box: Box): Pixels {
  const pixels = tryCapture(box);
  if (pixels) return pixels;
  throw new Failure("desktop.screen_refused");
}

function tryCapture({ x, y, width, height }: Box): Pixels | undefined {
  if (width <= 0 || height <= 0) return { width: 0, height: 0, data: new Uint8Array() };
  const screen = GetDC(0);
  try {
    return withBitmap(width, height, (dc, bytes) => {
      if (!BitBlt(dc, 0, 0, width, height, screen, x, y, SRCCOPY | CAPTUREBLT)) return undefined;
      return { width, height, data: opaqueRgba(bytes) };
    });
  } finally {
    ReleaseDC(0, screen);
  }
}

/** A copy of what GDI drew, which is BGRA and leaves alpha undefined. */
export function opaqueRgba(bytes: Uint8Array): Uint8Array {
  GdiFlush();
  const data = bytes.slice();
  const words = new Uint32Array(data.buffer);
  for (let at = 0; at < words.length; at++) {
    const bgra = words[at] as number;
    words[at] = 0xff000000 | ((bgra & 0xff) << 16) | (bgra & 0xff00) | ((bgra >> 16) & 0xff);
  }
  return data;
}
