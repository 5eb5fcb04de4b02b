// The failsafe's watch. It runs in a thread of its own, because OCR and template search block the main one.
import type { Desktop, Display } from "../../desktop/types.ts";
import type { Point } from "../../platform/pixels.ts";
import { contains } from "../../vision/pixels.ts";

const POLL_MS = 10;
const REACH = 2;

/** How far the watching thread is with a stop. It is `stopping` until it has released all keys and tried its notice. */
export const WATCH = { calm: 0, stopping: 1, noticeSent: 2, noticeNotSent: 3 };

/** The primary display's top-left corner, and any other at which a pointer flung up and left comes to rest. */
export function isInCorner(point: Point, displays: Display[]): boolean {
  return displays.some(({ box: { x, y }, primary }) => {
    if (!contains({ x, y, width: REACH, height: REACH }, point)) return false;
    return primary || !displays.some(({ box }) => contains(box, { x: x - 1, y }) || contains(box, { x, y: y - 1 }));
  });
}

/** Calls `trip` once, when the pointer is in the corner. Returns what ends the watch. */
export function watchCorner(desktop: Desktop, trip: () => void): () => void {
  let last: Point | undefined;
  const timer = setInterval(look, POLL_MS);
  function look(): void {
    const point = desktop.pointer();
    if (point.x === last?.x && point.y === last.y) return;
    last = point;
    // A locked desktop reports the pointer at 0,0.
    if (!isInCorner(point, desktop.displays()) || desktop.unavailable()) return;
    clearInterval(timer);
    trip();
  }
  look();
  return () => clearInterval(timer);
}
