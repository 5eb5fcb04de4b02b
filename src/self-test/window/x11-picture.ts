// Draws the content of the self-test's window on X11.
import sharp, { type OverlayOptions } from "sharp";
import { escapeMarkup } from "../../platform/markup.ts";
import type { Pixels } from "../../platform/pixels.ts";
import { fill, grow } from "../../vision/pixels.ts";
import { CARD, CHECK_BOX, CONTENT, FIELD, FONT_PIXELS, type Label, labels, scaled, testCard } from "./layout.ts";

const COLOURS = { paper: [240, 240, 240], border: [122, 122, 122], field: [255, 255, 255] } as const;
/** The field shows the end of its text, as much as is sure to fit. */
const SHOWN_CHARACTERS = 20;
/** At 100 %, from the top of a label's box to the top of its letters. */
const MARGIN = 6;

export async function drawContent(scale: number, typed: string): Promise<Pixels> {
  const { width, height } = scaled(CONTENT, scale);
  const paper = { width, height, data: new Uint8Array(width * height * 4) };
  fill(paper, { x: 0, y: 0, width, height }, COLOURS.paper);
  fill(paper, scaled(FIELD, scale), COLOURS.border);
  fill(paper, grow(scaled(FIELD, scale), -1), COLOURS.field);
  const texts = [
    ...labels(),
    { ...CHECK_BOX, text: `☑ ${CHECK_BOX.text}` },
    { text: [...typed].slice(-SHOWN_CHARACTERS).join(""), box: { ...FIELD, x: FIELD.x + MARGIN } },
  ].filter(({ text }) => text.trim());
  const card = testCard(scale);
  const { x: left, y: top } = scaled(CARD, scale);
  const layers = [
    { input: Buffer.from(card.data), raw: rawOf(card), left, top },
    ...texts.map((label) => textLayer(label, scale)),
  ];
  const data = await sharp(paper.data, { raw: rawOf(paper) })
    .composite(layers)
    .raw()
    .toBuffer();
  return { width, height, data };
}

const rawOf = ({ width, height }: Pixels) => ({ width, height, channels: 4 as const });

function textLayer({ text, box }: Label, scale: number): OverlayOptions {
  const { x: left, y: top, width } = scaled({ ...box, y: box.y + MARGIN }, scale);
  // At 72 dots an inch, a point is a pixel.
  const look = { font: `sans ${FONT_PIXELS}`, dpi: Math.round(72 * scale), width, rgba: true };
  return { input: { text: { text: escapeMarkup(text), ...look } }, left, top };
}
