import { createReadStream, readFileSync } from "node:fs";
import { extname } from "node:path";
import prettyBytes from "pretty-bytes";
import * as z from "zod";
import { Failure } from "../../src/platform/errors.ts";
import { outputLimit } from "../../src/platform/output.ts";
import { decodeText, encodingOf } from "../../src/platform/text.ts";
import { type CallContext, defineTool, type ToolOutput } from "../kit/tool.ts";
import { excerptOf } from "./excerpt.ts";
import { authorizeRead, existingFile, locate, type Place } from "./locate.ts";
import { MAX_EDIT_BYTES, remember } from "./seen.ts";

const MAX_LINES = 2000;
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
    const room = outputLimit(context.config.model.contextWindow);
    const window = { first: offset || 1, limit, room, bare: context.small };
    if (size > MAX_EDIT_BYTES) return (await excerptOf(place.name, piecesOf(place.path, context), window)).text;
    const bytes = readFileSync(place.path);
    const { text, shown } = await excerptOf(place.name, [decodeText(bytes, context.config.files.encoding)], window);
    remember(place.path, bytes, shown, context);
    return text;
  },
});

function readImage({ path, name }: Place, size: number, type: string): ToolOutput {
  if (size > MAX_IMAGE_BYTES) {
    throw new Failure("files.image_too_large", { name, size: prettyBytes(size), limit: prettyBytes(MAX_IMAGE_BYTES) });
  }
  const bytes = readFileSync(path);
  // A provider refuses a wrong type, and the image would stay in the history and spoil every later request.
  const found =
    /^(?:.(?<png>PNG)|(?<jpeg>\xff\xd8)|(?<gif>GIF8)|RIFF.{4}(?<webp>WEBP))/s.exec(bytes.toString("latin1", 0, 12))
      ?.groups ?? {};
  const real = Object.keys(found).find((key) => found[key]);
  if (!real) throw new Failure("files.not_an_image", { name, type });
  return {
    text: `${name}, ${prettyBytes(size)}`,
    images: [{ data: bytes.toString("base64"), mimeType: `image/${real}` }],
  };
}

async function* piecesOf(path: string, { signal, config }: CallContext): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20, signal }) as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(
      encodingOf(chunk.subarray(0, chunk.lastIndexOf(0x0a) + 1 || undefined), config.files.encoding),
    );
    yield decoder.decode(chunk, { stream: true });
  }
}
