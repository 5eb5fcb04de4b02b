// Check boxes and radio buttons, as pixels show them.
import type { Box, Pixels } from "../../platform/pixels.ts";
import { takeBlobs } from "../../vision/blobs.ts";
import { eraseDottedLines } from "../../vision/dots.ts";
import { centre, clip, crop, grow, right, shift } from "../../vision/pixels.ts";
import { commonestIn, cropPlane, type Plane, toGrey } from "../../vision/plane.ts";

/** In pixels at 100 %. Tk draws its marks at one size whatever the scale, so the least size is not scaled. */
const MARK = { reach: 40, least: 8, most: 22 };
const FAINTEST_BORDER = 10;
const TICK = 48;
/** Tk's greys: its usual paper, and that of a control which has the pointer or is held down. */
const TK = { paper: 0xd9, active: 0xec };

/** Whether the check box or radio button left of a label has a mark in it. Undefined where there is none to see. */
export function readCheckMark(pixels: Pixels, label: Box, scale: number): boolean | undefined {
  const reach = Math.round(MARK.reach * scale);
  const half = Math.round((MARK.most / 2 + 3) * scale);
  const area = clip(
    { x: label.x - reach, y: centre(label).y - half, width: reach + label.width, height: 2 * half },
    pixels,
  );
  const around = crop(pixels, area);
  const grey = toGrey(around);
  eraseDottedLines(grey, scale);
  const before = cropPlane(grey, { x: 0, y: 0, width: label.x - area.x - 1, height: area.height });
  const middle = centre(label).y - area.y;
  // A control that has the pointer or the focus has a paper of its own.
  const papers = new Set([commonestIn(cropPlane(grey, shift(label, { x: -area.x, y: -area.y }))), commonestIn(before)]);
  for (const paper of papers) {
    const mark = findMark(before, paper, middle, scale);
    if (!mark) continue;
    const inside = crop(around, grow(mark, -Math.round(mark.width * 0.28)));
    return isHeldDown(inside, paper) ? undefined : isMarked(inside, paper);
  }
  return undefined;
}

/** The last shape before the label, if it is square or round. */
function findMark(grey: Plane, paper: number, middle: number, scale: number): Box | undefined {
  const ink = { ...grey, data: grey.data.map((value) => (Math.abs(value - paper) >= FAINTEST_BORDER ? 1 : 0)) };
  const [last] = takeBlobs({ ...ink, data: ink.data.slice() })
    // A focus ring or a highlight goes around both the mark and the label, and is taller than any mark.
    .filter((blob) => blob.width > 4 && blob.height > 4 && blob.height <= MARK.most * scale && right(blob) < grey.width)
    .filter((blob) => Math.abs(centre(blob).y - middle) <= 4 * scale)
    .sort((a, b) => right(b) - right(a));
  if (!last || last.x === 0 || Math.abs(last.width - last.height) > 2 * scale) return undefined;
  if (!hasEvenOutline(cropPlane(ink, last))) return undefined;
  return last.width >= MARK.least && last.width <= MARK.most * scale ? last : undefined;
}

/** A square, a circle and a diamond are the same on both sides and at both ends. Most letters and icons are not. */
function hasEvenOutline({ width, height, data }: Plane): boolean {
  const insets = Array.from({ length: height }, (_, y) => {
    const row = data.subarray(y * width, (y + 1) * width);
    return { left: row.indexOf(1), right: width - 1 - row.lastIndexOf(1) };
  });
  const slack = 1 + Math.floor(width / 12);
  const isEven = ({ left, right }: (typeof insets)[number], y: number) =>
    Math.abs(left - right) <= slack && Math.abs(left - (insets[height - 1 - y]?.left ?? 0)) <= 2 * slack;
  return insets.filter(isEven).length >= 0.75 * height && (insets[height >> 1]?.left ?? 0) <= slack;
}

/** Tk paints over the state of a mark that is held down, and leaves it so if a dialog opens before it is let go. */
function isHeldDown(inside: Pixels, paper: number): boolean {
  return Object.values(TK).includes(paper) && toGrey(inside).data.every((level) => level === TK.active);
}

/** It has a tick or a dot, or it is filled with a colour. */
function isMarked(inside: Pixels, paper: number): boolean {
  const levels = toGrey(inside).data;
  const lightest = Math.max(...levels);
  const colour = inside.data.subarray(0, 3);
  const isFilled = Math.max(...colour) - Math.min(...colour) > TICK || lightest < paper - 2 * TICK;
  return lightest - Math.min(...levels) > TICK || isFilled;
}
