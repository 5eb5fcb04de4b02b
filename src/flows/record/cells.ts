// Typing into a cell of a table or a spreadsheet, which shows its value only after Enter or Tab.
import { contentOf } from "../../gui/see/elements.ts";
import type { Found } from "../../gui/see/locate.ts";
import { contains } from "../../vision/pixels.ts";
import type { Edit, Played } from "./edits.ts";
import { type Stroke, textOf } from "./gestures.ts";
import { elementAt, twinAt } from "./targets.ts";

const CLOSES_CELL = /^(Shift\+)?(Enter|Tab)$|^Arrow(Up|Down)$/;

/** The edit of a cell that these gestures begin with, if they do. */
export async function cellEditIn(gestures: Played[]): Promise<Edit | undefined> {
  const [first] = gestures;
  if (!first) return undefined;
  const clicked =
    first.kind === "click" && first.button === "left" ? await elementAt(first.before, first.point) : undefined;
  if (first.kind !== "typing" && clicked?.element.role !== "cell") return undefined;
  const opensEditor = (one: Played) =>
    one.kind === "chord"
      ? one.chord === "F2"
      : one.kind === "click" && clicked && contains(clicked.element.box, one.point);
  const at = gestures.findIndex((one) => !opensEditor(one));
  const typing = gestures[at];
  if (typing?.kind !== "typing") return undefined;
  const next = gestures[at + 1];
  const closing = next?.kind === "chord" && CLOSES_CELL.test(next.chord) ? next : undefined;
  const keyed = textOf(typing.strokes);
  const field = clicked ?? (await cellTypedIn(typing, next ?? typing, keyed));
  if (!field) return undefined;
  const is = (await twinAt(field, (next ?? typing).after))?.element;
  const shown = is && contentOf(is);
  // A formula's cell shows its result, OCR is less exact than the keys, and a cell that shows no change was seen early.
  const trustsKeys = keyed.startsWith("=") || shown === contentOf(field.element) || is?.method === "ocr";
  const text = shown === undefined || (trustsKeys && typing.strokes.every(isAccountedFor)) ? keyed : shown;
  return { field, length: at + (closing ? 2 : 1), value: { text }, isChoice: true, keyed };
}

function isAccountedFor({ chord }: Stroke): boolean {
  return chord !== undefined && chord !== "Control+v";
}

/** A spreadsheet takes keys in its selected cell, unless a field or a dialog has the keyboard. */
async function cellTypedIn(typing: Played, closing: Played, keyed: string): Promise<Found | undefined> {
  const pane = typing.before.panes.find(({ window }) => window.kind !== "popup");
  const changed: Found[] = [];
  for (const element of pane ? (await pane.tree()).filter(({ address }) => address) : []) {
    const was = { element, pane, score: 1 } as Found;
    const is = (await twinAt(was, closing.after))?.element;
    if (is && contentOf(is) === keyed && contentOf(element) !== keyed) return was;
    if (is && contentOf(is) !== contentOf(element)) changed.push(was);
  }
  return changed.find(({ element }) => element.selected) ?? (changed.length === 1 ? changed[0] : undefined);
}
