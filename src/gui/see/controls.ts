// What pixels alone tell about controls, for windows that have no accessibility tree.
import type { Box, Pixels } from "../../platform/pixels.ts";
import { bottom, centre, clip, grow, right, union } from "../../vision/pixels.ts";

/** The least step in brightness that is an edge. Dark themes draw faint borders. */
const EDGE = 5;
/** Sizes at 100 %. The slack allows for round corners. */
const FRAME = { width: 36, minHeight: 15, maxHeight: 44, slack: 8 };

interface HorizontalEdge {
  y: number;
  from: number;
  to: number;
}

function brightness({ data, width }: Pixels, x: number, y: number): number {
  const at = (y * width + x) * 4;
  return ((data[at] ?? 0) + 2 * (data[at + 1] ?? 0) + (data[at + 2] ?? 0)) >> 2;
}

/** Rectangles one line of text high: fields, drop-down lists and buttons. */
export function findFrames(pixels: Pixels, scale: number): Box[] {
  const edges = horizontalEdges(pixels, FRAME.width * scale);
  const slack = FRAME.slack * scale;
  const frames: Box[] = [];
  for (const [index, top] of edges.entries()) {
    const overlaps = (edge: HorizontalEdge) =>
      Math.min(edge.to, top.to) - Math.max(edge.from, top.from) > (top.to - top.from) * 0.9;
    const under = edges.find((edge, at) => at > index && overlaps(edge));
    if (!under || Math.abs(under.from - top.from) > slack) continue;
    const box = { x: top.from, y: top.y, width: top.to - top.from, height: under.y - top.y };
    const fits = box.height >= FRAME.minHeight * scale && box.height <= FRAME.maxHeight * scale;
    if (fits && hasSide(pixels, box, box.x, slack) && hasSide(pixels, box, right(box), slack)) frames.push(box);
  }
  return frames;
}

function horizontalEdges(pixels: Pixels, length: number): HorizontalEdge[] {
  const edges: HorizontalEdge[] = [];
  for (let y = 1; y < pixels.height; y++) {
    let from = 0;
    for (let x = 0; x <= pixels.width; x++) {
      if (x < pixels.width && Math.abs(brightness(pixels, x, y) - brightness(pixels, x, y - 1)) >= EDGE) continue;
      if (x - from >= length) edges.push({ y, from, to: x });
      from = x + 1;
    }
  }
  return edges;
}

/** The gap between two stacked fields has their edges above and below it, but no sides. */
function hasSide(pixels: Pixels, box: Box, near: number, slack: number): boolean {
  const rows = [0.25, 0.4, 0.5, 0.6, 0.75].map((share) => Math.round(box.y + box.height * share));
  for (let x = Math.max(1, Math.round(near - slack)); x <= Math.min(pixels.width - 1, near + slack); x++) {
    if (rows.every((y) => Math.abs(brightness(pixels, x, y) - brightness(pixels, x - 1, y)) >= EDGE)) return true;
  }
  return false;
}

/** Whether the check box or radio button left of a label has a mark in it. Undefined where there is none to see. */
export function readCheckMark(pixels: Pixels, label: Box, scale: number): boolean | undefined {
  const reach = Math.round(34 * scale);
  const half = Math.round(11 * scale);
  const area = clip({ x: label.x - reach - 1, y: centre(label).y - half, width: reach, height: 2 * half }, pixels);
  const paper = brightness(pixels, right(area) - 1, area.y);
  let mark: Box | undefined;
  for (let x = right(area) - 1; x >= area.x; x--) {
    const before = mark;
    for (let y = area.y; y < bottom(area); y++) {
      if (Math.abs(brightness(pixels, x, y) - paper) < 2 * EDGE) continue;
      mark = union([...(mark ? [mark] : []), { x, y, width: 1, height: 1 }]);
    }
    if (mark && mark === before) break;
  }
  if (!mark || mark.width < 9 * scale || Math.abs(mark.width - mark.height) > 3 * scale) return undefined;
  const inside = grow(mark, -Math.round(mark.width / 4));
  const levels: number[] = [];
  for (let y = inside.y; y < bottom(inside); y++) {
    for (let x = inside.x; x < right(inside); x++) levels.push(brightness(pixels, x, y));
  }
  return Math.max(...levels) - Math.min(...levels) > 48;
}

/** The text cursor in a field, which OCR would read as a letter: a thin stroke that is taller than all the text. */
export function findCaret(pixels: Pixels, frame: Box, scale: number): Box | undefined {
  const inner = clip(grow(frame, -Math.ceil(scale)), pixels);
  const paper = brightness(pixels, centre(inner).x, inner.y + 1);
  const strokes: Box[] = [];
  for (let x = inner.x; x < right(inner); x++) {
    const ink: number[] = [];
    for (let y = inner.y; y < bottom(inner); y++) if (Math.abs(brightness(pixels, x, y) - paper) > 90) ink.push(y);
    const y = ink[0];
    const last = ink.at(-1);
    if (y !== undefined && last !== undefined)
      strokes.push({ x, y, width: ink.length > last - y ? 1 : 0, height: last - y + 1 });
  }
  const tallest = Math.max(...strokes.map(({ height }) => height));
  const tall = strokes.filter(({ height }) => height > tallest - 2);
  if (tallest < 13 * scale || tall.some(({ width }) => width === 0)) return undefined;
  const caret = union(tall);
  const text = strokes.filter((stroke) => !tall.includes(stroke));
  const standsOut =
    text.every((stroke) => stroke.y >= caret.y && bottom(stroke) <= bottom(caret)) &&
    text.some((stroke) => stroke.y > caret.y);
  return caret.width <= Math.ceil(scale) + 1 &&
    (standsOut || text.length === 0) &&
    bottom(caret) > centre(frame).y + 5.5 * scale
    ? caret
    : undefined;
}
