import { Failure } from "./errors.ts";
import { user32 } from "./win32/api.ts";
import { notifyIcon } from "./win32/notify-icon.ts";

const CreateWindowEx = user32(
  "HWND CreateWindowExW(DWORD, LPCWSTR, LPCWSTR, DWORD, int, int, int, int, HWND, HMENU, HANDLE, void *)",
);
const DestroyWindow = user32("BOOL DestroyWindow(HWND)");
const LoadIcon = user32("HANDLE LoadIconW(HANDLE, uintptr_t)");

/** Such a window gets no broadcasts, so it needs no message loop. */
const HWND_MESSAGE = -3;
const IDI_INFORMATION = 32516;
/** The notification leaves the action centre with its icon, so the icon stays a while. */
const SHOWN_MS = 10 * 60_000;
const MAX_ICONS = 5;

const removers = new Set<() => void>();
process.once("exit", () => {
  for (const remove of removers) remove();
});

/** Windows 10 and 11 show a tray balloon as a toast. Unlike a toast it needs neither PowerShell nor an installed app. */
export function showBalloon(title: string, body: string): void {
  if (removers.size >= MAX_ICONS) [...removers][0]?.();
  const window = CreateWindowEx(0, "STATIC", "Deskhand", 0, 0, 0, 0, 0, HWND_MESSAGE, 0, 0, null);
  const remove = (): void => {
    if (!removers.delete(remove)) return;
    notifyIcon("delete", { window });
    DestroyWindow(window);
  };
  removers.add(remove);
  setTimeout(remove, SHOWN_MS).unref();
  if (notifyIcon("add", { window, icon: LoadIcon(0, IDI_INFORMATION), tip: body, balloon: { title, body } })) return;
  remove();
  throw new Failure("platform.no_taskbar");
}
