// Each child costs a call into the program, even a hidden one. So a long list is asked which of them are in view.
import type { Box } from "../../../platform/pixels.ts";
import { type Accessible, childCountOf, childIdAt, childrenOf } from "./accessible.ts";

const MANY = 300;
const PAGE = 100;
const PROBED_ROWS = 10;
/** Rows above the first probe and below the last may show too. */
const MARGIN = 30;

/** The children that may be in view, fetched as they are needed. `list` is the box of a list, a tree or a table. */
export function* childrenToVisit(parent: Accessible, list: Box | undefined): Generator<Accessible> {
  const count = childCountOf(parent);
  const inView = list && count > MANY ? aroundProbes(parent, list, count) : undefined;
  if (inView) yield* inView;
  else for (let from = 0; from < count; from += PAGE) yield* childrenOf(parent, from, Math.min(count, from + PAGE));
}

/** Undefined where the list does not number its parts in order, as a tree view does not. */
function aroundProbes(parent: Accessible, { x, y, width, height }: Box, count: number): Accessible[] | undefined {
  const rows = Array.from({ length: PROBED_ROWS }, (_, at) => y + Math.round((height * (at + 0.5)) / PROBED_ROWS));
  const columns = [x + Math.min(20, width >> 2), x + (width >> 1), x + Math.round(width * 0.85)];
  const ids = rows.flatMap((y) => columns.map((x) => childIdAt(parent, { x, y }))).filter((id) => id !== 0);
  if (ids.length === 0 || ids.some((id) => id < 1 || id > count)) return undefined;
  const first = Math.min(...ids);
  const last = Math.max(...ids);
  const margin = MARGIN + Math.ceil((last - first) / 2);
  const children = childrenOf(parent, Math.max(0, first - 1 - margin), Math.min(count, last + margin));
  return ids.every((id) => children.some(({ child }) => child === id)) ? children : undefined;
}
