import { Failure } from "../../platform/errors.ts";
import type { Point } from "../../platform/pixels.ts";
import { centre, contains, grow, shift } from "../../vision/pixels.ts";
import { programName } from "../guards/whitelist.ts";
import { brief, type Element, FIELD, nameOf, overlap, quote, stateOf } from "./elements.ts";
import type { Query } from "./locate.ts";
import type { Pane } from "./view.ts";

const MAX_LINES = 250;
const MAX_CHANGES = 60;
const MAX_GONE = 12;
const CELLS = new Set(["cell", "columnheader"]);
const MAX_REFS = 20_000;

/** A ref describes an element, and is resolved afresh at each use. It stores no coordinates. */
export interface Ref {
  query: Query;
  /** Which of how many look-alikes it was. With another count, the ref is stale. */
  index: number;
  twins: number;
  /** It was read from pixels. */
  ocr?: boolean;
}

export class Refs {
  readonly #names = new Map<string, string>();
  readonly #refs = new Map<string, Ref>();
  #count = 0;
  /** By window: what the model was last told of it, which is what a change is measured from. */
  readonly lastShown = new Map<number, { title: string; origin: Point; rows: Row[] }>();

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

export interface Row {
  element: Element;
  ref: Ref;
}

/** How the locator would find an element again. */
export function describe({ role, name, near }: Element): Pick<Query, "role" | "text" | "near"> {
  if (/[\p{L}\p{N}]/u.test(name)) return role === "text" ? { text: name } : { role, text: name };
  if (near) return role === FIELD ? { near } : { role, near };
  return { role };
}

export async function rowsOf(pane: Pane, ocr = false): Promise<Row[]> {
  const tree = await pane.tree();
  const read = tree.length === 0 || ocr || pane.hasCanvas(tree) ? await pane.text() : [];
  const fields = read.filter(({ role }) => role === FIELD);
  const described = tree.filter(({ name, value, secret }) => name || value !== undefined || secret);
  const elements = [...tree, ...read.filter(({ box }) => !described.some((other) => overlap(other.box, box)))];
  const keys = elements.map((element) => JSON.stringify(describe(element)));
  return elements.flatMap((element, at) => {
    if (element.line && element.role !== FIELD && fields.some(({ box }) => contains(box, centre(element.box))))
      return [];
    const twins = keys.flatMap((key, index) => (key === keys[at] ? [index] : []));
    const query = { ...describe(element), windowId: pane.window.id };
    return [{ element, ref: { query, index: twins.indexOf(at), twins: twins.length, ocr: element.method === "ocr" } }];
  });
}

function headingOf({ window }: Pane): string {
  const title = window.kind === "popup" ? "popup" : `window ${quote(window.title)}`;
  return `${title} ${programName(window.program)} scale=${Math.round(window.scale * 100)}%`;
}

function lineOf({ element, ref }: Row, refs: Refs): string {
  return `${nameOf(element)} [${refs.name(ref)}] ${stateOf(element)}`.trimEnd();
}

function capped(lines: string[], limit: number, hint: string): string[] {
  return lines.length <= limit ? lines : [...lines.slice(0, limit), `… and ${lines.length - limit} more. ${hint}`];
}

/** The cells of a table's row share a line, which shows what belongs together. */
function linesOf(rows: Row[], refs: Refs, mark: string): string[] {
  const lines: string[] = [];
  for (const [at, row] of rows.entries()) {
    const last = rows[at - 1]?.element;
    const { role, box } = row.element;
    const continues = CELLS.has(role) && last?.role === role && last.box.y === box.y;
    lines.push(`${continues ? `${lines.pop()} |` : mark} ${lineOf(row, refs)}`);
  }
  return lines;
}

async function section(pane: Pane, refs: Refs, ocr?: boolean): Promise<string[]> {
  const rows = await rowsOf(pane, ocr);
  refs.lastShown.set(pane.window.id, {
    title: pane.window.title,
    origin: pane.box,
    rows: ocr ? await rowsOf(pane) : rows,
  });
  return [headingOf(pane), ...capped(linesOf(rows, refs, "-"), MAX_LINES, "They can still be targeted by text.")];
}

/** The windows as the model reads them, the topmost first. */
export async function renderSnapshot(panes: Pane[], refs: Refs, ocr?: boolean): Promise<string> {
  const lines: string[] = [];
  for (const pane of panes) lines.push(...(await section(pane, refs, ocr)));
  return lines.join("\n");
}

/** What the model has not been told yet: a new window in full, and for the others the lines that came, changed or went. */
export async function changesBetween(before: Pane[], after: Pane[], refs: Refs): Promise<string[]> {
  const isIn = (panes: Pane[], id: number): boolean => panes.some(({ window }) => window.id === id);
  const closed = before.filter(({ window }) => !isIn(after, window.id));
  const lines = closed.map(({ window }) =>
    window.kind === "popup" ? "closed: popup" : `closed: window ${quote(window.title)}`,
  );
  for (const id of refs.lastShown.keys()) if (!isIn(after, id)) refs.lastShown.delete(id);
  for (const pane of after) {
    const isNew = !isIn(before, pane.window.id);
    if (isNew || !refs.lastShown.has(pane.window.id)) {
      const [heading, ...rows] = await section(pane, refs);
      lines.push(`${isNew ? "opened: " : ""}${heading}`, ...rows);
      // OCR reads only scraps around a dialog, so such a window's changes are reported once the dialog has gone.
    } else if (!pane.isUnderDialog || (await pane.tree()).length > 0) lines.push(...(await changesIn(pane, refs)));
  }
  return lines;
}

async function changesIn(pane: Pane, refs: Refs): Promise<string[]> {
  const { id, title, scale } = pane.window;
  const { rows, origin, title: oldTitle } = refs.lastShown.get(id) ?? { rows: [], origin: pane.box };
  const moved = { x: pane.box.x - origin.x, y: pane.box.y - origin.y };
  const was = rows.map((row) => ({ ...row, element: { ...row.element, box: shift(row.element.box, moved) } }));
  // What a menu hides has not changed, though OCR no longer reads it.
  const isHidden = ({ element }: Row): boolean =>
    element.method === "ocr" && pane.isCovered(grow(element.box, element.line ? 8 * scale : -4 * scale));
  const text = ({ element }: Row): string => `${nameOf(element)} ${stateOf(element)}`.trimEnd();
  const now = await rowsOf(pane);
  const old = new Set(was.map(text));
  const names = new Set(now.map(({ element }) => nameOf(element)));
  const missing = was.filter(({ element }) => !names.has(nameOf(element)));
  refs.lastShown.set(id, { title, origin: pane.box, rows: [...now, ...missing.filter(isHidden)] });
  const came = linesOf(
    now.filter((row) => !old.has(text(row))),
    refs,
    "+",
  );
  const went = missing.filter((row) => !isHidden(row)).map(({ element }) => nameOf(element));
  const gone = went.length > 0 ? [`gone: ${capped(went, MAX_GONE, "").join(", ").trimEnd()}`] : [];
  const lines = [...capped(came, MAX_CHANGES, "Take a snapshot."), ...gone];
  return lines.length > 0 || title !== oldTitle ? [`in ${headingOf(pane)}`, ...lines] : [];
}
