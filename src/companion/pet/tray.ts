// The Windows tray icon. It is the pet as it looks now.
import { t } from "../../messages/telling.ts";
import { startWorker } from "../../platform/self.ts";
import { oneLine } from "../../platform/text.ts";
import { type Handle, user32 } from "../../platform/win32/api.ts";
import { openLayer } from "../../platform/win32/layer.ts";
import { notifyIcon } from "../../platform/win32/notify-icon.ts";
import { logError } from "../log.ts";
import { drawPet, PET_GRID, type PetLook } from "./sprite.ts";
import type { PetActions } from "./window.ts";

const CreateIcon = user32("HANDLE CreateIcon(HANDLE, int, int, uint8_t planes, uint8_t bits, void *and, void *xor)");
const DestroyIcon = user32("BOOL DestroyIcon(HANDLE)");
const RegisterWindowMessage = user32("UINT RegisterWindowMessageW(LPCWSTR)");
const PostMessage = user32("BOOL PostMessageW(HWND, UINT, WPARAM, LPARAM)");

const WM = { CANCELMODE: 0x1f, LBUTTONUP: 0x202, RBUTTONUP: 0x205, TRAY: 0x8001 };
const BITS_PER_PIXEL = 32;
const DOUBLE_CLICK_MS = 1000;

/** What the menu's thread sends: its window, and then which item was chosen, if any. */
export type MenuMessage = { window: Handle } | { chosen: number };

export function openTray({ onOpenBoard, onToggle, onQuit }: PetActions) {
  const taskbarCreated = RegisterWindowMessage("TaskbarCreated");
  let now: { look: PetLook; caption: string; hidden: boolean } | undefined;
  let told = "";
  let icon: Handle = 0;
  let clickedAt = Number.NEGATIVE_INFINITY;
  let menu: Handle = 0;

  const { handle: window, close: closeWindow } = openLayer({
    className: "DeskhandTray",
    onMessage(message, _, event) {
      // Explorer forgets every icon when it restarts.
      if (message === taskbarCreated) setImmediate(update, true);
      if (message !== WM.TRAY) return undefined;
      if (event === WM.LBUTTONUP) setImmediate(click);
      if (event === WM.RBUTTONUP) setImmediate(openMenu);
      return 0;
    },
  });

  function click(): void {
    if (performance.now() - clickedAt > DOUBLE_CLICK_MS) onOpenBoard();
    clickedAt = performance.now();
  }

  /** A menu holds its thread until it closes, and this thread also serves the board and starts jobs. */
  function openMenu(): void {
    const items = {
      [t("board.tray_open")]: onOpenBoard,
      [now?.hidden ? t("board.tray_show") : t("board.tray_hide")]: onToggle,
      [t("board.tray_quit")]: onQuit,
    };
    closeMenu();
    startWorker("src/companion/pet/menu.worker.ts", { workerData: Object.keys(items) })
      .on("error", logError)
      .on("message", (message: MenuMessage) => {
        menu = "window" in message ? message.window : 0;
        if ("chosen" in message) Object.values(items)[message.chosen]?.();
      });
  }

  function closeMenu(): void {
    if (menu) PostMessage(menu, WM.CANCELMODE, 0, 0);
  }

  function update(always = false): void {
    const wanted = JSON.stringify(now);
    if (!now || (wanted === told && !always)) return;
    const before = icon;
    icon = iconOf(now.look);
    const fields = { window, icon, message: WM.TRAY, tip: oneLine(t("board.tray_tip", { caption: now.caption }), 120) };
    // Where there is no taskbar yet, the next update tries again.
    told = notifyIcon("modify", fields) || notifyIcon("add", fields) ? wanted : "";
    if (before) DestroyIcon(before);
  }

  return {
    describe(look: PetLook, caption: string, hidden: boolean): void {
      now = { look, caption, hidden };
      update();
    },
    close(): void {
      now = undefined;
      closeMenu();
      notifyIcon("delete", { window });
      if (icon) DestroyIcon(icon);
      closeWindow();
    },
  };
}

function iconOf(look: PetLook): Handle {
  const { data } = drawPet(look, 0, PET_GRID);
  const mask = new Uint8Array(data.length / 32);
  const bgra = data.map((_, at) => data[at % 2 ? at : at ^ 2] ?? 0);
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (!data[pixel * 4 + 3]) mask[pixel >> 3] = (mask[pixel >> 3] ?? 0) | (1 << (7 - (pixel & 7)));
  }
  return CreateIcon(0, PET_GRID, PET_GRID, 1, BITS_PER_PIXEL, mask, bgra);
}
