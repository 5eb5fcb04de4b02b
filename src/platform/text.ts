import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/** A fixed rule, because statistical detectors read a short Chinese comment as Latin-1 or Shift JIS. */
export function encodingOf(bytes: Uint8Array): string {
  return getBOMEncoding(bytes) ?? (isUtf8(bytes) ? "utf-8" : "gb18030");
}

/** The one way that bytes become text. The BOM is dropped; line ends are kept. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

export function readText(path: string): string {
  return decodeText(readFileSync(path));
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
