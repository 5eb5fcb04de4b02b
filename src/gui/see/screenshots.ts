import { deflateRawSync, inflateRawSync } from "node:zlib";
import { Failure } from "../../platform/errors.ts";
import type { Box, Pixels, Point } from "../../platform/pixels.ts";
import { encodePng } from "../../vision/codec.ts";
import { contains, crop, grow, shift } from "../../vision/pixels.ts";
import type { Secrets } from "../guards/secrets.ts";
import { pictureOf } from "./conceal.ts";
import type { Found } from "./locate.ts";
import type { Pane } from "./view.ts";

/** Providers shrink larger images themselves, and the model's points would then be in pixels unknown to us. */
const MAX_SIDE = 1280;
const KEPT = 2;
/** A mean difference in colour, out of 255. A hover highlight stays below it, and different content does not. */
const SAME_ENOUGH = 20;

/** A window as it was shown. Its pixels are seldom needed again, and take a hundredth of the room when deflated. */
interface Shown {
  window: Pane["window"];
  box: Box;
  deflated: Buffer;
}

/** The screenshots that the model was shown, so that it can point into them. */
export class Screenshots {
  readonly #kept = new Map<string, { shown: Shown[]; origin: Point; zoom: number }>();
  #count = 0;

  async take(panes: Pane[], secrets: Secrets): Promise<{ png: Buffer; caption: string } | undefined> {
    const shot = await pictureOf(panes, secrets);
    if (!shot) return undefined;
    const { width, height } = shot.box;
    const zoom = Math.min(1, MAX_SIDE / Math.max(width, height));
    const name = `s${++this.#count}`;
    const shown = panes.map(({ window, box, pixels }) => ({
      window,
      box,
      deflated: deflateRawSync(pixels.data, { level: 1 }),
    }));
    this.#kept.set(name, { shown, origin: shot.box, zoom });
    this.#kept.delete(`s${this.#count - KEPT}`);
    const caption = `screenshot ${name}, ${Math.round(width * zoom)}x${Math.round(height * zoom)}`;
    return { png: await encodePng(shot.pixels, { maxSide: MAX_SIDE }), caption };
  }

  /** Maps a point of a screenshot to where its window is now. It is stale if something else is drawn there. */
  resolve({ x, y, shot = `s${this.#count}` }: Point & { shot?: string }, panes: Pane[]): Found {
    const kept = this.#kept.get(shot);
    if (!kept) throw new Failure("gui.no_screenshot");
    const spot = { x: kept.origin.x + Math.round(x / kept.zoom), y: kept.origin.y + Math.round(y / kept.zoom) };
    const old = kept.shown.find(({ box }) => contains(box, spot));
    if (!old) throw new Failure("gui.point_outside", { x, y, shot });
    const pane = panes.find(({ window }) => window.id === old.window.id);
    const patch = grow(
      { x: spot.x - old.box.x, y: spot.y - old.box.y, width: 0, height: 0 },
      Math.round(14 * old.window.scale),
    );
    const resized = pane?.box.width !== old.box.width || pane.box.height !== old.box.height;
    if (resized || difference(crop(pixelsOf(old), patch), crop(pane.pixels, patch)) > SAME_ENOUGH) {
      throw new Failure("gui.screenshot_stale", { shot });
    }
    return { element: { role: "point", name: "", box: shift(patch, pane.box), method: "point" }, pane, score: 1 };
  }
}

function pixelsOf({ box: { width, height }, deflated }: Shown): Pixels {
  return { width, height, data: inflateRawSync(deflated, { chunkSize: width * height * 4 + 64 }) };
}

function difference(a: Pixels, b: Pixels): number {
  return a.data.reduce((sum, value, at) => sum + Math.abs(value - (b.data[at] ?? 0)), 0) / (a.data.length * 0.75);
}
