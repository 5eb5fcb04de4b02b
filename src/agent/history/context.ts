import type { Message, ToolSpec } from "../../model/types.ts";

/** Between English prose at about 4 bytes a token and Chinese or code at about 3. */
const BYTES_PER_TOKEN = 3.3;
const IMAGE_TOKENS = 1500;
const MIN_LEARNED_WINDOW = 8192;

const estimates = new WeakMap<object, number>();

export function textTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function tokensOf(items: readonly (Message | ToolSpec)[]): number {
  let total = 0;
  for (const item of items) {
    const tokens = estimates.get(item) ?? estimate(item);
    estimates.set(item, tokens);
    total += tokens;
  }
  return total;
}

function estimate(item: Message | ToolSpec): number {
  const images = ("images" in item && item.images?.length) || 0;
  return textTokens(JSON.stringify({ ...item, images: undefined })) + images * IMAGE_TOKENS;
}

/** How full the context is: our estimate, corrected by what the provider last counted. */
export class ContextGauge {
  window: number;
  #ratio = 1;

  constructor(window: number) {
    this.window = window;
  }

  used(estimated: number): number {
    return Math.round(estimated * this.#ratio);
  }

  /** A fifth stays free for the reply and the next results. */
  isFull(estimated: number): boolean {
    return this.used(estimated) > this.window * 0.8;
  }

  /** Returns false where the count is so low that the server must have cut the prompt. */
  calibrate(estimated: number, counted: number): boolean {
    if (counted === 0) return true;
    const plausible = counted > estimated * 0.4;
    if (plausible) this.#ratio = counted / estimated;
    return plausible;
  }

  /** The provider refused a request of this size, so the window is smaller than we thought. */
  overflowed(estimated: number): void {
    this.window = Math.min(this.window, Math.max(MIN_LEARNED_WINDOW, this.used(estimated)));
  }
}
