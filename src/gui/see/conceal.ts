// A secret that was typed into an ordinary field stays on the screen, and the field may move. So each picture is masked
// by where the field is in that picture. Where that cannot be told, there is no picture.
import type { Box } from "../../platform/pixels.ts";
import { changedBoxes } from "../../vision/changes.ts";
import { crop, fill, grow, intersect, shift } from "../../vision/pixels.ts";
import { MARK, type SecretPlace, type Secrets } from "../guards/secrets.ts";
import { type Element, isInput, nameOf } from "./elements.ts";
import { BLANK, composite, type Pane, type Shot } from "./view.ts";

/** At 100 %: how far around a field its label is expected, and how much of that its focus ring may take. */
const AROUND = { left: 200, above: 24, ring: 4 };

/** Notes where a secret stands. `box` is relative to the window. */
export function placeOfSecret(pane: Pane, box: Box, field: Element | undefined): SecretPlace {
  const { width, height } = pane.box;
  const name = field && (field.name || field.near) ? nameOf(field) : undefined;
  return {
    box,
    name,
    isInTree: field?.method === "accessibility",
    size: { width, height },
    around: aroundOf(pane, box).map((area) => crop(pane.pixels, area)),
  };
}

/** Like `composite`, but safe to keep or to show. */
export async function pictureOf(panes: Pane[], secrets: Secrets, area?: Box): Promise<Shot | undefined> {
  const shot = composite(panes, area);
  const holders = panes.filter(({ window }) => secrets.placesIn(window.id).length > 0);
  if (!shot || holders.length === 0) return shot;
  const pixels = { ...shot.pixels, data: Uint8Array.from(shot.pixels.data) };
  for (const pane of holders) {
    const boxes = await secretBoxes(pane, secrets.placesIn(pane.window.id)).catch(() => undefined);
    if (!boxes) return undefined;
    for (const box of boxes) fill(pixels, shift(box, { x: -shot.box.x, y: -shot.box.y }), BLANK);
  }
  return { ...shot, pixels };
}

async function secretBoxes(pane: Pane, places: SecretPlace[]): Promise<Box[] | undefined> {
  const tree = await pane.tree();
  const boxes = tree.filter(({ name, value }) => `${name}${value}`.includes(MARK)).map(({ box }) => box);
  for (const place of places) {
    if (isUnmoved(pane, place)) {
      boxes.push(shift(place.box, pane.box));
      continue;
    }
    const [field, twin] = (await pane.elements()).filter((one) => isInput(one) && nameOf(one) === place.name);
    if (field && !twin && !isCutByOldMask(pane, field, place)) boxes.push(grow(field.box, 1));
    // Only a tree can show that the field has gone, and only if it had the field before.
    else if (twin || !place.isInTree || !(await pane.hasWholeTree())) return undefined;
  }
  return boxes;
}

function isUnmoved(pane: Pane, { box, size, around }: SecretPlace): boolean {
  if (pane.box.width !== size.width || pane.box.height !== size.height) return false;
  return aroundOf(pane, box).every((area, at) => {
    const was = around[at];
    return was !== undefined && changedBoxes(was, crop(pane.pixels, area), { ignoreCaret: true }).length === 0;
  });
}

/** Every capture is grey at the first place, and in pixels that patch can pass for the field or cut it short. */
function isCutByOldMask(pane: Pane, field: Element, { box }: SecretPlace): boolean {
  return field.method === "ocr" && intersect(grow(pane.local(field.box), AROUND.ring), box) !== undefined;
}

function aroundOf({ window: { scale } }: Pane, { x, y, width, height }: Box): Box[] {
  const [left = 0, above = 0, ring = 0] = [AROUND.left, AROUND.above, AROUND.ring].map((size) =>
    Math.round(size * scale),
  );
  return [
    { x: x - left, y, width: left - ring, height },
    { x, y: y - above, width, height: above - ring },
  ];
}
