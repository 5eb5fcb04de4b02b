// Windows hides a window that has taken no message for five seconds. A stand-in of the system's, its ghost, shows instead.
import { type Handle, user32 } from "../../platform/win32/api.ts";
import { classOf } from "./handles.ts";

const HungWindowFromGhostWindow = user32("HWND HungWindowFromGhostWindow(HWND)");

/** The window that a ghost stands for. Any other window stands for itself. */
export function behindGhost(handle: Handle): Handle {
  if (classOf(handle) !== "Ghost") return handle;
  try {
    return HungWindowFromGhostWindow(handle) || handle;
  } catch {
    // The function is undocumented, and Wine lacks it. The ghost is then a window of the system's, which nobody listed.
    return handle;
  }
}
