// What pixels alone tell about controls, for windows that have no accessibility tree.
import type { Box } from "../../platform/pixels.ts";
import { bottom, centre, clip, grow, right, union } from "../../vision/pixels.ts";
import { commonestIn, cropPlane, type Plane, repeatsRow } from "../../vision/plane.ts";

/** The least step in brightness that is an edge. Dark themes draw faint borders. */
const EDGE = 5;
/** Sizes at 100 %. The slack allows for round corners. */
const FRAME = { width: 36, minHeight: 15, maxHeight: 44, slack: 8 };

/** At 100 %: how much of a drop-down list's right end its arrow takes. */
export const ARROW_WIDTH = 28;

export interface Frame {
  box: Box;
  hasArrow: boolean;
  caret: Box | undefined;
}

interface HorizontalEdge {
  y: number;
  from: number;
  to: number;
}

function brightness({ data, width }: Plane, x: number, y: number): number {
  return data[y * width + x] ?? 0;
}

/** Rectangles one line of text high: fields, drop-down lists and buttons. */
export function findFrames(grey: Plane, scale: number): Frame[] {
  const edges = horizontalEdges(grey, FRAME.width * scale);
  const slack = FRAME.slack * scale;
  const frames: Box[] = [];
  for (const [index, top] of edges.entries()) {
    const overlaps = (edge: HorizontalEdge) =>
      Math.min(edge.to, top.to) - Math.max(edge.from, top.from) > (top.to - top.from) * 0.9;
    const under = edges.find((edge, at) => at > index && overlaps(edge));
    if (!under || Math.abs(under.from - top.from) > slack) continue;
    const box = { x: top.from, y: top.y, width: top.to - top.from, height: under.y - top.y };
    const fits = box.height >= FRAME.minHeight * scale && box.height <= FRAME.maxHeight * scale;
    if (fits && hasSide(grey, box, box.x, slack) && hasSide(grey, box, right(box), slack)) frames.push(box);
  }
  return frames.map((box) => ({ box, hasArrow: hasArrow(grey, box, scale), caret: findCaret(grey, box, scale) }));
}

function horizontalEdges({ width, height, data }: Plane, length: number): HorizontalEdge[] {
  const edges: HorizontalEdge[] = [];
  for (let y = 1; y < height; y++) {
    if (repeatsRow(data, width, y)) continue;
    let from = 0;
    for (let x = 0, at = y * width; x <= width; x++, at++) {
      if (x < width && Math.abs((data[at] as number) - (data[at - width] as number)) >= EDGE) continue;
      if (x - from >= length) edges.push({ y, from, to: x });
      from = x + 1;
    }
  }
  return edges;
}

/** The gap between two stacked fields has their edges above and below it, but no sides. */
function hasSide(grey: Plane, box: Box, near: number, slack: number): boolean {
  const rows = [0.25, 0.4, 0.5, 0.6, 0.75].map((share) => Math.round(box.y + box.height * share));
  for (let x = Math.max(1, Math.round(near - slack)); x <= Math.min(grey.width - 1, near + slack); x++) {
    if (rows.every((y) => Math.abs(brightness(grey, x, y) - brightness(grey, x - 1, y)) >= EDGE)) return true;
  }
  return false;
}

/** Whether something stands apart at the right end, as a drop-down list's arrow does and a long text does not. */
export function hasArrow(grey: Plane, frame: Box, scale: number): boolean {
  const inner = grow(frame, -Math.ceil(2 * scale));
  const paper = commonestIn(cropPlane(grey, inner));
  const inked = (x: number) => {
    const { data } = cropPlane(grey, { ...inner, x, width: 1 });
    return data.filter((value) => Math.abs(value - paper) > 24).length / data.length;
  };
  const from = Math.max(inner.x, right(inner) - Math.round((ARROW_WIDTH + 6) * scale));
  const columns = Array.from({ length: right(inner) - Math.ceil(scale) - from }, (_, at) => inked(from + at));
  const last = columns.findLastIndex(Boolean);
  if (last < columns.length - (ARROW_WIDTH - 8) * scale) return false;
  const gap = Math.ceil(3 * scale);
  const isDivider = (share: number) => share > 0.95;
  const startsGap = (_: number, at: number) => at + gap <= last && !columns.slice(at, at + gap).some(Boolean);
  return columns.slice(0, -gap).some(isDivider) || columns.some(startsGap);
}

/** The text cursor in a field, which OCR would read as a letter: a thin stroke that is taller than all the text. */
function findCaret(grey: Plane, frame: Box, scale: number): Box | undefined {
  const inner = clip(grow(frame, -Math.ceil(scale)), grey);
  const paper = brightness(grey, centre(inner).x, inner.y + 1);
  const strokes: Box[] = [];
  for (let x = inner.x; x < right(inner); x++) {
    const ink: number[] = [];
    for (let y = inner.y; y < bottom(inner); y++) if (Math.abs(brightness(grey, x, y) - paper) > 90) ink.push(y);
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
