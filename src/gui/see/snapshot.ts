import { isDeepStrictEqual } from "node:util";
import { sentence } from "../../messages/index.ts";
import { oneLine } from "../../platform/text.ts";
import { grow, shift } from "../../vision/pixels.ts";
import { programName } from "../guards/whitelist.ts";
import { nameOf, quote, stateOf } from "./elements.ts";
import { type Refs, type Row, rowsOf } from "./refs.ts";
import { type Table, textsOf } from "./tables/table.ts";
import type { Pane } from "./view.ts";

const MAX_LINES = 250;
const MAX_CHANGES = 60;
const MAX_GONE = 12;
/** How many characters of one text are shown in a dialog, where it is usually the question to be answered. */
const DIALOG_TEXT = 4000;

async function headingOf(pane: Pane): Promise<string> {
  const { window, isTreeLate } = pane;
  const partial = (await pane.isTreePartial()) ? ` (${sentence("gui.tree_partial")})` : "";
  const title = window.kind === "popup" ? "popup" : `window ${quote(window.title)}`;
  return `${title} ${programName(window.program)} scale=${Math.round(window.scale * 100)}%${isTreeLate ? " (busy, so read from pixels)" : partial}`;
}

function entryOf({ element, ref, table }: Row, refs: Refs, { window }: Pane): string {
  const isQuestion = window.kind === "dialog";
  const name =
    isQuestion && element.role === "text"
      ? `text ${JSON.stringify(oneLine(element.name, DIALOG_TEXT))}`
      : nameOf(element);
  // The table's line says that it was read by OCR, so its cells need not.
  const method = element.role === "cell" || element.role === "columnheader" ? "accessibility" : element.method;
  const state = stateOf({ ...element, method }, isQuestion ? DIALOG_TEXT : undefined);
  return [name, `[${refs.name(ref)}]`, state, element.focused && "focused", table && extentOf(table)]
    .filter(Boolean)
    .join(" ");
}

function extentOf({ isSheet, rows }: Table): string | undefined {
  const first = rows[0];
  const last = rows.at(-1);
  if (isSheet) return `spreadsheet, showing ${first?.cells[0]?.address}:${last?.cells.at(-1)?.address}`;
  return first?.number === undefined ? undefined : `showing rows ${first.number} to ${last?.number}`;
}

/** A spreadsheet is listed as far as it has anything in it. Its other cells are reached by their addresses. */
function withoutEmptyEdges(rows: Row[]): Row[] {
  const widths = new Map<Table, number>();
  return rows.filter(({ place }) => {
    if (!place?.table.isSheet) return true;
    const { table, row, column } = place;
    const width = widths.get(table) ?? Math.max(...table.rows.map((one) => textsOf(one).findLastIndex(Boolean))) + 1;
    widths.set(table, width);
    return column < width && textsOf(row).some(Boolean);
  });
}

function capped(lines: string[], limit: number, hint: string): string[] {
  return lines.length <= limit ? lines : [...lines.slice(0, limit), `… and ${lines.length - limit} more. ${hint}`];
}

/** The cells of a table's row share a line, and so do its headings. */
function inLines(rows: Row[]): Row[][] {
  const lines: Row[][] = [];
  for (const row of withoutEmptyEdges(rows)) {
    const last = lines.at(-1)?.at(-1);
    const { role, box } = row.element;
    const isNextHeading = role === "columnheader" && last?.element.role === role && last.element.box.x < box.x;
    if (isNextHeading || (row.place && row.place.row === last?.place?.row)) lines.at(-1)?.push(row);
    else lines.push([row]);
  }
  return lines;
}

function render(line: Row[], mark: string, refs: Refs, pane: Pane): string {
  const heading = line[0]?.place?.row.heading?.name;
  const label = heading && !/^\d+$/.test(heading) ? `row ${quote(heading)}: ` : "";
  return `${mark} ${label}${line.map((row) => entryOf(row, refs, pane)).join(" | ")}`;
}

async function section(pane: Pane, refs: Refs, ocr?: boolean): Promise<string[]> {
  const rows = await rowsOf(pane, ocr);
  refs.lastShown.set(pane.window.id, {
    title: pane.window.title,
    origin: pane.box,
    rows: ocr ? await rowsOf(pane) : rows,
  });
  const lines = inLines(rows).map((line) => render(line, "-", refs, pane));
  return [await headingOf(pane), ...capped(lines, MAX_LINES, "They can still be targeted by text.")];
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
    } else if (!pane.isUnderDialog || (await pane.hasWholeTree())) lines.push(...(await changesIn(pane, refs)));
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
  const text = (line: Row[]): string => line.map(({ element }) => `${nameOf(element)} ${stateOf(element)}`).join();
  const now = await rowsOf(pane);
  const old = new Set(inLines(was).map(text));
  const names = new Set(now.map(({ element }) => nameOf(element)));
  const missing = withoutEmptyEdges(was).filter(({ element }) => !names.has(nameOf(element)));
  refs.lastShown.set(id, { title, origin: pane.box, rows: [...now, ...missing.filter(isHidden)] });
  const fresh = inLines(now).filter((line) => !old.has(text(line)));
  const came = fresh.map((line) => render(line, "+", refs, pane));
  const focusOf = (all: Row[]) => all.findLast(({ element }) => element.focused);
  const focus = focusOf(now);
  const hasMoved = focus && !fresh.flat().includes(focus) && !isDeepStrictEqual(focus.ref, focusOf(was)?.ref);
  if (hasMoved) came.push(`focus: ${nameOf(focus.element)} [${refs.name(focus.ref)}]`);
  // What a partial tree lacks need not have gone.
  const went = (await pane.isTreePartial())
    ? []
    : missing.filter((row) => !isHidden(row)).map(({ element }) => nameOf(element));
  const gone = went.length > 0 ? [`gone: ${capped(went, MAX_GONE, "").join(", ").trimEnd()}`] : [];
  const lines = [...capped(came, MAX_CHANGES, "Take a snapshot."), ...gone];
  return lines.length > 0 || title !== oldTitle ? [`in ${await headingOf(pane)}`, ...lines] : [];
}
