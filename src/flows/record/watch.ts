// Watches a person work one program. It only looks and listens; what they meant is worked out afterwards, since OCR
// would be too slow to keep up. Input to any other program is dropped here, as it comes.
import { setTimeout as sleep } from "node:timers/promises";
import { type InputEvent, listen } from "../../desktop/listen.ts";
import type { Desktop, Tree, TreeBudget, Window } from "../../desktop/types.ts";
import type { Step } from "../../gui/act/step.ts";
import { capturePanes, looksSame, type Pane } from "../../gui/see/view.ts";
import { t } from "../../messages/telling.ts";
import { chordOf, distanceOf, type Gesture, Gestures, type Moment, paneAt } from "./gestures.ts";

export const STOP_KEYS = "Ctrl+Shift+F12";
const STOP_CHORD = "Control+Shift+F12";
/** Each keeps a picture of the program in memory. */
export const MAX_GESTURES = 300;
const LOOK_MS = 40;
/** Nothing waits for a tree here, and a late one gives far better targets than pixels do. */
const TREE_MS = 15_000;
/** An event is heard a little after it happened, so a few moments are kept to find the one before it. */
const KEPT_MOMENTS = 6;
/** A program with no window for this long has been closed. */
const CLOSED_MS = 2000;

export interface Watched {
  gestures: Gesture[];
  /** The program as the last gesture left it. */
  last: Moment;
  /** Why it ended, if not because the person said so. */
  cutShort?: Error | "full";
}

/** Ends at the stop keys, when `stop` aborts, or when the program closes. `onReady` is called once it listens. */
export async function watch(step: Step, program: string, stop: AbortSignal, onReady: () => void): Promise<Watched> {
  const { desktop } = step.run;
  const ending = new AbortController();
  const watcher = new Watcher(step, () => ending.abort());
  let cutShort: Watched["cutShort"];
  const fail = (error: Error): void => {
    cutShort = error;
    ending.abort();
  };
  await watcher.lookInFull();
  await using _ = await listen((event) => watcher.hear(event), fail);
  const sign = showSign(desktop, program, ending.signal, fail);
  onReady();
  try {
    while (!stop.aborted && !ending.signal.aborted && !watcher.isClosed && !cutShort) {
      await sleep(LOOK_MS);
      watcher.look();
      if (watcher.gestures.all.length >= MAX_GESTURES) cutShort = "full";
    }
    watcher.isListening = false;
    await watcher.lookInFull();
  } catch (error) {
    // What was recorded until the screen was locked, say, is still of use.
    cutShort = error as Error;
  }
  ending.abort();
  await sign;
  return { gestures: [...watcher.gestures.all], last: watcher.latest, cutShort };
}

/** Recording never goes on without it. */
function showSign(
  desktop: Desktop,
  program: string,
  signal: AbortSignal,
  fail: (error: Error) => void,
): Promise<unknown> {
  const screen = desktop.displays().find(({ primary }) => primary)?.box ?? { x: 0, y: 0, width: 0, height: 0 };
  const spot = { x: screen.x + Math.round(screen.width / 3), y: screen.y - 10, width: 1, height: 1 };
  const lines = [t("flows.recording_sign", { program, keys: STOP_KEYS })];
  return desktop.confirm({ lines, spot, keyless: true }, signal).catch((error) => signal.aborted || fail(error));
}

class Watcher {
  readonly gestures = new Gestures();
  isListening = true;
  readonly #step: Step;
  readonly #onStopKeys: () => void;
  /** For the panes, which are read long after the failsafe may have ended the step's own signal. */
  readonly #signal = new AbortController().signal;
  /** By window: the reading of its tree that is under way. */
  readonly #reading = new Map<number, Promise<Tree | undefined>>();
  #moments: Moment[] = [];
  /** The latest moment may be out of date though nothing looks different. */
  #isStale = true;
  #hasKeyboard = false;
  #emptySince: number | undefined;

  constructor(step: Step, onStopKeys: () => void) {
    this.#step = step;
    this.#onStopKeys = onStopKeys;
  }

  get latest(): Moment {
    return this.#moments.at(-1) as Moment;
  }

  get isClosed(): boolean {
    return this.#emptySince !== undefined && Date.now() - this.#emptySince > CLOSED_MS;
  }

  /** Takes a moment whose trees are its own, and waits for them. */
  async lookInFull(): Promise<void> {
    await Promise.allSettled(this.#reading.values());
    this.#isStale = true;
    this.look();
    await Promise.allSettled(this.#reading.values());
  }

  look(): void {
    const { viewContext, run } = this.#step;
    const listed = run.desktop.windows();
    const windows = this.#step.windows(listed);
    this.#emptySince = windows.length > 0 ? undefined : (this.#emptySince ?? Date.now());
    const focused = run.desktop.focused();
    if (focused || windows.length === 0) this.#hasKeyboard = focused !== undefined && this.#isOurs(focused, listed);
    const desktop = { ...run.desktop, tree: this.#tree.bind(this) };
    // No earlier tree is used again, since a person's input may have changed what no pixel shows.
    const recent = { captures: new Map(), trees: new Map() };
    const context = { ...viewContext, desktop, recent, signal: this.#signal, slowTrees: new Map() };
    const panes = capturePanes(context, (all) => this.#step.windows(all));
    const earlier = this.#moments.at(-1);
    if (earlier && !this.#isStale && isAlike(earlier.panes, panes)) {
      earlier.until = Date.now();
      return;
    }
    this.#isStale = false;
    // A tree is read at its first use, which must be now. One that fails then fails again where it is used.
    for (const pane of panes) pane.tree().catch(() => {});
    this.#moments = [...this.#moments.slice(-KEPT_MOMENTS), { time: Date.now(), until: Date.now(), panes }];
    if (earlier) this.#noteHover(earlier, panes);
  }

  hear(event: InputEvent): void {
    if (!this.isListening) return;
    if (event.kind === "key" && chordOf(event) === STOP_CHORD) {
      this.isListening = false;
      this.#onStopKeys();
      return;
    }
    const before = this.#moments.findLast(({ time }) => time < event.time) ?? (this.#moments[0] as Moment);
    if (event.kind === "press") this.#hasKeyboard = paneAt(before, event.point) !== undefined;
    if (event.kind === "key" && !this.#isKeyOurs()) return;
    this.gestures.add(event, before);
    this.#isStale = true;
  }

  /** The program had the keyboard at the last look, and no other has it now, unless the key closed the program. */
  #isKeyOurs(): boolean {
    const { desktop } = this.#step.run;
    const focused = desktop.focused();
    const listed = desktop.windows();
    return this.#hasKeyboard && (!focused || this.#step.windows(listed).length === 0 || this.#isOurs(focused, listed));
  }

  /** The window need not be listed: a dialog has the keyboard a little before it is, and a little after. */
  #isOurs(window: Window, listed: Window[]): boolean {
    return this.#step.windows([window, ...listed]).includes(window);
  }

  /** A window's tree is asked once at a time. A moment that has to share an earlier answer is taken again. */
  #tree(window: Window, budget: TreeBudget): Promise<Tree | undefined> {
    const underWay = this.#reading.get(window.id);
    if (underWay) {
      return underWay.finally(() => {
        this.#isStale = true;
      });
    }
    const reading = this.#step.run.desktop
      .tree(window, { ...budget, ms: TREE_MS })
      .finally(() => this.#reading.delete(window.id));
    this.#reading.set(window.id, reading);
    return reading;
  }

  /** While a menu is open, the pointer opens others with no click. */
  #noteHover(before: Moment, panes: Pane[]): void {
    const popups = (all: Pane[]) => all.filter(({ window }) => window.kind === "popup").map(({ window }) => window.id);
    const popup = popups(panes).find((id) => !popups(before.panes).includes(id));
    const point = this.#step.run.desktop.pointer();
    const last = this.gestures.all.at(-1);
    const isByInput = !last || !("point" in last) || distanceOf(last.point, point) < 10;
    if (popup === undefined || isByInput || popups(before.panes).length === 0 || !paneAt(before, point)) return;
    this.gestures.all.push({ kind: "hover", point, popup, before, time: Date.now() });
  }
}

function isAlike(before: Pane[], after: Pane[]): boolean {
  const places = (panes: Pane[]) =>
    JSON.stringify(panes.map(({ box, foreignCovers }) => [box, foreignCovers.map((one) => one.box)]));
  return places(before) === places(after) && looksSame(before, after);
}
