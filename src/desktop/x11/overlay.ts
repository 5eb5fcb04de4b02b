// Windows of our own that lie over everything. The server paints them, and removes them with their connection.
import type { Box, Pixels } from "../../platform/pixels.ts";
import { swapRedAndBlue, Z_PIXMAP } from "./capture.ts";
import type { Connection } from "./connection.ts";
import { OVERLAY_CLASS } from "./windows.ts";
import { longs, x, xext } from "./xlib.ts";

const OVERRIDE_REDIRECT = 1 << 9;
const INPUT_SHAPE = 2;
const MARK_COLOUR = 0xff3b30;

/** It is not mapped yet, and clicks pass through it. */
export function createOverlay(server: Connection, box: Box): number {
  const { display } = server;
  const window = x.XCreateSimpleWindow(display, server.root, box.x, box.y, box.width, box.height, 0, 0, MARK_COLOUR);
  const attributes = Buffer.alloc(112);
  attributes.writeInt32LE(1, 88);
  x.XChangeWindowAttributes(display, window, OVERRIDE_REDIRECT, attributes);
  const names = Buffer.from(`${OVERLAY_CLASS}\0${OVERLAY_CLASS}\0`);
  x.XChangeProperty(display, window, server.atom("WM_CLASS"), server.atom("STRING"), 8, 0, names, names.length);
  // Compositors neither fade a tooltip in nor dim what is under it.
  const type = longs(server.atom("_NET_WM_WINDOW_TYPE_TOOLTIP"));
  x.XChangeProperty(display, window, server.atom("_NET_WM_WINDOW_TYPE"), server.atom("ATOM"), 32, 0, type, 1);
  xext.XShapeCombineRectangles(display, window, INPUT_SHAPE, 0, 0, null, 0, 0, 0);
  return window;
}

/** A copy of a picture in the server. The caller frees it. */
export function createPixmap(server: Connection, { width, height, data }: Pixels): number {
  const { display, screen } = server;
  const words = new Int32Array(Uint8Array.from(data).buffer);
  swapRedAndBlue(words, 0, words, 0, words.length);
  const visual = x.XDefaultVisual(display, screen);
  const depth = x.XDefaultDepth(display, screen);
  const pixmap = x.XCreatePixmap(display, server.root, width, height, depth);
  const image = x.XCreateImage(display, visual, depth, Z_PIXMAP, 0, words, width, height, 32, 0);
  x.XPutImage(display, pixmap, x.XDefaultGC(display, screen), image, 0, 0, 0, 0, width, height);
  // Not XDestroyImage, which would free our array too.
  x.XFree(image);
  return pixmap;
}

/** Shows a picture that clicks pass through. */
export function showPicture(server: Connection, picture: Pixels, left: number, top: number): number {
  const { display } = server;
  const pixmap = createPixmap(server, picture);
  const window = createOverlay(server, { x: left, y: top, width: picture.width, height: picture.height });
  x.XSetWindowBackgroundPixmap(display, window, pixmap);
  x.XFreePixmap(display, pixmap);
  x.XMapRaised(display, window);
  return window;
}

/** Gives a function that draws a frame just outside a box, or moves it there. */
export function outliner(server: Connection, thickness: number): (box: Box) => void {
  const bars = Array.from({ length: 4 }, () => createOverlay(server, { x: 0, y: 0, width: 1, height: 1 }));
  return ({ x: left, y: top, width, height }) => {
    const places = [
      [left - thickness, top - thickness, width + 2 * thickness, thickness],
      [left - thickness, top + height, width + 2 * thickness, thickness],
      [left - thickness, top, thickness, Math.max(1, height)],
      [left + width, top, thickness, Math.max(1, height)],
    ];
    for (const [side, bar] of bars.entries()) {
      x.XMoveResizeWindow(server.display, bar, ...(places[side] ?? []));
      x.XMapRaised(server.display, bar);
    }
    server.sync();
  };
}
