import type { Box, Pixels } from "../platform/pixels.ts";
import { grow, intersect, union } from "./pixels.ts";

/** A smaller step in a channel is dithering or compression, which no person would see. */
const VISIBLE = 8;
const SHADING = 56;
/** Changes this close together, at 100 %, are one change. */
const NEAR = 8;
/** A row that has changed is compared in pieces of this many pixels, of which most have not. */
const PIECE = 128;
const CARET = { width: 3, height: 40 };

export interface ChangeOptions {
  /** Leaves out a change with the shape of a blinking text cursor. */
  ignoreCaret?: boolean;
  /** Leaves out a faint change, such as a button's highlight under the pointer. Other text is never faint. */
  ignoreShading?: boolean;
  scale?: number;
}

/** Where two pictures differ. Pictures of different sizes differ everywhere. */
export function changedBoxes(before: Pixels, after: Pixels, options: ChangeOptions = {}): Box[] {
  const { width, height } = after;
  if (before.width !== width || before.height !== height) return [{ x: 0, y: 0, width, height }];
  const scale = options.scale ?? 1;
  const near = Math.round(NEAR * scale);
  const least = options.ignoreShading ? SHADING : VISIBLE;
  let boxes: Box[] = [];
  for (let y = 0; y < height; y++) {
    const row = ({ data }: Pixels) => data.subarray(y * width * 4, (y + 1) * width * 4);
    for (const [from, to] of changedSpans(row(before), row(after), near, least)) {
      boxes = merged(boxes, { x: from, y, width: to - from, height: 1 }, near);
    }
  }
  const isCaret = (box: Box) =>
    box.width <= Math.ceil(CARET.width * scale) && box.height <= CARET.height * scale && box.height > 2 * box.width;
  return options.ignoreCaret ? boxes.filter((box) => !isCaret(box)) : boxes;
}

function changedSpans(a: Uint8Array, b: Uint8Array, near: number, least: number): [number, number][] {
  const spans: [number, number][] = [];
  if (Buffer.compare(a, b) === 0) return spans;
  const differs = (at: number) => Math.abs((a[at] as number) - (b[at] as number)) >= least;
  const piece = (row: Uint8Array, x: number) => row.subarray(x * 4, (x + PIECE) * 4);
  for (let x = 0; x * 4 < a.length; x++) {
    if (x % PIECE === 0 && Buffer.compare(piece(a, x), piece(b, x)) === 0) {
      x += PIECE - 1;
      continue;
    }
    if (!differs(x * 4) && !differs(x * 4 + 1) && !differs(x * 4 + 2)) continue;
    const last = spans.at(-1);
    if (last && x - last[1] < near) last[1] = x + 1;
    else spans.push([x, x + 1]);
  }
  return spans;
}

function merged(boxes: Box[], box: Box, near: number): Box[] {
  const reach = grow(box, near);
  const touching = boxes.filter((other) => intersect(other, reach));
  if (touching.length === 0) return [...boxes, box];
  const rest = boxes.filter((other) => !touching.includes(other));
  return merged(rest, union([box, ...touching]), near);
}
