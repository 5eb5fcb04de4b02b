// What was at a point of a recorded moment, and the target by which a flow finds it again.

import { durableTarget } from "../../gui/act/durable.ts";
import type { Step } from "../../gui/act/step.ts";
import type { Target } from "../../gui/schema.ts";
import { findFrames } from "../../gui/see/controls.ts";
import { type Element, FIELD, isInput, overlap, withLabels } from "../../gui/see/elements.ts";
import { type Found, search } from "../../gui/see/locate.ts";
import { describe } from "../../gui/see/refs.ts";
import type { Pane } from "../../gui/see/view.ts";
import type { Box, Point } from "../../platform/pixels.ts";
import { bottom, centre, contains, grow, right, shift, union } from "../../vision/pixels.ts";
import { toGrey } from "../../vision/plane.ts";
import { type Moment, paneAt } from "./gestures.ts";

/** At 100 %. Anything taller holds many things, and its middle is not where the person clicked. */
const CONTROL_HEIGHT = 80;
const PATCH = 12;

const areaOf = ({ box }: Element): number => box.width * box.height;

/** The smallest control or text at a point. Where there is none, a patch of the picture around it. */
export async function elementAt(moment: Moment, point: Point): Promise<Found | undefined> {
  const pane = paneAt(moment, point);
  if (!pane) return undefined;
  const { scale } = pane.window;
  const isControl = (one: Element) => one.role === "textbox" || one.box.height < CONTROL_HEIGHT * scale;
  const inTree = (await pane.tree()).filter((one) => contains(one.box, point) && isControl(one));
  // The parts of a drop-down list or a spin box stand for the whole.
  const whole = inTree.find(({ role }) => role === "combobox" || role === "spinbutton");
  const patch: Element = {
    role: "point",
    name: "",
    method: "point",
    box: grow({ ...point, width: 0, height: 0 }, Math.round(PATCH * scale)),
  };
  const element = whole ?? inTree.sort((a, b) => areaOf(a) - areaOf(b))[0] ?? (await inPixels(pane, point)) ?? patch;
  return { element, pane, score: 1 };
}

async function inPixels(pane: Pane, point: Point): Promise<Element | undefined> {
  const { scale, kind } = pane.window;
  const elements = await pane.text();
  const field = elements.find(({ role, box }) => (role === FIELD || role === "cell") && contains(box, point));
  if (field && kind !== "popup") return field;
  const texts = elements.filter(({ role }) => role === "text");
  const frame = findFrames(toGrey(pane.pixels), scale)
    .map(({ box }) => shift(box, pane.box))
    .find((box) => contains(box, point));
  const isInRow = ({ box }: Element) => point.y >= box.y - 5 * scale && point.y <= bottom(box) + 5 * scale;
  if (kind === "popup")
    return texts
      .filter(isInRow)
      .sort(
        (a, b) => Math.abs(centre(a.box).y - point.y) - Math.abs(centre(b.box).y - point.y) || a.box.x - b.box.x,
      )[0];
  const under = texts.find(({ box }) => contains(grow(box, Math.round(4 * scale)), point));
  const inFrame = frame ? texts.filter(({ box }) => contains(frame, centre(box))) : [];
  const line = under ?? (inFrame.length === 1 ? inFrame[0] : undefined);
  if (line) return phraseAt(line, pane, point);
  return (await pane.icons()).find(({ box }) => contains(grow(box, Math.round(4 * scale)), point));
}

/** A menu bar is read as one line, in which wide gaps part the menus. */
function phraseAt(element: Element, pane: Pane, point: Point): Element {
  const phrases: { text: string; box: Box }[] = [];
  for (const { text, box } of element.line?.words ?? []) {
    const last = phrases.at(-1);
    if (!last || box.x - right(last.box) > 0.8 * element.box.height) phrases.push({ text, box });
    else Object.assign(last, { text: `${last.text} ${text}`, box: union([last.box, box]) });
  }
  const away = ({ box }: { box: Box }) => Math.abs(centre(box).x + pane.box.x - point.x) - box.width / 2;
  const [nearest] = phrases.sort((a, b) => away(a) - away(b));
  return nearest && phrases.length > 1
    ? { ...element, name: nearest.text, box: shift(nearest.box, pane.box) }
    : element;
}

/** By name or label if that finds it again, else by a picture. Undefined where not even a picture tells it apart. */
export async function targetFor(step: Step, found: Found, { panes }: Moment): Promise<Target | undefined> {
  const point = centre(found.element.box);
  const target = await durableTarget(step, { point }, { ...found, panes, point });
  if (target.point) return undefined;
  const { role: _, ...plain } = target;
  // Without its role a flow reads better, and still works where the program offers no tree.
  const isPlainEnough = target.nth === undefined && (target.text ?? target.near) !== undefined;
  const again = isPlainEnough ? await search(panes, { text: plain.text, near: plain.near, quick: true }) : [];
  return again.length === 1 && again[0] && overlap(again[0].element.box, found.element.box) ? plain : target;
}

/** GTK names a drop-down list after its present choice, by which it would not be found once that has changed. */
export async function byItsLabel(found: Found): Promise<Found> {
  const { element, pane } = found;
  if (!isField(element) || element.name === "" || element.name !== element.value) return found;
  const all = await pane.elements();
  const unnamed = all.map((one) => (one === element ? { ...one, name: "" } : one));
  return { ...found, element: withLabels(unnamed, pane.window.scale)[all.indexOf(element)] ?? element };
}

/** The same element at another moment, though its window has moved. */
export async function twinAt({ element, pane }: Found, { panes }: Moment): Promise<Found | undefined> {
  const later = panes.find(({ window }) => window.id === pane.window.id);
  if (!later) return undefined;
  const place = shift(pane.local(element.box), later.box);
  const among = element.method === "ocr" ? await later.text() : await later.tree();
  const twin = among.findLast(({ role, box, address }) =>
    element.address ? address === element.address : role === element.role && overlap(box, place),
  );
  return twin && { element: twin, pane: later, score: 1 };
}

export function isField(element: Element): boolean {
  return isInput(element) && !["list", "table", "tree", "slider"].includes(element.role);
}

/** What a person would call a control. */
export function labelOf(element: Element): string {
  if (element.role === "cell") return "";
  const { text, near } = describe(element);
  return text ?? near ?? "";
}
