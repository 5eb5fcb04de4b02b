// Reads a table from end to end, by scrolling through it.
import { Failure } from "../../platform/errors.ts";
import { remark } from "../remark.ts";
import type { Element } from "../see/elements.ts";
import { readValueOf } from "../see/state.ts";
import { RowCounter } from "../see/tables/pages.ts";
import type { Table } from "../see/tables/table.ts";
import type { Pane } from "../see/view.ts";
import type { Effect } from "./effect.ts";
import { Scroller } from "./scrolling.ts";
import type { Step } from "./step.ts";

const MAX_ROWS = 5000;

/** What has been read so far. A column is known by its number in a spreadsheet, and elsewhere by its heading. */
interface Contents {
  columns: Map<string | number, { heading: string; cells: Map<number, string> }>;
  unsureCells: number;
  isCounted: boolean;
}

/** The value is tab-separated text, with the headings in its first line. */
export async function readTable(step: Step, pane: Pane, table: Table): Promise<Omit<Effect, "before">> {
  await step.takeMouse();
  await step.confirm(pane.window, "scroll through the table to read it", table.box);
  const scroller = new Scroller(step, pane, table.box);
  const contents: Contents = { columns: new Map(), unsureCells: 0, isCounted: true };
  await scroller.toStart("right");
  do await readColumnsInView(scroller, contents);
  while (await toNewColumns(scroller, contents));
  await scroller.toStart("right");
  await scroller.toStart("down");

  const columns = [...contents.columns.values()];
  const isUsed = (cells: Map<number, string>) => !table.isSheet || [...cells.values()].some(Boolean);
  const used = columns.slice(0, columns.findLastIndex(({ cells }) => isUsed(cells)) + 1);
  const numbers = [...new Set(used.flatMap(({ cells }) => [...cells.keys()]))].sort((a, b) => a - b);
  const all = numbers.map((number) => used.map(({ cells }) => cells.get(number) ?? ""));
  const rows = table.isSheet ? all.slice(0, all.findLastIndex((row) => row.some(Boolean)) + 1) : all;
  const headings = used.map(({ heading }) => heading);
  const lines = [...(headings.some(Boolean) ? [headings] : []), ...rows].map((row) => row.map(asField).join("\t"));
  const { unsureCells, isCounted } = contents;
  const done = remark("gui.read_table", { rows: rows.length, columns: used.length, unsureCells, isCounted });
  return { done, value: lines.join("\n"), proven: unsureCells === 0 && isCounted };
}

async function readColumnsInView(scroller: Scroller, contents: Contents): Promise<void> {
  await scroller.toStart("down");
  const counter = new RowCounter();
  do {
    const table = await scroller.table();
    if (!table) throw new Failure("gui.no_table", { isSheet: false });
    if (await scroller.pane.isTreePartial()) throw new Failure("gui.table_partial");
    const numbers = counter.count(table);
    if (counter.firstRow > MAX_ROWS) throw new Failure("gui.table_too_long", { rows: MAX_ROWS });
    for (const [index, key] of keysOf(table).entries()) {
      const column = contents.columns.get(key) ?? {
        heading: table.columns[index]?.heading?.name ?? "",
        cells: new Map(),
      };
      contents.columns.set(key, column);
      for (const [at, { cells }] of table.rows.entries()) {
        const number = numbers[at] as number;
        if (!column.cells.has(number)) column.cells.set(number, await textOf(cells[index], scroller.pane, contents));
      }
    }
    // One turn of the wheel may be lost, so the end is tried twice.
  } while ((await scroller.nextPage()) || (await scroller.nextPage()));
  contents.isCounted &&= counter.isSure;
}

async function textOf(element: Element | undefined, pane: Pane, contents: Contents): Promise<string> {
  const value = element && (await readValueOf({ element, pane, score: 1 }));
  if (!value?.sure) contents.unsureCells++;
  return value?.text ?? "";
}

function keysOf({ columns, isSheet }: Table): (string | number)[] {
  const names = columns.map(({ heading }) => heading?.name ?? "");
  const sameBefore = (at: number) => names.slice(0, at).filter((name) => name === names[at]).length;
  return columns.map(({ number }, at) => (isSheet ? number : `${names[at]} ${sameBefore(at)}`));
}

/** Scrolls right as far as it can without passing a column that has not been read. False if there is none. */
async function toNewColumns(scroller: Scroller, { columns }: Contents): Promise<boolean> {
  const last = [...columns.values()].slice(-5);
  const isSheet = (await scroller.table())?.isSheet;
  if (isSheet && last.every(({ cells }) => ![...cells.values()].some(Boolean))) return false;
  let hasNew = false;
  while (await scroller.turn("right", 1)) {
    const isKnown = keysOf((await scroller.table()) as Table).map((key) => columns.has(key));
    hasNew = isKnown.includes(false);
    if (isKnown.filter(Boolean).length <= 2 && hasNew) break;
  }
  return hasNew;
}

/** Quoted as spreadsheets do it, where a cell has a tab or a line break of its own. */
function asField(text: string): string {
  return /[\t\n\r]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
