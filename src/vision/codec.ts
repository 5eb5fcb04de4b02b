import { readFile } from "node:fs/promises";
import { crc32 } from "node:zlib";
import type { Sharp } from "sharp";
import { codeOf, Failure, UsageError } from "../platform/errors.ts";
import type { Pixels } from "../platform/pixels.ts";
import type { Template } from "./template.ts";

const MAX_PIXELS = 8192 * 4320;
const FORMATS = ["png", "jpeg", "webp", "gif", "tiff"];
/** The keyword of a PNG text chunk. Its text is a format version and the display scale, such as "1 1.5". */
const KEYWORD = "Deskhand scale";
const VERSION = 1;
/** A PNG's signature and header chunk, after which any other chunk may stand. */
const HEADER_BYTES = 33;

export interface Image {
  pixels: Pixels;
  /** The display scale that it was taken at, where the file records one. */
  scale?: number;
}

interface Fit {
  /** Shrinks a larger picture until neither side is longer. */
  maxSide?: number;
}

async function loadSharp() {
  const { default: sharp } = await import("sharp");
  // No picture is used twice, so the cache and the pool of threads would only hold memory.
  sharp.cache(false);
  sharp.concurrency(1);
  return sharp;
}

export async function decodeImage(bytes: Uint8Array, path?: string): Promise<Image> {
  const sharp = await loadSharp();
  try {
    const image = sharp(bytes, { limitInputPixels: MAX_PIXELS, autoOrient: true, failOn: "error" });
    const { format, comments } = await image.metadata();
    if (!FORMATS.includes(format)) throw new Failure("desktop.picture_format", { format });
    const { data, info } = await image.toColourspace("srgb").ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    const pixels = { width: info.width, height: info.height, data };
    const note = comments?.find(({ keyword }) => keyword === KEYWORD);
    return note ? { pixels, scale: parseScale(note.text) } : { pixels };
  } catch (error) {
    throw new UsageError("desktop.picture_undecodable", { path, cause: error as Error, megapixels: MAX_PIXELS / 1e6 });
  }
}

function parseScale(note: string): number {
  const [version, scale = 0] = note.split(" ").map(Number);
  if (version !== VERSION) throw new Failure("desktop.picture_newer");
  if (!(scale >= 0.25 && scale <= 8)) throw new Failure("desktop.picture_scale_damaged");
  return scale;
}

export async function readImage(path: string): Promise<Image> {
  const bytes = await readFile(path).catch((error) => {
    if (codeOf(error) === "ENOENT") throw new Failure("desktop.no_picture", { path });
    throw new UsageError("desktop.picture_unreadable", { path, cause: error as Error });
  });
  return decodeImage(bytes, path);
}

export async function readTemplate(path: string): Promise<Template> {
  const { pixels, scale = 1 } = await readImage(path);
  return { pixels, scale };
}

export async function encodePng(pixels: Pixels, options: Fit & { scale?: number } = {}): Promise<Buffer> {
  const png = await (await open(pixels, options)).png({ compressionLevel: 2 }).toBuffer();
  if (options.scale === undefined) return png;
  const note = textChunk(`${KEYWORD}\0${VERSION} ${options.scale}`);
  return Buffer.concat([png.subarray(0, HEADER_BYTES), note, png.subarray(HEADER_BYTES)]);
}

export async function encodeWebp(pixels: Pixels, options: Fit = {}): Promise<Buffer> {
  return (await open(pixels, options)).webp({ quality: 80, effort: 0 }).toBuffer();
}

async function open({ width, height, data }: Pixels, { maxSide }: Fit): Promise<Sharp> {
  const image = (await loadSharp())(data, { raw: { width, height, channels: 4 } });
  return maxSide ? image.resize(maxSide, maxSide, { fit: "inside", withoutEnlargement: true }) : image;
}

/** sharp reads these, but cannot write them. The PNG's own density would not do: editors write 72 or 300 there. */
function textChunk(text: string): Buffer {
  const chunk = Buffer.from(`\0\0\0\0tEXt${text}\0\0\0\0`, "latin1");
  chunk.writeUInt32BE(text.length, 0);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}
