// Turns the values of a recording into parameters: the columns of a data file, or names after their fields.
import { NAME, typed } from "../format.ts";
import { type Grid, type Line, looseName } from "../rows/table.ts";
import type { Recorded } from "./steps.ts";

const HEADER_ROWS = 50;

/** A step's value that is to become `${name}`. */
export interface Offer {
  step: Recorded;
  value: string;
  name: string;
  /** The row of the data that it was found in. */
  row?: number;
}

/** What a step enters or picks, if that could be another next time. */
function enteredBy({ action: { name, args } }: Recorded): string | undefined {
  if (name === "set") return args.value ?? (args.checked ? "yes" : "no");
  return name === "type" || name === "click" ? args.text : undefined;
}

/** A name that matches the heading as a column, and is plain to write. */
function nameFor(heading: string): string {
  const name = (
    heading
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join("_");
  return NAME.test(name) ? name : `_${name}`;
}

/** Every value that was typed or chosen, named after its field. */
export function offersByField(steps: Recorded[]): Offer[] {
  const offers: Offer[] = [];
  for (const step of steps) {
    const value = enteredBy(step);
    const isTick = step.action.name === "set" && step.action.args.value === undefined;
    if (value === undefined || step.label === undefined || isTick) continue;
    const base = nameFor(step.label || "text");
    const taken = offers.filter(({ name }) => name.replace(/_\d+$/, "") === base).length;
    offers.push({ step, value, name: taken > 0 ? `${base}_${taken + 1}` : base });
  }
  return offers;
}

/** The values that stand in one row of the data, or whose field is named as a column is. */
export function offersByData(steps: Recorded[], grids: Grid[]): { offers: Offer[]; unused: string[] } {
  const values = new Set(steps.flatMap((step) => enteredBy(step) || []));
  const labels = new Set(steps.flatMap(({ label }) => (label ? [looseName(label)] : [])));
  const readings = grids.flatMap(({ lines }) => {
    const width = ({ cells }: Line) => cells.filter(Boolean).length;
    const [header] = lines.slice(0, HEADER_ROWS).sort((a, b) => width(b) - width(a));
    if (!header) return [];
    const fit = ({ cells }: Line) => cells.filter((cell) => values.has(cell)).length;
    const row = lines
      .filter(({ number }) => number > header.number)
      .reduce<Line | undefined>((best, line) => (best && fit(best) >= fit(line) ? best : line), undefined);
    const score = (row ? fit(row) : 0) + header.cells.filter((cell) => labels.has(looseName(cell))).length;
    return [{ header: header.cells, cells: row?.cells ?? [], number: row?.number, score }];
  });
  const [{ header = [], cells = [], number } = {}] = readings.sort((a, b) => b.score - a.score);
  const used = new Set<number>();
  const offers = steps.flatMap((step): Offer[] => {
    const value = enteredBy(step);
    if (value === undefined) return [];
    const isTick = step.action.name === "set" && step.action.args.value === undefined;
    const columns = [...header.keys()].filter((at) => header[at]);
    const named = columns.find((at) => step.label && looseName(header[at] ?? "") === looseName(step.label));
    const equal = columns.filter((at) => value !== "" && cells[at] === value && !isTick);
    const fitsTick = !isTick || typeof typed(cells[named ?? -1] ?? "", ["checked"]) === "boolean";
    const column = (fitsTick ? named : undefined) ?? equal.find((at) => !used.has(at)) ?? equal[0];
    if (column === undefined) return [];
    used.add(column);
    return [{ step, value, name: nameFor(header[column] ?? ""), row: number }];
  });
  return { offers, unused: header.filter((heading, at) => heading && !used.has(at)) };
}
