import { win32 } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Box, Point } from "../../platform/pixels.ts";
import { boxOf, dll, type Handle, struct, systemFolder, user32 } from "../../platform/win32/api.ts";
import type { Program, Window } from "../types.ts";
import { behindGhost } from "./ghosts.ts";
import {
  allTopLevelHandles,
  classOf,
  exStyleOf,
  GA,
  GetAncestor,
  GetWindowThreadProcessId,
  handlesIn,
  IsWindowEnabled,
  IsWindowVisible,
  pidOf,
  rectOf,
  styleOf,
  titleOf,
} from "./handles.ts";
import { claimLastInput, GetForegroundWindow } from "./input.ts";
import { outranksUs, programOf } from "./programs.ts";
import { scaleOf } from "./screen.ts";

const GUITHREADINFO = struct("GUITHREADINFO", {
  cbSize: "DWORD",
  flags: "DWORD",
  hwndActive: "HWND",
  hwndFocus: "HWND",
  hwndCapture: "HWND",
  hwndMenuOwner: "HWND",
  hwndMoveSize: "HWND",
  hwndCaret: "HWND",
  rcCaret: "RECT",
});

const DwmGetWindowAttribute = dll("dwmapi")("HRESULT DwmGetWindowAttribute(HWND, DWORD kind, void *value, DWORD size)");
const GetLayeredWindowAttributes = user32(
  "BOOL GetLayeredWindowAttributes(HWND, void *key, _Out_ uint8_t *alpha, _Out_ DWORD *flags)",
);
const GetGUIThreadInfo = user32("BOOL GetGUIThreadInfo(DWORD thread, _Inout_ GUITHREADINFO *)");
const GetWindow = user32("HWND GetWindow(HWND, UINT which)");
const GetDesktopWindow = user32("HWND GetDesktopWindow()");
const GetLastActivePopup = user32("HWND GetLastActivePopup(HWND)");
const IsWindow = user32("BOOL IsWindow(HWND)");
const IsHungAppWindow = user32("BOOL IsHungAppWindow(HWND)");
const IsIconic = user32("BOOL IsIconic(HWND)");
const MonitorFromWindow = user32("HANDLE MonitorFromWindow(HWND, DWORD fallback)");
const WindowFromPoint = user32("HWND WindowFromPoint(POINT)");
const ChildWindowFromPointEx = user32("HWND ChildWindowFromPointEx(HWND parent, POINT, UINT skip)");
const SetForegroundWindow = user32("BOOL SetForegroundWindow(HWND)");
const SendMessageTimeout = user32("LRESULT SendMessageTimeoutW(HWND, UINT, WPARAM, LPARAM, UINT how, UINT ms, void *)");
const ShowWindowAsync = user32("BOOL ShowWindowAsync(HWND, int how)");

const WS = { SYSMENU: 0x80000, CAPTION: 0xc00000, CHILD: 0x40000000 };
const WS_EX = { TRANSPARENT: 0x20, TOOLWINDOW: 0x80, LAYERED: 0x80000, NOACTIVATE: 0x8000000 };
const DWMWA_EXTENDED_FRAME_BOUNDS = 9;
const DWMWA_CLOAKED = 14;
const LWA_ALPHA = 2;
const GW_OWNER = 4;
const MONITOR_DEFAULTTONEAREST = 2;
const CWP_SKIPINVISIBLE = 1;
const CWP_SKIPTRANSPARENT = 4;
const SW_RESTORE = 9;
const WM_NULL = 0;
const SMTO_ABORTIFHUNG = 2;
const ANSWER_MS = 300;
const FRAME_MS = 20;
const MENU_CLASS = "#32768";
const DIALOG_CLASS = "#32770";

/** A window's process cannot change, though both ids may be used again once it has closed. */
const known = new Map<Handle, { program: Program; elevated: boolean }>();

export function windows(): Window[] {
  const listed = new Set(handlesIn());
  // EnumWindows omits notifications and the Start menu. They lie on top, and must be known to be blanked in captures.
  const panels = allTopLevelHandles().filter((handle) => !listed.has(handle) && isShown(handle) && isSolid(handle));
  const shown = [...panels, ...[...listed].filter(isShown)];
  const described = shown.flatMap((handle) => describe(handle) ?? []);
  for (const handle of known.keys()) if (!described.some(({ id }) => id === handle)) known.delete(handle);
  // A hung window may be listed as well as its ghost, which lies above it.
  return described
    .filter(({ id }, at) => described.findIndex((other) => other.id === id) === at)
    .map((window) => (disablesItsProgram(window, described) ? { ...window, kind: "dialog", modal: true } : window));
}

/** A message box with no owner can disable all other windows of its program instead. */
function disablesItsProgram({ id, className, owner, program }: Window, all: Window[]): boolean {
  if (className !== DIALOG_CLASS || owner || !IsWindowEnabled(id)) return false;
  const others = all.filter((other) => other.program.pid === program.pid && other.kind !== "popup" && other.id !== id);
  return others.length > 0 && others.every((other) => !IsWindowEnabled(other.id));
}

export function windowAt(point: Point): Window | undefined {
  // WindowFromPoint passes over a window that a modal dialog has disabled. A click does not.
  const top = ChildWindowFromPointEx(GetDesktopWindow(), point, CWP_SKIPINVISIBLE | CWP_SKIPTRANSPARENT);
  if (top && !IsWindowEnabled(top) && isShown(top)) return describe(top);
  return describe(GetAncestor(WindowFromPoint(point), GA.ROOT));
}

export function focused(): Window | undefined {
  return describe(GetAncestor(GetForegroundWindow(), GA.ROOT));
}

export function focus({ id }: Window): void {
  if (IsIconic(id)) ShowWindowAsync(id, SW_RESTORE);
  const target = IsWindowEnabled(id) ? id : GetLastActivePopup(GetAncestor(id, GA.ROOTOWNER));
  if (GetForegroundWindow() === target) return;
  claimLastInput();
  SetForegroundWindow(target);
}

export async function responds({ id }: Window): Promise<boolean> {
  return SendMessageTimeout(id, WM_NULL, 0, 0, SMTO_ABORTIFHUNG, ANSWER_MS, null) !== 0;
}

/** A sent message overtakes queued input, so an answer shows only that the program is taking messages. */
export async function catchUp(window: Window, { ms, frames }: { ms: number; frames: number }): Promise<boolean> {
  const deadline = performance.now() + ms;
  if (frames > 0) await sleep(frames * FRAME_MS);
  while (IsWindow(window.id) && !(await responds(window))) {
    if (performance.now() > deadline) return false;
    await sleep(FRAME_MS);
  }
  return true;
}

/** Leaves out what Windows calls visible though it hides nothing: other desktops, shadows, watermarks and overlays. */
export function isShown(handle: Handle): boolean {
  if (!IsWindowVisible(handle) || pidOf(handle) === process.pid) return false;
  const { width, height } = rectOf(handle);
  if (width <= 1 || height <= 1 || attributeOf(handle, DWMWA_CLOAKED, 1)?.[0]) return false;
  const exStyle = exStyleOf(handle);
  if (!(exStyle & WS_EX.LAYERED)) return true;
  const [alpha, flags]: [[number], [number]] = [[0], [0]];
  const clear = GetLayeredWindowAttributes(handle, null, alpha, flags) && flags[0] & LWA_ALPHA && alpha[0] === 0;
  return !clear && !(exStyle & WS_EX.TRANSPARENT);
}

/** Some of the shell's windows span the screen and draw nothing. The pointer passes through those. */
function isSolid(handle: Handle): boolean {
  const { x, y, width, height } = rectOf(handle);
  return GetAncestor(WindowFromPoint({ x: x + (width >> 1), y: y + (height >> 1) }), GA.ROOT) === handle;
}

function describe(shown: Handle): Window | undefined {
  if (!shown || shown === GetDesktopWindow()) return undefined;
  const handle = behindGhost(shown);
  const className = classOf(handle);
  const pid = className === "ApplicationFrameWindow" ? storeAppIn(handle) : pidOf(handle);
  if (!pid) return undefined;
  let process = known.get(handle);
  if (process?.program.pid !== pid) process = { program: programOf(pid), elevated: outranksUs(pid) };
  known.set(handle, process);
  const popup = isPopup(handle, className);
  const owner = GetWindow(handle, GW_OWNER) || (popup ? openerOf(handle) : 0);
  // In Delphi and Java programs, the main window has an invisible owner.
  const owned = owner !== 0 && owner !== handle && isShown(owner);
  return {
    id: handle,
    title: titleOf(handle),
    className,
    ...process,
    box: visibleBox(shown),
    scale: scaleOf(MonitorFromWindow(shown, MONITOR_DEFAULTTONEAREST)),
    kind: popup ? "popup" : owned || (className === DIALOG_CLASS && owner) ? "dialog" : "normal",
    ...(owned && { owner }),
    ...(owned && !popup && !IsWindowEnabled(owner) && { modal: true }),
    minimized: !!IsIconic(shown),
    ...((handle !== shown || IsHungAppWindow(handle)) && { hung: true }),
  };
}

function isPopup(handle: Handle, className: string): boolean {
  const style = styleOf(handle);
  if (className === MENU_CLASS) return true;
  if ((style & WS.CAPTION) === WS.CAPTION || style & WS.SYSMENU) return false;
  // The open list of a combo box is a child of the desktop.
  return !!(style & WS.CHILD || exStyleOf(handle) & (WS_EX.TOOLWINDOW | WS_EX.NOACTIVATE));
}

/** Menus and lists have no owner. Their thread knows which window it is working for. */
function openerOf(popup: Handle): Handle {
  const info = { cbSize: GUITHREADINFO.size, hwndMenuOwner: 0, hwndActive: 0 };
  if (!GetGUIThreadInfo(GetWindowThreadProcessId(popup, [0]), info)) return 0;
  return GetAncestor(info.hwndMenuOwner || info.hwndActive, GA.ROOT);
}

/** A minimized Store app leaves its frame, so the app that was last seen in the frame is used. */
function storeAppIn(frame: Handle): number {
  const host = pidOf(frame);
  const app = handlesIn(frame).find((child) => classOf(child) === "Windows.UI.Core.CoreWindow");
  const seen = known.get(frame)?.program.pid;
  if (!app) return seen ?? host;
  if (seen === pidOf(app)) return seen;
  // Any program can give a window this class, and would then pass for the app.
  const genuine = win32.relative(programOf(host).path, `${systemFolder()}\\ApplicationFrameHost.exe`) === "";
  return genuine ? pidOf(app) : host;
}

/** The window's rectangle includes an invisible border for resizing, through which other programs show. */
function visibleBox(handle: Handle): Box {
  const [left = 0, top = 0, right = 0, bottom = 0] = attributeOf(handle, DWMWA_EXTENDED_FRAME_BOUNDS, 4) ?? [];
  return right > left ? boxOf({ left, top, right, bottom }) : rectOf(handle);
}

function attributeOf(handle: Handle, attribute: number, length: number): Int32Array | undefined {
  const value = new Int32Array(length);
  return DwmGetWindowAttribute(handle, attribute, value, value.byteLength) === 0 ? value : undefined;
}
