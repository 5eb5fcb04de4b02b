import { allTopLevelHandles, classOf, pidOf } from "../../desktop/win32/handles.ts";
import { notifyIcon } from "../../platform/win32/notify-icon.ts";

/** Whether the taskbar has the pet's icon of this process. It refuses to change an icon that it does not have. */
export function hasOwnTrayIcon(): boolean {
  const window = allTopLevelHandles().find((one) => pidOf(one) === process.pid && classOf(one) === "DeskhandTray");
  return window !== undefined && notifyIcon("modify", { window });
}
