import type { Box, Pixels } from "../platform/pixels.ts";
import { clip, grow } from "./pixels.ts";

const GRADIENT = 13;

/** One byte a pixel: a grey picture, or one channel of a coloured one. */
export interface Plane {
  width: number;
  height: number;
  data: Uint8Array;
}

export function blankPlane(width: number, height: number): Plane {
  return { width, height, data: new Uint8Array(width * height) };
}

/** Whether row `y` is the same as the one above it. Most rows of a window are, and need no closer look. */
export function repeatsRow(data: Uint8Array, rowBytes: number, y: number): boolean {
  const start = y * rowBytes;
  return y > 0 && Buffer.compare(data.subarray(start - rowBytes, start), data.subarray(start, start + rowBytes)) === 0;
}

export function toGrey({ width, height, data }: Pixels): Plane {
  const grey = new Uint8Array(width * height);
  const words = new DataView(data.buffer, data.byteOffset, data.byteLength);
  for (let y = 0; y < height; y++) {
    if (repeatsRow(data, width * 4, y)) {
      grey.copyWithin(y * width, (y - 1) * width, y * width);
      continue;
    }
    for (let at = y * width, end = at + width; at < end; at++) {
      const pixel = words.getUint32(at * 4, true);
      grey[at] = ((pixel & 255) * 77 + ((pixel >> 8) & 255) * 150 + ((pixel >> 16) & 255) * 29) >> 8;
    }
  }
  return { width, height, data: grey };
}

export function channel({ width, height, data }: Pixels, index: number): Plane {
  const plane = blankPlane(width, height);
  for (let at = 0; at < plane.data.length; at++) plane.data[at] = data[at * 4 + index] as number;
  return plane;
}

export function cropPlane(plane: Plane, box: Box): Plane {
  const { x, y, width, height } = clip(box, plane);
  const part = blankPlane(width, height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * plane.width + x;
    part.data.set(plane.data.subarray(start, start + width), row * width);
  }
  return part;
}

export function fillPlane(plane: Plane, box: Box, value: number): void {
  const { x, y, width, height } = clip(box, plane);
  for (let row = y; row < y + height; row++)
    plane.data.fill(value, row * plane.width + x, row * plane.width + x + width);
}

/** The ink in `box`, with a margin in the colour of its paper, so that nothing around it is in the picture. */
export function stripOf(plane: Plane, box: Box): Plane {
  const ink = cropPlane(plane, box);
  const around = cropPlane(plane, grow(box, 2));
  const strip = blankPlane(ink.width + 2, ink.height + 2);
  strip.data.fill(commonestIn(around));
  for (let y = 0; y < ink.height; y++) {
    strip.data.set(ink.data.subarray(y * ink.width, (y + 1) * ink.width), (y + 1) * strip.width + 1);
  }
  return strip;
}

/** The commonest grey, which is the paper's. */
export function commonestIn({ data }: Plane): number {
  const counts = new Uint32Array(256);
  for (let at = 0; at < data.length; at++) (counts[data[at] as number] as number)++;
  // A gradient spreads the paper over several greys, which together outnumber the ink.
  let best = { to: 0, sum: 0 };
  for (let to = 0, sum = 0; to < 256; to++) {
    sum += (counts[to] as number) - (counts[to - GRADIENT] ?? 0);
    if (sum > best.sum) best = { to, sum };
  }
  const from = Math.max(0, best.to - GRADIENT + 1);
  const band = counts.subarray(from, best.to + 1);
  return from + band.indexOf(Math.max(...band));
}

/** Bicubic. The planes here are a line of text or an icon, too small to be worth a trip through a library. */
export function resize(plane: Plane, width: number, height: number): Plane {
  return resizeRowsAndTurn(resizeRowsAndTurn(plane, width), height);
}

function resizeRowsAndTurn({ width, height, data }: Plane, length: number): Plane {
  const turned = new Uint8ClampedArray(length * height);
  const step = width / length;
  const spread = Math.max(1, step);
  const weights = new Float32Array(Math.ceil(4 * spread) + 1);
  for (let x = 0; x < length; x++) {
    const middle = (x + 0.5) * step - 0.5;
    const first = Math.max(0, Math.ceil(middle - 2 * spread));
    const count = Math.min(width - 1, Math.floor(middle + 2 * spread)) - first + 1;
    let total = 0;
    for (let tap = 0; tap < count; tap++) {
      weights[tap] = cubic(Math.abs(first + tap - middle) / spread);
      total += weights[tap] as number;
    }
    for (let y = 0; y < height; y++) {
      let sum = 0;
      for (let tap = 0; tap < count; tap++) sum += (weights[tap] as number) * (data[y * width + first + tap] as number);
      turned[x * height + y] = sum / total;
    }
  }
  return { width: height, height: length, data: new Uint8Array(turned.buffer) };
}

function cubic(distance: number): number {
  if (distance < 1) return (1.5 * distance - 2.5) * distance * distance + 1;
  return distance < 2 ? ((-0.5 * distance + 2.5) * distance - 4) * distance + 2 : 0;
}

/** Grey and smaller by a whole factor, in one pass over the pixels. */
export function shrinkToGrey(pixels: Pixels, factor: number): Plane {
  const small = blankPlane(Math.floor(pixels.width / factor), Math.floor(pixels.height / factor));
  const words = new DataView(pixels.data.buffer, pixels.data.byteOffset, pixels.data.byteLength);
  const stride = pixels.width * 4;
  const divisor = 256 * factor * factor;
  for (let y = 0, out = 0; y < small.height; y++) {
    for (let x = 0; x < small.width; x++) {
      // Red and blue are added up side by side, in the two halves of one number.
      let redBlue = 0;
      let green = 0;
      for (let row = 0, start = (y * stride + x * 4) * factor; row < factor; row++, start += stride) {
        for (let at = start; at < start + factor * 4; at += 4) {
          const pixel = words.getInt32(at, true);
          redBlue += pixel & 0xff00ff;
          green += (pixel >> 8) & 255;
        }
      }
      small.data[out++] = ((redBlue & 0xffff) * 77 + green * 150 + (redBlue >> 16) * 29) / divisor;
    }
  }
  return small;
}

/** The mean of each two by two pixels. A shrunken picture then looks much the same wherever its grid happened to fall. */
export function soften({ width, height, data }: Plane): Plane {
  const soft = blankPlane(width - 1, height - 1);
  for (let y = 0, out = 0; y < soft.height; y++) {
    for (let at = y * width; at < (y + 1) * width - 1; at++) {
      const upper = (data[at] as number) + (data[at + 1] as number);
      soft.data[out++] = (upper + (data[at + width] as number) + (data[at + width + 1] as number)) >> 2;
    }
  }
  return soft;
}
