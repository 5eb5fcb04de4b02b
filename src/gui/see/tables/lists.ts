import type { Box } from "../../../platform/pixels.ts";
import { bottom, union } from "../../../vision/pixels.ts";
import type { Element } from "../elements.ts";

const LISTS = new Set(["list", "table", "tree"]);
const FEWEST_ITEMS = 4;

/** The places that the wheel may scroll. In pixels, a list is a column of lines that follow each other closely. */
export function scrollAreasIn(elements: Element[]): Box[] {
  const columns: Box[][] = [];
  for (const { box } of elements.filter(({ role, line }) => role === "text" && line)) {
    const column = columns.find((boxes) => {
      const last = boxes.at(-1) as Box;
      return Math.abs(last.x - box.x) <= 3 && box.y > last.y && box.y - bottom(last) < 0.9 * box.height;
    });
    if (column) column.push(box);
    else columns.push([box]);
  }
  const named = elements.filter(({ role }) => LISTS.has(role)).map(({ box }) => box);
  return [...named, ...columns.filter(({ length }) => length >= FEWEST_ITEMS).map(union)];
}
