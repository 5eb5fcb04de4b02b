import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { Failure } from "../../src/platform/errors.ts";
import { decodeText, encodingOf, withoutCutCharacter } from "../../src/platform/text.ts";
import { lineEndNear } from "./edit/lines.ts";
import { type EditRequest, type Replacement, replaceText } from "./edit/replace.ts";

/** A file's new content. */
export interface Recoded {
  bytes: Buffer;
  /** The text before and after, as a person should see it. */
  before: string;
  after: string;
  /** The encoding that was written, where it is `files.encoding` rather than Unicode. */
  legacy?: string;
}

interface Decoded {
  text: string;
  encoding: string;
  bom: Buffer;
  /** The start of a character that UTF-8 was cut off in. */
  cut: Buffer;
  /** Whether the text gives the same bytes again. */
  isLossless: boolean;
}

function decode(bytes: Buffer, legacy: string): Decoded {
  const encoding = encodingOf(bytes, legacy);
  const whole = encoding === "utf-8" ? bytes.subarray(0, withoutCutCharacter(bytes).length) : bytes;
  const mark = iconv.encode("", encoding, { addBOM: true });
  const bom = bytes.subarray(0, mark.length).equals(mark) ? mark : Buffer.alloc(0);
  const cut = bytes.subarray(whole.length);
  if (encoding === "utf-8")
    return { text: whole.toString("utf8", bom.length), encoding, bom, cut, isLossless: isUtf8(whole) };
  const text = new TextDecoder(encoding).decode(whole);
  let at = bom.length;
  for (const piece of encodedPieces(text, encoding)) {
    if (!piece.equals(whole.subarray(at, at + piece.length))) break;
    at += piece.length;
  }
  return { text, encoding, bom, cut, isLossless: at === whole.length };
}

function encode(text: string, encoding: string, bom: Buffer, cut: Buffer = Buffer.alloc(0)): Buffer {
  if (encoding === "utf-8" && bom.length + cut.length === 0) return Buffer.from(text);
  return Buffer.concat([bom, ...encodedPieces(text, encoding), cut]);
}

/** In pieces, because the encoder sets aside four bytes for each character. */
function* encodedPieces(text: string, encoding: string): Generator<Buffer> {
  const encoder = iconv.getEncoder(encoding, { addBOM: false });
  for (let start = 0; start < text.length; ) {
    let end = start + 65_536;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    yield encoder.write(text.slice(start, end));
    start = end;
  }
  yield encoder.end() ?? Buffer.alloc(0);
}

/** An encoder writes a question mark for what it lacks, which would lose the character without a word. */
function checkEncodable(text: string, encoding: string): void {
  if (!legacyOf(encoding)) return;
  const decoder = new TextDecoder(encoding);
  const character = [...new Set(text)].find((given) => decoder.decode(iconv.encode(given, encoding)) !== given);
  if (character) throw new Failure("files.character_not_in_encoding", { character, encoding });
}

const legacyOf = (encoding: string): string | undefined => (encoding.startsWith("utf-") ? undefined : encoding);

/** An edit that leaves every other byte as it was, or is refused. */
export function editBytes(earlier: Buffer, edit: EditRequest, legacy: string): Recoded & Omit<Replacement, "text"> {
  const { text: before, encoding, bom, cut, isLossless } = decode(earlier, legacy);
  if (isLossless) {
    const { text: after, ...found } = replaceText(before, edit);
    checkEncodable(edit.to, encoding);
    const bytes = encode(after, encoding, bom, cut);
    return { ...found, bytes, before, after, legacy: legacyOf(encoding) };
  }
  // The encoding is unknown or mixed, but ASCII is the same in all that it could be.
  if (/\P{ASCII}/u.test(edit.from + edit.to) || earlier.includes(0)) {
    throw new Failure("files.unknown_encoding", { encoding: legacy });
  }
  const { text, ...found } = replaceText(earlier.toString("latin1"), { ...edit, rawBytes: true });
  const bytes = Buffer.from(text, "latin1");
  return { ...found, bytes, before, after: decodeText(bytes, legacy) };
}

/** New content for an existing file, in its encoding and with its line ends. */
export function rewriteBytes(earlier: Buffer, content: string, legacy: string): Recoded {
  const { text: before, encoding, bom, isLossless } = decode(earlier, legacy);
  const ended = before.includes("\n") ? content.replace(/\r?\n/g, lineEndNear(before, 0)) : content;
  if (!isLossless) return { bytes: Buffer.from(ended), before, after: ended };
  const after = ended.replace(/^\ufeff/, "");
  checkEncodable(after, encoding);
  const bytes = encode(after, encoding, bom);
  return { bytes, before, after, legacy: legacyOf(encoding) };
}
