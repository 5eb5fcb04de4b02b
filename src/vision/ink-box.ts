import type { Box } from "../platform/pixels.ts";
import { clip, type Span, shift } from "./pixels.ts";
import { commonestIn, cropPlane, fillPlane, type Plane } from "./plane.ts";

const CONTRAST = 48;
/** How many pixels of a border may reach into a cell or a field. */
const BORDER = 4;
const ROOMY = 24;

/** The box around what is written in a cell or a field, without what is left of its border. Undefined if it is empty. */
export function inkBoxIn(grey: Plane, area: Box): Box | undefined {
  const box = clip(area, grey);
  const part = cropPlane(grey, box);
  const { width, height, data } = part;
  if (Buffer.compare(data.subarray(1), data.subarray(0, -1)) === 0) return undefined;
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
  // A roomy field has round corners, in which no text stands.
  const radius = height >= ROOMY ? Math.ceil(height / 8) : 0;
  count({ from: 0, to: width }, { from: radius, to: height - radius });
  // A J can be nearly as long as a border, but does not reach as high.
  for (let x = 0; x < width; x++) if (!isInk(x, radius) && !isInk(x, radius + 1)) columns[x] = 0;
  const across = insideBorders(columns, height - 2 * radius, Math.max(BORDER, radius));
  count({ from: 0, to: width }, { from: 0, to: height });
  const down = insideBorders(rows, width - 2 * radius, Math.max(BORDER, radius));
  // The handle of a spreadsheet's selected cell reaches into the corners of its neighbours.
  for (const x of [across.from, across.to - 1]) {
    for (const y of [down.from, down.to - 1]) {
      const size = isInk(x, y) ? Math.floor(height / 4) : radius;
      const corner = {
        x: x === across.from ? x : x + 1 - size,
        y: y === down.from ? y : y + 1 - size,
        width: size,
        height: size,
      };
      fillPlane(part, corner, paper);
    }
  }
  count(across, down);
  // A scroll bar may lie over the right end. Unlike text, it runs on into the next row, and stands alone.
  const end = columns.findLastIndex(Boolean) + 1;
  const start = columns.subarray(0, end).lastIndexOf(0) + 1;
  const middle = (start + end) >> 1;
  const isAtRim = (y: number) =>
    Math.abs((grey.data[(box.y + y) * grey.width + box.x + middle] as number) - paper) > CONTRAST;
  const runsOn = end > 0 && (isAtRim(down.from) || isAtRim(down.to - 1));
  const standsAlone = !columns.subarray(Math.max(0, start - 3), start).some(Boolean) && start > width - height;
  if (runsOn && standsAlone) count({ from: across.from, to: start }, down);
  const x = columns.findIndex(Boolean);
  const y = rows.findIndex(Boolean);
  if (x < 0) return undefined;
  const ink = { x, y, width: columns.findLastIndex(Boolean) + 1 - x, height: rows.findLastIndex(Boolean) + 1 - y };
  // Selected text lies on a block of another colour.
  const inked = rows.reduce((sum, pixels) => sum + pixels, 0);
  const isBlock = Math.min(ink.width, ink.height) >= 10 && inked > 0.7 * ink.width * ink.height;
  // Where the block begins at the edge, its first columns were taken for a border or a corner.
  const block = x <= across.from + height / 4 ? { ...ink, x: 0, width: ink.width + x } : ink;
  const isSmaller = block.width < width || block.height < height;
  return (isBlock && isSmaller && inkBoxIn(grey, shift(block, box))) || shift(ink, box);
}

/** Leaves out the lines at either end that are inked from side to side. */
function insideBorders(inked: Uint16Array, length: number, reach: number): Span {
  const isBorder = (pixels: number) => pixels > 0.93 * length;
  const last = inked.subarray(-reach).findIndex(isBorder);
  return {
    from: inked.subarray(0, reach).findLastIndex(isBorder) + 1,
    to: last < 0 ? inked.length : Math.max(0, inked.length - reach) + last,
  };
}
