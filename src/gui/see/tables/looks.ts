// How a selected cell looks. Boxes are relative to the window.
import type { Box } from "../../../platform/pixels.ts";
import { bottom, crop, grow, right } from "../../../vision/pixels.ts";
import { commonestIn, toGrey } from "../../../vision/plane.ts";
import type { Pane } from "../view.ts";

const OTHER_PAPER = 16;
const FRAME = 80;

/** Whether the cell has another colour than its table. An editor with selected text still has some paper around it. */
export function isHighlighted({ pixels }: Pane, cell: Box, table: Box): boolean {
  const paper = commonestIn(toGrey(crop(pixels, table)));
  const { data } = toGrey(crop(pixels, grow(cell, -1)));
  return data.filter((value) => Math.abs(value - paper) < OTHER_PAPER).length < 0.25 * data.length;
}

/** Whether a strong line runs along the cell's bottom and right, as around a spreadsheet's selected cell. */
export function isFramed({ pixels, window }: Pane, cell: Box): boolean {
  const paper = commonestIn(toGrey(crop(pixels, cell)));
  const reach = Math.ceil(2 * window.scale);
  const isLine = (box: Box) => toGrey(crop(pixels, box)).data.every((value) => Math.abs(value - paper) > FRAME);
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
  const half = grow(cell, -Math.floor(cell.height / 4));
  return (
    offsets.some((by) => isLine({ ...half, y: bottom(cell) + by, height: 1 })) &&
    offsets.some((by) => isLine({ ...half, x: right(cell) + by, width: 1 }))
  );
}
