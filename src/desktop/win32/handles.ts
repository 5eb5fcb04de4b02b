// Facts about one window handle. None of these calls waits for the window's program.
import koffi from "koffi";
import type { Box } from "../../platform/pixels.ts";
import { boxOf, type Handle, type Rect, readText, user32 } from "../../platform/win32/api.ts";

koffi.proto("BOOL WNDENUMPROC(HWND, LPARAM)");

const EnumWindows = user32("BOOL EnumWindows(WNDENUMPROC *, LPARAM)");
const EnumChildWindows = user32("BOOL EnumChildWindows(HWND parent, WNDENUMPROC *, LPARAM)");
const FindWindowEx = user32("HWND FindWindowExW(HWND parent, HWND after, LPCWSTR className, LPCWSTR title)");
const GetClassName = user32("int GetClassNameW(HWND, void *text, int size)");
const GetWindowText = user32("int GetWindowTextW(HWND, void *text, int size)");
const GetWindowRect = user32("BOOL GetWindowRect(HWND, _Out_ RECT *)");
const GetWindowLong = user32("DWORD GetWindowLongW(HWND, int index)");
export const GetWindowThreadProcessId = user32("DWORD GetWindowThreadProcessId(HWND, _Out_ DWORD *pid)");
export const GetAncestor = user32("HWND GetAncestor(HWND, UINT which)");
export const IsWindowVisible = user32("BOOL IsWindowVisible(HWND)");
export const IsWindowEnabled = user32("BOOL IsWindowEnabled(HWND)");

export const GA = { PARENT: 1, ROOT: 2, ROOTOWNER: 3 };
const GWL_STYLE = -16;
const GWL_EXSTYLE = -20;

/** All windows inside one, parents first. Without a parent, the top-level windows, the topmost first. */
export function handlesIn(parent?: Handle): Handle[] {
  const found: Handle[] = [];
  const keep = (handle: Handle) => found.push(handle);
  if (parent) EnumChildWindows(parent, keep, 0);
  else EnumWindows(keep, 0);
  return found;
}

/** Includes the windows that EnumWindows omits since Windows 8. A change of order during the walk may cut it short. */
export function allTopLevelHandles(): Handle[] {
  const found = new Set<Handle>();
  const after = (handle: Handle): Handle => FindWindowEx(0, handle, null, null);
  for (let next = after(0); next && !found.has(next); next = after(next)) found.add(next);
  return [...found];
}

export function classOf(handle: Handle): string {
  return readText((buffer, size) => GetClassName(handle, buffer, size), 256);
}

export function titleOf(handle: Handle): string {
  return readText((buffer, size) => GetWindowText(handle, buffer, size));
}

export function pidOf(handle: Handle): number {
  const pid: [number] = [0];
  GetWindowThreadProcessId(handle, pid);
  return pid[0];
}

export function rectOf(handle: Handle): Box {
  const rect: Rect = { left: 0, top: 0, right: 0, bottom: 0 };
  return GetWindowRect(handle, rect) ? boxOf(rect) : { x: 0, y: 0, width: 0, height: 0 };
}

export function styleOf(handle: Handle): number {
  return GetWindowLong(handle, GWL_STYLE);
}

export function exStyleOf(handle: Handle): number {
  return GetWindowLong(handle, GWL_EXSTYLE);
}
