// Types into a cell. A spreadsheet takes keys in the selected cell; any other table must first open an editor in it.
import { addressOf, type CellPosition, positionOf } from "../../desktop/cell-address.ts";
import { Failure } from "../../platform/errors.ts";
import { grow, shift } from "../../vision/pixels.ts";
import { contentOf, type Element, nameOf } from "../see/elements.ts";
import { search } from "../see/locate.ts";
import { compareValue, readValueOf } from "../see/state.ts";
import { isFramed, isHighlighted } from "../see/tables/looks.ts";
import { type CellPlace, placeOf, textsOf } from "../see/tables/table.ts";
import type { Pane } from "../see/view.ts";
import { BLINK_MS, readField, selectAll } from "./caret.ts";
import { chordsOf } from "./keys.ts";
import { press } from "./press.ts";
import { compareTyped, type ReadBack } from "./read-back.ts";
import type { Step } from "./step.ts";
import { type Aim, pointOf } from "./target.ts";
import type { Request, Typed } from "./type.ts";

const READ_BACK_MS = 1500;
const DOUBLE_CLICK_MS = 500;
/** An editor is one line in a frame, like a field that is seen in pixels. */
const EDITOR: Element = { role: "field", name: "", method: "ocr", box: { x: 0, y: 0, width: 0, height: 0 } };

type Finder = () => Promise<Aim | undefined>;

export async function fillCell(step: Step, first: Aim, again: () => Promise<Aim>, request: Request): Promise<Typed> {
  if (request.secret) throw new Failure("gui.secret_in_cell");
  const reading = await (first.element.address ? fillSheet : fillTable)(step, first, again, request);
  return { ...reading, before: first.panes, field: first.element, isEntered: true };
}

/** Tabs and line breaks in the text go on to the cells beside and below. */
async function fillSheet(step: Step, first: Aim, again: () => Promise<Aim>, request: Request): Promise<ReadBack> {
  const found = await selectInSheet(step, first, again);
  const { window } = found.pane;
  const start = positionOf(found.element.address as string) as CellPosition;
  const kept = request.replace ? { text: "", sure: true } : await readValueOf(found);
  const entries = request.text.split("\n").flatMap((line, down) =>
    line.split("\t").map((text, across, all) => ({
      text,
      cell: addressOf({ row: start.row + down, column: start.column + across }),
      closing: across < all.length - 1 ? "Tab" : "Enter",
    })),
  );
  const enter = async ({ text, closing }: { text: string; closing: string }) => {
    await step.input.type(text, window);
    // Delete takes away what the program offers to complete the text with.
    await step.input.press(chordsOf(`Delete ${closing}`), { isEditing: true });
  };
  if (kept.text !== "") await step.input.press(chordsOf("F2 End"), { isEditing: true });
  for (const entry of entries) await enter(entry);

  let proven = kept.sure;
  for (const [at, { text, cell }] of entries.entries()) {
    const find: Finder = () => findNow(step, (panes) => search(panes, { cell, windowId: window.id }));
    const wanted = (at === 0 ? kept.text : "") + text;
    // A formula's cell shows its result.
    const reading = wanted.startsWith("=") ? {} : await readCell(step, find, wanted);
    if (reading.fault && kept.sure) return reading;
    proven &&= reading.proven === true;
  }
  return { proven };
}

async function selectInSheet(step: Step, first: Aim, again: () => Promise<Aim>): Promise<Aim> {
  const { found, hovered } = await press(step, first, { again });
  const area = hovered.local(grow(found.element.box, 2));
  const now = await lookAt(step, found);
  if (!isFramed(now, hovered.local(found.element.box)) && !now.differsFrom(hovered, area)) {
    throw new Failure("gui.caret_elsewhere", {});
  }
  await step.focus(found.pane.window.title);
  return found;
}

async function fillTable(step: Step, first: Aim, again: () => Promise<Aim>, request: Request): Promise<ReadBack> {
  if (/[\t\n]/.test(request.text)) throw new Failure("gui.cell_one_line");
  const { found, opened } = await openEditor(step, first, again);
  const { element, pane } = found;
  const place = placeOf(element, await pane.tables()) as CellPlace;
  const kept = request.replace || contentOf(element) === "" ? "" : await readField(step, pane.window);
  const wanted = (kept ?? contentOf(element)) + request.text;
  if (kept !== undefined) Object.assign(request, { text: wanted, replace: true });
  for (let held: string | undefined; ; step.retries++) {
    if (kept !== undefined) await selectAll(step, pane, EDITOR);
    if (wanted === "") await step.input.press(chordsOf("Delete"), { isEditing: true });
    await step.input.type(request.text, pane.window);
    const holds = wanted === "" ? undefined : await readField(step, pane.window);
    const isLost = holds !== undefined && holds !== held && compareTyped(element, holds, wanted).hasLost;
    if (!isLost || kept === undefined || step.retries >= step.config.retries) break;
    held = holds;
  }
  // An editor stays where it is when the rows are sorted under it.
  const now = await lookAt(step, found);
  const others = place.row.cells.filter((cell, column) => cell && column !== place.column) as Element[];
  const hasMoved = others.some(({ box }) =>
    now.differsFrom(opened, pane.local(grow(box, -4)), { ignoreShading: true }),
  );
  await step.input.press(chordsOf(hasMoved ? "Escape" : "Enter"), { isEditing: true });
  if (hasMoved) throw new Failure("gui.row_moved");
  return readCell(step, () => sameCell(step, found, place), wanted);
}

/** Clicks until the cell looks like an editor: a selected cell is coloured, and an editor in it has a paper of its own. */
async function openEditor(step: Step, first: Aim, again: () => Promise<Aim>): Promise<{ found: Aim; opened: Pane }> {
  let { found, hovered: opened } = await press(step, first, { again });
  const place = () => found.pane.local(found.element.box);
  const table = found.pane.local(placeOf(found.element, await found.pane.tables())?.table.box ?? found.pane.box);
  let wasSelected = isHighlighted(opened, place(), table);
  const isOpen = async (): Promise<boolean> => {
    opened = await lookAt(step, found);
    const isSelected = isHighlighted(opened, place(), table);
    const hasOpened = wasSelected && !isSelected && opened.differsFrom(found.pane, place(), { ignoreCaret: false });
    wasSelected ||= isSelected;
    return hasOpened;
  };
  // GTK opens the editor at a click on the selected row, and Qt and Tk at a double click.
  let clicked = 0;
  for (const count of [0, 1, 2]) {
    // Too soon after a click, a double click counts as a triple one, which closes the editor again.
    if (count === 2) await step.wait(clicked + DOUBLE_CLICK_MS - performance.now());
    if (count > 0) {
      const next = await press(step, await again(), { again, count });
      clicked = performance.now();
      const hasStayed = isSamePlace(found, next.found);
      found = next.found;
      wasSelected = (wasSelected && hasStayed) || isHighlighted(next.hovered, place(), table);
    }
    if (await isOpen()) return { found, opened: await withKeyboard(step, found) };
  }
  const steady = opened;
  for (const deadline = performance.now() + BLINK_MS; performance.now() < deadline; ) {
    await step.pause("the cell to be edited", 50);
    const hasCaret =
      (await isOpen()) || opened.differsFrom(steady, place(), { ignoreShading: true, ignoreCaret: false });
    if (hasCaret) return { found, opened: await withKeyboard(step, found) };
  }
  throw new Failure("gui.cell_not_editable", { element: nameOf(found.element) });
}

function isSamePlace(a: Aim, b: Aim): boolean {
  return a.pane.local(a.element.box).y === b.pane.local(b.element.box).y;
}

/** An editor closes when its window loses the keyboard, so taking it back would not do. */
async function withKeyboard(step: Step, found: Aim): Promise<Pane> {
  await step.settle();
  if (step.run.desktop.focused()?.id !== found.pane.window.id) throw new Failure("gui.caret_elsewhere", {});
  return lookAt(step, found);
}

/** The cell's window, once its program has shown what came of the input. */
async function lookAt(step: Step, { pane }: Aim): Promise<Pane> {
  await step.catchUp(pane.window);
  const now = (await step.look()).find(({ window }) => window.id === pane.window.id);
  step.assertNoSurprise();
  if (!now) throw new Failure("gui.closed_before_keys");
  return now;
}

async function findNow(step: Step, find: (panes: Pane[]) => ReturnType<typeof search>): Promise<Aim | undefined> {
  const panes = await step.look();
  step.assertNoSurprise();
  const [found, other] = await find(panes);
  return found && !other ? { ...found, panes, point: pointOf(found, {}) } : undefined;
}

/** The edited cell, by what else its row holds, since the edit may have sorted it elsewhere. Failing that, by its place. */
function sameCell(step: Step, { element, pane }: Aim, { row, column }: CellPlace): Promise<Aim | undefined> {
  const query = { rowTexts: textsOf(row).with(column, ""), column: column + 1, windowId: pane.window.id };
  return findNow(step, async (panes) => {
    const found = await search(panes, query);
    const now = panes.find(({ window }) => window.id === pane.window.id);
    if (found.length === 1 || !now) return found;
    const place = placeOf({ ...element, box: shift(pane.local(element.box), now.box) }, await now.tables());
    const cell = place?.row.cells[place.column];
    return cell ? [{ element: cell, pane: now, score: 1 }] : [];
  });
}

async function readCell(step: Step, find: Finder, wanted: string): Promise<ReadBack> {
  for (const deadline = performance.now() + READ_BACK_MS; ; await step.pause("the cell to show the text", 80)) {
    const isLate = performance.now() > deadline;
    if (step.window) await step.catchUp(step.window);
    const found = await find();
    const seen = found && (await readValueOf(found));
    if (!found || !seen) {
      if (isLate) return {};
    } else if (seen.sure && (isLate || seen.text === wanted)) return compareTyped(found.element, seen.text, wanted);
    else if (!seen.sure && (isLate || (await compareValue(found, wanted)) !== "different")) {
      const holds = await readInEditor(step, found, async () => (await find()) ?? found);
      return holds === undefined ? {} : compareTyped(found.element, holds, wanted);
    }
  }
}

/** Where OCR is in doubt, the cell is opened again, and its editor is asked for the text. */
async function readInEditor(step: Step, found: Aim, again: () => Promise<Aim>): Promise<string | undefined> {
  if (found.element.address) {
    await selectInSheet(step, found, again);
    await step.input.press(chordsOf("F2"), { isEditing: true });
  } else await openEditor(step, found, again);
  const text = await readField(step, found.pane.window);
  await step.input.press(chordsOf("Escape"), { isEditing: true });
  return text === undefined ? undefined : step.run.secrets.redact(text);
}
