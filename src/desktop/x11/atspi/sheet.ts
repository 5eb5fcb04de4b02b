// A spreadsheet has more cells than AT-SPI can count, and names each by its address. It is asked by row and column.
import type { Box } from "../../../platform/pixels.ts";
import { overlapOf } from "../../boxes.ts";
import { addressOf, positionOf } from "../../cell-address.ts";
import type { TreeNode } from "../../types.ts";
import type { Anchor } from "./anchor.ts";
import type { Bus, Ref } from "./bus.ts";

const MAX_IN_VIEW = 200;
const BATCH = 12;
/** The bridge keeps a cell's object for 15 seconds after it has handed it out. */
const KEPT_MS = 12_000;

/**
 * LibreOffice makes a new object each time that it is asked for a cell, never frees its memory, and grows slower with
 * each. An object tells its cell's present text and place, so it is used again while it lives.
 */
const known = new Map<string, { cell: Ref; until: number }>();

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
  for (const [key, { until }] of known) if (until < performance.now()) known.delete(key);
  const [rows, columns, selected] = await Promise.all([
    lanesInView(sheet, view, start.row, (row) => [row, start.column]),
    lanesInView(sheet, view, start.column, (column) => [start.row, column]),
    bus
      .call<Ref>(ref, "Selection.GetSelectedChild", "i", 0)
      .then((cell) => cell && bus.get<string>(cell, "Accessible.Name")),
  ]);
  const cells = rows.flatMap((row) =>
    columns.map(async (column): Promise<TreeNode | undefined> => {
      const name = await askCell(sheet, [row.index, column.index], (cell) =>
        bus.call<string>(cell, "Text.GetText", "ii", 0, -1),
      );
      const address = addressOf({ row: row.index, column: column.index });
      const box = { ...column.box, y: row.box.y, height: row.box.height };
      return name === undefined ? undefined : { role: "cell", name, box, address, selected: address === selected };
    }),
  );
  return (await Promise.all(cells)).filter((cell) => cell !== undefined);
}

type Position = [row: number, column: number];

/** Where the object from an earlier reading gives no answer, a new one is asked. */
async function askCell<T>(
  { bus, ref }: Sheet,
  position: Position,
  ask: (cell: Ref) => Promise<T | undefined>,
): Promise<T | undefined> {
  const key = [...ref, ...position].join(" ");
  const earlier = known.get(key);
  const answer = earlier && (await ask(earlier.cell));
  if (answer !== undefined) return answer;
  const cell = await bus.call<Ref>(ref, "Table.GetAccessibleAt", "ii", ...position);
  if (!cell) return undefined;
  known.set(key, { cell, until: performance.now() + KEPT_MS });
  return ask(cell);
}

/** A hidden row has no size, and nor has one out of view. So the search ends at the first batch with none that shows. */
async function lanesInView(
  sheet: Sheet,
  view: Box,
  from: number,
  positionAt: (index: number) => Position,
): Promise<Lane[]> {
  const { bus, anchor } = sheet;
  const extentsOf = (cell: Ref) => bus.call<number[]>(cell, "Component.GetExtents", "u", anchor.origin);
  const lanes: Lane[] = [];
  for (let start = from; lanes.length < MAX_IN_VIEW; start += BATCH) {
    const batch = Array.from({ length: BATCH }, async (_, offset) => {
      const [x = 0, y = 0, width = 0, height = 0] = (await askCell(sheet, positionAt(start + offset), extentsOf)) ?? [];
      const box = overlapOf(anchor.toPixels({ x, y, width, height }), view);
      return box && box.width > 2 && box.height > 2 ? [{ index: start + offset, box }] : [];
    });
    const shown = (await Promise.all(batch)).flat();
    if (shown.length === 0) break;
    lanes.push(...shown);
  }
  return lanes;
}
