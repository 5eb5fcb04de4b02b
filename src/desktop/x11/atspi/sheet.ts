// A spreadsheet has more cells than AT-SPI can count, and names each by its address. It is asked by row and column.
import type { Box } from "../../../platform/pixels.ts";
import { overlapOf } from "../../boxes.ts";
import { addressOf, positionOf } from "../../cell-address.ts";
import type { TreeNode } from "../../types.ts";
import type { Anchor } from "./anchor.ts";
import type { Bus, Ref } from "./bus.ts";

const MAX_IN_VIEW = 200;
const BATCH = 12;

interface Sheet {
  bus: Bus;
  anchor: Anchor;
  ref: Ref;
  /** In the toolkit's units. */
  extents: Box;
}

/** A row or a column that is in view, with the box of one of its cells. */
interface Lane {
  index: number;
  box: Box;
}

/** The cells in view, row by row. Undefined for a table that is no spreadsheet. */
export async function sheetCells(sheet: Sheet, view: Box): Promise<TreeNode[] | undefined> {
  const { bus, anchor, ref, extents } = sheet;
  const corner = [extents.x + 2, extents.y + 2, anchor.origin];
  const first = await bus.call<Ref>(ref, "Component.GetAccessibleAtPoint", "iiu", ...corner);
  const start = first && positionOf((await bus.get<string>(first, "Accessible.Name")) ?? "");
  if (!start) return undefined;
  const cellAt = (row: number, column: number) => bus.call<Ref>(ref, "Table.GetAccessibleAt", "ii", row, column);
  const [rows, columns, selected] = await Promise.all([
    lanesInView(sheet, view, start.row, (row) => cellAt(row, start.column)),
    lanesInView(sheet, view, start.column, (column) => cellAt(start.row, column)),
    bus
      .call<Ref>(ref, "Selection.GetSelectedChild", "i", 0)
      .then((cell) => cell && bus.get<string>(cell, "Accessible.Name")),
  ]);
  const cells = rows.flatMap((row) =>
    columns.map(async (column): Promise<TreeNode | undefined> => {
      const cell = await cellAt(row.index, column.index);
      const name = cell && (await bus.call<string>(cell, "Text.GetText", "ii", 0, -1));
      const address = addressOf({ row: row.index, column: column.index });
      const box = { ...column.box, y: row.box.y, height: row.box.height };
      return name === undefined ? undefined : { role: "cell", name, box, address, selected: address === selected };
    }),
  );
  return (await Promise.all(cells)).filter((cell) => cell !== undefined);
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
