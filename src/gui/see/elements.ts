import type { TreeNode } from "../../desktop/types.ts";
import type { Box, Point } from "../../platform/pixels.ts";
import { oneLine } from "../../platform/text.ts";
import type { Line } from "../../vision/ocr.ts";
import { bottom, centre, contains, intersect, right, shift, union } from "../../vision/pixels.ts";
import type { Method } from "../types.ts";
import { ARROW_WIDTH, type Frame } from "./controls.ts";

/** One thing in a window, whichever way it was seen. */
export interface Element extends TreeNode {
  method: Method;
  /** The label beside a control that has no name. */
  near?: string;
  /** What OCR read, with the place of each word. Its boxes are relative to the window. */
  line?: Line;
  /** Of a field in pixels: it has something at its right end, as a drop-down list does. */
  hasArrow?: boolean;
  /** Of text in pixels: it is what a field holds, and no label. */
  isValue?: boolean;
}

/** The role of a box that is seen only in pixels: a text field or a drop-down list. */
export const FIELD = "field";
const INPUTS = new Set([FIELD, "textbox", "combobox", "spinbutton", "slider", "list", "table", "tree"]);
const WITH_TEXT = new Set(["textbox", "combobox", "spinbutton"]);
const HOLDERS = new Set(["group", "document", "list", "table", "tree"]);
const SHOWN_VALUE = 300;

export function isInput({ role }: Element): boolean {
  return INPUTS.has(role);
}

/** A field in a tree whose program does not tell what it holds. That is not to say that it is empty. */
export function hasUntoldValue({ role, value, secret }: Element): boolean {
  return WITH_TEXT.has(role) && value === undefined && !secret;
}

/** A control's value, or else its text. */
export function contentOf({ value, name }: Element): string {
  return value ?? name;
}

export function isLabel(element: Element): boolean {
  return element.role === "text" && element.name !== "";
}

/** The lines that OCR read, and the fields around or beside them. */
export function elementsInPixels(lines: Line[], found: Frame[], origin: Point, scale: number): Element[] {
  const legible = lines.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const texts = legible.map(
    (line): Element => ({ role: "text", name: line.text, box: shift(line.box, origin), method: "ocr", line }),
  );
  const frames = found.map((one) => ({ ...one, inside: legible.filter(({ box }) => contains(one.box, centre(box))) }));
  const fields = frames.flatMap(({ box: frame, hasArrow, caret, inside }): Element[] => {
    const [first] = inside;
    const words = inside.filter((line) => line === first || line.box.x < right(frame) - ARROW_WIDTH * scale);
    if (isButton(frame, words, scale)) return [];
    // Texts far apart are the headings or cells of a table.
    if (words.some(({ box }, at) => at > 0 && box.x - right(words[at - 1]?.box ?? box) > 40 * scale)) return [];
    const line = first && {
      ...first,
      box: union(words.map(({ box }) => box)),
      words: words.flatMap((part) => part.words),
    };
    const value = words.map(({ text }) => text).join(" ");
    return [
      {
        role: FIELD,
        name: "",
        value,
        box: shift(frame, origin),
        method: "ocr",
        line,
        hasArrow,
        focused: Boolean(caret),
      },
    ];
  });
  const framed = new Set(frames.flatMap(({ inside }) => inside));
  const labels = texts.filter(({ line }) => !framed.has(line as Line));
  const named = withLabels([...labels, ...fields], scale).filter(({ role, near }) => role === FIELD && near);
  const isValue = ({ box }: Element) => named.some((field) => contains(field.box, centre(box)));
  return inReadingOrder([...texts.map((text) => (isValue(text) ? { ...text, isValue: true } : text)), ...named]);
}

/** A button's text is centred, perhaps with an icon before it. A field's begins at its left edge, or after an icon. */
function isButton(frame: Box, inside: Line[], scale: number): boolean {
  if (inside.length === 0) return false;
  const text = union(inside.map(({ box }) => box));
  const before = (text.x - frame.x) / scale;
  const after = (right(frame) - right(text)) / scale;
  return before > 40 || (frame.width < 220 * scale && after - before < 14);
}

/** Names each unnamed input after the label beside it. A label names one control only. */
export function withLabels(elements: Element[], scale: number): Element[] {
  const inputs = elements.filter(isInput);
  const labels = elements.filter((e) => isLabel(e) && !inputs.some(({ box }) => contains(box, centre(e.box))));
  const unnamed = elements.filter((e) => !e.name && (isInput(e) || e.role === "checkbox" || e.role === "switch"));
  const pairs = unnamed
    .flatMap((control) => labels.map((label) => ({ control, label, gap: gapFrom(label.box, control.box) })))
    // A tall control's label stands at its top.
    .filter(({ gap, label, control }) => gap < 400 * scale && label.box.y < control.box.y + 60 * scale)
    .filter(
      ({ label, control }) => control.box.y < centre(label.box).y || Math.abs(control.box.x - label.box.x) < 30 * scale,
    )
    .sort((a, b) => a.gap - b.gap);
  const labelOf = new Map<Element, Element>();
  const taken = new Set<Element>();
  for (const { control, label } of pairs) {
    if (labelOf.has(control) || taken.has(label)) continue;
    labelOf.set(control, label);
    taken.add(label);
  }
  return elements.map((element) => (labelOf.has(element) ? { ...element, near: labelOf.get(element)?.name } : element));
}

/**
 * How far a control is from a label, as a reader would feel it: next on the same row is nearest, then just below.
 * Infinite for anything else.
 */
export function gapFrom(label: Box, control: Box): number {
  const row = centre(label).y;
  if (row >= control.y && row <= bottom(control) && control.x >= centre(label).x) {
    return Math.max(0, control.x - right(label)) / 4;
  }
  const drop = control.y - centre(label).y;
  const inColumn = control.x < right(label) && right(control) > label.x;
  return inColumn && drop > 0 && drop < 3 * label.height ? 4 * label.height + drop : Number.POSITIVE_INFINITY;
}

export function inReadingOrder<T extends { box: Box }>(items: T[]): T[] {
  const rows: T[][] = [];
  for (const item of items.toSorted((a, b) => centre(a.box).y - centre(b.box).y)) {
    const first = rows.at(-1)?.[0];
    if (first && centre(item.box).y < bottom(first.box)) rows.at(-1)?.push(item);
    else rows.push([item]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.box.x - b.box.x));
}

/** Whether two sightings are of one thing, such as a button and the text on it. */
export function overlap(a: Box, b: Box): boolean {
  const shared = intersect(a, b);
  const area = (box: Box) => box.width * box.height;
  return shared !== undefined && area(shared) > 0.6 * Math.min(area(a), area(b));
}

/** What was read from pixels and is not in a partial tree. That tree may have a list or a group without its contents. */
export function missingFrom(tree: Element[], read: Element[]): Element[] {
  return read.filter((one) =>
    tree.every(({ role, box }) => !overlap(box, one.box) || (HOLDERS.has(role) && role !== one.role)),
  );
}

/** Text from the screen, kept to one short line. */
export function brief(text: string): string {
  return oneLine(text, 200);
}

/** The same in quotes, so that it cannot pass for a line of ours. */
export function quote(text: string): string {
  return JSON.stringify(brief(text));
}

export function nameOf({ role, name, near, address, id }: Element): string {
  if (role === "cell") return `cell ${address ? `${address} ` : ""}${quote(name)}`;
  if (name) return `${role} ${quote(name)}`;
  if (near) return `${role} near ${quote(near)}`;
  return id ? `${role} automation_id=${quote(id)}` : role;
}

/** `longest` is how much of a value is shown. */
export function stateOf(element: Element, longest = SHOWN_VALUE): string {
  const { value, secret, enabled, checked, mixed, expanded, selected, method } = element;
  return [
    value && !secret ? `value=${JSON.stringify(shortened(value, longest))}` : "",
    secret ? "password" : "",
    checked === undefined ? "" : checked ? "checked" : "unchecked",
    mixed ? "mixed" : "",
    expanded === undefined ? "" : expanded ? "expanded" : "collapsed",
    selected ? "selected" : "",
    enabled === false ? "disabled" : "",
    method === "ocr" ? "ocr" : "",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Keeps more of the end than of the start, since a log's newest lines are at its end. */
export function shortened(value: string, longest: number): string {
  if (value.length <= longest) return value;
  return `${value.slice(0, longest / 3)} … ${value.slice((-2 * longest) / 3)}`.toWellFormed();
}
