import type { Box, Pixels } from "../../platform/pixels.ts";
import { type Line, type ReadOptions, readLines } from "../../vision/ocr.ts";
import { centre, contains, crop, fill, grow, isBlank, shift } from "../../vision/pixels.ts";
import { toLine } from "../../vision/words.ts";
import { findCaret, findFrames } from "./controls.ts";

/** The lines of a window, and the frames of its fields and buttons. */
export async function readWindow(captured: Pixels, options: ReadOptions): Promise<{ lines: Line[]; frames: Box[] }> {
  const frames = findFrames(captured, options.scale);
  const pixels = withoutCarets(captured, frames, options.scale);
  const lines = await readLines(pixels, options);
  // Text that nearly touches a focus ring is taken for a part of it, so a frame that seems empty is read again alone.
  for (const frame of frames.filter((one) => !lines.some(({ box }) => contains(one, centre(box))))) {
    const inner = grow(frame, -Math.ceil(options.scale));
    const inside = crop(pixels, inner);
    for (const { words } of isBlank(inside) ? [] : await readLines(inside, options)) {
      lines.push(toLine(words.map((word) => ({ ...word, box: shift(word.box, inner) }))));
    }
  }
  return { lines, frames };
}

function withoutCarets(pixels: Pixels, frames: Box[], scale: number): Pixels {
  const carets = frames.flatMap((frame) => findCaret(pixels, frame, scale) ?? []);
  if (carets.length === 0) return pixels;
  const copy = { ...pixels, data: Uint8Array.from(pixels.data) };
  for (const caret of carets) {
    const at = (caret.y * pixels.width + caret.x + caret.width + 1) * 4;
    const [red = 0, green = 0, blue = 0] = pixels.data.subarray(at, at + 3);
    fill(copy, caret, [red, green, blue]);
  }
  return copy;
}
