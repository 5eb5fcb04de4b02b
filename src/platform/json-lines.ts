// Files with one JSON object on each line, which are only appended to: sessions, undo journals and the audit log.
import { constants, readFileSync, readSync, writeFileSync } from "node:fs";
import { unlessMissing } from "./errors.ts";
import { withRegularFile } from "./regular-file.ts";

const LINE_FEED = 0x0a;

/** The text of a whole file, for `writeAtomic`. */
export function toJsonLines(records: readonly object[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

/**
 * Appends records, creating the file but not its folder. It throws the system's error unless every byte was written.
 * After a line that a crash or a full disk cut short, it starts a new line, so that only the torn record is lost.
 */
export function appendJsonLines(path: string, records: readonly object[]): void {
  withRegularFile(path, constants.O_RDWR | constants.O_APPEND | constants.O_CREAT, (descriptor, size) => {
    const isTorn = size > 0 && readAt(descriptor, size - 1, 1)[0] !== LINE_FEED;
    // Unlike writeSync, this goes on after a short write, and so meets the error that caused it.
    writeFileSync(descriptor, (isTorn ? "\n" : "") + toJsonLines(records));
  });
}

/**
 * The records of a file, or of its first `maxBytes`. A missing file has none, and a torn line is left out.
 * The caller checks their version.
 */
export function readJsonLines<T extends object>(path: string, maxBytes?: number): T[] {
  const read = (descriptor: number): Buffer =>
    maxBytes === undefined ? readFileSync(descriptor) : readAt(descriptor, 0, maxBytes);
  const bytes = unlessMissing(() => withRegularFile(path, constants.O_RDONLY, read)) ?? Buffer.alloc(0);
  const records: T[] = [];
  // Each line is decoded by itself, because a session with pictures can be longer than a string may be.
  for (let start = 0; start < bytes.length; ) {
    const lineFeed = bytes.indexOf(LINE_FEED, start);
    const end = lineFeed < 0 ? bytes.length : lineFeed;
    const record = parseRecord(bytes.toString("utf8", start, end));
    if (record) records.push(record as T);
    start = end + 1;
  }
  return records;
}

function readAt(descriptor: number, position: number, length: number): Buffer {
  const buffer = Buffer.alloc(length);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
}

function parseRecord(line: string): object | undefined {
  try {
    // Trimming also drops the byte order mark that an editor may have added.
    const value: unknown = JSON.parse(line.trim());
    return typeof value === "object" && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
