import { Failure } from "../../platform/errors.ts";
import type { Point } from "../../platform/pixels.ts";
import { bottom, centre, contains, intersect } from "../../vision/pixels.ts";
import { brief, type Element, FIELD, missingFrom, overlap } from "./elements.ts";
import { type Found, type Query, search } from "./locate.ts";
import { isChecked } from "./state.ts";
import { findRows } from "./tables/find-cell.ts";
import { type CellPlace, type Table, tablesIn, textsOf } from "./tables/table.ts";
import type { Pane } from "./view.ts";

const MAX_REFS = 20_000;

/** A ref describes an element, and is resolved afresh at each use. It stores no coordinates. */
export interface Ref {
  query: Query;
  /** Which of how many look-alikes it was. With another count, the ref is stale. */
  index: number;
  twins: number;
  /** Of a look-alike: the texts on its line, which go with it when lines are sorted. */
  beside?: string;
  /** It was read from pixels. */
  ocr?: boolean;
}

export class Refs {
  readonly #names = new Map<string, string>();
  readonly #refs = new Map<string, Ref>();
  #count = 0;
  /** By window: what the model was last told of it, which is what a change is measured from. */
  readonly lastShown = new Map<number, { title: string; origin: Point; rows: Row[] }>();

  /** What the model was last told is on the clipboard. */
  lastCopied: string | undefined;

  /** The same element keeps its ref from one snapshot to the next. */
  name(ref: Ref): string {
    const key = JSON.stringify(ref);
    const known = this.#names.get(key);
    if (known) return known;
    if (this.#refs.size >= MAX_REFS) for (const map of [this.#names, this.#refs]) map.clear();
    const name = `e${++this.#count}`;
    this.#names.set(key, name);
    this.#refs.set(name, ref);
    return name;
  }

  get(name: string): Ref {
    const ref = this.#refs.get(name.replace(/^\[|\]$/g, ""));
    if (!ref) throw new Failure("gui.no_ref", { ref: brief(name) });
    return ref;
  }
}

/** An element as a snapshot lists it. */
export interface Row {
  element: Element;
  ref: Ref;
  /** Of a table's cell. */
  place?: CellPlace;
  /** Of the element that holds a table. */
  table?: Table;
}

/** How the locator would find an element again. */
export function describe({ role, name, near, id }: Element): Pick<Query, "role" | "text" | "near" | "automation_id"> {
  if (/[\p{L}\p{N}]/u.test(name)) return role === "text" ? { text: name } : { role, text: name };
  if (near) return role === FIELD ? { near } : { role, near };
  return id ? { role, automation_id: id } : { role };
}

/** What a snapshot lists of a window. A table's headings and cells follow the table, row by row. */
export async function rowsOf(pane: Pane, ocr = false): Promise<Row[]> {
  const tree = await pane.tree();
  const read = !(await pane.hasWholeTree()) || ocr || pane.hasCanvas(tree) ? await unexplained(pane, tree) : [];
  const elements = [...tree, ...read];
  const tables = tablesIn(elements);
  const isInTable = ({ role, box }: Element) =>
    /^(cell|columnheader|rowheader)$/.test(role) ||
    (role === "treeitem" && tables.some((one) => contains(one.box, centre(box))));
  const listed = elements.filter(
    (element) => !isInTable(element) || !tables.some(({ box }) => intersect(box, element.box)),
  );
  const headings = tables.flatMap(({ columns }) => columns.flatMap(({ heading }) => heading ?? []));
  const rows = namedRows([...listed, ...headings], pane);
  const partsOf = (table: Table): Row[] => [
    ...table.columns.flatMap(({ heading }) => rows.find(({ element }) => element === heading) ?? []),
    ...cellRows(table, pane),
  ];
  return [
    ...rows.slice(0, listed.length).flatMap((row) => {
      const table = tables.find(({ element }) => element === row.element);
      return table ? [{ ...row, table }, ...partsOf(table)] : row;
    }),
    ...tables.filter(({ element }) => !element).flatMap(partsOf),
  ];
}

/** What pixels show and the tree does not. */
async function unexplained(pane: Pane, tree: Element[]): Promise<Element[]> {
  const texts = await pane.text();
  const marked = texts
    .filter(({ isValue }) => !isValue)
    .map((element) =>
      element.role === "text" ? { ...element, checked: isChecked({ element, pane, score: 1 }) } : element,
    );
  const isMark = ({ box }: Element) =>
    marked.some(
      (label) =>
        label.checked !== undefined &&
        isOnLineOf(box, label) &&
        label.box.x - box.x < 45 * pane.window.scale &&
        label.box.x > box.x,
    );
  if (await pane.isTreePartial()) return missingFrom(tree, marked);
  const icons = tree.length > 0 ? [] : (await pane.icons()).filter((icon) => !isMark(icon));
  const described = tree.filter(
    ({ role, name, value, secret }) => name || value !== undefined || secret || role === "cell",
  );
  return [...marked, ...icons].filter(({ box }) => !described.some((other) => overlap(other.box, box)));
}

function isOnLineOf(box: Element["box"], other: Element): boolean {
  const { y } = centre(other.box);
  return y >= box.y && y < bottom(box);
}

function namedRows(elements: Element[], pane: Pane): Row[] {
  const alike = Map.groupBy(elements, (element) => JSON.stringify(describe(element)));
  return elements.map((element) => {
    const twins = alike.get(JSON.stringify(describe(element))) as Element[];
    const query = { ...describe(element), windowId: pane.window.id };
    const beside = twins.length > 1 ? besideOf(element, elements) : undefined;
    const ocr = element.method === "ocr";
    return { element, ref: { query, index: twins.indexOf(element), twins: twins.length, beside, ocr } };
  });
}

/** The nearest other text on an element's line: before it if there is one, or else after it. */
export function besideOf(element: Element, elements: Element[]): string | undefined {
  const { x } = element.box;
  const onLine = elements
    .filter((other) => other.name && other.name !== element.name && other.box.height < 3 * element.box.height)
    .filter((other) => isOnLineOf(element.box, other))
    .sort((a, b) => a.box.x - b.box.x);
  return (onLine.findLast(({ box }) => box.x < x) ?? onLine[0])?.name;
}

/** A cell is known by its column and by what else its row holds, so that its ref never moves to another row. */
function cellRows(table: Table, pane: Pane): Row[] {
  const rows = table.rows.flatMap((row) =>
    row.cells.flatMap((element, column) => {
      if (!element) return [];
      const texts = textsOf(row);
      const others = texts.with(column, "");
      // A row's first text is its name, so that cell's ref needs its own text. Any other cell may be edited.
      const isEnough = others.slice(0, column).some(Boolean) && findRows(table, { rowTexts: others }).length === 1;
      const rowTexts = isEnough ? others : texts;
      const number = table.isSheet || !rowTexts.some(Boolean) ? row.number : undefined;
      const { heading, number: position } = table.columns[column] as Table["columns"][number];
      const isNamed = heading?.name && table.columns.filter((one) => one.heading?.name === heading.name).length === 1;
      const query = { rowTexts, row: number, column: isNamed ? heading.name : position, windowId: pane.window.id };
      return { element, query, place: { table, row, column } };
    }),
  );
  return rows.map(({ element, query, place }) => {
    const twins = query.row === undefined ? findRows(table, query) : [place.row];
    const ref = { query, index: twins.indexOf(place.row), twins: twins.length, ocr: element.method === "ocr" };
    return { element, ref, place };
  });
}

/** The element that a ref stands for now. There is none where it has gone, or cannot be told from another. */
export async function resolveRef(panes: Pane[], ref: Ref, query: Query): Promise<Found[]> {
  const pane = panes.find(({ window }) => window.id === query.windowId);
  if (!pane) return [];
  const key = JSON.stringify(ref.query);
  const rows = query.rowTexts
    ? []
    : (await rowsOf(pane, ref.ocr)).filter((row) => JSON.stringify(row.ref.query) === key);
  // A ref whose row is no longer in the snapshot is searched for, since OCR may read a letter differently this time.
  const all = rows.length > 0 ? rows.map(({ element }) => ({ element, pane, score: 1 })) : await search(panes, query);
  if (all.length !== ref.twins) return [];
  const fitting = all.filter((_, at) => rows[at]?.ref.beside === ref.beside);
  return fitting.length === 1 ? fitting : fitting.filter((one) => one === all[ref.index]);
}
