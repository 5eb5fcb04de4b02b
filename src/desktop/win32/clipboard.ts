// Windows has no way to ask for a selection but to copy it. So the user's clipboard is saved first, and put back.
import { setTimeout as sleep } from "node:timers/promises";
import koffi from "koffi";
import { Failure } from "../../platform/errors.ts";
import { type Handle, kernel32, user32 } from "../../platform/win32/api.ts";
import { openLayer } from "../../platform/win32/layer.ts";
import type { Clipboard, Selecting } from "../types.ts";
import { pidOf } from "./handles.ts";
import { programOf } from "./programs.ts";

const OpenClipboard = user32("BOOL OpenClipboard(HWND owner)");
const CloseClipboard = user32("BOOL CloseClipboard()");
const EmptyClipboard = user32("BOOL EmptyClipboard()");
const EnumClipboardFormats = user32("UINT EnumClipboardFormats(UINT after)");
const GetClipboardData = user32("HANDLE GetClipboardData(UINT format)");
const SetClipboardData = user32("HANDLE SetClipboardData(UINT format, HANDLE)");
const GetClipboardOwner = user32("HWND GetClipboardOwner()");
const GetClipboardSequenceNumber = user32("DWORD GetClipboardSequenceNumber()");
const GlobalAlloc = kernel32("HANDLE GlobalAlloc(UINT flags, size_t bytes)");
const GlobalSize = kernel32("size_t GlobalSize(HANDLE)");
const GlobalLock = kernel32("void *GlobalLock(HANDLE)");
const GlobalUnlock = kernel32("BOOL GlobalUnlock(HANDLE)");

const CF = {
  BITMAP: 2,
  METAFILEPICT: 3,
  PALETTE: 9,
  UNICODETEXT: 13,
  ENHMETAFILE: 14,
  OWNERDISPLAY: 0x80,
  GDIOBJLAST: 0x3ff,
};
/** Windows makes these again from the device-independent bitmap that goes with them. */
const DERIVED = new Set([CF.BITMAP, CF.PALETTE]);
const GMEM_MOVEABLE = 2;
const MAX_BYTES = 64e6;
const PATIENCE = { tries: 25, ms: 20 };

type Contents = Map<number, Buffer>;

export function clipboard(): Clipboard | undefined {
  const owner = GetClipboardOwner();
  return owner ? { program: programOf(pidOf(owner)), text: copiedText } : undefined;
}

/** Undefined where nothing is selected, or where the clipboard holds something that could not be put back. */
export async function readSelection({ select, copy }: Selecting): Promise<string | undefined> {
  await select();
  const saved = await opened(0, contents);
  if (!saved) return undefined;
  const before = GetClipboardSequenceNumber();
  try {
    await copy();
    for (let tries = 0; tries < PATIENCE.tries; tries++) {
      if (GetClipboardSequenceNumber() !== before) return await copiedText();
      await sleep(PATIENCE.ms);
    }
    return undefined;
  } finally {
    if (GetClipboardSequenceNumber() !== before) await putBack(saved);
  }
}

/** Another program may have the clipboard open for a moment. */
async function opened<T>(owner: Handle, use: () => T): Promise<T | undefined> {
  for (let tries = 0; tries < PATIENCE.tries; tries++) {
    if (OpenClipboard(owner)) {
      try {
        return use();
      } finally {
        CloseClipboard();
      }
    }
    await sleep(PATIENCE.ms);
  }
  return undefined;
}

function copiedText(): Promise<string | undefined> {
  return opened(0, () => bytesOf(CF.UNICODETEXT)?.toString("utf16le").split("\0")[0]);
}

function bytesOf(format: number): Buffer | undefined {
  const memory = GetClipboardData(format);
  const size = memory ? GlobalSize(memory) : 0;
  const address = size > 0 && size <= MAX_BYTES ? GlobalLock(memory) : null;
  if (!address) return undefined;
  const bytes = Buffer.from(koffi.decode(address, "uint8", size));
  GlobalUnlock(memory);
  return bytes;
}

/** Every format on the clipboard, or undefined if one of them is not plain memory. */
function contents(): Contents | undefined {
  const saved: Contents = new Map();
  for (let format = EnumClipboardFormats(0); format !== 0; format = EnumClipboardFormats(format)) {
    if (DERIVED.has(format)) continue;
    const isHandle =
      format === CF.METAFILEPICT || format === CF.ENHMETAFILE || (format >= CF.OWNERDISPLAY && format <= CF.GDIOBJLAST);
    const bytes = isHandle ? undefined : bytesOf(format);
    if (!bytes) return undefined;
    saved.set(format, bytes);
  }
  return saved;
}

async function putBack(saved: Contents): Promise<void> {
  // Only a window can fill the clipboard. What it put there stays when it closes.
  const owner = openLayer({ className: "DeskhandClipboard" });
  const isBack = await opened(owner.handle, () => {
    EmptyClipboard();
    for (const [format, bytes] of saved) {
      const memory = GlobalAlloc(GMEM_MOVEABLE, bytes.length);
      new Uint8Array(koffi.view(GlobalLock(memory), bytes.length)).set(bytes);
      GlobalUnlock(memory);
      SetClipboardData(format, memory);
    }
    return true;
  }).finally(() => owner.close());
  if (!isBack) throw new Failure("desktop.clipboard_not_restored");
}
