// Windows of our own: frameless pictures that stay on top, and the messages that they get.
import koffi from "koffi";
import { Failure } from "../errors.ts";
import type { Pixels, Point } from "../pixels.ts";
import { GetLastError, type Handle, kernel32, struct, user32 } from "./api.ts";
import { withBitmap } from "./bitmap.ts";

struct("WNDCLASSW", {
  style: "UINT",
  lpfnWndProc: "void *",
  cbClsExtra: "int",
  cbWndExtra: "int",
  hInstance: "HANDLE",
  hIcon: "HANDLE",
  hCursor: "HANDLE",
  hbrBackground: "HANDLE",
  lpszMenuName: "LPCWSTR",
  lpszClassName: "LPCWSTR",
});
struct("MSG", { hwnd: "HWND", message: "UINT", wParam: "WPARAM", lParam: "LPARAM", time: "DWORD", pt: "POINT" });
struct("BLENDFUNCTION", { op: "uint8_t", flags: "uint8_t", alpha: "uint8_t", format: "uint8_t" });
const WNDPROC = koffi.pointer(koffi.proto("LRESULT WNDPROC(HWND, UINT, WPARAM, LPARAM)"));

const GetModuleHandle = kernel32("HANDLE GetModuleHandleW(LPCWSTR)");
const GetProcAddress = kernel32("void *GetProcAddress(HANDLE, const char *)");
const LoadCursor = user32("HANDLE LoadCursorW(HANDLE, uintptr_t id)");
const RegisterClass = user32("WORD RegisterClassW(WNDCLASSW *)");
export const CreateWindowEx = user32(
  "HWND CreateWindowExW(DWORD exStyle, LPCWSTR className, LPCWSTR title, DWORD style, int x, int y, int width, int height, HWND parent, HMENU, HANDLE instance, void *)",
);
const SetWindowProc = user32("intptr_t SetWindowLongPtrW(HWND, int index, void *value)");
const DefWindowProc = user32("LRESULT DefWindowProcW(HWND, UINT, WPARAM, LPARAM)");
const UpdateLayeredWindow = user32(
  "BOOL UpdateLayeredWindow(HWND, HDC screen, POINT *at, SIZE *, HDC source, POINT *from, DWORD key, BLENDFUNCTION *, DWORD flags)",
);
export const SetWindowPos = user32(
  "BOOL SetWindowPos(HWND, HWND after, int x, int y, int width, int height, UINT flags)",
);
const DestroyWindow = user32("BOOL DestroyWindow(HWND)");
const PeekMessage = user32("BOOL PeekMessageW(_Out_ MSG *, HWND, UINT first, UINT last, UINT remove)");
const DispatchMessage = user32("LRESULT DispatchMessageW(MSG *)");
const SetProcessDpiAwarenessContext = user32("BOOL SetProcessDpiAwarenessContext(HANDLE)");
const SetThreadDpiAwarenessContext = user32("HANDLE SetThreadDpiAwarenessContext(HANDLE)");

const WS_POPUP = 0x80000000;
const WS_EX = { TOPMOST: 0x8, TRANSPARENT: 0x20, TOOLWINDOW: 0x80, LAYERED: 0x80000, NOACTIVATE: 0x8000000 };
/** STILL is NOSIZE, NOMOVE and NOACTIVATE. */
const SWP = { STILL: 0x1 | 0x2 | 0x10, NOZORDER: 0x4, SHOWWINDOW: 0x40, HIDEWINDOW: 0x80 };
const CURSORS = { arrow: 32512, cross: 32515, hand: 32649 };
const HWND_TOPMOST = -1;
const GWLP_WNDPROC = -4;
const ULW_ALPHA = 2;
const PM_REMOVE = 1;
const PER_MONITOR_AWARE_V2 = -4;
const PER_PIXEL_ALPHA = { op: 0, flags: 0, alpha: 255, format: 1 };

/** Makes this thread's coordinates physical pixels. The executable's manifest does so too, but node.exe's does not. */
export function usePhysicalPixels(): void {
  // GetDpiForMonitor goes by the process, and tells an unaware one 96. Once that is set, this fails and does no harm.
  SetProcessDpiAwarenessContext(PER_MONITOR_AWARE_V2);
  SetThreadDpiAwarenessContext(PER_MONITOR_AWARE_V2);
}

export interface LayerOptions {
  className: string;
  cursor?: keyof typeof CURSORS;
  /** Gets the window's messages during `pumpMessages`, and gives a result or leaves them to Windows. Without it, clicks pass through. */
  onMessage?(message: number, wParam: number, lParam: number): number | undefined;
}

export interface Layer {
  handle: Handle;
  /** Shows a picture there, above all other windows. Clicks pass through its fully transparent pixels. */
  show(pixels: Pixels, at: Point): void;
  /** The two halves of `show`, for animation: a function that only draws the picture, and what brings it to the top. */
  prepare(pixels: Pixels, at: Point): () => void;
  raise(): void;
  hide(): void;
  close(): void;
}

/** Registers a class whose windows leave every message to Windows, and gives the instance to create them with. */
export function registerPlainClass(
  name: string,
  { cursor = "arrow", background = 0 }: Pick<LayerOptions, "cursor"> & { background?: Handle },
): Handle {
  const hInstance = GetModuleHandle(null);
  const lpfnWndProc = GetProcAddress(GetModuleHandle("user32.dll"), "DefWindowProcW");
  const hCursor = LoadCursor(0, CURSORS[cursor]);
  // This fails, and does no harm, for a class that is registered already.
  RegisterClass({ lpfnWndProc, hInstance, hCursor, hbrBackground: background, lpszClassName: name });
  return hInstance;
}

/** A window that never takes the focus and has no taskbar button. It is hidden until `show`. */
export function openLayer({ className, cursor, onMessage }: LayerOptions): Layer {
  usePhysicalPixels();
  const hInstance = registerPlainClass(className, { cursor });
  const style =
    WS_EX.LAYERED | WS_EX.TOPMOST | WS_EX.TOOLWINDOW | WS_EX.NOACTIVATE | (onMessage ? 0 : WS_EX.TRANSPARENT);
  const handle = CreateWindowEx(style, className, "Deskhand", WS_POPUP, 0, 0, 1, 1, 0, 0, hInstance, null);
  if (!handle) throw new Failure("platform.no_window", { error: GetLastError() });
  const procedure =
    onMessage &&
    koffi.register(
      (window: Handle, message: number, wParam: number, lParam: number) =>
        onMessage(message, wParam, lParam) ?? DefWindowProc(window, message, wParam, lParam),
      WNDPROC,
    );
  if (procedure) SetWindowProc(handle, GWLP_WNDPROC, procedure);
  const layer: Layer = {
    handle,
    show(pixels, at) {
      layer.prepare(pixels, at)();
      layer.raise();
    },
    prepare({ width, height, data }, { x, y }) {
      const bgra = new Uint8Array(data.length);
      premultiply(data, bgra);
      return () =>
        withBitmap(width, height, (dc, bytes) => {
          bytes.set(bgra);
          const size = { cx: width, cy: height };
          UpdateLayeredWindow(handle, 0, { x, y }, size, dc, { x: 0, y: 0 }, 0, PER_PIXEL_ALPHA, ULW_ALPHA);
        });
    },
    raise: () => SetWindowPos(handle, HWND_TOPMOST, 0, 0, 0, 0, SWP.STILL | SWP.SHOWWINDOW),
    hide: () => SetWindowPos(handle, 0, 0, 0, 0, 0, SWP.STILL | SWP.NOZORDER | SWP.HIDEWINDOW),
    close() {
      DestroyWindow(handle);
      if (procedure) koffi.unregister(procedure);
    },
  };
  return layer;
}

/** Delivers what waits for this thread's windows. Call it on a timer for as long as one is open. */
export function pumpMessages(onThreadMessage?: (message: number, wParam: number) => void): void {
  const next = { hwnd: 0, message: 0, wParam: 0 };
  while (PeekMessage(next, 0, 0, 0, PM_REMOVE)) {
    if (next.hwnd) DispatchMessage(next);
    else onThreadMessage?.(next.message, next.wParam);
  }
}

function premultiply(rgba: Uint8Array, bgra: Uint8Array): void {
  for (let at = 0; at < bgra.length; at += 4) {
    const alpha = rgba[at + 3] ?? 0;
    for (let colour = 0; colour < 3; colour++) bgra[at + 2 - colour] = ((rgba[at + colour] ?? 0) * alpha) / 255;
    bgra[at + 3] = alpha;
  }
}
