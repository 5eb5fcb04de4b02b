import { imageMeta } from "image-meta";
import type { Endpoint } from "./endpoint.ts";
import type { Image, Message } from "./types.ts";

export type Sight = Pick<Endpoint, "vision" | "protocol" | "name">;

/** Claude's limits. Sizes are in base64, and a request's 32 MB must hold its text too. */
const CLAUDE = {
  imageSize: 5 * 1024 * 1024,
  totalSize: 24_000_000,
  side: 8000,
  count: 100,
  /** With an image above `sideOfMany` among them, only `countOfLarge` are allowed. */
  sideOfMany: 2000,
  countOfLarge: 20,
};
/** Old images go several at a time, since each change to the history spoils the provider's cache. */
const DROPPED_AT_ONCE = 5;

/** The images not to send, each with its reason. One that the provider refuses would spoil every later request. */
export function imagesLeftOut(messages: readonly Message[], model: Sight): Map<Image, string> {
  const isClaude = model.protocol === "anthropic" || /claude/i.test(model.name);
  const leftOut = new Map<Image, string>();
  const kept: Image[] = [];
  for (const image of messages.flatMap((message) => (message.role === "assistant" ? [] : (message.images ?? [])))) {
    const reason = whyUnfit(image, model) ?? (isClaude ? whyUnfitForClaude(image) : undefined);
    if (reason) leftOut.set(image, reason);
    else kept.push(image);
  }
  while (isClaude && !fitTogether(kept)) {
    for (const image of kept.splice(0, Math.min(DROPPED_AT_ONCE, kept.length - 1))) {
      leftOut.set(image, "newer images took its place");
    }
  }
  return leftOut;
}

function whyUnfit({ mimeType }: Image, { vision }: Sight): string | undefined {
  if (!vision) return "this model reads only text";
  return /^image\/(png|jpeg|gif|webp)$/.test(mimeType) ? undefined : "it is not PNG, JPEG, GIF or WebP";
}

function whyUnfitForClaude(image: Image): string | undefined {
  if (image.data.length > CLAUDE.imageSize) return "it is too large";
  const side = longerSide(image);
  if (side === 0) return "it is damaged";
  return side > CLAUDE.side ? `it is over ${CLAUDE.side} pixels on a side` : undefined;
}

function fitTogether(images: Image[]): boolean {
  const count = images.some((image) => longerSide(image) > CLAUDE.sideOfMany) ? CLAUDE.countOfLarge : CLAUDE.count;
  return images.length <= count && images.reduce((sum, { data }) => sum + data.length, 0) <= CLAUDE.totalSize;
}

const measured = new WeakMap<Image, number>();

/** In pixels, or 0 where the image cannot be read. */
function longerSide(image: Image): number {
  if (!measured.has(image)) {
    try {
      const { width = 0, height = 0 } = imageMeta(Buffer.from(image.data, "base64"));
      measured.set(image, Math.max(width, height));
    } catch {
      measured.set(image, 0);
    }
  }
  return measured.get(image) as number;
}
