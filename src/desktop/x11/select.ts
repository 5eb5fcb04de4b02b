import { Failure } from "../../platform/errors.ts";
import type { Box, Pixels, Point } from "../../platform/pixels.ts";
import { overlapOf } from "../boxes.ts";
import { Connection } from "./connection.ts";
import { keysymOf } from "./keymap.ts";
import { outliner, showPicture } from "./overlay.ts";
import { idIn, x } from "./xlib.ts";

const KEY_PRESS = 2;
const BUTTON_PRESS = 4;
const BUTTON_RELEASE = 5;
const MOTION = 6;
const BUTTONS_AND_MOTION = (1 << 2) | (1 << 3) | (1 << 6);
const CROSSHAIR = 34;
/** A smaller box is taken for an accidental click. */
const LEAST = 3;

export async function selectBox(display: string, frozen: Pixels, area: Box, signal: AbortSignal) {
  const server = new Connection(display);
  try {
    const cursor = x.XCreateFontCursor(server.display, CROSSHAIR);
    const taken =
      x.XGrabPointer(server.display, server.root, 0, BUTTONS_AND_MOTION, 1, 1, 0, cursor, 0) ||
      x.XGrabKeyboard(server.display, server.root, 0, 1, 1, 0);
    if (taken) throw new Failure("desktop.mouse_grabbed");
    showPicture(server, frozen, area.x, area.y);
    return await followDrag(server, area, signal);
  } finally {
    server.close();
  }
}

async function followDrag(server: Connection, area: Box, signal: AbortSignal): Promise<Box | undefined> {
  const outline = outliner(server, 2);
  const escapeKey = x.XKeysymToKeycode(server.display, keysymOf("Escape"));
  let start: Point | undefined;
  for await (const event of server.events(signal)) {
    const type = idIn(event);
    const detail = idIn(event, 84);
    const at = { x: event.readInt32LE(72), y: event.readInt32LE(76) };
    if (type === KEY_PRESS && detail === escapeKey) break;
    if (type === BUTTON_PRESS && detail === 1) start = at;
    const box = start && overlapOf(between(start, at), area);
    if (type === MOTION && box) outline(box);
    if (type !== BUTTON_RELEASE || detail !== 1) continue;
    if (box && Math.min(box.width, box.height) >= LEAST) return box;
    start = undefined;
  }
  return undefined;
}

function between(a: Point, b: Point): Box {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}
