// Turns the wheel over a list or a table, to bring a target into view.
import { Failure } from "../../platform/errors.ts";
import type { Box } from "../../platform/pixels.ts";
import { bottom, centre, contains, shift } from "../../vision/pixels.ts";
import { contentOf, type Element } from "../see/elements.ts";
import { type Query, search } from "../see/locate.ts";
import { findColumns, findRows, inNumbers, isCellQuery } from "../see/tables/find-cell.ts";
import { scrollAreasIn } from "../see/tables/lists.ts";
import { RowCounter } from "../see/tables/pages.ts";
import { type Table, textsOf } from "../see/tables/table.ts";
import type { Pane } from "../see/view.ts";
import type { Step } from "./step.ts";

/** No toolkit scrolls more rows than this for one notch of the wheel, unless its user has said so. */
const ROWS_PER_NOTCH = 5;
/** Once a notch has been measured, a page goes on by this share of the height. */
const PAGE_SHARE = 0.55;
const MOST_FASTER = 8;
const MOST_NOTCHES = 100;
const MAX_TURNS = 1000;
export const ITEM_ROLES = ["cell", "listitem", "treeitem"];

type Way = "down" | "right";

/** A list or a table that is being scrolled. `pane` is always the latest look at it. */
export class Scroller {
  pane: Pane;
  readonly #step: Step;
  /** Relative to the window, which may move. */
  readonly #area: Box;
  #turns = 0;
  #pixelsPerNotch: number | undefined;

  constructor(step: Step, pane: Pane, area: Box) {
    this.#step = step;
    this.pane = pane;
    this.#area = pane.local(area);
  }

  get area(): Box {
    return shift(this.#area, this.pane.box);
  }

  async table(): Promise<Table | undefined> {
    return (await this.pane.tables()).find(({ box }) => contains(box, centre(this.area)));
  }

  /** False if it shows the same afterwards, and so is at its end. */
  async turn(way: Way, notches: number): Promise<boolean> {
    const step = this.#step;
    if (++this.#turns > MAX_TURNS) throw new Failure("gui.scrolled_too_far", { turns: MAX_TURNS });
    const before = await this.#showing();
    // The pointer's arrival may move the window, and the wheel must not turn over something else.
    for (let area: Box | undefined; area?.x !== this.area.x || area.y !== this.area.y; ) {
      area = this.area;
      await step.input.moveTo(centre(area), this.pane.window);
      await step.catchUp(this.pane.window, { frames: 0 });
      step.input.wiggle();
      await this.lookAgain();
    }
    const by = Math.max(-MOST_NOTCHES, Math.min(MOST_NOTCHES, notches));
    await step.input.scroll(centre(this.area), this.pane.window, { down: 0, right: 0, [way]: by });
    await this.lookAgain({ settled: true });
    const after = await this.#showing();
    // A clock or a progress bar changes a line or two, and scrolling changes most.
    return after.length !== before.length || after.filter((line, at) => line !== before[at]).length > after.length / 3;
  }

  async toStart(way: Way): Promise<void> {
    // The last turn before the end went less far than a full one.
    this.#pixelsPerNotch = undefined;
    for (let moved = true; moved; ) {
      const table = await this.table();
      const first = way === "down" ? table?.rows[0]?.number : table?.isSheet && table.columns[0]?.number;
      moved = first !== 1 && (await this.turn(way, -MOST_NOTCHES));
    }
  }

  /** Goes on by less than what is in view, so that nothing is passed unseen. */
  async nextPage(way: Way = "down"): Promise<boolean> {
    const table = await this.table();
    // A spreadsheet has no end, but its contents have.
    if (table?.isSheet && !table.rows.some((row) => textsOf(row).some(Boolean))) return false;
    if (way === "right")
      return this.turn(way, Math.max(1, Math.floor(((table?.columns.length ?? 0) - 2) / ROWS_PER_NOTCH)));
    const before = await this.#placesOfItems();
    const lines = table?.rows.length ?? new Set(before.values()).size;
    const measured = this.#pixelsPerNotch && Math.floor((PAGE_SHARE * this.#area.height) / this.#pixelsPerNotch);
    const safe = Math.max(1, Math.floor((lines - 2) / ROWS_PER_NOTCH));
    // Rows that were sorted meanwhile spoil the measure, so it is trusted only so far.
    const notches = Math.max(1, Math.min(measured ?? safe, MOST_FASTER * safe));
    const hasMoved = await this.turn(way, notches);
    const shifts = [...(await this.#placesOfItems())]
      .map(([text, y]) => (before.get(text) ?? y) - y)
      .filter((by) => by > 0);
    if (shifts.length > 0) this.#pixelsPerNotch = Math.max(...shifts) / notches;
    return hasMoved;
  }

  /** Pages on from here, and then from the start, until `isThere`. */
  async seek(isThere: () => Promise<boolean>, way: Way = "down"): Promise<boolean> {
    for (const isSecondPass of [false, true]) {
      if (isSecondPass) await this.toStart(way);
      do if (await isThere()) return true;
      while (await this.nextPage(way));
    }
    return false;
  }

  async lookAgain({ settled = false } = {}): Promise<void> {
    const step = this.#step;
    step.caller.progress?.("scrolling");
    await step.catchUp(this.pane.window);
    await (settled ? step.settle() : step.look());
    step.assertNoSurprise();
    const pane = step.latest.find(({ window }) => window.id === this.pane.window.id);
    if (!pane) throw new Failure("gui.list_closed");
    this.pane = pane;
  }

  async #items(): Promise<Element[]> {
    const cells = (await this.table())?.rows.flatMap((row) => row.cells.filter((cell) => cell !== undefined));
    return cells ?? (await this.pane.elements()).filter(({ box }) => contains(this.area, centre(box)));
  }

  /** How far down each text is that stands only once. */
  async #placesOfItems(): Promise<Map<string, number>> {
    const byText = Map.groupBy(await this.#items(), (item) => item.address ?? contentOf(item));
    const single = [...byText].filter(([, items]) => items.length === 1);
    return new Map(single.map(([text, items]) => [text, bottom((items[0] as Element).box) - this.area.y]));
  }

  /** Each line in view, with its place. */
  async #showing(): Promise<string[]> {
    const first = (await this.table())?.rows[0]?.number;
    const lines = Map.groupBy(await this.#items(), ({ box }) => box.y - this.area.y);
    return [...lines].map(([y, items]) =>
      JSON.stringify([first, y, items.map((item) => [item.address, contentOf(item)])]),
    );
  }
}

/** The lists and tables in which a target that is not in view may be, in the topmost window that has any. */
export async function placesToScroll(step: Step, panes: Pane[], query: Query): Promise<Scroller[]> {
  const isItem =
    query.text !== undefined && query.near === undefined && ["text", ...ITEM_ROLES].includes(query.role ?? "text");
  if (query.windowId !== undefined || !(isCellQuery(query) || isItem)) return [];
  for (const pane of panes.filter((one) => !one.isUnderDialog)) {
    const areas = isCellQuery(query)
      ? (await pane.tables()).map(({ box }) => box)
      : scrollAreasIn(await pane.elements());
    const reachable = areas.filter((area) => !step.input.coverAt(centre(area), pane.window));
    if (reachable.length > 0) return reachable.map((area) => new Scroller(step, pane, area));
  }
  return [];
}

/** Gives the query by which the target can now be found, with what was learnt on the way. Undefined if it is not there. */
export async function scrollTo(step: Step, scroller: Scroller, query: Query): Promise<Query | undefined> {
  if (isCellQuery(query)) return scrollToCell(scroller, { ...query, ...inNumbers(query) });
  return (await scroller.seek(async () => (await search(step.latest, query)).length > 0)) ? query : undefined;
}

async function scrollToCell(scroller: Scroller, query: Query): Promise<Query | undefined> {
  const isSheet = (await scroller.table())?.isSheet;
  const has = (find: (table: Table) => unknown[]) => async () => {
    const table = await scroller.table();
    return table !== undefined && find(table).length > 0;
  };
  let { row, column, firstRow } = query;
  if (typeof column === "string") {
    const heading = column;
    const hasColumn = has((table) => findColumns(table, heading));
    // A spreadsheet's headings scroll away with its first rows, so the column is known by its number from then on.
    if (isSheet && !(await hasColumn())) await scroller.toStart("down");
    if (!(await scroller.seek(hasColumn, "right"))) return undefined;
    const table = (await scroller.table()) as Table;
    const [index = 0, other] = findColumns(table, heading);
    if (isSheet && other === undefined) column = table.columns[index]?.number;
  }
  if (typeof row === "string") {
    if (isSheet) await scroller.toStart("right");
    if (!(await scroller.seek(has((table) => findRows(table, { row }))))) return undefined;
    const [found, other] = findRows((await scroller.table()) as Table, { row });
    if (isSheet && !other) row = found?.number;
  } else if (row !== undefined) {
    const isNumbered = (await scroller.table())?.rows[0]?.number !== undefined;
    if (isNumbered) await toNumber(scroller, "down", row);
    else firstRow = await countDownTo(scroller, row);
  }
  if (isSheet && typeof column === "number") await toNumber(scroller, "right", column);
  return { ...query, row, column, firstRow };
}

async function toNumber(scroller: Scroller, way: Way, wanted: number): Promise<void> {
  for (;;) {
    const table = await scroller.table();
    const numbers = (way === "down" ? table?.rows : table?.columns)?.flatMap(({ number }) => number ?? []) ?? [];
    const [first = wanted] = numbers;
    const last = numbers.at(-1) ?? wanted;
    if (wanted >= first && wanted <= last) return;
    const notches = Math.ceil(
      (wanted < first ? first - wanted : wanted - last) / (way === "down" ? ROWS_PER_NOTCH : 2),
    );
    if (!(await scroller.turn(way, wanted < first ? -notches : notches))) return;
  }
}

/** Where nothing shows the rows' numbers, they are counted from the top. Gives that of the first row then in view. */
async function countDownTo(scroller: Scroller, wanted: number): Promise<number | undefined> {
  await scroller.toStart("down");
  const counter = new RowCounter();
  for (;;) {
    const table = await scroller.table();
    const numbers = table ? counter.count(table) : [];
    if (!counter.isSure) return undefined;
    if (numbers.includes(wanted) || !(await scroller.nextPage())) return counter.firstRow;
  }
}
