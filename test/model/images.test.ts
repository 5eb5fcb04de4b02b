import sharp from "sharp";
import { expect, test } from "vitest";
import { imagesLeftOut } from "../../src/model/images.ts";

const CLAUDE = { vision: true, protocol: "anthropic", name: "m" };

async function image(height, format = "png") {
  const bytes = await sharp({ create: { width: 2, height, channels: 3, background: "red" } })
    .toFormat(format)
    .toBuffer();
  return { data: bytes.toString("base64"), mimeType: `image/${format}` };
}

function sentOf(images, model = CLAUDE) {
  const leftOut = imagesLeftOut([{ role: "user", text: "", images }], model);
  return images.flatMap((each, index) => (leftOut.has(each) ? [] : index));
}

const copies = (count, one) => Array.from({ length: count }, () => ({ ...one }));

test.each(["png", "jpeg", "gif", "webp"])("only Claude is spared a %s of over 8000 pixels", async (format) => {
  const images = [await image(8000, format), await image(8001, format)];
  expect(sentOf(images)).toEqual([0]);
  expect(sentOf(images, { vision: true, protocol: "openai", name: "anthropic/claude" })).toEqual([0]);
  expect(sentOf(images, { vision: true, protocol: "openai", name: "other" })).toEqual([0, 1]);
});

test("the oldest images go when there are too many, or they are too large together", async () => {
  const small = await image(2000);
  expect(sentOf(copies(100, small))).toHaveLength(100);
  expect(sentOf(copies(101, small))[0]).toBe(5);
  expect(sentOf([...copies(20, small), await image(2001)])).toHaveLength(16);
  const heavy = Buffer.concat([Buffer.from(small.data, "base64"), Buffer.alloc(3_500_000)]).toString("base64");
  expect(sentOf(copies(7, { ...small, data: heavy }))).toEqual([5, 6]);
});
