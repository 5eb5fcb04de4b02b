import type { Box } from "../../platform/pixels.ts";
import { centre, shift } from "../../vision/pixels.ts";
import { findTemplate as matchTemplate, type Template } from "../../vision/template.ts";
import { findText, isWhole, matchText, nearMisses } from "../../vision/text.ts";
import { type Remark, remark } from "../remark.ts";
import type { Target } from "../schema.ts";
import {
  brief,
  type Element,
  FIELD,
  gapFrom,
  inReadingOrder,
  isInput,
  isLabel,
  nameOf,
  overlap,
  quote,
} from "./elements.ts";
import { type CellQuery, findCells, findColumns, isCellQuery } from "./tables/find-cell.ts";
import { placeOf, tablesIn, textsOf } from "./tables/table.ts";
import type { Pane } from "./view.ts";

export interface Found {
  element: Element;
  pane: Pane;
  score: number;
}

/** A target whose ref is resolved and whose template is loaded. */
export interface Query extends Pick<Target, "text" | "role" | "near" | "automation_id" | "window" | "nth">, CellQuery {
  template?: Template;
  /** Only this window, for a ref. */
  windowId?: number;
  /** The text may be part of a longer one. A click never is, so that "Save" cannot press "Save As". */
  partial?: boolean;
  /** Leaves out OCR where a tree has answered, for the first quick looks of a wait. */
  quick?: boolean;
}

/**
 * The one locator. It gives the equally good matches in the topmost window that has any, in reading order.
 * A window's tree is asked first, and its pixels where it has none. If that finds nothing, pixels are
 * read after all, since a tree can omit things.
 */
export async function search(panes: Pane[], query: Query): Promise<Found[]> {
  const within = panes.filter(({ window }) => isTitled(window.title, query.window));
  const partials: Found[][] = [];
  for (const ocrDespiteTree of query.quick || query.template ? [false] : [false, true]) {
    for (const pane of within.filter(({ window }) => (query.windowId ?? window.id) === window.id)) {
      const found = await searchPane(pane, query, ocrDespiteTree);
      if (found.some(({ score }) => query.template || isWhole(score))) return found;
      if (found.length > 0) partials.push(found);
    }
    if (partials[0]) return partials[0];
  }
  return [];
}

export function isTitled(title: string, part: string | undefined): boolean {
  return part === undefined || title.toLowerCase().includes(part.toLowerCase());
}

async function searchPane(pane: Pane, query: Query, ocrDespiteTree: boolean): Promise<Found[]> {
  if (query.template) return narrow(await byTemplate(pane, query.template), query, () => pane.elements());
  const tree = await pane.tree();
  const wantsTable = isCellQuery(query) || query.role === "table";
  const mayBeMissed = wantsTable ? tablesIn(tree).length === 0 : (query.text ?? query.near) !== undefined;
  if (ocrDespiteTree && (tree.length === 0 || !mayBeMissed)) return [];
  const elements = ocrDespiteTree ? await pane.text() : await pane.elements();
  if (isCellQuery(query)) {
    const cells = tablesIn(elements).flatMap((table) => findCells(table, query));
    return cells.flatMap((element) => (query.text ? matchElement(element, pane, query) : { element, pane, score: 1 }));
  }
  // An element that the tree names was rejected in the first pass, so OCR must not match it now.
  const known = ocrDespiteTree ? tree.filter((e) => (e.name || e.value) && e.box.height < 50 * pane.window.scale) : [];
  const found = elements
    .flatMap((element) => matchElement(element, pane, query))
    .filter(({ element }) => !known.some(({ box }) => overlap(box, element.box)));
  return narrow(found, query, async () => elements);
}

async function byTemplate(pane: Pane, template: Template): Promise<Found[]> {
  const matches = await matchTemplate(pane.pixels, template, { scale: pane.window.scale });
  // A look-alike icon passes the threshold too, but is no rival of a clearly better match.
  return matches
    .filter(({ score }) => score > (matches[0]?.score ?? 1) - 0.05)
    .map(({ box, score }) => {
      const element: Element = { role: "image", name: "", box: shift(box, pane.box), method: "template" };
      return { element, pane, score };
    });
}

function matchElement(element: Element, pane: Pane, query: Query): Found[] {
  const { text, role, partial, near, automation_id: id } = query;
  const inTree = element.method === "accessibility";
  if (id !== undefined && element.id !== id) return [];
  if (role && inTree && element.role !== role && !(role === FIELD && isInput(element))) return [];
  if (text === undefined) {
    const fits = inTree
      ? role || id || element.role !== "text"
      : role === element.role || (near && element.role === FIELD);
    return fits ? [{ element, pane, score: 1 }] : [];
  }
  const hits = isInput(element) && !inTree ? [] : textIn(element, pane, text);
  return hits
    .filter(({ score }) => isWhole(score) || (score > 0 && (partial || role === "text")))
    .map(({ box, score }) => ({ element: element.role === "cell" ? element : { ...element, box }, pane, score }));
}

function textIn(element: Element, pane: Pane, text: string): { box: Box; score: number }[] {
  const { line, name, value = "", box, secret } = element;
  if (!line) {
    const rows = secret ? [] : value.split("\n").slice(-2000);
    const inValue = Math.max(0, ...rows.map((row) => matchText(text, row)));
    // A line inside a document is never a whole match, since a click at the document's centre would miss it.
    return [{ box, score: Math.max(matchText(text, name), Math.min(inValue, rows.length > 1 ? 0.89 : 0.95)) }];
  }
  // An icon or a check mark beside a label is often read as one doubtful letter.
  const words = line.words.filter(
    (word, at, all) =>
      (at > 0 && at < all.length - 1) || word.confidence > 0.8 || !/^[^\d\p{sc=Han}]$/u.test(word.text),
  );
  const readings = words.length > 0 && words.length < line.words.length ? [line, { ...line, words }] : [line];
  const best = readings.map((one) => findText([one], text)).sort((a, b) => (b[0]?.score ?? 0) - (a[0]?.score ?? 0));
  return (best[0] ?? []).map((match) => ({ box: shift(match.box, pane.box), score: match.score }));
}

async function narrow(found: Found[], query: Query, around: () => Promise<Element[]>): Promise<Found[]> {
  const [first] = found;
  if (!first) return [];
  const whole = found.filter(({ score }) => isWhole(score));
  let best = whole.length > 0 && !query.template ? whole : found;
  if (query.near !== undefined) {
    const elements = await around();
    best = labelsFor(query.near, elements, first.pane).flatMap((label) =>
      label.role === "cell" && isBare(query) ? nextCell(label, elements, first.pane) : nearest(best, label, query),
    );
  }
  // Where a partial tree ends, a text in the pixels may be a control as well.
  const mayBeControl =
    best.some(({ element }) => element.method === "accessibility") && (await first.pane.isTreePartial());
  best = prefer(best, ({ element }) => element.role !== "text" || (mayBeControl && element.method === "ocr"));
  best = prefer(best, ({ element }) => !element.isValue);
  best = prefer(best, ({ score }) => score === 1 || query.template !== undefined);
  best = best.filter((one, at) => !best.slice(0, at).some((other) => overlap(other.element.box, one.element.box)));
  return inReadingOrder(best.map((one) => ({ one, box: one.element.box }))).map(({ one }) => one);
}

function prefer<T>(items: T[], test: (item: T) => boolean): T[] {
  return items.some(test) ? items.filter(test) : items;
}

function labelsFor(text: string, elements: Element[], pane: Pane): Element[] {
  const scored = elements
    .filter((element) => element.name !== "")
    .map((element) => ({ element, score: textIn({ ...element, value: "" }, pane, text)[0]?.score ?? 0 }))
    .filter(({ score }) => score > 0);
  return prefer(scored, ({ score }) => isWhole(score)).map(({ element }) => element);
}

/** A query that has only a label, and so means whatever holds that label's value. */
function isBare({ text, role, template }: Query): boolean {
  return !(text ?? template) && (role === undefined || role === "cell" || role === FIELD);
}

function nextCell(label: Element, elements: Element[], pane: Pane): Found[] {
  const place = placeOf(label, tablesIn(elements));
  const element = place?.row.cells[place.column + 1];
  return element ? [{ element, pane, score: 1 }] : [];
}

/** The match that belongs to a label. */
function nearest(found: Found[], label: Element, { text, role, template }: Query): Found[] {
  const bare = !(text ?? role ?? template);
  const own = found.find(({ element }) => element === label && !isLabel(label));
  if (own) return [own];
  const distance = ({ element }: Found) => {
    const gap = gapFrom(label.box, element.box);
    if (Number.isFinite(gap) || !(text ?? template)) return gap + (bare && !isInput(element) ? 1e3 : 0);
    const a = centre(label.box);
    const b = centre(element.box);
    return 1e3 + Math.hypot(a.x - b.x, 4 * (a.y - b.y));
  };
  const others = found.filter((one) => !overlap(one.element.box, label.box) && Number.isFinite(distance(one)));
  return others.sort((a, b) => distance(a) - distance(b)).slice(0, 1);
}

/** What is there instead of a target that was not found. */
export async function missesOf(panes: Pane[], query: Query): Promise<Remark | undefined> {
  const titles = panes.map(({ window }) => window.title).filter(Boolean);
  if (!panes.some(({ window }) => isTitled(window.title, query.window))) {
    return remark("gui.run_windows", { titles: titles.map(brief) });
  }
  const wanted = query.text ?? query.near;
  if (isCellQuery(query)) return missedCell(panes, query);
  const elements = (await Promise.all(panes.map((pane) => pane.elements()))).flat();
  const id = query.automation_id;
  if (id !== undefined && !elements.some((element) => element.id === id)) {
    const ids = elements.flatMap((element) => element.id ?? []);
    return ids.length > 0 ? remark("gui.no_such_id", { misses: closestIds(id, ids) }) : remark("gui.no_ids");
  }
  if (wanted === undefined) {
    return query.role ? remark("gui.roles_here", { roles: [...new Set(elements.map(({ role }) => role))] }) : undefined;
  }
  const rows = elements.flatMap(({ value, secret }) => (value && !secret ? value.split("\n").slice(-50) : []));
  const misses = nearMisses(wanted, [...elements.map(({ name }) => name), ...rows]).map((text) => {
    const element = elements.find(({ name }) => name === text);
    return element ? nameOf(element) : quote(text);
  });
  const label = query.text === undefined && elements.some(({ name }) => matchText(wanted, name) > 0);
  if (label) return remark("gui.label_without_control");
  return misses.length > 0 ? remark("gui.near_misses", { misses }) : remark("gui.nothing_alike");
}

/** A toolkit may put the ids of an element's parents before its own. */
function closestIds(wanted: string, ids: string[]): string[] {
  const longer = ids.filter((id) => id.toLowerCase().endsWith(wanted.toLowerCase()));
  return [...new Set([...longer, ...nearMisses(wanted, ids)])].slice(0, 5).map(brief);
}

async function missedCell(panes: Pane[], { row, column, cell }: Query): Promise<Remark> {
  const tables = (await Promise.all(panes.map((pane) => pane.tables()))).flat();
  if (!tables.some(({ isSheet }) => isSheet || !cell)) return remark("gui.no_table", { isSheet: cell !== undefined });
  if (column !== undefined && tables.every((table) => findColumns(table, column).length === 0)) {
    const headings = tables.flatMap(({ isSheet, rows: [first], columns }) =>
      isSheet && first ? textsOf(first) : columns.map(({ heading }) => heading?.name ?? ""),
    );
    return remark("gui.no_column", { column, headings: headings.filter(Boolean).map(brief) });
  }
  const isUnnumbered = typeof row === "number" && tables.every(({ rows }) => rows[0]?.number === undefined);
  if (isUnnumbered) return remark("gui.rows_unnumbered");
  const texts = tables.flatMap(({ rows }) => rows.flatMap(textsOf));
  return remark("gui.no_row", { misses: typeof row === "string" ? nearMisses(row, texts).map(brief) : [] });
}
