// The pet lies over all windows, so it would be in their captures. While a run works under it, it goes behind them.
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

export function openPet(): Pet {
  let lowered: Handle = 0;
  return {
    lower(boxes) {
      const pet = FindWindow("DeskhandPet", null);
      const isOnTop = pet !== 0 && IsWindowVisible(pet) && exStyleOf(pet) & WS_EX_TOPMOST;
      if (!isOnTop || !boxes.some((box) => overlapOf(box, rectOf(pet)))) return false;
      lowered = pet;
      return SetWindowPos(pet, HWND.BOTTOM, 0, 0, 0, 0, ONLY_ORDER) !== 0;
    },
    raise() {
      if (lowered) SetWindowPos(lowered, HWND.TOPMOST, 0, 0, 0, 0, ONLY_ORDER);
      lowered = 0;
    },
  };
}
