// A spreadsheet has more cells than AT-SPI can count, and names each by its address. It is asked by row and column.
import type { Box, Pixels } from "../../../platform/pixels.ts";
import { overlapOf } from "../../boxes.ts";
import { addressOf, positionOf } from "../../cell-address.ts";
import type { TreeNode } from "../../types.ts";
import type { Anchor } from "./anchor.ts";
import type { Bus, Ref } from "./bus.ts";
import { checksumOf, isEmptyFrame } from "./cell-pixels.ts";
import { statesIn } from "./roles.ts";
import { SheetObjects } from "./sheet-objects.ts";

const MAX_IN_VIEW = 200;
const BATCH = 12;
const CURSOR_FRAME = 4;
/** Lesser marks, such as a full stop, may lie wholly under the cursor's frame. */
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

interface Sheet {
  bus: Bus;
  anchor: Anchor;
  ref: Ref;
  /** In the toolkit's units. */
  extents: Box;
  capture: (box: Box) => Pixels;
}

/** A row or a column that is in view, with the box of one of its cells. */
interface Lane {
  index: number;
  box: Box;
}

/**
 * The cells in view, row by row. Undefined for a table that is no spreadsheet. There are none where any cell's text is
 * not to be had, since a gap would pass for an empty cell.
 */
export async function sheetCells(sheet: Sheet, view: Box): Promise<TreeNode[] | undefined> {
  const { bus, anchor, ref, extents } = sheet;
  const corner = [extents.x + 2, extents.y + 2, anchor.origin];
  const first = await bus.call<Ref>(ref, "Component.GetAccessibleAtPoint", "iiu", ...corner);
  const start = first && positionOf((await bus.get<string>(first, "Accessible.Name")) ?? "");
  if (!start) return undefined;
  const objects = new SheetObjects(bus, ref);
  const [rows, columns, selected] = await Promise.all([
    lanesInView(sheet, view, start.row, (row) => objects.objectAt({ ...start, row })),
    lanesInView(sheet, view, start.column, (column) => objects.objectAt({ ...start, column })),
    bus
      .call<Ref>(ref, "Selection.GetSelectedChild", "i", 0)
      .then((cell) => cell && bus.get<string>(cell, "Accessible.Name")),
  ]);
  const pixels = sheet.capture(view);
  const readings = rows.flatMap((row) =>
    columns.map(async (column): Promise<TreeNode | undefined> => {
      const position = { row: row.index, column: column.index };
      const address = addressOf(position);
      const box = { ...column.box, y: row.box.y, height: row.box.height };
      const local = { ...box, x: box.x - view.x, y: box.y - view.y };
      const text = await objects.textOf(position, checksumOf(pixels, local));
      if (text === undefined) return undefined;
      const isEmptied =
        LETTER_OR_DIGIT.test(text) &&
        (await isEmptiedUnderCursor(sheet, await objects.objectAt(position), pixels, local));
      return { role: "cell", name: isEmptied ? "" : text, box, address, selected: address === selected };
    }),
  );
  const cells = await Promise.all(readings);
  return cells.every((cell) => cell !== undefined) ? cells : [];
}

/** The cursor's cell has one object for as long as the cursor stays, which keeps its old text when the cell is emptied. */
async function isEmptiedUnderCursor(
  { bus, anchor }: Sheet,
  cell: Ref | undefined,
  pixels: Pixels,
  box: Box,
): Promise<boolean> {
  const frame = anchor.toPixels({ ...box, width: CURSOR_FRAME }).width;
  return !!cell && isEmptyFrame(pixels, box, frame) && statesIn(await bus.call(cell, "Accessible.GetState")).focused;
}

/** A hidden row has no size, and nor has one out of view. So the search ends at the first batch with none that shows. */
async function lanesInView(
  { bus, anchor }: Sheet,
  view: Box,
  from: number,
  cellOf: (index: number) => Promise<Ref | undefined>,
): Promise<Lane[]> {
  const lanes: Lane[] = [];
  for (let start = from; lanes.length < MAX_IN_VIEW; start += BATCH) {
    const batch = Array.from({ length: BATCH }, async (_, offset) => {
      const cell = await cellOf(start + offset);
      const box = cell && overlapOf(anchor.toPixels(await bus.extents(cell, anchor.origin)), view);
      return box && box.width > 2 && box.height > 2 ? [{ index: start + offset, box }] : [];
    });
    const shown = (await Promise.all(batch)).flat();
    if (shown.length === 0) break;
    lanes.push(...shown);
  }
  return lanes;
}
