// Listing a window, and capture and clicks on each monitor.
import type { Display } from "../../desktop/types.ts";
import { remark } from "../../gui/remark.ts";
import { Failure } from "../../platform/errors.ts";
import type { Box, Pixels } from "../../platform/pixels.ts";
import { bottom, centre, right } from "../../vision/pixels.ts";
import { type Claim, watch } from "../claim.ts";
import { assertUncovered, clickExactly, type Shown, type Stage, showOn, takeKeyboard } from "../stage.ts";
import { CARD, CONTENT, testCard, title } from "../window/layout.ts";

/** A remote desktop with 16-bit colour is off by up to this much in each of red, green and blue. */
const TOLERANCE = 8;

export const windowClaim: Claim<Stage> = {
  id: "window",
  name: remark("self_test.window"),
  async attempt(stage) {
    const shown = await showOn(stage);
    if (shown.window.title !== title()) throw new Failure("self_test.wrong_title", { title: shown.window.title });
    await takeKeyboard(stage, shown);
    return remark("self_test.window_passed");
  },
};

/** `display` is missing where there is no desktop, and the claims are then only named. */
export function monitorClaims(number: number, display?: Display): Claim<Stage>[] {
  const size = ({ box: { width, height }, scale }: Display) => ({ width, height, percent: Math.round(scale * 100) });
  return [
    {
      id: `capture.${number}`,
      name: remark("self_test.capture", { number }),
      async attempt(stage) {
        const shown = await showOn(stage, display);
        await seeTestCard(stage, shown);
        return remark("self_test.capture_passed", size(shown.display));
      },
    },
    {
      id: `click.${number}`,
      name: remark("self_test.click", { number }),
      async attempt(stage) {
        const shown = await showOn(stage, display);
        const { percent } = size(shown.display);
        const told = Math.round((shown.state.scale ?? shown.window.scale) * 100);
        if (told !== percent) throw new Failure("self_test.wrong_scale", { percent, told });
        const card = shown.onScreen(CARD);
        const points = [{ x: card.x, y: card.y }, centre(card), { x: right(card) - 1, y: bottom(card) - 1 }];
        for (const point of points) await clickExactly(stage, point);
        return remark("self_test.click_passed", { count: points.length, percent });
      },
    },
  ];
}

/** Returns once a capture shows the test card in its place, and so is a capture of this window and no other. */
export async function seeTestCard(stage: Stage, { display, onScreen }: Shown): Promise<void> {
  const wrong = await wrongPixelsAt(stage, onScreen(CARD), testCard(display.scale));
  assertUncovered(stage, onScreen(CONTENT));
  if (wrong > 0) throw new Failure("self_test.capture_differs", { wrong });
}

/** How many pixels of the screen differ from a picture, after time for a window to fade in. */
export function wrongPixelsAt({ desktop, patienceMs }: Stage, box: Box, wanted: Pixels): Promise<number> {
  function count(): number {
    const { data } = desktop.capture(box);
    const differs = (at: number) => Math.abs((data[at] ?? -255) - (wanted.data[at] ?? 0)) > TOLERANCE;
    let wrong = 0;
    for (let at = 0; at < wanted.data.length; at += 4) if (differs(at) || differs(at + 1) || differs(at + 2)) wrong++;
    return wrong;
  }
  return watch(patienceMs, count, (wrong) => wrong === 0);
}
