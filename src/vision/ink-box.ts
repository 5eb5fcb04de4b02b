import type { Box } from "../platform/pixels.ts";
import { clip, type Span, shift } from "./pixels.ts";
import { commonestIn, cropPlane, type Plane } from "./plane.ts";

const CONTRAST = 48;
/** How many pixels of a border may reach into a cell or a field. */
const BORDER = 4;

/** The box around what is written in a cell or a field, without what is left of its border. Undefined if it is empty. */
export function inkBoxIn(grey: Plane, area: Box): Box | undefined {
  const box = clip(area, grey);
  const part = cropPlane(grey, box);
  const { width, height, data } = part;
  const paper = commonestIn(part);
  const isInk = (x: number, y: number) => Math.abs((data[y * width + x] as number) - paper) > CONTRAST;
  const rows = new Uint16Array(height);
  const columns = new Uint16Array(width);
  const count = (across: Span, down: Span) => {
    rows.fill(0);
    columns.fill(0);
    for (let y = down.from; y < down.to; y++) {
      for (let x = across.from; x < across.to; x++) {
        if (!isInk(x, y)) continue;
        rows[y] = (rows[y] as number) + 1;
        columns[x] = (columns[x] as number) + 1;
      }
    }
  };
  count({ from: 0, to: width }, { from: 0, to: height });
  const across = insideBorders(columns, height);
  const down = insideBorders(rows, width);
  count(across, down);
  // A scroll bar may lie over the right end. Unlike text, it runs on into the next row, and stands alone.
  const end = columns.findLastIndex(Boolean) + 1;
  const start = columns.subarray(0, end).lastIndexOf(0) + 1;
  const middle = (start + end) >> 1;
  const runsOn = end > 0 && (isInk(middle, down.from) || isInk(middle, down.to - 1));
  const standsAlone = !columns.subarray(Math.max(0, start - 3), start).some(Boolean) && start > width - height;
  if (runsOn && standsAlone) count({ from: across.from, to: start }, down);
  const x = columns.findIndex(Boolean);
  const y = rows.findIndex(Boolean);
  if (x < 0) return undefined;
  const ink = { x, y, width: columns.findLastIndex(Boolean) + 1 - x, height: rows.findLastIndex(Boolean) + 1 - y };
  // Selected text lies on a block of another colour.
  const inked = rows.reduce((sum, pixels) => sum + pixels, 0);
  const isBlock = Math.min(ink.width, ink.height) >= 10 && inked > 0.7 * ink.width * ink.height;
  const isSmaller = ink.width < width || ink.height < height;
  return (isBlock && isSmaller && inkBoxIn(grey, shift(ink, box))) || shift(ink, box);
}

/** Leaves out the lines at either end that are inked from side to side. */
function insideBorders(inked: Uint16Array, length: number): Span {
  const isBorder = (pixels: number) => pixels > 0.9 * length;
  const last = inked.subarray(-BORDER).findIndex(isBorder);
  return {
    from: inked.subarray(0, BORDER).findLastIndex(isBorder) + 1,
    to: last < 0 ? inked.length : Math.max(0, inked.length - BORDER) + last,
  };
}
