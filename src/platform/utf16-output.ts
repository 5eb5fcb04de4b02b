// Some Windows programs print UTF-16, as does any command that shows a file which PowerShell 5.1 wrote.

const LINE_FEED = 0x0a;
const MARKS = [
  { encoding: "utf-16le", bytes: Buffer.from([0xff, 0xfe]), lineEnd: Buffer.from([LINE_FEED, 0]) },
  { encoding: "utf-16be", bytes: Buffer.from([0xfe, 0xff]), lineEnd: Buffer.from([0, LINE_FEED]) },
];
type Mark = (typeof MARKS)[number];
/** An unfinished line waits for its end this long, and up to this size. */
const PATIENCE = { ms: 200, bytes: 64 * 1024 };

/**
 * Passes a stream on, with UTF-16 turned into UTF-8. That starts at a BOM at the start of a line. It ends where a line
 * ends in a single byte, which is the next program's output.
 */
export class Utf16Output {
  readonly #pass: (chunk: Buffer) => void;
  #held: Buffer = Buffer.alloc(0);
  #isAtLineStart = true;
  #inside: { mark: Mark; decoder: TextDecoder } | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(pass: (chunk: Buffer) => void) {
    this.#pass = (chunk) => void (chunk.length > 0 && pass(chunk));
  }

  add(chunk: Buffer): void {
    clearTimeout(this.#timer);
    this.#held = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    while (this.#inside ? this.#passUtf16Lines(this.#inside.mark) : this.#passUntilMark());
    if (this.#held.length > PATIENCE.bytes) this.flush();
    else if (this.#held.length > 0) this.#timer = setTimeout(() => this.flush(), PATIENCE.ms).unref();
  }

  /** Passes on the unfinished line. Call it at the end of the stream. */
  flush(): void {
    clearTimeout(this.#timer);
    const held = this.#held;
    const hasPlainLineEnd = held.length > PATIENCE.bytes ? held.includes(LINE_FEED) : held.at(-1) === LINE_FEED;
    if (this.#inside && !hasPlainLineEnd) this.#passDecoded(held.length - (held.length % 2));
    else this.#passPlain(held.length);
  }

  /** Returns whether it has reached a BOM. */
  #passUntilMark(): boolean {
    const found = this.#nextMark(this.#isAtLineStart);
    if (!found) {
      const last = this.#held.length - 1;
      const startsLine = last === 0 ? this.#isAtLineStart : this.#held[last - 1] === LINE_FEED;
      const mayBeHalfMark = startsLine && MARKS.some(({ bytes }) => bytes[0] === this.#held[last]);
      this.#passPlain(mayBeHalfMark ? last : last + 1);
      return false;
    }
    this.#passPlain(found.at);
    this.#inside = { mark: found.mark, decoder: new TextDecoder(found.mark.encoding, { ignoreBOM: true }) };
    return true;
  }

  /** Returns whether it has reached the end of the UTF-16. */
  #passUtf16Lines({ lineEnd }: Mark): boolean {
    const next = this.#nextMark(false);
    const before = this.#held.subarray(0, next?.at);
    let end = before.lastIndexOf(lineEnd);
    while (end % 2 === 1) end = before.lastIndexOf(lineEnd, end - 1);
    if (end >= 0) this.#passDecoded(end + lineEnd.length);
    if (next) this.#passPlain(before.length - (end >= 0 ? end + lineEnd.length : 0));
    return next !== undefined;
  }

  #nextMark(mayBeFirst: boolean): { at: number; mark: Mark } | undefined {
    const places = MARKS.map((mark) => {
      if (mayBeFirst && this.#held.subarray(0, 2).equals(mark.bytes)) return { at: 0, mark };
      const lineFeed = this.#held.indexOf(Buffer.from([LINE_FEED, ...mark.bytes]));
      return lineFeed < 0 ? undefined : { at: lineFeed + 1, mark };
    });
    return places.filter((place) => place !== undefined).sort((a, b) => a.at - b.at)[0];
  }

  #passDecoded(length: number): void {
    const text = this.#inside?.decoder.decode(this.#take(length), { stream: true }) ?? "";
    this.#pass(Buffer.from(text.replaceAll("\ufeff", "")));
  }

  #passPlain(length: number): void {
    this.#inside = undefined;
    const bytes = this.#take(length);
    if (length > 0) this.#isAtLineStart = bytes.at(-1) === LINE_FEED;
    this.#pass(bytes);
  }

  #take(length: number): Buffer {
    const taken = this.#held.subarray(0, length);
    this.#held = this.#held.subarray(length);
    return taken;
  }
}

/**
 * UTF-16 with no BOM is not decoded, since that would be a guess. But a NUL between CR and LF is of use to nobody, so
 * such lines lose their NULs, which leaves their ASCII legible.
 */
export function withoutUtf16Nuls(text: string): string {
  if (!text.includes("\r\0\n")) return text;
  const lines = text.split("\n");
  const isWide = (line = ""): boolean => line.endsWith("\r\0");
  return lines.map((line, at) => (isWide(line) || isWide(lines[at - 1]) ? line.replaceAll("\0", "") : line)).join("\n");
}
