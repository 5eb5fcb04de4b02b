// Each child costs a call into the program, even a hidden one. So a long list is asked which of them are in view.
import type { Box } from "../../../platform/pixels.ts";
import { type Accessible, childAt, childCountOf, childrenOf, locationOf } from "./accessible.ts";

const MANY = 300;
const PAGE = 100;
const PROBED_ROWS = 10;
/** Rows above the first probe and below the last may show too. */
const MARGIN = 30;
/** In pixels: how far a sweep moves on from a point at which there is nothing. */
const STEP = { x: 32, y: 8 };

/** The children that may be in view, fetched as they are needed. `list` is the box of a list, a tree or a table. */
export function* childrenToVisit(parent: Accessible, list: Box | undefined): Generator<Accessible> {
  const count = childCountOf(parent);
  const inView = list && count > MANY ? (aroundProbes(parent, list, count) ?? swept(parent, list)) : undefined;
  if (inView) yield* inView;
  else for (let from = 0; from < count; from += PAGE) yield* childrenOf(parent, from, Math.min(count, from + PAGE));
}

/** Undefined where the list does not number its parts in order: in a tree view, or where they are objects. */
function aroundProbes(parent: Accessible, { x, y, width, height }: Box, count: number): Accessible[] | undefined {
  const rows = Array.from({ length: PROBED_ROWS }, (_, at) => y + Math.round((height * (at + 0.5)) / PROBED_ROWS));
  const columns = [x + Math.min(20, width >> 2), x + (width >> 1), x + Math.round(width * 0.85)];
  const ids = rows.flatMap((y) => columns.map((x) => childAt(parent, { x, y })?.child ?? 0)).filter((id) => id !== 0);
  if (ids.length === 0 || ids.some((id) => id < 1 || id > count)) return undefined;
  const first = Math.min(...ids);
  const last = Math.max(...ids);
  const margin = MARGIN + Math.ceil((last - first) / 2);
  const children = childrenOf(parent, Math.max(0, first - 1 - margin), Math.min(count, last + margin));
  return ids.every((id) => children.some(({ child }) => child === id)) ? children : undefined;
}

/** Goes through the list line by line, from each child to the point just past it. Undefined if it meets none. */
function swept(parent: Accessible, list: Box): Accessible[] | undefined {
  const found = new Map<string, Accessible>();
  for (let y = list.y + 1; y < list.y + list.height; ) {
    const bottoms: number[] = [];
    for (let x = list.x + 1; x < list.x + list.width; x += STEP.x) {
      const child = childAt(parent, { x, y });
      const box = child && locationOf(child);
      if (!child || !box || box.height >= list.height) continue;
      found.set(JSON.stringify(box), child);
      bottoms.push(box.y + box.height);
      x = Math.max(x, box.x + box.width + 1 - STEP.x);
    }
    y = Math.max(y + STEP.y, bottoms.length > 0 ? Math.min(...bottoms) + 1 : 0);
  }
  return found.size > 0 ? [...found.values()] : undefined;
}
