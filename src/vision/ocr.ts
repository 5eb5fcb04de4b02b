import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { Box, Pixels } from "../platform/pixels.ts";
import { eraseDottedLines } from "./dots.ts";
import { inkBoxIn } from "./ink-box.ts";
import { findStrips, type Strip } from "./layout.ts";
import { bottom, clip, grow, right, shift, union } from "./pixels.ts";
import { blankPlane, cropPlane, type Plane, stripOf, toGrey } from "./plane.ts";
import { type Reading, readStrip, type StripOptions, sureness } from "./reading.ts";
import { type Glyph, openTesseract, type Recognise } from "./tesseract.ts";
import { type Line, toLine, type Word } from "./words.ts";

export type { Line, Word };

/** How many lines' readings are kept. A full screen of small print has a few hundred. */
const REMEMBERED = 4000;
const REMEMBERED_PAGES = 300;
/** Keyed by a line's pixels, so it also serves a line that has scrolled, or whose window has moved. */
const remembered = new Map<string, Reading[]>();
/** The same text is cut out in several ways, as a line and as a value, and mostly comes to the same page. */
const rememberedPages = new Map<string, Glyph[]>();
let engine: Promise<Recognise> | undefined;

export interface ReadOptions {
  /** The display scale: 1.5 at 150 %. */
  scale: number;
  signal?: AbortSignal | undefined;
}

/** The text in a picture, in reading order. A line is one label, button, menu item or run of prose. */
export function readLines(pixels: Pixels, options: ReadOptions): Promise<Line[]> {
  const grey = toGrey(pixels);
  eraseDottedLines(grey, options.scale);
  return readLinesIn(grey, options);
}

/** The same for a grey picture that has no focus rectangles. */
export async function readLinesIn(grey: Plane, { scale, signal }: ReadOptions): Promise<Line[]> {
  const lines: Line[] = [];
  for (const strip of findStrips(grey, scale)) {
    const [best, ...others] = await readWithLead(grey, strip, signal);
    if (best) lines.push(toLine(best, others));
  }
  return inReadingOrder(lines);
}

/** The one line of text in a cell or a field, even where it touches the border. */
export async function readInside(grey: Plane, area: Box, { signal }: ReadOptions): Promise<Line | undefined> {
  const box = inkBoxIn(grey, area);
  if (!box) return undefined;
  const [best, ...others] = await readRemembering(stripOf(grey, box), grow(box, 1), { signal, isText: true });
  return best && toLine(best, others);
}

/** Loads the engine and both languages ahead of the first look. */
export async function warmOcr(): Promise<void> {
  const recognise = await openEngine();
  for (const language of ["eng", "chi_sim"] as const) {
    await setImmediate();
    recognise(blankPlane(48, 48), language);
  }
}

export function forgetLines(): void {
  remembered.clear();
  rememberedPages.clear();
}

/** Lets go of the engine and its 40 MB. What was read is remembered, and the next new line loads it again. */
export function closeEngine(): void {
  engine = undefined;
}

export function openEngine(): Promise<Recognise> {
  engine ??= openTesseract().then((recognise) => (page, language) => {
    const key = `${language} ${fingerprintOf(page)}`;
    return keep(rememberedPages, key, rememberedPages.get(key) ?? recognise(page, language), REMEMBERED_PAGES);
  });
  return engine;
}

async function readWithLead(grey: Plane, { box, lead }: Strip, signal?: AbortSignal): Promise<Reading[]> {
  const readings = await readBox(grey, box, signal);
  if (!lead) return readings;
  // What looked like a check box was the capital of a word, as in "Options".
  const isClose = box.x - right(lead) < 0.2 * lead.height;
  if (isClose && /^\p{Ll}/u.test(readings[0]?.[0]?.text ?? "")) return readBox(grey, union([lead, box]), signal);
  const [word] = await readBox(grey, lead, signal);
  if (!word || !isWordNotIcon(word)) return readings;
  return readings.length > 0 ? readings.map((reading) => [...word, ...reading]) : [word];
}

/** An empty check box or radio button passes for a round or square letter. */
function isWordNotIcon(reading: Reading): boolean {
  const text = reading.map((word) => word.text).join("");
  return sureness(reading) >= 0.8 && /^[\p{L}\p{N}]/u.test(text) && !/^[oO0DQ口回四〇]$/.test(text);
}

function readBox(grey: Plane, box: Box, signal?: AbortSignal): Promise<Reading[]> {
  const area = clip(grow(box, 1), grey);
  return readRemembering(cropPlane(grey, area), area, { signal });
}

async function readRemembering(strip: Plane, area: Box, options: StripOptions): Promise<Reading[]> {
  const key = `${options.isText} ${fingerprintOf(strip)}`;
  const readings = remembered.get(key) ?? (await readStrip(strip, await openEngine(), options));
  keep(remembered, key, readings, REMEMBERED);
  return readings.map((reading) => reading.map((word) => ({ ...word, box: shift(word.box, area) })));
}

function fingerprintOf({ width, data }: Plane): string {
  return `${width} ${createHash("sha1").update(data).digest("base64")}`;
}

/** Stores a value as the newest, and drops the one that was used longest ago. */
function keep<T>(store: Map<string, T>, key: string, value: T, most: number): T {
  store.delete(key);
  store.set(key, value);
  if (store.size > most) store.delete(store.keys().next().value as string);
  return value;
}

function inReadingOrder(lines: Line[]): Line[] {
  const rows: Line[][] = [];
  const middle = ({ box }: Line) => box.y + box.height / 2;
  for (const line of lines.sort((a, b) => middle(a) - middle(b))) {
    const row = rows.at(-1);
    if (row?.[0] && middle(line) < bottom(row[0].box)) row.push(line);
    else rows.push([line]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.box.x - b.box.x));
}
