import { expect, test, vi } from "vitest";
import { readWindow } from "../../src/gui/see/pixel-text.ts";
import { findGrids } from "../../src/vision/grid.ts";
import { closeEngine, forgetLines, openEngine, readLines } from "../../src/vision/ocr.ts";
import { contains, crop, fill, grow } from "../../src/vision/pixels.ts";
import { toGrey } from "../../src/vision/plane.ts";
import { readStrip } from "../../src/vision/reading.ts";
import { findText, isWhole } from "../../src/vision/text.ts";
import { flat, isIn, screen } from "./screens.ts";
import { drawText } from "./values.ts";

vi.mock("../../src/vision/reading.ts", { spy: true });
vi.setConfig({ testTimeout: 60_000 });

test.each(["100-light-en", "150-dark-en"])("every label of %s is found whole, in its place", async (name) => {
  const { pixels, scale, boxes, labels } = await screen(name);
  const lines = await readLines(pixels, { scale });
  const missed = labels.filter((label) => {
    const [match] = findText(lines, label);
    return !isIn(boxes[label], match) || !isWhole(match.score);
  });
  expect(missed).toEqual([]);
  for (const absent of ["Port 3", "finished with errors", "11520", "1.1 MB", "Exit"]) {
    expect(findText(lines, absent), absent).toEqual([]);
  }
  expect(lines.slice(0, 5).map((line) => line.text)).toEqual(["File", "Edit", "View", "Tools", "Help"]);
});

test.each(["100-dark-zh", "125-light-zh"])("Chinese in %s is read without spaces", async (name) => {
  const { pixels, scale, boxes } = await screen(name);
  const lines = await readLines(pixels, { scale });
  expect(lines.map((line) => line.text)).toContain("程序启动时自动连接");
  for (const label of ["文件(F)", "端口 2", "记录每次传输的日志", "另存为...", "取消", "115200"]) {
    expect(isIn(boxes[label], findText(lines, label)[0]), label).toBe(true);
  }
  expect(findText(lines, "端口 3")).toEqual([]);
});

test.each([
  [1, 2],
  [2, 3],
])("a focus rectangle with %i of every %i pixels drawn is not read", async (drawn, period) => {
  const { pixels, boxes } = await screen("100-light-en");
  const label = "Connect when the program starts";
  const [{ box }] = findText(await readLines(crop(pixels, boxes[label]), { scale: 1 }), label);
  const text = crop(crop(pixels, boxes[label]), grow(box, 1));
  const width = text.width + 14;
  const height = text.height + 12;
  const picture = { width, height, data: new Uint8Array(width * height * 4) };
  fill(picture, { x: 0, y: 0, width, height }, text.data.subarray(0, 3));
  for (let y = 0; y < text.height; y++)
    picture.data.set(text.data.subarray(y * text.width * 4, (y + 1) * text.width * 4), ((y + 6) * width + 7) * 4);
  const dot = (x, y) => (x + y) % period < drawn && fill(picture, { x, y, width: 1, height: 1 }, [0, 0, 0]);
  for (let x = 4; x < width - 4; x++) for (const y of [3, height - 4]) dot(x, y);
  for (let y = 4; y < height - 4; y++) for (const x of [3, width - 4]) dot(x, y);
  expect((await readLines(picture, { scale: 1 })).map((line) => line.text)).toEqual([label]);
});

test("a word inside a line has a box of its own", async () => {
  const { pixels, boxes } = await screen("100-light-en");
  const line = boxes["Connect when the program starts"];
  const [{ box }] = findText(await readLines(pixels, { scale: 1 }), "starts");
  expect(box.x).toBeGreaterThan(line.x + 0.75 * line.width);
  expect(box.x + box.width).toBeLessThan(line.x + line.width + 3);
});

test("a second look reads nothing again, even after the window has moved", async () => {
  const { pixels } = await screen("100-light-en");
  const first = await readLines(pixels, { scale: 1 });
  readStrip.mockClear();
  const second = await readLines(crop(pixels, { x: 3, y: 2, width: 600, height: 300 }), { scale: 1 });
  expect(readStrip).not.toHaveBeenCalled();
  expect(second.map(({ text, box }) => [text, box.x + 3])).toEqual(first.map(({ text, box }) => [text, box.x]));
});

test("reading stops at a signal", async () => {
  forgetLines();
  const stop = new AbortController();
  const reading = readLines((await screen("100-light-en")).pixels, { scale: 1, signal: stop.signal });
  setImmediate(() => stop.abort(new Error("stopped")));
  await expect(reading).rejects.toThrow("stopped");
});

test("a flat or empty picture has no lines", async () => {
  for (const pixels of [flat(300, 200), flat(1, 1), flat(0, 0)])
    expect(await readLines(pixels, { scale: 1 })).toEqual([]);
});

test("a long rule in a cell is no text", async () => {
  const strip = flat(600, 20);
  fill(strip, { x: 1, y: 18, width: 598, height: 1 }, [0, 0, 0]);
  expect(await readStrip(toGrey(strip), await openEngine(), { isText: true })).toEqual([]);
});

test("a list's arrow is seen inside a dotted focus ring", async () => {
  const pixels = flat(260, 60);
  const paint = (x, y, width, height, grey) => fill(pixels, { x, y, width, height }, [grey, grey, grey]);
  paint(0, 0, 260, 60, 53);
  paint(20, 10, 200, 34, 27);
  paint(21, 11, 198, 32, 57);
  for (let x = 24; x < 215; x += 3) for (const y of [13, 40]) paint(x, y, 2, 1, 117);
  for (let y = 15; y < 39; y += 3) for (const x of [23, 216]) paint(x, y, 1, 2, 117);
  for (let row = 0; row < 5; row++) paint(198 + row, 24 + row, 10 - 2 * row, 1, 210);
  expect((await readWindow(pixels, { scale: 1 })).frames).toMatchObject([{ hasArrow: true }]);
});

/** A dark form, with functions that draw a framed control and a text on it. */
function darkForm() {
  const pixels = flat(700, 300, [53, 53, 53]);
  const frame = (x, y, width, height) => {
    fill(pixels, { x, y, width, height }, [27, 27, 27]);
    fill(pixels, grow({ x, y, width, height }, -1), [45, 45, 45]);
  };
  const write = async (text, x, y) => {
    const { width, data } = await drawText(text, "DejaVu Sans", 13);
    for (let at = 0; at < data.length / 4; at++) {
      const grey = 255 - data[at * 4];
      const dot = { x: x + (at % width), y: y + Math.floor(at / width), width: 1, height: 1 };
      if (grey > 53) fill(pixels, dot, [grey, grey, grey]);
    }
  };
  return { pixels, frame, write };
}

test.each([
  { what: "a drop-down list's arrow", button: "▼", width: 32, next: { x: 150, width: 300 } },
  { what: "a button", button: "Browse", width: 80, next: { x: 60, width: 300 } },
])("a field that is joined to $what is no heading of a table made of the controls below", async (form) => {
  const { pixels, frame, write } = darkForm();
  frame(150, 20, 500, 32);
  frame(650 - form.width, 20, form.width, 32);
  await write("/home/build", 156, 24);
  await write(form.button, 656 - form.width, 24);
  frame(form.next.x, 62, form.next.width, 32);
  await write("Search", 160, 64);
  await write("Name", 160, 102);
  await write("Status", 160, 140);
  expect(findGrids(toGrey(pixels), 1)).toEqual([]);
  const { frames } = await readWindow(pixels, { scale: 1 });
  expect(frames.some(({ box }) => contains(box, { x: 200, y: 36 }))).toBe(true);
});

test("an engine that was closed loads again, and reads the same", async () => {
  const pixels = await drawText("Order 4711", "DejaVu Sans", 13);
  const first = await openEngine();
  closeEngine();
  forgetLines();
  expect((await readLines(pixels, { scale: 1 })).map(({ text }) => text)).toEqual(["Order 4711"]);
  expect(await openEngine()).not.toBe(first);
});
