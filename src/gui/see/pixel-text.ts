import type { Pixels } from "../../platform/pixels.ts";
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
  const allFrames = findFrames(grey, scale);
  eraseDottedLines(grey, scale);

  const tableParts: Element[] = [];
  for (const grid of grids) tableParts.push(...(await readGrid(grey, grid, options)));
  const tables = tableParts.filter(({ role }) => role === "table").map(({ box }) => box);
  const frames = allFrames.filter(({ box }) => !tables.some((table) => contains(table, centre(box))));
  for (const { box, caret } of frames) if (caret) fillPlane(grey, caret, commonestIn(cropPlane(grey, box)));
  const rest = { ...grey, data: Uint8Array.from(grey.data) };
  for (const table of tables) fillPlane(rest, table, commonestIn(cropPlane(grey, table)));
  // What is left of a frame and its focus ring can pass for a line as tall as the frame.
  const isFrame = ({ box }: Line) =>
    frames.some((frame) => contains(frame.box, centre(box)) && box.height > frame.box.height);
  let lines = (await readLinesIn(rest, options)).filter((line) => !isFrame(line));
  // A letter that nearly touches a border is taken for a part of it, so such a frame is read again from the inside.
  for (const { box, hasArrow } of frames) {
    const inside = lines.filter((line) => contains(box, centre(line.box)));
    const isClear = inside.length > 0 && inside.every((line) => line.box.x - box.x > 14 * scale);
    const area = { ...grow(box, -1), width: box.width - 2 - (hasArrow ? Math.round(ARROW_WIDTH * scale) : 0) };
    const whole = isClear || inside.length > 2 ? undefined : await readInside(grey, area, options);
    if (!whole || whole.box.height >= area.height || inside.some((line) => line.box.x <= whole.box.x + 1)) continue;
    lines = [...lines.filter((line) => !inside.includes(line) || line.box.x > right(area)), whole];
  }
  return { lines, frames, tableParts, grey };
}
