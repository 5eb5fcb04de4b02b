import type { Box, Pixels } from "../../platform/pixels.ts";
import { eraseDottedLines } from "../../vision/dots.ts";
import { findGrids } from "../../vision/grid.ts";
import { type Line, type ReadOptions, readInside, readLinesIn } from "../../vision/ocr.ts";
import { centre, contains, grow, right } from "../../vision/pixels.ts";
import { commonestIn, cropPlane, fillPlane, type Plane, toGrey } from "../../vision/plane.ts";
import { ARROW_WIDTH, type Frame, findFrames } from "./controls.ts";
import type { Element } from "./elements.ts";
import { readGrid } from "./tables/from-pixels.ts";

/** What the pixels of a window hold. Boxes are relative to the window. */
export interface WindowReading {
  lines: Line[];
  /** Of its fields and buttons. */
  frames: Frame[];
  /** Its tables, with their headings and cells. */
  tableParts: Element[];
  /** The picture as it was read: without carets and focus rectangles. */
  grey: Plane;
}

export async function readWindow(pixels: Pixels, options: ReadOptions): Promise<WindowReading> {
  const { scale } = options;
  const grey = toGrey(pixels);
  const grids = findGrids(grey, scale);
  const frames = findFrames(grey, scale).filter(({ box }) => !grids.some((grid) => contains(grid.box, centre(box))));
  eraseDottedLines(grey, scale);
  for (const { box, caret } of frames) if (caret) fillPlane(grey, caret, commonestIn(cropPlane(grey, box)));

  const tableParts: Element[] = [];
  const rest = { ...grey, data: Uint8Array.from(grey.data) };
  for (const grid of grids) {
    tableParts.push(...(await readGrid(grey, grid, options)));
    fillPlane(rest, grid.box, commonestIn(cropPlane(grey, grid.box)));
  }
  let lines = await readLinesIn(rest, options);
  // A letter that nearly touches a border is taken for a part of it, so such a frame is read again from the inside.
  for (const { box, hasArrow } of frames) {
    const inside = lines.filter((line) => contains(box, centre(line.box)));
    const isClear = inside.length > 0 && inside.every((line) => line.box.x - box.x > 14 * scale);
    const area = { ...grow(box, -1), width: box.width - 2 - (hasArrow ? Math.round(ARROW_WIDTH * scale) : 0) };
    const whole = isClear || inside.length > 2 ? undefined : await readInside(grey, area, options);
    if (!whole || inside.some((line) => line.box.x <= whole.box.x + 1)) continue;
    lines = [...lines.filter((line) => !inside.includes(line) || line.box.x > right(area)), whole];
  }
  return { lines, frames, tableParts, grey };
}
