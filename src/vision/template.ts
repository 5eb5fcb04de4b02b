// OpenCV searches a shrunken grey picture. Each promising place is then refined and scored in colour, at full size.
import { UsageError } from "../platform/errors.ts";
import type { Box, Pixels, Point } from "../platform/pixels.ts";
import { type Correlate, openCorrelation, type Scores } from "./opencv.ts";
import { isFeatureless, type Pattern, scoreAt, toPattern } from "./pattern.ts";
import { centre, contains } from "./pixels.ts";
import { channel, resize, shrinkToGrey, soften } from "./plane.ts";

const THRESHOLD = 0.8;
const SMALLEST_SIDE = 4;
const PROMISING = 0.4;
/** How many places get a closer look, at full size. */
const PLACES = 7000;
/** How many of a template's pixels are used to find its exact place. */
const SAMPLE = 200;
const SAMPLING_ERROR = 0.15;
const MOST_MATCHES = 200;

export interface Template {
  pixels: Pixels;
  /** The display scale that it was cut at. */
  scale: number;
}

export interface TemplateMatch {
  box: Box;
  score: number;
}

/** The places where a template is, the best first. `scale` is the display scale of the picture. */
export async function findTemplate(
  picture: Pixels,
  template: Template,
  { scale, threshold = THRESHOLD }: { scale: number; threshold?: number },
): Promise<TemplateMatch[]> {
  const looks = looksOf(template.pixels);
  const correlate = await openCorrelation();
  // At a fractional scale some toolkits, GTK for one, enlarge their text but not their icons.
  const whole = (value: number) => Math.max(1, Math.floor(value));
  for (const ratio of new Set([scale / template.scale, whole(scale) / whole(template.scale)])) {
    const matches = looks.flatMap((look) => search(picture, toPattern(look, ratio), threshold, correlate));
    if (matches.length > 0) return withoutOverlaps(matches);
  }
  return [];
}

/** Refuses a template that would match everywhere or nowhere. */
export function assertDistinct(pixels: Pixels): void {
  looksOf(pixels);
}

/** A glyph of one colour has all its shape in its transparency, so it is looked for on white and on black. */
function looksOf(pixels: Pixels): Pixels[] {
  if (Math.min(pixels.width, pixels.height) < SMALLEST_SIDE) {
    throw new UsageError("desktop.template_too_small", { width: pixels.width, height: pixels.height });
  }
  const isDistinct = (look: Pixels) => !isFeatureless(toPattern(look));
  if (isDistinct(pixels)) return [pixels];
  const looks = [onPaper(pixels, 255), onPaper(pixels, 0)].filter(isDistinct);
  if (looks.length > 0) return looks;
  throw new UsageError("desktop.template_featureless");
}

function onPaper(pixels: Pixels, paper: number): Pixels {
  const data = pixels.data.map((value, at) => {
    const alpha = (pixels.data[at | 3] as number) / 255;
    return at % 4 === 3 ? 255 : value * alpha + paper * (1 - alpha);
  });
  return { ...pixels, data };
}

function search(picture: Pixels, pattern: Pattern, threshold: number, correlate: Correlate): TemplateMatch[] {
  const { width, height } = pattern.pixels;
  if (width > picture.width || height > picture.height || isFeatureless(pattern)) return [];
  const factor = Math.max(1, Math.floor(Math.min(4, Math.min(width, height) / 6, Math.sqrt(width * height) / 8)));
  const small = soften(shrinkToGrey(pattern.pixels, factor));
  const mask = pattern.mask && resize(channel(pattern.pixels, 3), small.width, small.height);
  if (mask) mask.data = mask.data.map((alpha) => (alpha > 200 ? 1 : 0));
  const sample = toPattern(pattern.pixels, 1, SAMPLE);
  const hopeful = bestPlaces(correlate(soften(shrinkToGrey(picture, factor)), small, mask), PLACES / factor ** 2)
    .map(({ x, y }) => bestNear(picture, sample, { x: x * factor, y: y * factor }, factor))
    .filter(({ score }) => score >= threshold - SAMPLING_ERROR);
  return withoutOverlaps(hopeful)
    .map(({ box }) => bestNear(picture, pattern, box, 3))
    .filter(({ score }) => score >= threshold);
}

/** The places with the highest scores. Counting them by score finds the cut-off without sorting. */
function bestPlaces({ width, data }: Scores, count: number): Point[] {
  const counts = new Uint32Array(1001);
  for (let at = 0; at < data.length; at++) {
    if ((data[at] as number) >= PROMISING) (counts[Math.floor((data[at] as number) * 1000)] as number)++;
  }
  let cutOff = counts.length;
  for (let total = 0; total < count && cutOff > PROMISING * 1000; ) total += counts[--cutOff] as number;
  const places: Point[] = [];
  for (let at = 0; at < data.length && places.length < 4 * count; at++) {
    if ((data[at] as number) * 1000 >= cutOff) places.push({ x: at % width, y: Math.floor(at / width) });
  }
  return places;
}

/** The best place in a square of `side` pixels. */
function bestNear(picture: Pixels, pattern: Pattern, around: Point, side: number): TemplateMatch {
  const { width, height } = pattern.pixels;
  const left = around.x - (side >> 1);
  const top = around.y - (side >> 1);
  let best: TemplateMatch = { box: { x: around.x, y: around.y, width, height }, score: -1 };
  for (let y = Math.max(0, top); y <= Math.min(picture.height - height, top + side - 1); y++) {
    for (let x = Math.max(0, left); x <= Math.min(picture.width - width, left + side - 1); x++) {
      const score = scoreAt(picture, pattern, { x, y });
      if (score > best.score) best = { box: { x, y, width, height }, score };
    }
  }
  return best;
}

function withoutOverlaps(matches: TemplateMatch[]): TemplateMatch[] {
  const kept: TemplateMatch[] = [];
  for (const match of matches.sort((a, b) => b.score - a.score)) {
    if (kept.length === MOST_MATCHES) break;
    if (!kept.some(({ box }) => contains(box, centre(match.box)))) kept.push(match);
  }
  return kept;
}
