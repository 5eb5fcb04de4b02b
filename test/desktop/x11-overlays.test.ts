import { expect, onTestFinished, test } from "vitest";
import { open as openPet } from "../../src/companion/pet/x11.ts";
import { FORM_PACKAGES, until } from "../support/display.ts";
import { describeWith } from "../support/needs.ts";
import { centreOf, useDisplay } from "./session.ts";

const MARK = [255, 59, 48, 255];
const never = new AbortController().signal;

describeWith(FORM_PACKAGES, "overlays on X11", () => {
  const on = useDisplay();
  const pixel = (x, y) => [...on.desktop.capture({ x, y, width: 1, height: 1 }).data];
  async function preview(spot, signal = never) {
    const answer = on.desktop.confirm({ lines: ['click "<保存> & go"', "\u0007"], spot }, signal);
    await until("the mark", () => pixel(spot.x - 1, spot.y).join() === MARK.join());
    return { answer };
  }

  test("the answering keys go to the preview alone, and only while it shows", async () => {
    const { window, lines } = await on.events();
    for (const [key, meaning] of Object.entries({ Return: "yes", Escape: "no", a: "all" })) {
      const { answer } = await preview(window.box);
      expect(on.desktop.windows()).toHaveLength(1);
      expect(on.desktop.focused().id).toBe(window.id);
      await on.display.xdotool("key", "z", key);
      expect(await answer).toBe(meaning);
      expect(pixel(window.box.x - 1, window.box.y)).not.toEqual(MARK);
    }
    await on.display.xdotool("key", "Escape");
    await until("the last key", () => lines.includes("up Escape"));
    expect(lines.filter((line) => line.startsWith("down"))).toEqual(["down z", "down z", "down z", "down Escape"]);
  });

  test("the pet goes behind a window that is worked, and comes back", async () => {
    const { window } = await on.events();
    const place = { ...centreOf(window), width: 32, height: 32 };
    const pet = openPet(on.display.env);
    onTestFinished(() => pet.close());
    pet.load(
      [{ width: 32, height: 32, data: new Uint8Array(Buffer.alloc(32 * 32 * 4, Uint8Array.from(MARK))) }],
      place,
    );
    const showsPet = () => pixel(place.x + 5, place.y + 5).join() === MARK.join();
    await until("the pet", showsPet);
    expect(on.desktop.pet.lower([{ ...place, x: place.x + 40 }])).toBe(false);
    expect(on.desktop.pet.lower([window.box])).toBe(true);
    await until("the window", () => !showsPet());
    on.desktop.pet.raise();
    await until("the pet again", showsPet);
  });

  test("an open list stays open through an answer, and clicks pass through the mark", async () => {
    const form = await on.form();
    on.click(await on.node(form.window, ({ role }) => role === "combobox"));
    const list = await on.popup();
    const item = await on.node(list, ({ name }) => name === "Dark Orange");
    const { answer } = await preview(item.box);
    expect(on.desktop.windowAt({ ...centreOf(item), y: item.box.y - 1 }).id).toBe(list.id);
    await on.display.xdotool("key", "Return");
    expect(await answer).toBe("yes");
    on.click(item);
    await form.printed("colour Dark Orange");
    expect(form.lines).toEqual(["colour Dark Orange"]);
  });

  test("an Enter that was down before the preview is no answer, and an abort takes the preview away", async () => {
    const spot = { x: 50, y: 50, width: 30, height: 30 };
    const stop = new AbortController();
    await on.display.xdotool("keydown", "Return");
    const first = await preview(spot);
    await on.display.xdotool("sleep", 0.8, "keyup", "Return", "key", "Escape");
    expect(await first.answer).toBe("no");
    const second = await preview(spot, stop.signal);
    stop.abort(new Error("stopped"));
    await expect(second.answer).rejects.toThrow("stopped");
    expect(pixel(49, 50)).not.toEqual(MARK);
  });

  test("a box is dragged in any direction over a frozen picture, and Esc gives none", async () => {
    const area = { x: 0, y: 0, width: 400, height: 300 };
    const frozen = { ...area, data: Buffer.alloc(400 * 300 * 4, Uint8Array.of(1, 2, 3, 255)) };
    const select = async (gesture) => {
      const box = on.desktop.selectBox(frozen, area, never);
      await until("the picture", () => pixel(5, 5).join() === "1,2,3,255");
      await on.display.xdotool(...gesture.split(" "));
      return box;
    };
    const drag = "click 1 mousemove 200 150 mousedown 1 mousemove 120 100 mouseup 1";
    expect(await select(drag)).toEqual({ x: 120, y: 100, width: 80, height: 50 });
    expect(await select("key Escape")).toBeUndefined();
  });
});
