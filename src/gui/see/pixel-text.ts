import type { Box, Pixels } from "../../platform/pixels.ts";
import { eraseDottedLines } from "../../vision/dots.ts";
import { findGrids } from "../../vision/grid.ts";
import { type Line, type ReadOptions, readInside, readLinesIn } from "../../vision/ocr.ts";
import { centre, contains, grow, right, shift } from "../../vision/pixels.ts";
import { commonestIn, cropPlane, fillPlane, type Plane, toGrey } from "../../vision/plane.ts";
import { toLine } from "../../vision/words.ts";
import { ARROW_WIDTH, type Frame, findFrames, hasArrow } from "./controls.ts";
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
  // A focus ring inside a frame closes the gap before its arrow.
  for (const frame of allFrames) frame.hasArrow ||= hasArrow(grey, frame.box, scale);

  const tableParts: Element[] = [];
  for (const grid of grids) tableParts.push(...(await readGrid(grey, grid, options)));
  const tables = tableParts.filter(({ role }) => role === "table").map(({ box }) => box);
  const frames = allFrames.filter(({ box }) => !tables.some((table) => contains(table, centre(box))));
  for (const { box, caret } of frames) if (caret) fillPlane(grey, caret, commonestIn(cropPlane(grey, box)));
  const rest = tables.length > 0 ? { ...grey, data: new Uint8Array(grey.data) } : grey;
  for (const table of tables) fillPlane(rest, table, commonestIn(cropPlane(grey, table)));
  // What is left of a frame and its focus ring can pass for a line as tall as the frame.
  const isFrame = ({ box }: Line) =>
    frames.some((frame) => contains(frame.box, centre(box)) && box.height > frame.box.height);
  let lines = (await readLinesIn(rest, options)).filter((line) => !isFrame(line));
  for (const frame of frames) {
    const inside = lines.filter((line) => contains(frame.box, centre(line.box)));
    lines = [...lines.filter((line) => !inside.includes(line)), ...(await linesInFrame(grey, frame, inside, options))];
  }
  return { lines, frames, tableParts, grey };
}

/** Text that nearly touches a border or a focus ring is taken for a part of it, so such a frame is read again alone. */
async function linesInFrame(
  grey: Plane,
  { box, hasArrow: isList }: Frame,
  read: Line[],
  options: ReadOptions,
): Promise<Line[]> {
  const { scale } = options;
  const [first, ...others] = read.length > 0 ? read : await linesAlone(grey, grow(box, -Math.ceil(2 * scale)), options);
  if (first && first.box.x - box.x > 14 * scale) return [first, ...others];
  const area = { ...grow(box, -1), width: box.width - 2 - (isList ? Math.round(ARROW_WIDTH * scale) : 0) };
  const whole = await readInside(grey, area, options);
  const hasMore = whole && (!first || (whole.box.x < first.box.x - 1 && whole.text.includes(first.text.slice(1))));
  if (hasMore && whole.box.height < area.height) return [whole, ...others.filter((line) => line.box.x > right(area))];
  return first ? [first, ...others] : [];
}

async function linesAlone(grey: Plane, area: Box, options: ReadOptions): Promise<Line[]> {
  const lines = await readLinesIn(cropPlane(grey, area), options);
  return lines.map(({ words }) => toLine(words.map((word) => ({ ...word, box: shift(word.box, area) }))));
}
