// Typing into a cell of a table or a spreadsheet, which shows its value only after Enter or Tab.
import { addressOf, positionOf } from "../../desktop/cell-address.ts";
import { contentOf, type Element } from "../../gui/see/elements.ts";
import type { Found } from "../../gui/see/locate.ts";
import { contains } from "../../vision/pixels.ts";
import type { Edit, Played } from "./edits.ts";
import { type Moment, type Stroke, textOf } from "./gestures.ts";
import { elementAt, isField, twinAt } from "./targets.ts";

const LATEST_GESTURE = 8;
const CLOSES_CELL = /^(Shift\+)?(Enter|Tab)$|^Arrow(Up|Down)$/;

/**
 * The edit of a cell that these gestures begin with, if they do. `filled` has the cells that earlier ones filled in,
 * and `tabbedFrom` the one that was left with Tab just before.
 */
export async function cellEditIn(gestures: Played[], filled: string[], tabbedFrom?: Found): Promise<Edit | undefined> {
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
  // A large sheet's tree is slow, so the value may be in it only a few gestures later.
  const moments = gestures.slice(at + (next ? 1 : 0)).map(({ after }) => after);
  // In a sheet, the cell that changed says more than the place of the click does.
  const isInSheet = !clicked || clicked.element.address !== undefined;
  const field =
    (isInSheet ? await cellTypedIn(typing.before, moments, keyed, filled) : undefined) ??
    clicked ??
    (tabbedFrom && (await cellAfterTab(tabbedFrom, typing.before)));
  if (!field) return undefined;
  const is = await changedTwin(field, moments);
  // A formula's cell shows its result, and OCR is less exact than the keys.
  const trustsKeys = keyed.startsWith("=") || is?.method === "ocr";
  const text = !is || (trustsKeys && typing.strokes.every(isAccountedFor)) ? keyed : contentOf(is);
  return { field, length: at + (closing ? 2 : 1), value: { text }, isChoice: true, keyed };
}

/** For a PC so busy that no tree showed the change. Keys with no target would go elsewhere, since `set` ends with Enter. */
async function cellAfterTab({ element, pane }: Found, { panes }: Moment): Promise<Found | undefined> {
  const from = element.address && positionOf(element.address);
  if (!from || panes.some(({ window }) => window.kind === "dialog")) return undefined;
  const address = addressOf({ row: from.row, column: from.column + 1 });
  const next = (await pane.tree())?.find((one) => one.address === address);
  return next && { element: next, pane, score: 1 };
}

function isAccountedFor({ chord }: Stroke): boolean {
  return chord !== undefined && chord !== "Control+v";
}

/** The cell at the first of these moments in which it holds something else. */
async function changedTwin(cell: Found, moments: Moment[]): Promise<Element | undefined> {
  for (const moment of moments.slice(0, LATEST_GESTURE)) {
    const is = (await twinAt(cell, moment))?.element;
    if (is && contentOf(is) !== contentOf(cell.element)) return is;
  }
  return undefined;
}

/** A spreadsheet takes keys in its selected cell. Where no cell changed, a field or a dialog had the keyboard. */
async function cellTypedIn(
  before: Moment,
  moments: Moment[],
  keyed: string,
  filled: string[],
): Promise<Found | undefined> {
  const pane = before.panes.find(({ window }) => window.kind !== "popup");
  const tree = (await pane?.tree()) ?? [];
  if (!pane || tree.some((element) => element.focused && isField(element))) return undefined;
  const changed: Found[] = [];
  for (const element of tree.filter(({ address, selected }) => address && (selected || !filled.includes(address)))) {
    const was = { element, pane, score: 1 };
    const is = await changedTwin(was, moments);
    if (is && contentOf(is) === keyed && !filled.includes(element.address as string)) return was;
    if (is) changed.push(was);
  }
  return changed.find(({ element }) => element.selected) ?? changed[0];
}
