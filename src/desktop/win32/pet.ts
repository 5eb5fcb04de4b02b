// The pet lies over all windows, so it would be in their captures. While a run works under it, it goes behind them.
// So does a reminder.
import { type Handle, user32 } from "../../platform/win32/api.ts";
import { overlapOf } from "../boxes.ts";
import type { Pet } from "../types.ts";
import { exStyleOf, IsWindowVisible, rectOf } from "./handles.ts";

const FindWindow = user32("HWND FindWindowW(LPCWSTR className, LPCWSTR title)");
const SetWindowPos = user32("BOOL SetWindowPos(HWND, HWND after, int x, int y, int width, int height, UINT flags)");

const HWND = { BOTTOM: 1, TOPMOST: -1 };
const WS_EX_TOPMOST = 0x8;
/** NOSIZE, NOMOVE, NOACTIVATE, and ASYNCWINDOWPOS so that a busy pet holds nothing up. */
const ONLY_ORDER = 0x1 | 0x2 | 0x10 | 0x4000;

const CLASSES = ["DeskhandPet", "DeskhandReminder"];

export function openPet(): Pet {
  const lowered = new Set<Handle>();
  return {
    lower(boxes) {
      const inTheWay = CLASSES.map((name): Handle => FindWindow(name, null)).filter(
        (window) => isOnTop(window) && boxes.some((box) => overlapOf(box, rectOf(window))),
      );
      for (const window of inTheWay) lowered.add(window);
      return inTheWay.filter((window) => SetWindowPos(window, HWND.BOTTOM, 0, 0, 0, 0, ONLY_ORDER)).length > 0;
    },
    raise() {
      for (const window of lowered) SetWindowPos(window, HWND.TOPMOST, 0, 0, 0, 0, ONLY_ORDER);
      lowered.clear();
    },
  };
}

function isOnTop(window: Handle): boolean {
  return window !== 0 && IsWindowVisible(window) !== 0 && (exStyleOf(window) & WS_EX_TOPMOST) !== 0;
}
