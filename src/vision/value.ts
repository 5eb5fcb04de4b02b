// Reads a value, in which every sign counts. OCR is asked several times, and its answer is held against the ink's shapes.
import type { Box } from "../platform/pixels.ts";
import { takeBlobs } from "./blobs.ts";
import { toInk } from "./ink.ts";
import { inkBoxIn } from "./ink-box.ts";
import { openEngine } from "./ocr.ts";
import { bottom, right } from "./pixels.ts";
import { type Plane, stripOf } from "./plane.ts";
import { type Reading, readEveryWay, sureness } from "./reading.ts";
import { areTwinsBorneOut, SOLID } from "./twins.ts";
import { textOf } from "./words.ts";

const LOOP = 80;
const CONFIDENT = 0.6;
/** Marks that no screen font tells apart from one another, or from a caret, and the ending of a text that was cut. */
const AMBIGUOUS = /[lI|!'`‘’"“”_–—]|\.\.\.|…/;

export interface Value {
  text: string;
  /** Nothing suggests that it could be another text. */
  sure: boolean;
  /** What the attempts that disagreed made of it. */
  others: string[];
}

export interface ValueOptions {
  /** Text that leaves no more than this many pixels free may go on out of sight. */
  slack?: number;
  signal?: AbortSignal;
}

/** The one line of text in a part of a picture, such as the inside of a field or a cell. */
export async function readValue(grey: Plane, area: Box, { slack = 0, signal }: ValueOptions = {}): Promise<Value> {
  const box = inkBoxIn(grey, area);
  if (!box) return { text: "", sure: true, others: [] };
  const strip = stripOf(grey, box);
  const ink = toInk(strip);
  const shapes = shapesIn(ink);
  const readings = await readEveryWay(strip, await openEngine(), signal);
  const worth = (text: string) => {
    const agreeing = readings.filter((reading) => textOf(reading) === text);
    return (fitsShapes(text, shapes) ? 10 : 0) + agreeing.reduce((sum, reading) => sum + sureness(reading), 0);
  };
  const [text = "", ...others] = [...new Set(readings.map(textOf))].sort((a, b) => worth(b) - worth(a));
  const mayBeCut = box.width >= area.width - slack;
  const isWhole = text !== "" && !mayBeCut && !shapes.hasGap;
  const isUnmistakable = !hasLookAlikes(text) && areTwinsBorneOut(text, ink, shapes.letters);
  const sure = isWhole && isUnmistakable && isAgreed(text, readings, shapes);
  return { text, sure, others };
}

/** A rival reading does not count if the shapes rule it out. */
function isAgreed(text: string, readings: Reading[], shapes: Shapes): boolean {
  const possible = readings.filter((reading) => fitsShapes(textOf(reading), shapes));
  const agreeing = possible.filter((reading) => textOf(reading) === text);
  const isOutvoted = possible.length > agreeing.length || agreeing.length < 2;
  return !isOutvoted && agreeing.some((reading) => reading.every(({ confidence }) => confidence >= CONFIDENT));
}

/** Among letters a ring is an O, and among digits a zero. Where a word mixes them or its cases, or has only rings, it could be either. */
function hasLookAlikes(text: string): boolean {
  const isMixed = (word: string) => /\d/.test(word) && /[a-z]/i.test(word) && /[0Oa-z]/.test(word);
  const isOdd = (word: string) => /[a-z]/.test(word) && /.[OSCZ]/.test(word);
  const isDoubtful = (word: string) => isMixed(word) || isOdd(word) || /^o+$/i.test(word);
  return AMBIGUOUS.test(text) || text.split(/[^\p{L}\p{N}]/u).some(isDoubtful);
}

/** How many there are of the shapes that OCR loses, invents or takes for digits. */
interface Shapes {
  letters: Box[];
  dots: number;
  dashes: number;
  /** Plain upright strokes, as of an l or an I. */
  bars: number;
  /** Rings too wide for a digit. */
  wideRings: number;
  /** Something stands far from the rest, and may be no part of the text. */
  hasGap: boolean;
  /** Closed loops, which tell an e from a c, and an 8 from an S. */
  holes: number;
}

function shapesIn(ink: Plane): Shapes {
  const isInk = (x: number, y: number) => (ink.data[Math.floor(y) * ink.width + Math.floor(x)] as number) > SOLID;
  const blobs = takeBlobs({ ...ink, data: ink.data.map((value) => (value > SOLID ? 1 : 0)) });
  const tallest = Math.max(...blobs.map(({ height }) => height));
  const letters = blobs.filter(({ height }) => height >= 0.55 * tallest);
  const baseline = Math.min(...letters.map(bottom));
  const size = baseline - Math.min(...letters.map(({ y }) => y));
  const small = blobs.filter((blob) => !letters.includes(blob));
  const isDash = (blob: Box) => blob.width > blob.height && bottom(blob) < baseline - 0.12 * size;
  const isRing = ({ x, y, width, height }: Box) =>
    !isInk(x + width / 2, y + height / 2) && isInk(x + width / 2, y + 0.5) && isInk(x + width / 2, y + height - 0.5);
  const inOrder = blobs.toSorted((a, b) => a.x - b.x);
  return {
    letters,
    hasGap: inOrder.some((blob, at) => at > 0 && blob.x - Math.max(...inOrder.slice(0, at).map(right)) > 1.4 * size),
    holes: holesIn(ink),
    dots: small.filter((blob) => bottom(blob) >= baseline - 0.12 * size).length,
    dashes: small.filter((blob) => isDash(blob) && blob.y > baseline - 0.7 * size).length,
    bars: letters.filter(({ width, height }) => height >= 0.9 * size && width <= 0.25 * height).length,
    wideRings: letters.filter((blob) => isRing(blob) && Math.abs(blob.width / blob.height - 0.98) < 0.15).length,
  };
}

function holesIn({ width, height, data }: Plane): number {
  const open = Uint8Array.from(data, (value) => (value > LOOP ? 0 : 1));
  let regions = 0;
  for (let start = open.indexOf(1); start >= 0; start = open.indexOf(1, start), regions++) {
    for (const pending = [start]; pending.length > 0; ) {
      const at = pending.pop() as number;
      if (at < 0 || at >= width * height || !open[at]) continue;
      open[at] = 0;
      pending.push(at - 1, at + 1, at - width, at + width);
    }
  }
  // One region is the paper around the letters.
  return regions - 1;
}

/** Chinese characters are made of all these shapes, so only Latin text is checked. */
function fitsShapes(text: string, { dots, dashes, bars, wideRings, holes }: Shapes): boolean {
  if (/\P{ASCII}/u.test(text)) return true;
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return (
    dots === count(/[.,:;!?_]/g) &&
    dashes === count(/-/g) + 2 * count(/=/g) &&
    holes >= count(/[abdegopqADOPQR069]/g) + 2 * count(/[B8]/g) &&
    bars <= count(/[lIij|!()[\]J]/g) &&
    wideRings <= count(/[OQDCG@a-z]/g)
  );
}
