import type { Box, Pixels, Point } from "../platform/pixels.ts";

/** A stretch along one axis. */
export interface Span {
  from: number;
  to: number;
}

export function centre(box: Box): Point {
  return { x: box.x + Math.floor(box.width / 2), y: box.y + Math.floor(box.height / 2) };
}

export function shift(box: Box, by: Point): Box {
  return { x: box.x + by.x, y: box.y + by.y, width: box.width, height: box.height };
}

export function grow(box: Box, by: number): Box {
  return { x: box.x - by, y: box.y - by, width: box.width + 2 * by, height: box.height + 2 * by };
}

export function right(box: Box): number {
  return box.x + box.width;
}

export function bottom(box: Box): number {
  return box.y + box.height;
}

export function contains(box: Box, point: Point): boolean {
  return point.x >= box.x && point.x < right(box) && point.y >= box.y && point.y < bottom(box);
}

/** The smallest box around one or more boxes. */
export function union(boxes: readonly Box[]): Box {
  return boxes.reduce((a, b) => {
    const x = Math.min(a.x, b.x);
    const y = Math.min(a.y, b.y);
    return { x, y, width: Math.max(right(a), right(b)) - x, height: Math.max(bottom(a), bottom(b)) - y };
  });
}

export function intersect(a: Box, b: Box): Box | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(right(a), right(b)) - x;
  const height = Math.min(bottom(a), bottom(b)) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** The part of a box that lies in a picture. It has no size where there is none. */
export function clip(box: Box, { width, height }: { width: number; height: number }): Box {
  return intersect(box, { x: 0, y: 0, width, height }) ?? { x: 0, y: 0, width: 0, height: 0 };
}

export function crop(pixels: Pixels, box: Box): Pixels {
  const { x, y, width, height } = clip(box, pixels);
  const data = new Uint8Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * pixels.width + x) * 4;
    data.set(pixels.data.subarray(start, start + width * 4), row * width * 4);
  }
  return { width, height, data };
}

export function fill(pixels: Pixels, box: Box, colour: readonly [number, number, number]): void {
  const { x, y, width, height } = clip(box, pixels);
  const row = Buffer.alloc(width * 4, Uint8Array.of(...colour, 255));
  for (let top = y; top < y + height; top++) pixels.data.set(row, (top * pixels.width + x) * 4);
}

/** Whether a picture is one flat colour, as the capture of a locked desktop is. */
export function isBlank({ data }: Pixels): boolean {
  return Buffer.compare(data.subarray(4), data.subarray(0, -4)) === 0;
}
