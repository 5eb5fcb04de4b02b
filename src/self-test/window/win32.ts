// The self-test's window, made of Windows' standard controls, which both accessibility readers know.
import { titleOf } from "../../desktop/win32/handles.ts";
import { caption, interfaceFont } from "../../desktop/win32/overlay.ts";
import { Failure } from "../../platform/errors.ts";
import type { Box, Pixels, Point } from "../../platform/pixels.ts";
import { boxOf, GetLastError, gdi32, type Handle, user32 } from "../../platform/win32/api.ts";
import { CreateWindowEx, registerPlainClass, SetWindowPos, usePhysicalPixels } from "../../platform/win32/layer.ts";
import { CARD, CHECK_BOX, CONTENT, FIELD, FONT_PIXELS, labels, scaled, testCard, title } from "./layout.ts";
import type { NativeWindow } from "./types.ts";

const SendMessage = user32("LRESULT SendMessageW(HWND, UINT, WPARAM, LPARAM)");
const SetWindowText = user32("BOOL SetWindowTextW(HWND, LPCWSTR)");
const SetFocus = user32("HWND SetFocus(HWND)");
const IsWindow = user32("BOOL IsWindow(HWND)");
const MoveWindow = user32("BOOL MoveWindow(HWND, int x, int y, int width, int height, BOOL repaint)");
const ClientToScreen = user32("BOOL ClientToScreen(HWND, _Inout_ POINT *)");
const GetDpiForWindow = user32("UINT GetDpiForWindow(HWND)");
const AdjustWindowRectExForDpi = user32(
  "BOOL AdjustWindowRectExForDpi(_Inout_ RECT *, DWORD style, BOOL hasMenu, DWORD exStyle, UINT dpi)",
);
const GetAsyncKeyState = user32("int16_t GetAsyncKeyState(int key)");
const PeekMessage = user32("BOOL PeekMessageW(_Out_ MSG *, HWND, UINT first, UINT last, UINT remove)");
const TranslateMessage = user32("BOOL TranslateMessage(MSG *)");
const DispatchMessage = user32("LRESULT DispatchMessageW(MSG *)");
const CreateBitmap = gdi32("HANDLE CreateBitmap(int width, int height, UINT planes, UINT bits, void *)");

const CLASS = "DeskhandSelfTest";
const WS = { CHILD: 0x40000000, VISIBLE: 0x10000000, CAPTION: 0xc00000, BORDER: 0x800000, SYSMENU: 0x80000 };
const FRAME = WS.CAPTION | WS.SYSMENU;
const WM = { SETFONT: 0x30, LBUTTONDOWN: 0x201 };
const SWP = { NOSIZE: 0x1, NOACTIVATE: 0x10, SHOWWINDOW: 0x40 };
const SS_BITMAP = 0xe;
const ES_AUTOHSCROLL = 0x80;
/** Unlike BS_AUTOCHECKBOX, a click does not change it. */
const BS_CHECKBOX = 0x2;
const BM_SETCHECK = 0xf1;
const BST_CHECKED = 1;
const STM_SETIMAGE = 0x172;
const IMAGE_BITMAP = 0;
const BITS_PER_PIXEL = 32;
const COLOR_BTNFACE = 15;
const HWND_TOPMOST = -1;
const PM_REMOVE = 1;
const VK_SHIFT = 0x10;

export function open(): NativeWindow {
  usePhysicalPixels();
  const instance = registerPlainClass(CLASS, { background: COLOR_BTNFACE + 1 });
  function create(className: string, text: string, style: number, parent: Handle): Handle {
    const handle = CreateWindowEx(0, className, text, style, 0, 0, 1, 1, parent, 0, instance, null);
    if (!handle) throw new Failure("platform.no_window", { error: GetLastError() });
    return handle;
  }
  const window = create(CLASS, title(), FRAME, 0);
  const controls = new Map<Handle, Box>();
  function control(className: string, text: string, style: number, box: Box): Handle {
    const handle = create(className, text, WS.CHILD | WS.VISIBLE | style, window);
    controls.set(handle, box);
    return handle;
  }
  // A click on a static control goes to the window under it.
  const card = control("STATIC", "", SS_BITMAP, CARD);
  for (const { text, box } of labels()) control("STATIC", text, 0, box);
  const field = control("EDIT", "", WS.BORDER | ES_AUTOHSCROLL, FIELD);
  SendMessage(control("BUTTON", CHECK_BOX.text, BS_CHECKBOX, CHECK_BOX.box), BM_SETCHECK, BST_CHECKED, 0);
  const clicks: Point[] = [];
  // With no font for them, all Chinese characters are drawn as the same box.
  const hasChineseFont = Buffer.compare(caption("中", 1, 100).data, caption("文", 1, 100).data) !== 0;

  return {
    place({ x, y }, scale) {
      // It moves first, since its frame takes the scale of the monitor that it is on.
      SetWindowPos(window, HWND_TOPMOST, x, y, 0, 0, SWP.NOACTIVATE | SWP.NOSIZE);
      const { width, height } = scaled(CONTENT, scale);
      const rect = { left: 0, top: 0, right: width, bottom: height };
      AdjustWindowRectExForDpi(rect, FRAME, 0, 0, GetDpiForWindow(window));
      // The few fonts and bitmaps last as long as this process.
      const font = interfaceFont(Math.round(FONT_PIXELS * scale));
      SendMessage(card, STM_SETIMAGE, IMAGE_BITMAP, bitmapOf(testCard(scale)));
      for (const [handle, box] of controls) {
        const to = scaled(box, scale);
        SendMessage(handle, WM.SETFONT, font, 1);
        MoveWindow(handle, to.x, to.y, to.width, to.height, 1);
      }
      const outer = boxOf(rect);
      SetWindowPos(window, HWND_TOPMOST, x, y, outer.width, outer.height, SWP.NOACTIVATE | SWP.SHOWWINDOW);
    },
    setText(text) {
      SetWindowText(field, text);
      SetFocus(field);
    },
    pump() {
      const next = { hwnd: 0, message: 0, lParam: 0 };
      while (PeekMessage(next, 0, 0, 0, PM_REMOVE)) {
        if (next.hwnd === window && next.message === WM.LBUTTONDOWN) {
          clicks.push({ x: (next.lParam << 16) >> 16, y: next.lParam >> 16 });
        }
        TranslateMessage(next);
        DispatchMessage(next);
      }
      return IsWindow(window) !== 0;
    },
    state() {
      const origin = { x: 0, y: 0 };
      ClientToScreen(window, origin);
      const scale = GetDpiForWindow(window) / 96;
      const isShiftDown = GetAsyncKeyState(VK_SHIFT) < 0;
      return { origin, scale, clicks, text: titleOf(field), isShiftDown, hasChineseFont, offersTree: true };
    },
  };
}

function bitmapOf({ width, height, data }: Pixels): Handle {
  const bgra = data.map((_, at) => data[at % 2 ? at : at ^ 2] ?? 0);
  return CreateBitmap(width, height, 1, BITS_PER_PIXEL, bgra);
}
