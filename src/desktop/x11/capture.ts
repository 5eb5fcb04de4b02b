import { crc32 } from "node:zlib";
import koffi from "koffi";
import { Failure } from "../../platform/errors.ts";
import type { Box, Pixels } from "../../platform/pixels.ts";
import { overlapOf } from "../boxes.ts";
import type { Connection } from "./connection.ts";
import { screenBox } from "./screen.ts";
import { idIn, libc, pointerIn, view, x, xext } from "./xlib.ts";

export const Z_PIXMAP = 2;
const OPAQUE = 0xff000000 | 0;
const REMOVE = 0;
const STATUS = 2;
const M_MMAP_THRESHOLD = -3;
const MADV_HUGEPAGE = 14;
const MADV_POPULATE_WRITE = 23;
const PAGE = 4096n;
/** From this size on, memory comes fresh from the system. */
const MAPPED_BYTES = 1 << 20;
const NEW_AND_PRIVATE = 0o1600;
/** A capture is compared with the last one in bands of this many rows. */
const BAND = 16;

interface Segment {
  /** A C `XShmSegmentInfo`. */
  info: Buffer;
  address: bigint;
  bytes: number;
}

/** Captures through memory that it shares with the server or, where that is on another machine, through the socket. */
export class Camera {
  readonly #server: Connection;
  #segment: Segment | undefined;
  #canShare: boolean;
  /** By capture: its place, and a checksum of each band of what the server gave. */
  readonly #prints = new WeakMap<Pixels, { place: string; sums: number[] }>();

  constructor(server: Connection) {
    this.#server = server;
    // By default glibc moves frames to its heap, where the holes between them grow to 90 MB.
    libc.mallopt(M_MMAP_THRESHOLD, MAPPED_BYTES);
    this.#canShare = server.name.startsWith(":") && server.extension("MIT-SHM") !== 0;
  }

  capture(box: Box, last?: Pixels): Pixels {
    const { width, height } = box;
    const part = overlapOf(box, screenBox(this.#server));
    const image = part && this.#grab(part);
    if (part && !image) throw new Failure("desktop.capture_refused");
    try {
      const source = part && image ? wordsOf(image, part) : new Int32Array();
      const print = { place: JSON.stringify([box, part]), sums: part ? sumsOf(source, part) : [] };
      const earlier = last && this.#prints.get(last);
      const isSame = (band: number) => earlier?.place === print.place && earlier.sums[band] === print.sums[band];
      // Fresh memory costs more than all the rest, and most captures show nothing new.
      if (last && earlier?.place === print.place && print.sums.every((_, band) => isSame(band))) return last;
      const words = uninitialisedWords(width * height);
      if (part?.width !== width || part.height !== height) words.fill(OPAQUE);
      // Copying a row that has not changed is much quicker than converting it again.
      const old = earlier && new Int32Array(last.data.buffer);
      for (let row = 0; part && row < part.height; row++) {
        const to = (part.y - box.y + row) * width + part.x - box.x;
        if (old && isSame(Math.floor(row / BAND))) words.set(old.subarray(to, to + part.width), to);
        else swapRedAndBlue(source, row * part.width, words, to, part.width);
      }
      const pixels = { width, height, data: new Uint8Array(words.buffer) };
      this.#prints.set(pixels, print);
      return pixels;
    } finally {
      if (image) x.XDestroyImage(image);
    }
  }

  close(): void {
    if (!this.#segment) return;
    if (this.#server.sync()) xext.XShmDetach(this.#server.display, this.#segment.info);
    libc.shmdt(this.#segment.address);
    this.#segment = undefined;
  }

  #grab({ x: left, y: top, width, height }: Box): bigint | undefined {
    const { display, root, screen } = this.#server;
    if (this.#canShare && (this.#segment?.bytes ?? 0) < width * height * 4) this.#share(width * height * 4);
    if (!this.#segment) return x.XGetImage(display, root, left, top, width, height, -1, Z_PIXMAP);
    const { address, info } = this.#segment;
    const visual = x.XDefaultVisual(display, screen);
    const depth = x.XDefaultDepth(display, screen);
    const image = xext.XShmCreateImage(display, visual, depth, Z_PIXMAP, address, info, width, height);
    if (xext.XShmGetImage(display, root, image, left, top, -1)) return image;
    x.XDestroyImage(image);
    return undefined;
  }

  #share(bytes: number): void {
    this.close();
    const id = libc.shmget(0, bytes, NEW_AND_PRIVATE);
    this.#canShare = id >= 0;
    if (id < 0) return;
    const info = Buffer.alloc(32);
    const status = Buffer.alloc(112);
    const address = libc.shmat(id, null, 0);
    info.writeInt32LE(id, 8);
    info.writeBigUInt64LE(address, 16);
    this.#segment = { info, address, bytes };
    xext.XShmAttach(this.#server.display, info);
    this.#server.sync();
    libc.shmctl(id, STATUS, status);
    // Marked for removal, the segment is freed when its last user detaches or dies.
    libc.shmctl(id, REMOVE, null);
    // The server cannot attach a segment that was made inside a container.
    this.#canShare = idIn(status, 88) === 2;
    if (!this.#canShare) this.close();
  }
}

/** For a caller that writes every word. A fault for each fresh page would cost more than filling it. */
function uninitialisedWords(count: number): Int32Array {
  const bytes = Buffer.allocUnsafeSlow(count * 4);
  if (bytes.length >= MAPPED_BYTES) {
    const start = (koffi.address(bytes) / PAGE) * PAGE;
    // Neither changes any content, and a kernel that lacks one only refuses it.
    for (const advice of [MADV_HUGEPAGE, MADV_POPULATE_WRITE]) libc.madvise(start, bytes.length, advice);
  }
  return new Int32Array(bytes.buffer);
}

function sumsOf(words: Int32Array, { width, height }: Box): number[] {
  const size = BAND * width;
  return Array.from({ length: Math.ceil(height / BAND) }, (_, at) => crc32(words.subarray(at * size, (at + 1) * size)));
}

function wordsOf(image: bigint, { width, height }: Box): Int32Array {
  const header = view(image, 80);
  if (idIn(header, 48) !== 32 || idIn(header, 56) !== 0xff0000) {
    throw new Failure("desktop.colour_depth", { bits: idIn(header, 40) });
  }
  return new Int32Array(koffi.view(pointerIn(header, 16), width * height * 4));
}

/** Turns the server's BGRX into opaque RGBA, or back. */
export function swapRedAndBlue(source: Int32Array, from: number, target: Int32Array, to: number, count: number): void {
  for (let at = 0; at < count; at++) {
    const word = source[from + at] as number;
    target[to + at] = OPAQUE | ((word & 0xff) << 16) | (word & 0xff00) | ((word >> 16) & 0xff);
  }
}
