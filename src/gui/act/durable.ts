// Refs and points mean nothing after the session, so a saved flow needs other words for them.
import { centre, contains, crop, grow } from "../../vision/pixels.ts";
import { assertDistinct } from "../../vision/template.ts";
import type { Condition, Target } from "../schema.ts";
import { isInput } from "../see/elements.ts";
import { type Query, search } from "../see/locate.ts";
import { besideOf, describe } from "../see/refs.ts";
import { findCells } from "../see/tables/find-cell.ts";
import { placeOf, textsOf } from "../see/tables/table.ts";
import type { Step } from "./step.ts";
import type { Aim } from "./target.ts";

/** The target as a flow can keep it: by its cell, by role and text, or else by a picture of it. */
export async function durableTarget(step: Step, target: Target, found: Aim): Promise<Target> {
  if (!target.ref && !target.point) return target;
  const named = (await asCell(found)) ?? (await byName(found));
  if (named) return { ...named, ...(target.offset && { offset: target.offset }) };
  return (await byTemplate(step, target, found)) ?? target;
}

async function asCell({ element, pane }: Aim): Promise<Target | undefined> {
  if (element.address) return { cell: element.address };
  const place = placeOf(element, await pane.tables());
  if (!place || place.table.columns.length < 2) return undefined;
  const { heading, number } = place.table.columns[place.column] ?? {};
  const texts = textsOf(place.row);
  const rows = [...texts.with(place.column, ""), texts[place.column], place.row.number].filter(Boolean);
  const ways = rows.flatMap((row) => [heading?.name, number].filter(Boolean).map((column) => ({ row, column })));
  return ways.find((way) => {
    const [only, other] = findCells(place.table, way);
    return only === place.row.cells[place.column] && !other;
  });
}

async function byName({ element, pane, panes }: Aim): Promise<Target | undefined> {
  const placeAmong = async (query: Query) => {
    const twins = await search(panes, query);
    const index = twins.findIndex((twin) => twin.pane === pane && contains(twin.element.box, centre(element.box)));
    return { index, count: twins.length };
  };
  const named = describe(element);
  const { index, count } =
    (named.text ?? named.near ?? named.automation_id) ? await placeAmong(named) : { index: -1, count: 0 };
  if (index >= 0 && count === 1) return named;
  if (index >= 0) {
    // The text beside it stays with it when lines are sorted, and its place among its look-alikes does not.
    const near = named.near ? undefined : besideOf(element, await pane.elements());
    const beside = near ? await placeAmong({ ...named, near }) : undefined;
    return beside?.index === 0 && beside.count === 1 ? { ...named, near } : { ...named, nth: index + 1 };
  }
  // A field is named by its role if possible, since a template of it would include its present content.
  const { role, method } = element;
  const hasRole = role === "table" || (isInput(element) && method === "accessibility");
  return hasRole && (await search(panes, { role })).length === 1 ? { role } : undefined;
}

async function byTemplate(step: Step, target: Target, { element, pane, panes }: Aim): Promise<Target | undefined> {
  const { scale } = pane.window;
  for (const margin of [0, 16, 48, 120]) {
    const box = grow(element.box, Math.round(margin * scale));
    const template = { pixels: crop(pane.pixels, pane.local(box)), scale };
    try {
      assertDistinct(template.pixels);
    } catch {
      continue;
    }
    const twins = await search(panes, { template });
    const [only] = twins;
    if (!only || twins.length > 1) continue;
    // If the window's edge clipped the template, its centre is no longer the target's.
    const from = centre(only.element.box);
    const to = centre(element.box);
    const x = (to.x - from.x) / scale + (target.offset?.x ?? 0);
    const y = (to.y - from.y) / scale + (target.offset?.y ?? 0);
    const path = await step.run.audit.saveTemplate(template.pixels, scale);
    return { template: path, ...((x || y) && { offset: { x: Math.round(x), y: Math.round(y) } }) };
  }
  return undefined;
}

export function durableCondition(step: Step, { ref, gone, fail_on, ...rest }: Condition): Condition {
  const known = ref ? step.run.refs.get(ref) : undefined;
  const { windowId: _, template: __, firstRow: ___, rowTexts, row, ...named } = known?.query ?? {};
  return {
    ...named,
    ...(rowTexts && { row: row ?? rowTexts.find(Boolean) }),
    ...(known && known.twins > 1 && { nth: known.index + 1 }),
    ...rest,
    ...(gone && { gone: durableCondition(step, gone) }),
    ...(fail_on && { fail_on: durableCondition(step, fail_on) }),
  };
}
