// Icons in the taskbar's notification area. Each is known by its window.
import { dll, type Handle } from "./api.ts";

const NotifyIcon = dll("shell32")("BOOL Shell_NotifyIconW(DWORD, void *)");

const NIM = { add: 0, modify: 1, delete: 2 };
const NIF = { MESSAGE: 0x1, ICON: 0x2, TIP: 0x4, INFO: 0x10 };
const NIIF_INFO = 1;
/** Offsets in NOTIFYICONDATAW on x64. */
const AT = { window: 8, flags: 20, message: 24, icon: 32, tip: 40, info: 304, title: 820, infoFlags: 948, end: 976 };
/** The bytes that each text may take, before its closing NUL. */
const ROOM = { tip: 254, info: 510, title: 126 };

export interface IconFields {
  window: Handle;
  icon?: Handle;
  tip?: string;
  /** The message by which the window is told of clicks. */
  message?: number;
  balloon?: { title: string; body: string };
}

/** False where there is no taskbar, or no such icon to change. */
export function notifyIcon(action: keyof typeof NIM, { window, icon = 0, tip = "", message, balloon }: IconFields) {
  const data = Buffer.alloc(AT.end);
  data.writeUInt32LE(AT.end);
  data.writeBigInt64LE(BigInt(window), AT.window);
  data.writeUInt32LE(NIF.ICON | NIF.TIP | (message ? NIF.MESSAGE : 0) | (balloon ? NIF.INFO : 0), AT.flags);
  data.writeUInt32LE(message ?? 0, AT.message);
  data.writeBigInt64LE(BigInt(icon), AT.icon);
  data.write(tip, AT.tip, ROOM.tip, "utf16le");
  data.write(balloon?.body ?? "", AT.info, ROOM.info, "utf16le");
  data.write(balloon?.title ?? "", AT.title, ROOM.title, "utf16le");
  data.writeUInt32LE(NIIF_INFO, AT.infoFlags);
  return NotifyIcon(NIM[action], data) !== 0;
}
