import { appendFileSync, closeSync, openSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import prettyBytes from "pretty-bytes";
import { messageOf } from "../../src/platform/errors.ts";
import { gapNote, newOutputFile } from "../../src/platform/output.ts";
import { TellingLines, tellingNote } from "../../src/platform/telling-lines.ts";
import { decodeText, withoutCutCharacter } from "../../src/platform/text.ts";
import { withoutUtf16Nuls } from "../../src/platform/utf16-output.ts";

/** Past this the file stops growing. The command goes on, and its last lines are still shown. */
const MAX_FILE_BYTES = 2 * 1024 ** 3;

/** A command's output since it was last taken. Its two ends stay in memory; once it is longer, all goes to a file too. */
export class Capture {
  readonly #home: string;
  readonly #half: number;
  readonly #legacy: string;
  #head: Buffer = Buffer.alloc(0);
  #tail: Buffer = Buffer.alloc(0);
  #bytes = 0;
  #telling = new TellingLines();
  /** How many of the bytes were held back at the last take. */
  #waiting = 0;
  #file: { path: string; fd: number } | undefined;
  #fault: string | undefined;

  constructor(home: string, limit: number, legacyEncoding: string) {
    this.#legacy = legacyEncoding;
    this.#home = home;
    this.#half = Math.floor(limit / 2);
  }

  get isEmpty(): boolean {
    return this.#bytes === this.#waiting;
  }

  get lastLine(): string {
    const end = Buffer.concat([this.#head, this.#tail]).subarray(-400);
    const whole = withoutCutCharacter(end.subarray(Math.max(0, end.findIndex(startsCharacter))));
    return this.#decode(Buffer.from(whole)).trim().split("\n").at(-1) ?? "";
  }

  add(chunk: Buffer): void {
    this.#bytes += chunk.length;
    this.#telling.add(chunk);
    if (this.#bytes > this.#half * 2) this.#keep(chunk);
    const room = this.#half - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(room).subarray(-this.#half)]).subarray(-this.#half);
  }

  /** While more may come, half a character or half a colour code at the end waits for its other half. */
  take({ moreMayCome }: { moreMayCome: boolean }): string {
    const isLong = this.#bytes > this.#half * 2;
    const end = isLong ? this.#tail : Buffer.concat([this.#head, this.#tail]);
    const ready = moreMayCome ? finishedPart(end) : end;
    const text = isLong ? this.#withGap(ready) : this.#decode(ready);
    if (this.#file) closeSync(this.#file.fd);
    this.#head = Buffer.alloc(0);
    this.#tail = Buffer.alloc(0);
    this.#bytes = 0;
    this.#telling = new TellingLines();
    this.#file = undefined;
    this.#fault = undefined;
    this.add(end.subarray(ready.length));
    this.#waiting = this.#bytes;
    return text.trimEnd();
  }

  #keep(chunk: Buffer): void {
    if (this.#bytes > MAX_FILE_BYTES)
      this.#fault ??= `it is over the limit of ${prettyBytes(MAX_FILE_BYTES, { binary: true })}`;
    if (this.#fault) return;
    try {
      if (!this.#file) {
        const path = newOutputFile(this.#home);
        this.#file = { path, fd: openSync(path, "w") };
        appendFileSync(this.#file.fd, Buffer.concat([this.#head, this.#tail]));
      }
      appendFileSync(this.#file.fd, chunk);
    } catch (error) {
      this.#fault = messageOf(error);
    }
  }

  /** The cuts fall on line ends or, within one long line, between two characters. */
  #withGap(end: Buffer): string {
    const room = Math.floor(this.#half / 2);
    const tellingFrom = (offset: number): Buffer[] => this.#telling.between(offset, this.#bytes - this.#half / 2, room);
    // The lines that say what went wrong take their room from the start.
    const hasTelling = tellingFrom(this.#half - room).length > 0;
    const start = hasTelling ? this.#head.subarray(0, this.#half - room) : this.#head;
    const headEnd = start.lastIndexOf(0x0a);
    const tailStart = end.subarray(0, -1).indexOf(0x0a) + 1;
    const head = start.subarray(0, headEnd > start.length / 2 ? headEnd : start.findLastIndex(startsCharacter));
    const tail = end.subarray(tailStart > 0 && tailStart < this.#half / 2 ? tailStart : end.findIndex(startsCharacter));
    const amount = prettyBytes(this.#bytes - head.length - tail.length);
    const gap = gapNote(amount, this.#fault ? { fault: this.#fault } : { file: this.#file?.path ?? "" });
    const [first, last] = [this.#decode(head), this.#decode(tail)];
    const lines = hasTelling ? tellingFrom(head.length).map((line) => this.#decode(line)) : [];
    return first + gap + tellingNote(lines.filter((line) => !first.includes(line) && !last.includes(line))) + last;
  }

  /**
   * Line by line, since each program in a command picks its own encoding. Colour codes go, and a progress bar leaves
   * only its last state.
   */
  #decode(bytes: Buffer): string {
    const plain = (line: string): string =>
      stripVTControlCharacters(decodeText(Buffer.from(line, "latin1"), this.#legacy));
    const lastState = (line: string): string => line.split("\r").findLast((state) => /[^\0]/.test(state)) ?? "";
    const lines = withoutUtf16Nuls(bytes.toString("latin1")).split("\n");
    return lines.map((line) => lastState(plain(line))).join("\n");
  }
}

const startsCharacter = (byte: number): boolean => byte >> 6 !== 0b10;

/** Leaves off a UTF-8 character or an escape sequence that has only begun. */
function finishedPart(bytes: Buffer): Buffer {
  const lastEscape = bytes.lastIndexOf(0x1b);
  const isOpen = lastEscape >= 0 && /^(\[[\d;?]{0,40})?$/.test(bytes.toString("latin1", lastEscape + 1));
  return bytes.subarray(0, isOpen ? lastEscape : withoutCutCharacter(bytes).length);
}
