// Turns a cut-out line of any colours into what Tesseract was trained on: black print on white.
import { takeBlobs } from "./blobs.ts";
import { bottom, right } from "./pixels.ts";
import { blankPlane, cropPlane, type Plane, resize } from "./plane.ts";

const SOLID = 100;

/** 0 is the background and 255 the fullest ink, whether the text is light or dark. */
export function toInk({ width, height, data }: Plane): Plane {
  const paper = paperOf({ width, height, data });
  let darker = 0;
  let lighter = 0;
  let least = 255;
  let most = 0;
  for (const value of data) {
    if (value < paper) darker += paper - value;
    else lighter += value - paper;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  const range = (darker > lighter ? least : most) - paper || 1;
  const tones = Uint8ClampedArray.from({ length: 256 }, (_, value) => ((value - paper) * 255) / range);
  return { width, height, data: new Uint8Array(data).map((value) => tones[value] as number) };
}

/** The median of the outermost pixels. */
function paperOf({ width, height, data }: Plane): number {
  const rim = [...data.subarray(0, width), ...data.subarray(-width)];
  for (let y = 0; y < height; y++) rim.push(data[y * width] as number, data[(y + 1) * width - 1] as number);
  return Uint8Array.from(rim).sort()[rim.length >> 1] as number;
}

/** Erases the underline of a menu's access key, with which an F would read as an E. */
export function eraseUnderlines(ink: Plane): void {
  const blobs = takeBlobs({ ...ink, data: ink.data.map((value) => (value > SOLID ? 1 : 0)) });
  for (const bar of blobs) {
    const isBar = bar.height <= Math.max(1, ink.height / 9) && bar.width >= 3 && bar.width < 0.7 * ink.height;
    if (!isBar || bar.y < 0.7 * ink.height) continue;
    const above = blobs.filter((blob) => blob.x < right(bar) - 1 && right(blob) > bar.x + 1 && bottom(blob) <= bar.y);
    if (!above.some((blob) => blob.height >= 0.35 * ink.height && blob.width <= bar.width + 2)) continue;
    for (let y = bar.y; y <= Math.min(bottom(bar), ink.height - 1); y++) {
      ink.data.fill(0, y * ink.width + Math.max(0, bar.x - 1), y * ink.width + Math.min(ink.width, right(bar) + 1));
    }
  }
}

/** The share of inked columns that cross four strokes or more. Latin letters hardly ever do. */
export function intricacy({ width, height, data }: Plane): number {
  let inked = 0;
  let intricate = 0;
  for (let x = 0; x < width; x++) {
    let strokes = 0;
    for (let y = 1; y < height; y++) {
      if ((data[y * width + x] as number) > SOLID && (data[(y - 1) * width + x] as number) <= SOLID) strokes++;
    }
    if (strokes > 0) inked++;
    if (strokes > 3) intricate++;
  }
  return intricate / (inked || 1);
}

export interface Typesetting {
  /** Of the page, in pixels. */
  height: number;
  /** The share of that height which the ink takes. */
  fill: number;
  /** Below 1, the letters are narrowed, which is quicker to read. */
  stretch: number;
  contrast: number;
  sharpen?: number;
}

/** Lays the ink on a white page. It has no side margins: the engine would read quotation marks into them. */
export function toPage(ink: Plane, { height, fill, stretch, contrast, sharpen }: Typesetting): Plane {
  const hasInk = (y: number) => ink.data.subarray(y * ink.width, (y + 1) * ink.width).some((value) => value > SOLID);
  const rows = Array.from({ length: ink.height }, (_, y) => hasInk(y));
  const top = Math.max(0, rows.indexOf(true) - 1);
  const trimmed = cropPlane(ink, { x: 0, y: top, width: ink.width, height: rows.lastIndexOf(true) + 2 - top });
  const zoom = Math.min((height * fill) / Math.max(trimmed.height - 2, 7), height / trimmed.height);
  const text = resize(
    sharpen ? sharpened(trimmed, sharpen) : trimmed,
    Math.ceil(trimmed.width * zoom * stretch),
    Math.round(trimmed.height * zoom),
  );
  const page = blankPlane(text.width, height);
  const tones = Uint8ClampedArray.from({ length: 256 }, (_, value) => 127.5 - (value - 127.5) * contrast);
  page.data.fill(255).set(
    text.data.map((value) => tones[value] as number),
    ((height - text.height) >> 1) * text.width,
  );
  return page;
}

function sharpened({ width, height, data }: Plane, amount: number): Plane {
  const sharp = Uint8ClampedArray.from(data, (value, at) => {
    const around = (data[at - 1] ?? 0) + (data[at + 1] ?? 0) + (data[at - width] ?? 0) + (data[at + width] ?? 0);
    return value + amount * (value - around / 4);
  });
  return { width, height, data: new Uint8Array(sharp.buffer) };
}
