// Finds the lines of text in a picture. Tesseract's own page analysis expects paper, and loses many labels of a window.
import type { Box } from "../platform/pixels.ts";
import { takeBlobs } from "./blobs.ts";
import { bottom, grow, intersect, right, union } from "./pixels.ts";
import { blankPlane, cropPlane, type Plane, repeatsRow } from "./plane.ts";

/** The step in grey between neighbours that makes an edge. */
const EDGE = 16;
/**
 * Sizes in pixels at 100 %. A straight edge longer than `rule` is a border, not part of a letter.
 * So is one from `side` on that joins two borders, as the inner side of a field does.
 */
const SIZES = { rule: 19, side: 15, shortest: 6, tallest: 48 };

export interface Strip {
  box: Box;
  /** A square shape that stands before the text: an icon, a check box or a short word. */
  lead?: Box;
}

export function findStrips(grey: Plane, scale: number): Strip[] {
  const { edges, rules } = findEdges(grey, scale);
  const blobs = takeBlobs(edges)
    .filter((blob) => blob.height <= SIZES.tallest * scale && !isPartOfFrame(blob, rules, scale))
    .sort((a, b) => a.x - b.x);
  return chain(blobs, rules, scale)
    .flatMap(splitAtIcons)
    .map(toStrip)
    .filter(({ box }) => box.height >= SIZES.shortest * Math.sqrt(scale) && box.width > 3 * scale);
}

/** The shapes of an icon's size, each with the parts that nearly touch it. Letters and check boxes are among them. */
export function findIcons(grey: Plane, scale: number): Box[] {
  const { edges, rules } = findEdges(grey, scale);
  let shapes: Box[] = [];
  for (const blob of takeBlobs(edges)) {
    if (Math.max(blob.width, blob.height) > SIZES.tallest * scale || isPartOfFrame(blob, rules, scale)) continue;
    const touching = shapes.filter((shape) => intersect(grow(blob, Math.round(2 * scale)), shape));
    shapes = [...shapes.filter((shape) => !touching.includes(shape)), union([blob, ...touching])];
  }
  return shapes.filter(({ width, height }) => {
    const long = Math.max(width, height);
    return long >= 9 * Math.sqrt(scale) && long <= SIZES.tallest * scale && Math.min(width, height) >= 0.5 * long;
  });
}

/** Marks the pixels that differ from the one to their left or above, those on long straight edges apart. */
function findEdges({ width, height, data }: Plane, scale: number): { edges: Plane; rules: Plane } {
  const rule = Math.round(SIZES.rule * scale);
  const sides: Box[] = [];
  const edges = blankPlane(width, height);
  const rules = blankPlane(width, height);
  /** By column: the row where the edge that runs down it began, or 0. */
  const tops = new Uint16Array(width);
  for (let y = 1; y < height; y++) {
    if (y > 1 && repeatsRow(data, width, y)) continue;
    let across = 0;
    for (let x = 1, at = y * width + 1; x < width; x++, at++) {
      const value = data[at] as number;
      const top = tops[x] as number;
      if (Math.abs(value - (data[at - 1] as number)) > EDGE) tops[x] = top || y;
      else if (top > 0) {
        const down = y - top;
        if (down <= rule && down >= SIZES.side * scale) sides.push({ x, y: y - down, width: 1, height: down });
        else {
          const marks = (down > rule ? rules : edges).data;
          for (let back = 1; back <= down; back++) marks[at - back * width] = 1;
        }
        tops[x] = 0;
      }
      if (Math.abs(value - (data[at - width] as number)) > EDGE) across++;
      else if (across > 0) {
        const marks = (across > rule ? rules : edges).data;
        for (let back = 1; back <= across; back++) marks[at - back] = 1;
        across = 0;
      }
    }
  }
  const isAtRule = (x: number, y: number) => hasRule(rules, grow({ x, y, width: 1, height: 1 }, Math.ceil(2 * scale)));
  const borders = new Set(sides.filter((side) => isAtRule(side.x, side.y) && isAtRule(side.x, bottom(side))));
  for (const side of sides) {
    const marks = (borders.has(side) ? rules : edges).data;
    for (let y = side.y; y < bottom(side); y++) marks[y * width + side.x] = 1;
  }
  return { edges, rules };
}

function hasRule(rules: Plane, box: Box): boolean {
  return cropPlane(rules, box).data.includes(1);
}

/** Whether a border runs down between two things, as between two panes, columns or buttons. A caret is too short. */
function isWalled(a: Box, b: Box, { width, data }: Plane, scale: number): boolean {
  const both = grow(union([a, b]), Math.round(2 * scale));
  for (let x = Math.min(right(a), right(b)); x < Math.max(a.x, b.x); x++) {
    let y = both.y;
    while (y < bottom(both) && data[y * width + x] === 1) y++;
    if (y === bottom(both)) return true;
  }
  return false;
}

/** The corners and short sides of a button or a field, which are left when its long sides are gone. */
function isPartOfFrame(blob: Box, rules: Plane, scale: number): boolean {
  if (blob.height >= 16 * scale && blob.height >= 5 * blob.width) return true;
  if (Math.min(blob.width, blob.height) > 6 * scale || !hasRule(rules, grow(blob, 1))) return false;
  // A narrow letter, such as a J, may stand right beside a border. Unlike a frame's side, it joins no line above or below.
  const joinsLine = (y: number) => {
    const { data, width } = cropPlane(rules, { x: blob.x - 3, y: y - 2, width: blob.width + 6, height: 4 });
    return [0, 1, 2, 3].some(
      (row) => data.subarray(row * width, (row + 1) * width).reduce((a, b) => a + b, 0) > 2 + scale,
    );
  };
  const isLetter = blob.height >= 7 * scale && blob.height < SIZES.side * scale && blob.width > 1.5 * scale;
  return !isLetter || joinsLine(blob.y) || joinsLine(bottom(blob));
}

interface Chain {
  box: Box;
  blobs: Box[];
}

/** Joins blobs, given from left to right, with their neighbours on the same line. */
function chain(blobs: Box[], rules: Plane, scale: number): Chain[] {
  const closed: Chain[] = [];
  let open: Chain[] = [];
  for (const blob of blobs) {
    let current: Chain = { box: blob, blobs: [blob] };
    const others: Chain[] = [];
    for (const other of open) {
      if (blob.x - right(other.box) > SIZES.tallest * scale) closed.push(other);
      else if (!belongTogether(other.box, current.box, scale) || isWalled(other.box, current.box, rules, scale))
        others.push(other);
      else current = { box: union([other.box, current.box]), blobs: other.blobs.concat(current.blobs) };
    }
    open = [...others, current];
  }
  return [...closed, ...open];
}

function belongTogether(a: Box, b: Box, scale: number): boolean {
  const overlap = Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y);
  const gap = Math.max(a.x, b.x) - Math.min(right(a), right(b));
  const shorter = Math.min(a.height, b.height);
  const taller = Math.max(a.height, b.height);
  if (overlap >= 0.6 * shorter) return gap <= Math.max(0.72 * Math.min(taller, 1.6 * shorter), 7 * scale);
  // The dot of an i, an underline, or the parts of a Chinese character, one above the other.
  return gap < 0 && overlap >= -1.5 * scale && shorter <= 6 * scale && taller + shorter - overlap <= 17 * scale;
}

function isSquare(box: Box): boolean {
  return Math.abs(box.width - box.height) <= 0.15 * box.height;
}

/** In a row of check boxes, each box would join its label to the one before. */
function splitAtIcons({ box, blobs }: Chain): Chain[] {
  blobs.sort((a, b) => a.x - b.x);
  const squares = blobs.filter((blob) => isSquare(blob) && blob.height >= 0.9 * box.height);
  const text = blobs.filter((blob) => !squares.some((square) => intersect(square, blob)));
  if (text.length === 0 || union(text).height * 1.35 > box.height) return [{ box, blobs }];
  const starts = [0, ...squares.map((square) => blobs.indexOf(square)).filter((index) => index > 0)];
  const parts = starts.map((start, index) => blobs.slice(start, starts[index + 1]));
  return parts.map((part) => ({ box: union(part), blobs: part }));
}

function toStrip({ box, blobs }: Chain): Strip {
  let lead = blobs[0] as Box;
  for (const [index, blob] of blobs.entries()) {
    if (lead.width > 1.4 * box.height) break;
    const gap = blob.x - right(lead);
    // Tk draws its marks at one size, so at a large scale they are smaller than the capital that follows.
    const isSmallMark =
      isSquare(lead) && lead.height >= 8 && gap >= 0.35 * lead.height && blob.height > 1.4 * lead.height;
    if (isSmallMark && index > 0) return { box: union(blobs.slice(index)), lead };
    if (gap >= 2 && Math.min(lead.width, lead.height) >= 0.6 * box.height) {
      const rest = union(blobs.slice(index));
      // A check box can stand as close to its label as one letter to the next, but then it juts out of the line.
      const isIcon = isSquare(lead) && (lead.height > rest.height || lead.y < rest.y - 1 || gap >= 0.2 * lead.height);
      if (isIcon || gap >= 0.2 * box.height) return { box: rest, lead };
    }
    lead = union([lead, blob]);
  }
  return { box };
}
