// The window takes the pet's outline as its shape, so it is transparent with or without a compositor.
import { overlapOf } from "../../desktop/boxes.ts";
import { Connection } from "../../desktop/x11/connection.ts";
import { createOverlay, createPixmap } from "../../desktop/x11/overlay.ts";
import { displays } from "../../desktop/x11/screen.ts";
import { x, xext } from "../../desktop/x11/xlib.ts";
import { Failure } from "../../platform/errors.ts";
import type { Pixels } from "../../platform/pixels.ts";
import { PET_GRID } from "./sprite.ts";
import type { DisplayEnv, PetWindow } from "./window.ts";

const BOUNDING_SHAPE = 0;

export function open(env: DisplayEnv): PetWindow {
  const server = connect(env);
  const window = createOverlay(server, { x: 0, y: 0, width: 1, height: 1 });
  const title = Buffer.from("Deskhand pet");
  x.XChangeProperty(server.display, window, server.atom("WM_NAME"), server.atom("STRING"), 8, 0, title, title.length);
  let pixmaps: number[] = [];
  return {
    workArea() {
      // Every client is told of each change of the keyboard's layout. Unread, that would pile up.
      x.XSync(server.display, 1);
      const primary = displays(server).find((display) => display.primary);
      if (!primary) throw new Failure("board.pet_no_screen", { display: server.name });
      const [left = 0, top = 0, width = 0, height = 0] = server.numbers(server.root, "_NET_WORKAREA");
      return { box: overlapOf(primary.box, { x: left, y: top, width, height }) ?? primary.box, scale: primary.scale };
    },
    coversFullScreen() {
      const [active] = server.numbers(server.root, "_NET_ACTIVE_WINDOW");
      return !!active && server.has(active, "_NET_WM_STATE", "_NET_WM_STATE_FULLSCREEN");
    },
    load(frames, place) {
      for (const pixmap of pixmaps) x.XFreePixmap(server.display, pixmap);
      pixmaps = frames.map((frame) => createPixmap(server, frame));
      const shapes = frames.map(outlineOf);
      const paint = (frame: number) => {
        const { display } = server;
        const shape = shapes[frame] as Int16Array;
        x.XSetWindowBackgroundPixmap(display, window, pixmaps[frame]);
        xext.XShapeCombineRectangles(display, window, BOUNDING_SHAPE, 0, 0, shape, shape.length / 4, 0, 0);
        x.XClearWindow(display, window);
        x.XFlush(display);
      };
      x.XMoveResizeWindow(server.display, window, place.x, place.y, place.width, place.height);
      paint(0);
      // Window managers keep their windows under it. Raising it would only put it over menus and screen lockers.
      x.XMapWindow(server.display, window);
      server.sync();
      return paint;
    },
    hide() {
      x.XUnmapWindow(server.display, window);
      server.sync();
    },
    close: () => server.close(),
  };
}

function connect({ DISPLAY, XAUTHORITY }: DisplayEnv): Connection {
  if (!DISPLAY) throw new Failure("board.pet_no_display");
  // Xlib reads this only from the environment, which jobs inherit, so it is put back.
  const before = process.env.XAUTHORITY;
  const set = (file?: string) =>
    file ? Object.assign(process.env, { XAUTHORITY: file }) : delete process.env.XAUTHORITY;
  try {
    set(XAUTHORITY);
    return new Connection(DISPLAY);
  } finally {
    set(before);
  }
}

/** The opaque part as an array of `XRectangle`: one for each run of cells in a row of the drawing. */
function outlineOf({ width, data }: Pixels): Int16Array {
  const cell = width / PET_GRID;
  const rectangles: number[] = [];
  for (let top = 0; top < width; top += cell) {
    let start: number | undefined;
    for (let left = 0; left <= width; left += cell) {
      if (left < width && data[(top * width + left) * 4 + 3]) start ??= left;
      else if (start !== undefined) {
        rectangles.push(start, top, left - start, cell);
        start = undefined;
      }
    }
  }
  return Int16Array.from(rectangles);
}
