// Checks that a field holds what was typed into it.
import { distance } from "fastest-levenshtein";
import type { Box } from "../../platform/pixels.ts";
import { changedBoxes } from "../../vision/changes.ts";
import { centre, contains, grow, intersect, right, shift } from "../../vision/pixels.ts";
import { type Remark, remark } from "../remark.ts";
import { brief, type Element, FIELD, hasUntoldValue, nameOf, overlap } from "../see/elements.ts";
import { compareValue, isReadAsPixels, readValueOf, withPlainNewlines } from "../see/state.ts";
import type { Pane } from "../see/view.ts";
import { readField } from "./caret.ts";
import type { Step } from "./step.ts";

/** Reading back gives up once the text has not moved for this long. */
const PATIENCE_MS = { fault: 2000, other: 400 };

export interface Typing {
  /** The window just before the first key. */
  pane: Pane;
  /** From the tree, or a frame in pixels. Undefined where all that is known is that there is a caret. */
  field: Element | undefined;
  text: string;
  /** What the field held that is to stay: nothing if it is replaced. Undefined where that could not be read. */
  kept: string | undefined;
  /** The caret was put at the end of `kept`. Otherwise it may be anywhere, or over a selection. */
  isAtEnd?: boolean;
  isSecret: boolean;
}

export interface ReadBack {
  proven?: boolean;
  fault?: Remark;
  /** What the field holds. While that changes, the program is still taking the keys. */
  holds?: string;
  /** It holds the right text, but with characters left out. */
  hasLost?: boolean;
  /** What it holds is no single stretch of the right text, as it would be if the caret had moved on to another field. */
  hasGaps?: boolean;
}

/** With `mayRetype`, lost characters are not waited for long, since typing them again does no harm. */
export async function readBack(step: Step, typing: Typing, mayRetype: boolean): Promise<ReadBack> {
  if (typing.field?.secret) return {};
  const { window } = typing.pane;
  let since = performance.now();
  let held: string | undefined;
  let faulty: ReadBack | undefined;
  const deadline = since + step.config.timeout * 1000;
  for (;;) {
    await step.catchUp(window);
    const now = (await step.look()).find((pane) => pane.window.id === window.id);
    if (!now) return {};
    const hasTree = typing.field?.method === "accessibility";
    const after = hasTree ? fieldIn(await now.tree(), typing, now) : undefined;
    const isInTree = hasTree && !(after && hasUntoldValue(after));
    const latest = isInTree ? readTree(step, typing, after) : await readPixels(step, typing, now);
    // A reading that cannot tell does not undo one that could.
    const reading = latest.proven || latest.fault ? latest : (faulty ?? latest);
    if (reading.fault) faulty = reading;
    if (reading.proven || (!reading.fault && isInTree)) return reading;
    step.assertNoSurprise();
    if (reading.holds !== held) since = performance.now();
    held = reading.holds;
    const patience = reading.fault && !(reading.hasLost && mayRetype) ? PATIENCE_MS.fault : PATIENCE_MS.other;
    if (performance.now() > Math.min(since + patience, deadline)) {
      if (!typing.isSecret || !reading.fault) return reading;
      step.run.secrets.addVariant(reading.holds ?? "");
      return { fault: remark("gui.field_holds_other") };
    }
    await step.pause("the text to be read back", 50);
  }
}

/** Compares what a field is known to hold with what it should. */
export function compareTyped(element: Element, holds: string, wanted: string): ReadBack {
  const { is, should } = comparable(holds, wanted);
  if (is === should) return { proven: true };
  const fault = remark("gui.field_holds", { element: nameOf(element), value: holds.slice(-500) });
  return { fault, holds, hasLost: distance(is, should) === should.length - is.length, hasGaps: !should.includes(is) };
}

/** Some programs, cmake-gui for one, turn a path's slashes round as they are typed. To Windows it is the same path. */
function comparable(holds: string, wanted: string): { is: string; should: string } {
  const isWindowsPath = /^([a-z]:[\\/]|\\\\)/i.test(wanted);
  const tidy = (text: string) => (isWindowsPath ? text.replaceAll("\\", "/") : text);
  return { is: tidy(holds), should: tidy(wanted) };
}

/** The field in a later look, in which its window may be elsewhere. */
function fieldIn(elements: Element[], { pane, field }: Typing, now: Pane): Element | undefined {
  const place = field && shift(pane.local(field.box), now.box);
  return elements.findLast(({ role, box }) => role === field?.role && overlap(box, place as Box));
}

/** `after` is the field as the tree has it now. */
function readTree(step: Step, typing: Typing, after: Element | undefined): ReadBack {
  if (!after || after.secret) return {};
  const holds = withPlainNewlines(after.value ?? "");
  const wanted = withPlainNewlines(step.run.secrets.redact(typing.text));
  const kept = withPlainNewlines(typing.kept ?? "");
  // Of a very long text, a tree gives only the end.
  const isAdded =
    holds.length >= kept.length && holds !== kept && (kept + wanted).endsWith(holds) && holds.endsWith(wanted);
  if (kept !== "" && (typing.isAtEnd ? isAdded : isInsertion(kept, holds, wanted))) return { proven: true };
  // Tab and Enter move on to other fields of a form, where the rest cannot be followed.
  const [first = ""] = wanted.split(/[\t\n]/);
  if (first !== wanted && !after.focused && holds.includes(first)) return {};
  const reading = compareTyped(after, holds, kept + wanted);
  // A box of a date or a code hands the caret on when it is full. Typing again would overwrite the next one.
  return { ...reading, hasLost: reading.hasLost && after.focused };
}

/** Whether `is` is `was` with `text` put in at one place, perhaps over a selection. */
export function isInsertion(was: string, is: string, text: string): boolean {
  if (was === is) return text === "" || text === is;
  for (let at = is.indexOf(text); at >= 0 && at < is.length; at = is.indexOf(text, at + 1)) {
    const head = is.slice(0, at);
    const tail = is.slice(at + text.length);
    if (head.length + tail.length <= was.length && was.startsWith(head) && was.endsWith(tail)) return true;
  }
  return false;
}

async function readPixels(step: Step, typing: Typing, now: Pane): Promise<ReadBack> {
  const { field, text, kept, isSecret } = typing;
  const wanted = withPlainNewlines(text);
  // Selecting a field's line moves the caret, and shows all that was typed only if that went to the line's end.
  const isSelectable = field && isReadAsPixels(field, now.window.scale) && (typing.isAtEnd || kept === "");
  if (!field || (field.role !== FIELD && !isSelectable) || /[\t\n]/.test(text)) return readLines(typing, now);
  const selected = isSecret ? undefined : await readField(step, now.window);
  if (selected !== undefined) {
    const holds = step.run.secrets.redact(selected);
    if (kept === undefined && selected !== wanted && selected.endsWith(wanted)) return { holds };
    const reading = compareTyped(field, holds, step.run.secrets.redact((kept ?? "") + wanted));
    return { ...reading, hasLost: reading.hasLost && (reading.hasGaps || hasKeptCaret(typing, now)) };
  }
  if (wanted !== "" && kept !== "" && changesIn(typing.pane, now).length === 0) {
    return { fault: remark("gui.typing_changed_nothing") };
  }
  const element = fieldIn(await now.text(), typing, now);
  if (!element || isSecret) return {};
  const found = { element, pane: now, score: 1 };
  const { text: holds, sure } = await readValueOf(found);
  if (kept === undefined) return { holds };
  const likeness = await compareValue(found, kept + wanted);
  if (likeness !== "different") return { proven: likeness === "same", holds };
  // A password's dots are read as one or two letters over and over.
  const letters = holds.toLowerCase().replace(/\s/g, "");
  if (letters.length > 1 && new Set(letters).size <= Math.ceil(letters.length / 4)) return { holds };
  if (sure) {
    const reading = compareTyped(element, holds, kept + wanted);
    return { ...reading, hasLost: reading.hasLost && hasKeptCaret(typing, now) };
  }
  const fault = isPlainlyOther(element, now, kept + wanted)
    ? remark("gui.field_reads", { value: brief(holds) })
    : undefined;
  return { holds, fault };
}

/** In pixels, the caret is taken to be still in its field if the typing changed nothing elsewhere. */
function hasKeptCaret({ pane, field }: Typing, now: Pane): boolean {
  const place = grow(shift(pane.local((field as Element).box), now.box), Math.round(4 * now.window.scale));
  const options = { ignoreCaret: true, ignoreShading: true, scale: now.window.scale };
  return changedBoxes(pane.pixels, now.pixels, options).every((box) => contains(place, centre(shift(box, now.box))));
}

/** OCR misreads, and long text scrolls. Only a confident reading of a field with room left can show a difference. */
function isPlainlyOther({ line, box, value = "" }: Element, pane: Pane, wanted: string): boolean {
  if (!line || line.words.some(({ confidence }) => confidence < 0.85)) return false;
  const hasRoom = pane.box.x + right(line.box) < right(box) - 60 * pane.window.scale;
  return hasRoom && distance(value.toLowerCase(), wanted.toLowerCase()) > wanted.length / 4;
}

/** Where no field is known, each typed line is looked for in the text that has changed. */
async function readLines({ pane, text, kept, isSecret }: Typing, now: Pane): Promise<ReadBack> {
  const changes = changesIn(pane, now);
  const rows = text.split(/[\t\n]/).flatMap((row) => row.trim() || []);
  if (rows.length === 0) return {};
  if (changes.length === 0) return kept === "" ? {} : { fault: remark("gui.typing_changed_nothing") };
  const holds = JSON.stringify(changes);
  if (isSecret) return { holds };
  const touched = (await now.text()).filter(
    ({ role, line, box }) => line && role !== FIELD && changes.some((change) => intersect(change, box)),
  );
  const lines: string[] = [];
  for (const element of touched.slice(0, 2 * rows.length + 10)) {
    const value = await readValueOf({ element, pane: now, score: 1 });
    if (value.sure) lines.push(value.text);
  }
  return {
    holds,
    proven: rows.every((row) => lines.some((line) => (kept === "" ? line === row : line.includes(row)))),
  };
}

export function changesIn(before: Pane, after: Pane): Box[] {
  return changedBoxes(before.pixels, after.pixels, { ignoreCaret: true, scale: after.window.scale }).map((box) =>
    shift(box, after.box),
  );
}
