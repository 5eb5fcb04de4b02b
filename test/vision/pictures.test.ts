import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { changedBoxes } from "../../src/vision/changes.ts";
import { decodeImage, encodePng, readTemplate } from "../../src/vision/codec.ts";
import { crop, fill, isBlank } from "../../src/vision/pixels.ts";
import { sandbox } from "../support/sandbox.ts";
import { flat, screen, screenPath } from "./screens.ts";

const light = await screen("100-light-en");
const gear = crop(light.pixels, light.boxes.gear);

test("a PNG keeps its pixels and its display scale", async () => {
  const { pixels, scale } = await decodeImage(await encodePng(gear, { scale: 1.25 }));
  expect([scale, Buffer.compare(pixels.data, gear.data)]).toEqual([1.25, 0]);
  expect((await readTemplate(join(import.meta.dirname, "fixtures/template-v1.png"))).scale).toBe(1.5);
});

test("grey, palette, 16-bit and JPEG files all become RGBA, at 100 % whatever their density", async () => {
  const source = async () =>
    sharp(await encodePng(gear))
      .removeAlpha()
      .withDensity(300);
  const files = [
    (await source()).toColourspace("b-w").png(),
    (await source()).png({ palette: true }),
    (await source()).toColourspace("rgb16").png(),
    (await source()).jpeg(),
  ];
  for (const bytes of await Promise.all(files.map((file) => file.toBuffer()))) {
    const { pixels, scale } = await readTemplate(sandbox({ "齿轮.png": bytes }).path("齿轮.png"));
    expect([pixels.data.length, scale]).toEqual([22 * 22 * 4, 1]);
    expect(Math.abs(pixels.data[0] - 240)).toBeLessThan(12);
  }
});

test("what is no picture is refused by name", async () => {
  const box = sandbox({ "a.png": "text", "b.png": "", "c.png": (await encodePng(gear)).subarray(0, 90) });
  for (const name of ["a.png", "b.png", "c.png"]) {
    await expect(readTemplate(box.path(name))).rejects.toThrow(`${name} cannot be read`);
  }
  await expect(readTemplate(box.path("d.png"))).rejects.toThrow("There is no picture at");
});

test("changes are boxed, and a caret can be left out", () => {
  const before = flat(200, 100);
  const after = flat(200, 100);
  expect([changedBoxes(before, after), isBlank(after)]).toEqual([[], true]);
  const caret = { x: 5, y: 5, width: 1, height: 15 };
  const patch = { x: 100, y: 40, width: 30, height: 10 };
  for (const box of [caret, patch]) fill(after, box, [0, 0, 0]);
  expect([changedBoxes(before, after), isBlank(after)]).toEqual([[caret, patch], false]);
  expect(changedBoxes(before, after, { ignoreCaret: true })).toEqual([patch]);
  expect(changedBoxes(before, flat(10, 10))).toEqual([{ x: 0, y: 0, width: 10, height: 10 }]);
});

test("gui find --image answers its queries in the order given", { timeout: 60_000 }, async () => {
  const box = sandbox({ "gear.png": await encodePng(gear) });
  const find = (...args) => box.run(["gui", "find", "--image", screenPath("125-light-zh"), ...args]);
  const { code, stdout } = await find(..."--scale 1.25 --text 取消 --template gear.png --text 删除 --json".split(" "));
  const answers = JSON.parse(stdout);
  expect(answers.map(({ query, matches }) => [query, matches.length])).toEqual([
    ["取消", 1],
    ["gear.png", 1],
    ["删除", 0],
  ]);
  expect([code, answers[1].matches[0].box.slice(2)]).toEqual([0, [28, 28]]);
  expect(await find("--template", "gear.png", "--scale", "150")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("1.5 for 150 %"),
  });
});
