import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { GuiConfig } from "../../config/sections/gui.ts";
import type { Desktop, TreeNode, Window } from "../../desktop/types.ts";
import { noteLitter } from "../../platform/memory.ts";
import type { Box, Pixels } from "../../platform/pixels.ts";
import { type ChangeOptions, changedBoxes } from "../../vision/changes.ts";
import { findIcons } from "../../vision/layout.ts";
import type { Line } from "../../vision/ocr.ts";
import { bottom, centre, contains, crop, fill, grow, intersect, isBlank, shift, union } from "../../vision/pixels.ts";
import { readValue, type Value } from "../../vision/value.ts";
import { assertAvailable, Unavailable } from "../guards/available.ts";
import type { Secrets } from "../guards/secrets.ts";
import { type Element, elementsInPixels, isInput, missingFrom, withLabels } from "./elements.ts";
import { readWindow, type WindowReading } from "./pixel-text.ts";
import { type Table, tablesIn, withoutHiddenCells } from "./tables/table.ts";

export const BLANK = [128, 128, 128] as const;
const TREE_BUDGET = { ms: 2000, nodes: 3000 };
/** A program whose tree used up its time is read from pixels for this long. */
const TREE_REST_MS = 8000;
/** A tree serves again for this long, if its window looks the same. */
const TREE_REUSE_MS = 400;
/** At 100 %: how far down a title bar reaches. */
const TITLE_BAR = 36;

/** OCR results are cached, since a wait reads an unchanged window many times. */
const KEPT_READINGS = 3;
let readings: (WindowReading & { print: string })[] = [];
/** A reading is known by a hash of its capture, so that it does not keep 8 to 33 MB of pixels alive. */
const prints = new WeakMap<Pixels, string>();

export function forgetReadings(): void {
  readings = [];
}

/** Pixels, and the part of the desktop that they show. */
export interface Shot {
  pixels: Pixels;
  box: Box;
}

/** By window: what was last seen of it, to be used again while it stays as it is. */
export interface Recent {
  captures: Map<number, Pixels>;
  /** Any input empties this, since it may change what no pixel shows. */
  trees: Map<number, Pane>;
}

/** What capturing and reading a window needs. */
export interface ViewContext {
  desktop: Desktop;
  config: GuiConfig;
  secrets: Secrets;
  signal: AbortSignal;
  /** By process: until when its tree is not asked. */
  slowTrees: Map<number, number>;
  recent: Recent;
}

interface PaneTree {
  elements: Element[];
  isPartial: boolean;
}

/** One window at one moment. Its pixels show nothing of any other window. */
export class Pane {
  readonly window: Window;
  readonly box: Box;
  readonly pixels: Pixels;
  readonly time = performance.now();
  /** The windows over it that are not the run's. */
  readonly foreignCovers: Window[];
  /** Whether a dialog of the run lies over it. */
  readonly isUnderDialog: boolean;
  /** Its program has a tree, but did not give it in time. */
  isTreeLate = false;
  readonly #covers: Box[];
  readonly #context: ViewContext;
  #tree: Promise<PaneTree> | undefined;
  #text: Promise<Element[]> | undefined;

  constructor(context: ViewContext, window: Window, pixels: Pixels, above: Window[], own: Window[]) {
    this.#context = context;
    this.window = { ...window, title: context.secrets.redact(window.title) };
    this.box = window.box;
    const over = above.filter((other) => !other.minimized && intersect(outline(other), window.box));
    this.foreignCovers = over.filter(({ id }) => !own.some((mine) => mine.id === id));
    this.isUnderDialog = over.some((other) => other.kind !== "popup" && !this.foreignCovers.includes(other));
    this.#covers = over.map(outline);
    const secret = context.secrets.placesIn(window.id).map(({ box }) => box);
    this.pixels = blanked(pixels, [...this.#covers.map((cover) => this.local(cover)), ...secret]);
  }

  /** Whether any other window, the run's own too, hides a part of it. */
  get isObscured(): boolean {
    return this.#covers.length > 0;
  }

  /** A copy for a later action, so that reading it is not aborted by the earlier action's signal. */
  seenBy(context: ViewContext): Pane {
    const copy = new Pane(context, this.window, this.pixels, [], []);
    copy.#tree = this.#tree;
    return copy;
  }

  isCovered(box: Box): boolean {
    return this.#covers.some((cover) => intersect(cover, box));
  }

  /** From the desktop's coordinates to those of `pixels`. */
  local(box: Box): Box {
    return shift(box, { x: -this.box.x, y: -this.box.y });
  }

  /** Unless told otherwise, by more than a caret, which comes and goes with a field's focus ring. */
  differsFrom(other: Pane, local: Box, how: ChangeOptions = {}): boolean {
    const options = { ignoreCaret: true, scale: this.window.scale, ...how };
    return changedBoxes(crop(other.pixels, local), crop(this.pixels, local), options).length > 0;
  }

  /** Empty where the window has no usable tree. It is read at the first call, so call it before acting. */
  async tree(): Promise<Element[]> {
    return (await this.#treeOnce()).elements;
  }

  /** Whether its tree was cut short. What such a tree lists is true, but what it lacks may still be there. */
  async isTreePartial(): Promise<boolean> {
    return (await this.#treeOnce()).isPartial;
  }

  /** Whether what its tree lacks can be taken to be absent. */
  async hasWholeTree(): Promise<boolean> {
    const { elements, isPartial } = await this.#treeOnce();
    return elements.length > 0 && !isPartial;
  }

  #treeOnce(): Promise<PaneTree> {
    const { trees } = this.#context.recent;
    const last = trees.get(this.window.id);
    const isFresh = last && this.time - last.time < TREE_REUSE_MS && !last.isTreeLate;
    if (!this.#tree && isFresh && isDeepStrictEqual(last.box, this.box) && looksSame([last], [this]))
      this.#tree = last.#tree;
    if (this.#tree) return this.#tree;
    this.#tree = this.#readTree();
    trees.set(this.window.id, this);
    return this.#tree;
  }

  text(): Promise<Element[]> {
    this.#text ??= this.#readText();
    return this.#text;
  }

  /** Its tree, or else its pixels. A partial tree is filled up from the pixels. */
  async elements(): Promise<Element[]> {
    const tree = await this.tree();
    if (await this.isTreePartial()) return [...tree, ...missingFrom(tree, await this.text())];
    return tree.length > 0 ? tree : this.text();
  }

  /** The tables of its tree or, where that has none, of its pixels. */
  async tables(): Promise<Table[]> {
    const inTree = tablesIn(await this.tree());
    return inTree.length > 0 ? inTree : tablesIn(await this.text());
  }

  /** The exact text in a part of it, from pixels. See `ValueOptions` for `slack`. */
  async readValue(area: Box, slack: number): Promise<Value> {
    const { config, secrets, signal } = this.#context;
    if (!config.locate.includes("ocr")) return { text: "", sure: false, others: [] };
    const value = await readValue((await this.#reading()).grey, this.local(area), { slack, signal });
    return secrets.redactAll({ ...value, sure: value.sure && !this.isCovered(area) });
  }

  /** The small pictures that are no part of any text, field or table. */
  async icons(): Promise<Element[]> {
    if (!this.#context.config.locate.includes("ocr")) return [];
    const { scale } = this.window;
    const taken = (await this.text()).map(({ box }) => grow(box, Math.round(2 * scale)));
    return findIcons((await this.#reading()).grey, scale)
      .map((box) => shift(box, this.box))
      .filter((box) => !this.isCovered(grow(box, 2)) && !taken.some((other) => intersect(other, box)))
      .map((box) => ({ role: "icon", name: "", box, method: "ocr" }));
  }

  /** Whether the tree leaves much of the window unexplained, as it does where a program draws for itself. */
  hasCanvas(tree: Element[]): boolean {
    const described = tree.filter((element) => isInput(element) || element.box.height < 60 * this.window.scale);
    const edges = described.flatMap(({ box }) => [[box.y, bottom(box)] as const]).sort((a, b) => a[0] - b[0]);
    let reached = this.box.y;
    let gap = 0;
    for (const [from, to] of [...edges, [bottom(this.box), 0] as const]) {
      gap = Math.max(gap, from - reached);
      reached = Math.max(reached, to);
    }
    return gap > this.box.height / 2;
  }

  async #readTree(): Promise<PaneTree> {
    const { desktop, config, secrets, slowTrees } = this.#context;
    const { window } = this;
    const started = performance.now();
    this.isTreeLate = started < (slowTrees.get(window.program.pid) ?? 0);
    if (!config.locate.includes("accessibility") || this.isTreeLate) return { elements: [], isPartial: false };
    const tree = await desktop.tree(window, TREE_BUDGET);
    this.isTreeLate = !tree && performance.now() - started > TREE_BUDGET.ms * 0.9;
    if (this.isTreeLate) slowTrees.set(window.program.pid, performance.now() + TREE_REST_MS);
    const shown = (tree?.nodes ?? []).filter(
      (node) => isWorthListing(node) && contains(this.box, centre(intersect(node.box, this.box) ?? node.box)),
    );
    const hasBody =
      window.kind === "popup" || shown.some(({ box }) => bottom(box) > this.box.y + TITLE_BAR * window.scale);
    const elements = (hasBody ? shown : []).map(
      (node): Element => ({
        ...node,
        name: secrets.redact(node.name),
        id: node.id && secrets.redact(node.id),
        value: node.secret ? undefined : node.value && secrets.redact(node.value),
        box: intersect(node.box, this.box) ?? node.box,
        method: "accessibility",
      }),
    );
    return {
      elements: withLabels(withoutHiddenCells(elements), window.scale),
      isPartial: elements.length > 0 && tree?.isPartial === true,
    };
  }

  async #reading(): Promise<WindowReading> {
    const { signal } = this.#context;
    const { scale } = this.window;
    const print = printOf(this.pixels);
    const known = readings.find((reading) => reading.print === print);
    const reading = known ?? { print, ...(await readWindow(this.pixels, { scale, signal })) };
    // A reading leaves three grey pictures behind.
    if (!known) noteLitter(3 * reading.grey.data.length);
    readings = [reading, ...readings.filter((other) => other !== reading)].slice(0, KEPT_READINGS);
    return reading;
  }

  async #readText(): Promise<Element[]> {
    const { config, secrets } = this.#context;
    if (!config.locate.includes("ocr")) return [];
    const { scale } = this.window;
    const reading = await this.#reading();
    // A partly covered line is dropped, since half of "Save As" would read as "Save".
    const isCut = ({ box }: Line): boolean => {
      const reach = Math.round(8 * scale);
      return this.isCovered(
        shift({ x: box.x - reach, y: box.y + 2, width: box.width + 2 * reach, height: box.height - 4 }, this.box),
      );
    };
    const lines = reading.lines.filter((line) => !isCut(line) && secrets.redact(line.text) === line.text);
    const tableParts = reading.tableParts
      .map((part) => ({ ...part, box: shift(part.box, this.box) }))
      .filter(({ role, box, name }) => role === "table" || (!this.isCovered(box) && secrets.redact(name) === name));
    return [...elementsInPixels(lines, reading.frames, this.box, scale), ...tableParts];
  }
}

function printOf(pixels: Pixels): string {
  const print = prints.get(pixels) ?? `${pixels.width} ${createHash("sha1").update(pixels.data).digest("base64")}`;
  prints.set(pixels, print);
  return print;
}

const CONTAINERS = new Set([
  "window",
  "dialog",
  "pane",
  "group",
  "titlebar",
  "menubar",
  "menu",
  "toolbar",
  "statusbar",
  "scrollbar",
  "separator",
  "tablist",
]);
const NAMED_ONLY = new Set(["text", "image", "row", "option", "listitem", "treeitem", "menuitem", "document"]);

function isWorthListing({ role, name, value, box }: TreeNode): boolean {
  if (box.width <= 0 || box.height <= 0) return false;
  if (CONTAINERS.has(role)) return name !== "" && (role === "group" || role === "statusbar");
  return !NAMED_ONLY.has(role) || name.trim() !== "" || Boolean(value);
}

const blankedCopies = new WeakMap<Pixels, { boxes: Box[]; copy: Pixels }>();

/** A capture may be shared with an earlier look, so it is copied first. */
function blanked(pixels: Pixels, boxes: Box[]): Pixels {
  if (boxes.length === 0) return pixels;
  const known = blankedCopies.get(pixels);
  if (known && isDeepStrictEqual(known.boxes, boxes)) return known.copy;
  noteLitter(pixels.data.length);
  const copy = { ...pixels, data: new Uint8Array(pixels.data) };
  blankedCopies.set(pixels, { boxes, copy });
  for (const box of boxes) fill(copy, box, BLANK);
  return copy;
}

function outline({ frame, box }: Window): Box {
  return frame ?? box;
}

export function assertNotBlack(panes: Pane[]): void {
  if (
    panes.length === 0 ||
    !panes.every(({ pixels }) => isBlank(pixels) && pixels.data.subarray(0, 3).every((level) => level === 0))
  )
    return;
  throw new Unavailable("gui.capture_black");
}

/** Captures the windows that `select` picks, the topmost first. */
export function capturePanes(context: ViewContext, select: (all: Window[]) => Window[]): Pane[] {
  const { desktop, recent } = context;
  assertAvailable(desktop);
  const before = desktop.windows();
  const own = select(before).filter(({ minimized, box }) => !minimized && box.width > 0 && box.height > 0);
  const captures = own.map(({ id, box }) => {
    const pixels = desktop.capture(box, recent.captures.get(id));
    if (pixels !== recent.captures.get(id)) noteLitter(pixels.data.length);
    return pixels;
  });
  recent.captures = new Map(own.map(({ id }, at) => [id, captures[at] as Pixels]));
  // A window that came up during the capture may be in it.
  const after = own.length > 0 ? desktop.windows() : [];
  const above = (all: Window[], { id }: Window): Window[] => {
    const depth = all.findIndex((other) => other.id === id);
    return all.slice(0, Math.max(0, depth));
  };
  return own.flatMap((window, at) => {
    const now = after.find(({ id }) => id === window.id);
    if (!now) return [];
    // If the window moved meanwhile, the capture may show another window, so it is blanked.
    const hasMoved = !isDeepStrictEqual(now.box, window.box);
    const pixels = blanked(captures[at] as Pixels, hasMoved ? [{ ...window.box, x: 0, y: 0 }] : []);
    return new Pane(context, window, pixels, [...above(before, window), ...above(after, window)], own);
  });
}

/** The windows in one picture, as they lie on the screen, with nothing between them. */
export function composite(panes: Pane[], area?: Box): Shot | undefined {
  if (!area && panes.length <= 1) return panes[0] && { pixels: panes[0].pixels, box: panes[0].box };
  const box = area ?? union(panes.map((pane) => pane.box));
  const pixels = { width: box.width, height: box.height, data: new Uint8Array(box.width * box.height * 4) };
  fill(pixels, { ...box, x: 0, y: 0 }, BLANK);
  for (const pane of panes.toReversed()) {
    const place = intersect(pane.box, box);
    if (!place) continue;
    const part = crop(pane.pixels, pane.local(place));
    for (let row = 0; row < part.height; row++) {
      const line = part.data.subarray(row * part.width * 4, (row + 1) * part.width * 4);
      pixels.data.set(line, ((place.y - box.y + row) * box.width + place.x - box.x) * 4);
    }
  }
  return { pixels, box };
}

/** The same windows with the same titles and pixels, but for a blinking caret. */
export function looksSame(before: Pane[], after: Pane[]): boolean {
  return (
    before.length === after.length &&
    after.every(({ window: { id, title, scale }, pixels }, at) => {
      const old = before[at] as Pane;
      if (old.window.id !== id || old.window.title !== title) return false;
      return old.pixels === pixels || changedBoxes(old.pixels, pixels, { ignoreCaret: true, scale }).length === 0;
    })
  );
}
