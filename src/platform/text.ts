import { isAscii, isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { readRegularFile } from "./regular-file.ts";

/** The default of `files.encoding`. */
export const LEGACY_ENCODING = "gb18030";

/**
 * A BOM decides, then valid UTF-8, and all else is `legacy`. The rule is fixed, because statistical detectors read a
 * short Chinese comment as Latin-1 or Shift JIS.
 */
export function encodingOf(bytes: Uint8Array, legacy = LEGACY_ENCODING): string {
  const whole = withoutCutCharacter(bytes);
  // After nothing but ASCII, the last bytes are as likely a whole legacy character, such as the é of café.
  const isCutUtf8 = whole.length < bytes.length && isUtf8(whole) && !isAscii(whole);
  return getBOMEncoding(bytes) ?? (isCutUtf8 || isUtf8(bytes) ? "utf-8" : legacy);
}

/** Leaves off an unfinished UTF-8 character at the end, such as a log has while it is being written. */
export function withoutCutCharacter(bytes: Uint8Array): Uint8Array {
  const end = String.fromCharCode(...bytes.subarray(-3));
  const cut = /([\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/.exec(end)?.[0] ?? "";
  return bytes.subarray(0, bytes.length - cut.length);
}

/** A space, a line break or ASCII punctuation below "0", none of which UTF-8 or GB18030 uses inside a character. */
export function isBetweenCharacters(byte: number): boolean {
  return byte < 0x30;
}

/** The one way that bytes become text. The BOM is dropped; line ends are kept. */
export function decodeText(bytes: Uint8Array, legacy?: string): string {
  return new TextDecoder(encodingOf(bytes, legacy)).decode(bytes);
}

/** Refuses a pipe or a device, since reading one may never end. */
export function readText(path: string, legacy?: string): string {
  return decodeText(readRegularFile(path), legacy);
}

/** Makes control characters visible, so that a terminal shows an escape sequence instead of obeying it. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `\\u{${code.toString(16)}}`;
  });
}

/** One line of at most `length` characters. */
export function oneLine(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length <= length ? line : `${line.slice(0, length - 1).toWellFormed()}…`;
}

export { plural } from "../messages/words.ts";
