// What the self-test's window shows, and where. Boxes are at 100 %, from the corner of its content.
import { t } from "../../messages/telling.ts";
import type { Box, Pixels } from "../../platform/pixels.ts";
import { fill } from "../../vision/pixels.ts";

export const CONTENT: Box = { x: 0, y: 0, width: 480, height: 336 };
export const CARD: Box = { x: 20, y: 72, width: 440, height: 132 };
export const FIELD: Box = { x: 20, y: 292, width: 320, height: 28 };
export const FONT_PIXELS = 15;

export interface Label {
  text: string;
  box: Box;
}

/** The texts that are read back are test material, and so the same in every language. */
export const ENGLISH: Label = { text: "Order 4721 is ready to ship", box: { x: 20, y: 220, width: 440, height: 26 } };
export const CHINESE: Label = { text: "订单已经提交成功", box: { x: 20, y: 252, width: 440, height: 26 } };
/** It is always checked. */
export const CHECK_BOX: Label = { text: "Express", box: { x: 356, y: 292, width: 104, height: 28 } };

export const title = (): string => t("self_test.title");

export function labels(): Label[] {
  return [{ text: t("self_test.hands_off"), box: { x: 20, y: 16, width: 440, height: 48 } }, ENGLISH, CHINESE];
}

export function scaled({ x, y, width, height }: Box, scale: number): Box {
  const times = (length: number) => Math.round(length * scale);
  return { x: times(x), y: times(y), width: times(width), height: times(height) };
}

const BARS: [number, number, number][] = [
  [224, 64, 64],
  [240, 192, 48],
  [64, 176, 96],
  [48, 112, 224],
];

/** Colour bars over a chequer of single pixels, which does not survive being shifted or scaled. */
export function testCard(scale: number): Pixels {
  const { width, height } = scaled(CARD, scale);
  const card = { width, height, data: new Uint8Array(width * height * 4) };
  for (const [at, colour] of BARS.entries()) {
    fill(card, { x: Math.round((at * width) / BARS.length), y: 0, width, height }, colour);
  }
  for (let y = height - (height >> 2); y < height; y++) {
    for (let x = 0; x < width; x++) card.data.fill((x + y) % 2 ? 255 : 0, (y * width + x) * 4, (y * width + x) * 4 + 3);
  }
  return card;
}
