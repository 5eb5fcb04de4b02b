// Finds the gestures that together fill in one field, or tick one box.

import type { Element } from "../../gui/see/elements.ts";
import type { Found } from "../../gui/see/locate.ts";
import { isChecked } from "../../gui/see/state.ts";
import type { Point } from "../../platform/pixels.ts";
import { contains, grow, shift } from "../../vision/pixels.ts";
import { type Gesture, type Moment, paneAt, type Stroke, textOf } from "./gestures.ts";
import { byItsLabel, elementAt, isField, labelOf, twinAt } from "./targets.ts";
import { finalValue, type Value } from "./value.ts";

/** A program may take this long to show a key. */
const SHOWN_WITHIN_MS = 150;
/** At 100 %: how far left of its text a box or a radio button is drawn. */
const MARK_REACH = 34;

/** A gesture, with the program as it was left when the next began. */
export type Played = Gesture & { after: Moment };

export interface Edit {
  field: Found;
  /** How many gestures it took. */
  length: number;
  /** Missing where the field was only clicked. */
  value?: Value;
  /** It was chosen from a list, not typed. */
  isChoice: boolean;
  /** What the keys were, to know a secret by. */
  keyed: string;
}

/** The edit that these gestures begin with, if they do. */
export async function editIn(gestures: Played[]): Promise<Edit | undefined> {
  const [first] = gestures;
  const field = first && (await fieldOf(first));
  if (!first || !field) return undefined;
  let length = 1;
  while (length < gestures.length && (await continues(field, gestures[length] as Played, first.before))) length++;
  const own = gestures.slice(0, length);
  const last = own.at(-1) as Played;
  const strokes = own.flatMap((one): Stroke[] => (one.kind === "typing" ? one.strokes : []));
  const keyed = textOf(strokes);
  const { is, until } = await lastSeen(field, keyed, last.after, gestures.slice(length, length + 2));
  const edit = { field: await byItsLabel(field), length, keyed };
  const item =
    last.kind === "click" && isInPopup(last) ? (await elementAt(last.before, last.point))?.element : undefined;
  const isList = field.element.role === "combobox" && !field.element.editable;
  if (item?.name) {
    const text = field.element.method === "accessibility" && !isList ? (is?.value ?? item.name) : item.name;
    return { ...edit, isChoice: true, value: { text } };
  }
  const hasChanged = is !== undefined && is.value !== field.element.value;
  if (isList || strokes.length === 0) {
    return { ...edit, isChoice: true, value: hasChanged && !is.secret ? { text: is.value ?? "" } : undefined };
  }
  const isEarly = until < last.time + SHOWN_WITHIN_MS;
  const value = finalValue({ label: labelOf(field.element), was: field.element, is, keyed, isEarly });
  return { ...edit, isChoice: false, value };
}

/**
 * The field after its last key. On a busy PC the tree of that moment can be older than the key, so one of the next
 * moments stands in for it, if it shows the same keys or more of them. A form that was cleared meanwhile does not.
 */
async function lastSeen(
  field: Found,
  keyed: string,
  after: Moment,
  next: Played[],
): Promise<{ is: Element | undefined; until: number }> {
  let seen = { is: (await twinAt(field, after))?.element, until: after.until };
  for (const { after: moment } of field.element.method === "accessibility" ? next : []) {
    const shown = seen.is?.value ?? "";
    if (shown === keyed || !keyed.startsWith(shown)) break;
    const is = (await twinAt(field, moment))?.element;
    const later = is?.value ?? "";
    if (later === "" || !later.startsWith(shown) || !keyed.startsWith(later)) break;
    seen = { is, until: moment.until };
  }
  return seen;
}

function isInPopup({ before, point }: { before: Moment; point: Point }): boolean {
  return paneAt(before, point)?.window.kind === "popup";
}

/** The field that a gesture works on, as it was before. */
async function fieldOf(gesture: Played): Promise<Found | undefined> {
  if (gesture.kind === "drag" || (gesture.kind === "click" && gesture.button === "left")) {
    const found = await elementAt(gesture.before, gesture.point);
    return found && isField(found.element) ? found : undefined;
  }
  const isArrow = gesture.kind === "chord" && /^(Alt\+)?Arrow(Up|Down)$/.test(gesture.chord);
  if (gesture.kind !== "typing" && !isArrow) return undefined;
  const pane = gesture.before.panes.find(({ window }) => window.kind !== "popup");
  const fields: { was: Found; isFocused: boolean; isChanged: boolean; looksOther: boolean }[] = [];
  for (const element of pane ? (await pane.elements()).filter(isField) : []) {
    const was = { element, pane, score: 1 } as Found;
    const is = await twinAt(was, gesture.after);
    const inside = was.pane.local(grow(element.box, -Math.round(4 * was.pane.window.scale)));
    const looksOther = is?.pane.differsFrom(was.pane, inside) ?? false;
    const isChanged =
      is !== undefined && is.element.value !== element.value && (looksOther || element.method !== "ocr");
    fields.push({ was, isFocused: is?.element.focused === true, isChanged, looksOther });
  }
  // The field that Tab has just left may change too, as its last key arrives or its selection goes.
  const chosen =
    fields.find(({ isFocused }) => isFocused) ??
    fields.findLast(({ isChanged }) => isChanged) ??
    fields.findLast(({ looksOther, was }) => looksOther && (was.element.method === "ocr" || was.element.secret)) ??
    fields.find(({ was }) => was.element.focused);
  return isArrow && chosen?.was.element.role === "textbox" ? undefined : chosen?.was;
}

async function continues(field: Found, gesture: Played, start: Moment): Promise<boolean> {
  const { panes } = gesture.before;
  const isOld = (id: number) => start.panes.some(({ window }) => window.id === id);
  const opened = panes.filter(({ window }) => !isOld(window.id));
  if (opened.some(({ window }) => window.kind !== "popup")) return false;
  if (gesture.kind === "typing") return true;
  const now = await twinAt(field, gesture.before);
  if (gesture.kind !== "chord") {
    if (gesture.kind === "click" && gesture.button !== "left") return false;
    return isInPopup(gesture) || (now !== undefined && contains(now.element.box, gesture.point));
  }
  if (/^(Alt\+)?(Arrow|Page)(Up|Down)$/.test(gesture.chord)) return true;
  if (gesture.chord !== "Enter" && gesture.chord !== "Escape") return false;
  // These close the field's list. Where the field has several lines, Enter is a part of the text.
  const isList = field.element.role !== "textbox" && opened.length > 0;
  const linesAt = async (moment: Moment) => (await twinAt(field, moment))?.element.value?.split("\n").length ?? 0;
  return isList || (await linesAt(gesture.after)) > (await linesAt(gesture.before));
}

/** The box or radio button that a click or the space bar switched, and its new state. */
export async function toggleBy(gesture: Played): Promise<{ found: Found; checked: boolean } | undefined> {
  const isSpace = gesture.kind === "typing" && gesture.strokes.every(({ text }) => text === " ");
  const point = gesture.kind === "click" && gesture.button === "left" ? gesture.point : undefined;
  const pane = point ? paneAt(gesture.before, point) : isSpace ? gesture.before.panes[0] : undefined;
  if (!pane || pane.window.kind === "popup") return undefined;
  const later = gesture.after.panes.find(({ window }) => window.id === pane.window.id);
  const reach = Math.round(MARK_REACH * pane.window.scale);
  for (const element of await pane.elements()) {
    const isDrawn = element.method === "ocr";
    const { x, width } = element.box;
    const area = isDrawn ? grow({ ...element.box, x: x - reach, width: width + reach }, 5) : element.box;
    if ((point && !contains(area, point)) || (isDrawn && element.role !== "text")) continue;
    const found = { element, pane, score: 1 };
    const moved = later && {
      element: { ...element, box: shift(pane.local(element.box), later.box) },
      pane: later,
      score: 1,
    };
    const twin = isDrawn ? moved : await twinAt(found, gesture.after);
    const was = isChecked(found);
    const is = twin && !twin.pane.isCovered(twin.element.box) ? isChecked(twin) : undefined;
    const checked = is ?? (was === undefined ? undefined : !was);
    if (checked === undefined) continue;
    if (was !== undefined && is !== undefined) {
      // On a busy PC the earlier tree may have been read after the click. A plain click would flip the box in every row.
      if (was !== is || (point && !isDrawn)) return { found, checked };
      continue;
    }
    // The pointer's highlight can hide a mark in one of the two pictures, which then must at least differ there.
    const mark = pane.local({ ...element.box, x: x - reach, width: reach - 4 });
    const isUncovered = twin && !twin.pane.isCovered(grow(twin.element.box, reach));
    if (isDrawn && point && isUncovered && later?.differsFrom(pane, mark, { ignoreShading: true }))
      return { found, checked };
  }
  return undefined;
}
