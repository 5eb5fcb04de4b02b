import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { readAudit } from "../../../src/gui/audit/log.ts";
import { readImage } from "../../../src/vision/codec.ts";
import { crop, shift } from "../../../src/vision/pixels.ts";
import { boxOf, fakeDesktop } from "../../support/fake-desktop.ts";
import { sandbox } from "../../support/sandbox.ts";
import { handsOn } from "../hands.ts";

afterEach(() => vi.unstubAllEnvs());

async function secretInPlainField() {
  vi.stubEnv("PIN", "hunter2");
  const box = sandbox();
  const fake = fakeDesktop();
  const field = { role: "textbox", name: "Key", value: "", box: { x: 100, y: 100, width: 150, height: 24 } };
  const label = { role: "text", name: "Label", box: { x: 20, y: 100, width: 60, height: 24 } };
  const window = fake.open({ title: "Desk", widgets: [label, field] });
  const config = { whitelist: ["app"], secrets: ["PIN"], locate: ["accessibility"], timeout: 1 };
  const hands = await handsOn(undefined, box, config, fake.desktop);
  onTestFinished(hands.close);
  await hands.act("focus", { window: "Desk" });
  await hands.act("type", { secret: "PIN", into: { text: "Key" } });
  /** The levels of colour that the next action's pictures have where the field is. */
  async function levelsAtField() {
    await hands.act("wait", { window: "Desk" });
    const { before, after } = readAudit("test", box.home).at(-1);
    const levels = [before, after]
      .flatMap((picture) => picture ?? [])
      .map(async ({ file, box: place }) => {
        const { pixels } = await readImage(join(box.home, "audit/test", file));
        return [...new Set(crop(pixels, shift(boxOf(window, field), { x: -place.x, y: -place.y })).data)];
      });
    return Promise.all(levels);
  }
  return { window, field, label, levelsAtField, hands };
}

const GREY = [128, 255];

test("the mask follows the field when the window is resized or its content moves", async () => {
  const { window, field, levelsAtField } = await secretInPlainField();
  expect(await levelsAtField()).toEqual([GREY, GREY]);
  field.box.y = 200;
  expect(await levelsAtField()).toEqual([GREY, GREY]);
  window.box.width = 900;
  field.box = { x: 400, y: 300, width: 400, height: 24 };
  expect(await levelsAtField()).toEqual([GREY, GREY]);
});

test.each([
  ["was resized", ({ window }) => Object.assign(window.box, { width: 900 })],
  ["has scrolled", ({ field, label }) => [field, label].map(({ box }) => Object.assign(box, { y: 200 }))],
])("where the window %s and the field cannot be found, there is no picture", async (_, change) => {
  const desk = await secretInPlainField();
  desk.window.tree = "none";
  expect(await desk.levelsAtField()).toEqual([GREY, GREY]);
  change(desk);
  expect(await desk.levelsAtField()).toEqual([]);
  expect((await desk.hands.snapshot({ image: true })).png).toBeUndefined();
});
