// OCR tells a digit from the letter that looks like it by its neighbours, so it reads "0scar" as "Oscar". This asks the
// outline instead. The limits lie midway between the twins in DejaVu Sans and Noto Sans, at 12 to 26 pixels.
import type { Box } from "../platform/pixels.ts";
import type { Plane } from "./plane.ts";

export const SOLID = 90;
/** A zero is at most 0.73 times as wide as high, and an O at least 0.8. With a fixed pitch an O is as narrow as a zero. */
const WIDE = 0.77;
/** The left side of a B, and the upper left of a 5, stray at most 0.06 of the height. An 8 and an S stray 0.12 or more. */
const STRAIGHT = 0.09;
const UPPER_PART = 0.4;
/** A serif or a tail stands out from its stem by more than this share of the height. */
const SERIF = 0.13;
/** These stand too low or too high to be counted among the letters. */
const SMALL_MARKS = /[\s.,:;_=~^*-]/g;

interface Outline {
  isWide: boolean;
  isLeftStraight: boolean;
  isUpperLeftStraight: boolean;
  /** It has the top right serif of an I, or the tail of an l, as they are drawn with a fixed pitch. */
  hasLetterSerif: boolean;
}

const FITS: Record<string, (outline: Outline) => boolean> = {
  0: ({ isWide }) => !isWide,
  1: ({ hasLetterSerif }) => !hasLetterSerif,
  O: ({ isWide }) => isWide,
  o: ({ isWide }) => isWide,
  5: ({ isUpperLeftStraight }) => isUpperLeftStraight,
  S: ({ isUpperLeftStraight }) => !isUpperLeftStraight,
  8: ({ isLeftStraight }) => !isLeftStraight,
  B: ({ isLeftStraight }) => isLeftStraight,
};

/** Whether each character that has a twin is borne out by its outline. `letters` are the boxes of the ink's letters. */
export function areTwinsBorneOut(text: string, ink: Plane, letters: Box[]): boolean {
  const outlines = letters.toSorted((a, b) => a.x - b.x).map((box) => outlineOf(ink, box));
  const characters = [...text.replace(SMALL_MARKS, "")];
  // Letters that touch share a box, and a faint one falls into two, so a character's box may be this far from its place.
  const surplus = outlines.length - characters.length;
  return characters.every((character, at) => {
    const fits = FITS[character];
    return !fits || outlines.slice(Math.max(0, at + Math.min(0, surplus)), at + 1 + Math.max(0, surplus)).some(fits);
  });
}

function outlineOf(ink: Plane, box: Box): Outline {
  const rows = Array.from({ length: box.height }, (_, down) => {
    const start = (box.y + down) * ink.width + box.x;
    return [...ink.data.subarray(start - 1, start + box.width + 1)];
  });
  const lefts = rows.map(paperBefore);
  const rights = rows.map((row) => paperBefore(row.toReversed()));
  const isStraight = (side: number[]) => Math.max(...side) - Math.min(...side) < STRAIGHT * box.height;
  const standsOut = (side: number[], row: number) => ((side[box.height >> 1] ?? 0) - (side.at(row) ?? 0)) / box.height;
  return {
    hasLetterSerif: standsOut(rights, 0) > SERIF || standsOut(rights, -1) - standsOut(lefts, -1) > SERIF,
    isWide: box.width + 2 - Math.min(...lefts) - Math.min(...rights) >= WIDE * box.height,
    isLeftStraight: isStraight(lefts),
    isUpperLeftStraight: isStraight(lefts.slice(0, Math.ceil(UPPER_PART * box.height))),
  };
}

/** Where a row's ink begins, in fractions of a pixel, which a smoothed edge tells by its shade. */
function paperBefore(row: number[]): number {
  const first = row.findIndex((value) => value > SOLID);
  const [before = 0, edge = 0, next = 0] = [row[first - 1], row[first], row[first + 1]];
  return first + 1 - (before + edge) / Math.max(edge, next);
}
