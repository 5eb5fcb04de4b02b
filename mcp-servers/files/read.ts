import { createReadStream, readFileSync } from "node:fs";
import { extname } from "node:path";
import prettyBytes from "pretty-bytes";
import * as z from "zod";
import { Failure } from "../../src/platform/errors.ts";
import { outputLimit } from "../../src/platform/output.ts";
import { decodeText, encodingOf, plural } from "../../src/platform/text.ts";
import { defineTool, type ToolOutput } from "../kit/tool.ts";
import { authorizeRead, existingFile, locate, type Place } from "./locate.ts";
import { MAX_EDIT_BYTES, remember } from "./seen.ts";

const MAX_LINES = 2000;
const MAX_LINE_CHARACTERS = 2000;
const MAX_IMAGE_BYTES = 3_700_000;
const IMAGE_TYPES: Record<string, string> = {
  ".png": "png",
  ".jpg": "jpeg",
  ".jpeg": "jpeg",
  ".gif": "gif",
  ".webp": "webp",
};

export const read = defineTool({
  name: "read",
  description: "Read a text file, with line numbers, or an image.",
  group: "read",
  kind: "read",
  authorizes: true,
  input: z.object({
    path: z.string(),
    offset: z.int().min(0).optional().describe("first line, from 1"),
    limit: z.int().min(1).optional().describe("lines"),
  }),
  async run({ path, offset, limit = MAX_LINES }, context) {
    const place = locate(path, context);
    await authorizeRead(place, context);
    const { size } = existingFile(place, context);
    const imageType = IMAGE_TYPES[extname(place.path).toLowerCase()];
    if (imageType) return readImage(place, size, imageType);
    const window = { first: offset || 1, limit, room: outputLimit(context.config.model.contextWindow) };
    if (size > MAX_EDIT_BYTES) return numbered(place, piecesOf(place.path, context.signal), window);
    const bytes = readFileSync(place.path);
    remember(place.path, bytes);
    return numbered(place, [decodeText(bytes)], window);
  },
});

function readImage({ path, name }: Place, size: number, type: string): ToolOutput {
  if (size > MAX_IMAGE_BYTES)
    throw new Failure(
      `${name} is ${prettyBytes(size)}, over the limit of ${prettyBytes(MAX_IMAGE_BYTES)} for an image. Shrink a copy.`,
    );
  const bytes = readFileSync(path);
  // A provider refuses a wrong type, and the image would stay in the history and spoil every later request.
  const found =
    /^(?:.(?<png>PNG)|(?<jpeg>\xff\xd8)|(?<gif>GIF8)|RIFF.{4}(?<webp>WEBP))/s.exec(bytes.toString("latin1", 0, 12))
      ?.groups ?? {};
  const real = Object.keys(found).find((key) => found[key]);
  if (!real) throw new Failure(`${name} is not really a ${type} image.`);
  return {
    text: `${name}, ${prettyBytes(size)}`,
    images: [{ data: bytes.toString("base64"), mimeType: `image/${real}` }],
  };
}

async function* piecesOf(path: string, signal: AbortSignal): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20, signal }) as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(encodingOf(chunk.subarray(0, chunk.lastIndexOf(0x0a) + 1)));
    yield decoder.decode(chunk, { stream: true });
  }
}

interface Window {
  first: number;
  limit: number;
  /** Characters. */
  room: number;
}

async function numbered(
  { name }: Place,
  pieces: AsyncIterable<string> | string[],
  { first, limit, room }: Window,
): Promise<string> {
  const shown: string[] = [];
  let [number, line, used] = [1, "", 0];
  const show = (): void => {
    const text =
      line.length > MAX_LINE_CHARACTERS ? `${line.slice(0, MAX_LINE_CHARACTERS)}[… line cut]` : line.replace(/\r$/, "");
    used += text.length + 8;
    if (used <= room || shown.length === 0) shown.push(`${number}\t${text}`);
  };
  for await (const piece of pieces) {
    if (number === 1 && piece.slice(0, 8000).includes("\0")) {
      throw new Failure(`${name} is not text: it holds NUL bytes. It is binary, or UTF-16 saved without a BOM.`);
    }
    for (let start = 0; start < piece.length; ) {
      if (shown.length >= limit || used > room)
        return `${shown.join("\n")}\n[More follows: read on with offset ${first + shown.length}.]`;
      const end = piece.indexOf("\n", start);
      if (number >= first && line.length <= MAX_LINE_CHARACTERS) line += piece.slice(start, end < 0 ? undefined : end);
      else line ||= " ";
      if (end < 0) break;
      if (number >= first) show();
      [number, line, start] = [number + 1, "", end + 1];
    }
  }
  if (line && number >= first) show();
  const total = line ? number : number - 1;
  if (shown.length === 0) return total === 0 ? `${name} is empty.` : `${name} has only ${plural(total, "line")}.`;
  return first + shown.length > total
    ? shown.join("\n")
    : `${shown.join("\n")}\n[More follows: read on with offset ${first + shown.length}.]`;
}
