// What a control holds, compared exactly.
import type { Box } from "../../platform/pixels.ts";
import { grow, right, shift } from "../../vision/pixels.ts";
import { findText, isWhole } from "../../vision/text.ts";
import type { Value } from "../../vision/value.ts";
import { ARROW_WIDTH } from "./controls.ts";
import { contentOf, type Element, FIELD, hasUntoldValue } from "./elements.ts";
import type { Found } from "./locate.ts";
import { readCheckMark } from "./marks.ts";

/** At 100 %: text that leaves less room than this in a field may go on out of sight. */
const FIELD_SLACK = 24;
const CELL_SLACK = 2;
/** At 100 %: a field that is lower than this has one line. */
const TWO_LINES = 40;
/** At 100 %: how far into a check box's outline its label may begin. */
const LABEL_STARTS = [16, 19, 22];

/** `doubtful` is as near as OCR comes, where a look-alike would read the same. */
export type Likeness = "same" | "doubtful" | "different";

export function isChecked({ element, pane }: Found): boolean | undefined {
  const isInTree = element.method === "accessibility";
  const isMark = element.role === "checkbox" || element.role === "radio";
  if (isInTree && (element.checked !== undefined || element.mixed || !isMark)) return element.checked;
  const { scale } = pane.window;
  const label = pane.local(element.box);
  // Where OCR took the mark for a letter, the label's box may begin on the mark.
  const isAfterJunk = element.line?.words[0]?.text.length === 1;
  for (const by of isInTree ? LABEL_STARTS : isAfterJunk ? [0, 5, 10, 15] : [0]) {
    const state = readCheckMark(pane.pixels, shift(label, { x: Math.round(by * scale), y: 0 }), scale);
    if (state !== undefined) return state;
  }
  return undefined;
}

/** Whether what a field holds has to be read as in pixels: by OCR, or by selecting its one line. */
export function isReadAsPixels(field: Element, scale: number): boolean {
  return field.role === FIELD || (hasUntoldValue(field) && field.box.height < TWO_LINES * scale);
}

export function withPlainNewlines(text: string): string {
  return text.replace(/\r\n?|\u2029/g, "\n").normalize();
}

export async function readValueOf(found: Found): Promise<Value> {
  const { element, pane } = found;
  if (hasUntoldValue(element)) {
    const field = { ...element, role: FIELD, box: grow(element.box, -1), hasArrow: element.role !== "textbox" };
    const value = await readValueOf({ ...found, element: { ...field, method: "ocr" } });
    return { ...value, sure: value.sure && isReadAsPixels(element, pane.window.scale) };
  }
  if (element.method !== "ocr")
    return { text: contentOf(element), sure: element.method === "accessibility", others: [] };
  const slack = element.role === FIELD ? FIELD_SLACK : element.role === "cell" ? CELL_SLACK : 0;
  return pane.readValue(textAreaOf(found), slack * pane.window.scale);
}

/** Undefined for a password. Only the direction of slashes, and spaces at the ends, do not count. */
export async function compareValue(found: Found, wanted: string): Promise<Likeness | undefined> {
  if (found.element.secret) return undefined;
  const tidy = (text: string) => withPlainNewlines(text).replaceAll("\\", "/").trim();
  const { text, sure, others } = await readValueOf(found);
  if (tidy(text) === tidy(wanted)) return sure ? "same" : "doubtful";
  if (sure) return "different";
  if ([text, ...others].some((reading) => shapeOf(tidy(reading)) === shapeOf(tidy(wanted)))) return "doubtful";
  const signsOf = (value: string) => value.replace(/[^-.,\d]/g, "");
  return showsLabel(found, wanted) && signsOf(text) === signsOf(wanted) ? "doubtful" : "different";
}

/** Whether OCR read this text as a whole, forgiving a misread letter. That is enough to tell a list's choices apart. */
export function showsLabel({ element }: Found, label: string): boolean {
  return element.line !== undefined && findText([element.line], label).some(({ score }) => isWhole(score));
}

/** Spells alike what looks alike. Signs and points stay. */
function shapeOf(text: string): string {
  const twins: Record<string, string> = { l: "1", i: "1", "|": "1", o: "0", s: "5", b: "8", "’": "'", "‘": "'" };
  return [...text.toLowerCase().replace(/\s/g, "")].map((letter) => twins[letter] ?? letter).join("");
}

/** The part of a control in which its text stands, without its border, its icon or its arrow. */
function textAreaOf({ element, pane }: Found): Box {
  const { scale } = pane.window;
  const inside = grow(element.box, -1);
  const written = element.line && shift(element.line.box, pane.box);
  if (element.role !== FIELD) return element.role === "text" && written ? grow(written, Math.round(2 * scale)) : inside;
  const from = written && written.x - inside.x > 20 * scale ? written.x - Math.round(8 * scale) : inside.x;
  const to = right(inside) - (element.hasArrow ? Math.round(ARROW_WIDTH * scale) : 0);
  return { ...inside, x: from, width: Math.max(1, to - from) };
}
