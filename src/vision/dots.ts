// The dotted rectangle around a focused control would be read as brackets and stray letters.
import { type Plane, repeatsRow } from "./plane.ts";

const CONTRAST = 16;
/** A button's gradient makes the paper on a line's two sides differ this much. */
const SAME_PAPER = 4;
/** A line this faint is smoothed, and has round corners that go with it. */
const FAINT = 100;
/** Sizes in pixels at 100 %. */
const LONGEST_PERIOD = 3.2;
const SHORTEST_LINE = 12;
const TALLEST_RING = 50;
const FEWEST_DOTS = 5;

/** Paints over thin lines of closely spaced dots, across and down. */
export function eraseDottedLines({ width, height, data }: Plane, scale: number): void {
  const thickness = Math.ceil(scale);
  const depths = [...new Set([thickness, 1])];
  const greyAt = (at: number) => data[at] as number;

  const across: { start: number; length: number }[] = [];

  /** Some toolkits keep the line one pixel thin at any scale, so `depth` is either. */
  function eraseFrom(start: number, along: number, aside: number, depth: number): void {
    let dots = 0;
    let length = 0;
    let strongest = 0;
    let before = 0;
    let isRising = false;
    for (let n = 0, at = start; n - length <= 2 * thickness; n++, at += along) {
      const paper = greyAt(at - aside);
      if (!(Math.abs(greyAt(at + depth * aside) - paper) <= 2 * SAME_PAPER)) break;
      const ink = Math.abs(greyAt(at) - paper);
      if (ink > CONTRAST) length = n + 1;
      if (ink > before + SAME_PAPER && !isRising) dots++;
      if (Math.abs(ink - before) > SAME_PAPER) isRising = ink > before;
      strongest = Math.max(strongest, ink);
      before = ink;
    }
    if (dots < FEWEST_DOTS || length < SHORTEST_LINE * scale || length > dots * LONGEST_PERIOD * thickness) return;
    if (along === 1) across.push({ start, length });
    const last = start + (length - 1) * along;
    for (let at = start; at <= last; at += along) {
      for (let deep = 0; deep < depth; deep++) data[at + deep * aside] = greyAt(at - aside);
    }
    if (strongest < FAINT) for (const end of [start, last]) eraseCorner(end, greyAt(end - aside), strongest);
  }

  function eraseCorner(middle: number, paper: number, strongest: number): void {
    const reach = 2 * thickness;
    for (let row = middle - reach * width; row <= middle + reach * width; row += width) {
      for (let at = row - reach; at <= row + reach; at++)
        if (Math.abs(greyAt(at) - paper) <= strongest) data[at] = paper;
    }
  }

  /** A side may run too close to a border or a check box to be found alone. It is the dotted line near this end. */
  function eraseSide(top: number, rows: number): void {
    const paper = greyAt(top);
    for (let start = top - 3 * thickness; start <= top + 3 * thickness; start++) {
      let steps = 0;
      for (let at = start + width; at < start + rows * width; at += width) {
        if (Math.abs(greyAt(at) - greyAt(at - width)) > CONTRAST) steps++;
      }
      if (steps > 0.5 * rows) for (let row = 0; row <= rows; row++) data[start + row * width] = paper;
    }
  }

  for (let y = 1; y < height; y++) {
    if (repeatsRow(data, width, y)) continue;
    for (let at = y * width, end = at + width; at < end; at++) {
      const grey = data[at] as number;
      const fromLeft = Math.abs(grey - (data[at - 1] as number));
      const fromAbove = Math.abs(grey - (data[at - width] as number));
      if (fromLeft <= SAME_PAPER || fromAbove <= SAME_PAPER) continue;
      for (const depth of depths) {
        if (fromAbove > CONTRAST && data[at] === grey) eraseFrom(at, 1, width, depth);
        if (fromLeft > CONTRAST && data[at] === grey) eraseFrom(at, width, 1, depth);
      }
    }
  }
  for (const top of across) {
    const rowsTo = (other: { start: number }) => Math.round((other.start - top.start) / width);
    const under = across.find((other) => {
      const isAligned = Math.abs(other.start - rowsTo(other) * width - top.start) <= 3 * thickness;
      return isAligned && rowsTo(other) >= SHORTEST_LINE * scale && rowsTo(other) <= TALLEST_RING * scale;
    });
    if (under) for (const end of [top.start, top.start + top.length - 1]) eraseSide(end, rowsTo(under));
  }
}
