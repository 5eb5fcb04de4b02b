import type { Desktop } from "../../desktop/types.ts";
import { Failure } from "../../platform/errors.ts";
import type { Box } from "../../platform/pixels.ts";
import { centre, contains, crop, intersect, isBlank, shift, union } from "../../vision/pixels.ts";
import { assertDistinct, findTemplate, type Template } from "../../vision/template.ts";

export interface Capture {
  template: Template;
  box: Box;
  /** The other places on the screen where it matches. */
  twins: Box[];
}

/** Freezes the screen and cuts out the box that the user drags. Undefined if they press Esc. */
export async function captureTemplate(desktop: Desktop, signal: AbortSignal): Promise<Capture | undefined> {
  const reason = desktop.unavailable();
  if (reason) throw new Failure("gui.capture_unavailable", { state: reason });
  const displays = desktop.displays();
  const area = union(displays.map(({ box }) => box));
  const frozen = desktop.capture(area);
  if (isBlank(frozen)) throw new Failure("gui.capture_flat");
  const windows = desktop.windows().filter(({ minimized }) => !minimized);
  const dragged = await desktop.selectBox(frozen, area, signal);
  if (!dragged) return undefined;

  const box = intersect(dragged, area) ?? { ...dragged, width: 0, height: 0 };
  // A search resizes a template by its window's scale, so that is the one to record.
  const scale = [...windows, ...displays].find((one) => contains(one.box, centre(box)))?.scale ?? 1;
  const template = { pixels: crop(frozen, shift(box, { x: -area.x, y: -area.y })), scale };
  try {
    assertDistinct(template.pixels);
  } catch (error) {
    throw new Failure("gui.capture_not_saved", { cause: error as Error });
  }
  const matches = (await findTemplate(frozen, template, { scale })).map((match) => shift(match.box, area));
  return { template, box, twins: matches.filter((match) => !contains(match, centre(box))) };
}
