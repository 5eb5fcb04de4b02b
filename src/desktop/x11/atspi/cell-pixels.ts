// What a spreadsheet's pixels say of a cell, where its accessible object may be out of date.
import { crc32 } from "node:zlib";
import type { Box, Pixels } from "../../../platform/pixels.ts";

function* rowsOf({ data, width }: Pixels, box: Box): Generator<Int32Array> {
  const words = new Int32Array(data.buffer);
  for (let y = box.y; y < box.y + box.height; y++) {
    yield words.subarray(y * width + box.x, y * width + box.x + box.width);
  }
}

export function checksumOf(pixels: Pixels, box: Box): number {
  return rowsOf(pixels, box).reduce((sum, row) => crc32(row, sum), 0);
}

/** Whether the box is one colour inside a frame that is `frame` pixels thick at most, and that shows on every side. */
export function isEmptyFrame(pixels: Pixels, box: Box, frame: number): boolean {
  const rows = [...rowsOf(pixels, box)];
  const middle = rows[box.height >> 1];
  const column = box.width >> 1;
  const paper = middle?.[column];
  const sides = [middle?.[0], middle?.at(-1), rows[0]?.[column], rows.at(-1)?.[column]];
  const inside = rows.slice(frame, -frame).map((row) => row.subarray(frame, -frame));
  return inside.length > 0 && !sides.includes(paper) && inside.every((row) => row.every((word) => word === paper));
}
