import koffi from "koffi";
import { Failure } from "../../platform/errors.ts";
import type { Box } from "../../platform/pixels.ts";
import type { Display } from "../types.ts";
import type { Connection } from "./connection.ts";
import { idIn, pointerIn, records, slot, take, view, x, xext, xrandr } from "./xlib.ts";

export interface Attributes {
  /** From the corner of its parent. */
  box: Box;
  /** Mapped, and not an invisible window that only takes input. */
  shown: boolean;
  /** The window manager leaves it alone, as it does menus and tooltips. */
  unmanaged: boolean;
}

/** Undefined if the window has gone. */
export function attributesOf(server: Connection, window: number): Attributes | undefined {
  const bytes = Buffer.alloc(136);
  if (!x.XGetWindowAttributes(server.display, window, bytes)) return undefined;
  const shown = bytes.readInt32LE(92) === 2 && bytes.readInt32LE(40) === 1;
  return { box: boxIn(bytes, 0), shown, unmanaged: bytes.readInt32LE(120) !== 0 };
}

function boxIn(bytes: Buffer, at: number): Box {
  const field = (index: number) => bytes.readInt32LE(at + 4 * index);
  return { x: field(0), y: field(1), width: field(2), height: field(3) };
}

export function screenBox(server: Connection): Box {
  const root = attributesOf(server, server.root);
  if (!root) throw new Failure("desktop.disconnected", { display: server.name });
  return root.box;
}

/** X11 has one scale for all monitors, and every desktop announces it as the resolution of fonts. */
export function scaleOf(server: Connection): number {
  const dpi = /^Xft\.dpi:\s*([\d.]+)/m.exec(server.bytes(server.root, "RESOURCE_MANAGER").toString())?.[1];
  return Number(dpi) / 96 || 1;
}

export function displays(server: Connection): Display[] {
  const count = slot();
  const scale = scaleOf(server);
  const list = xrandr.XRRGetMonitors(server.display, server.root, 1, count);
  const monitors = records(take(list, count.readInt32LE() * 56, xrandr.XRRFreeMonitors), 56);
  if (monitors.length === 0) return [{ box: screenBox(server), scale, primary: true }];
  const primary = monitors.find((monitor) => idIn(monitor, 8)) ?? monitors[0];
  return monitors.map((monitor) => ({ box: boxIn(monitor, 20), scale, primary: monitor === primary }));
}

export function idleMs(server: Connection): number {
  const count = slot();
  const value = slot();
  xext.XSyncInitialize(server.display, slot(), slot());
  const list = xext.XSyncListSystemCounters(server.display, count);
  if (!list) return 0;
  const idle = records(view(list, idIn(count) * 24), 24).find((c) => koffi.decode.string(pointerIn(c)) === "IDLETIME");
  if (idle) xext.XSyncQueryCounter(server.display, idIn(idle, 8), value);
  xext.XSyncFreeSystemCounterList(list);
  return idIn(value) * 2 ** 32 + idIn(value, 4);
}
