import { setTimeout as sleep } from "node:timers/promises";
import type { GuiConfig } from "../../config/sections/gui.ts";
import type { Program, Window } from "../../desktop/types.ts";
import { sentence } from "../../messages/index.ts";
import { Failure } from "../../platform/errors.ts";
import { absolutePath } from "../../platform/paths.ts";
import type { Box, Point } from "../../platform/pixels.ts";
import { changedBoxes } from "../../vision/changes.ts";
import { intersect } from "../../vision/pixels.ts";
import { assertAvailable } from "../guards/available.ts";
import type { GuardedCall } from "../guards/guard.ts";
import { brief } from "../see/elements.ts";
import { isTitled } from "../see/locate.ts";
import { capturePanes, looksSame, type Pane, type ViewContext } from "../see/view.ts";
import { WatchedFile } from "../see/watched-file.ts";
import type { Caller, Match } from "../types.ts";
import { unexpected } from "./expected-windows.ts";
import { Input } from "./input.ts";
import type { RunState } from "./run-state.ts";
import type { Aim } from "./target.ts";

/** A window has settled when it has not changed for `quiet` ms. One that never does is given up on. */
const SETTLE = { quiet: 70, most: 700 };
const FOCUS_MS = 3000;
const ANSWER_MS = 300;
/** A busy program is waited for at least this long, however short the timeout. */
const BUSY_MS = 5000;
const MAX_WAITS = 30;

/** Deals with whatever the caller's `interrupt` finds in a look. True if it did anything. */
export type Interrupt = (step: Step, panes: Pane[]) => Promise<boolean>;

/** One action in progress. Its code sees and works the desktop only through this, which keeps notes for the log. */
export class Step implements GuardedCall {
  readonly run: RunState;
  readonly caller: Caller;
  readonly config: GuiConfig;
  readonly signal: AbortSignal;
  readonly input: Input;
  readonly waits: string[] = [];
  /** Where the pointer went, and where it was before. */
  spots: Point[] = [];
  /** The captures from before the first input, and the latest ones. */
  before: Pane[] | undefined;
  latest: Pane[] = [];
  window: Window | undefined;
  match: Match | undefined;
  retries = 0;
  waitedMs = 0;
  readonly #readable = new Set<string>();
  readonly #files = new Map<string, WatchedFile>();
  readonly #interrupt: Interrupt | undefined;
  #confirmed = false;
  #raised = false;

  constructor(run: RunState, caller: Caller, config: GuiConfig, interrupt?: Interrupt) {
    this.#interrupt = interrupt;
    this.run = run;
    this.caller = caller;
    this.config = config;
    this.signal = AbortSignal.any([caller.signal, run.failsafe.signal]);
    this.input = new Input(run.desktop, {
      throwIfStopped: () => this.throwIfStopped(),
      sleep: (ms) => this.wait(ms),
      typingMs: config.typingMilliseconds,
      catchUp: (window) => this.catchUp(window, { frames: 0 }),
      forgetTrees: () => run.recent.trees.clear(),
      assertNoSurprise: () => this.assertNoSurprise(),
      isOurs: (window) =>
        run.guard.allows(this, window) && run.scope.within(run.desktop.windows()).some(({ id }) => id === window.id),
      describe: (window) => run.guard.describe(window),
    });
  }

  get viewContext(): ViewContext {
    return { ...this.run, config: this.config, signal: this.signal };
  }

  throwIfStopped(): void {
    this.run.failsafe.check();
    this.signal.throwIfAborted();
  }

  async sleep(ms: number): Promise<void> {
    await sleep(Math.max(0, ms), undefined, { signal: this.signal }).catch(() => {});
    this.throwIfStopped();
  }

  /** Sleeps to give the program time. */
  wait(ms: number): Promise<void> {
    return this.#waiting(() => this.sleep(ms));
  }

  /** Returns once the window's program has read all input and has had some frames to show what came of it. */
  async catchUp(window: Window, { frames = 1 } = {}): Promise<void> {
    const deadline = performance.now() + Math.max(BUSY_MS, this.config.timeout * 1000);
    const isIdle = () => this.#waiting(() => this.run.desktop.catchUp(window, { ms: ANSWER_MS, frames }));
    // It is asked in short turns, so that a stop is noticed, and a window that has closed is not waited for.
    while (!(await isIdle()) && this.windows().some(({ id }) => id === window.id)) {
      if (performance.now() > deadline) throw new Failure("gui.program_busy", { title: brief(window.title) });
      await this.pause("the program to answer", 0);
    }
    this.throwIfStopped();
  }

  /** Lets the caller deal with something that is in the way. If it did, the look is out of date. */
  async interrupt(panes: Pane[]): Promise<boolean> {
    return (await this.#interrupt?.(this, panes)) ?? false;
  }

  /** The run's windows that its caller does not know about. */
  surprises(): Window[] {
    return this.run.expected.surprisesAmong(this.windows());
  }

  /** For the middle of an action, where a dialog can only be in the way. */
  assertNoSurprise(): void {
    const surprise = this.surprises().find(({ kind }) => kind === "dialog");
    if (surprise) throw unexpected(surprise);
  }

  /** Waits until no other run holds the mouse. */
  async takeMouse(): Promise<void> {
    const { lock, desktop } = this.run;
    if (lock.held) return;
    await lock.take(this.config.timeout, this.signal);
    // A run that was killed may have left a key down.
    desktop.releaseAll();
  }

  /** A wait looks at its file again and again, but asks only once. */
  async checkRead(path: string): Promise<void> {
    if (!this.#readable.has(path)) await this.caller.checkRead?.(path);
    this.#readable.add(path);
  }

  async watch(file: string): Promise<WatchedFile> {
    const path = absolutePath(this.run.project, file);
    await this.checkRead(path);
    const watched = this.#files.get(path) ?? new WatchedFile(path);
    this.#files.set(path, watched);
    return watched;
  }

  /** Sleeps, and notes what for. */
  async pause(what: string, ms: number): Promise<void> {
    if (this.waits.at(-1) !== what && this.waits.length < MAX_WAITS) this.waits.push(what);
    this.caller.progress?.(sentence("gui.waiting_for", { awaited: what }));
    await this.wait(ms);
  }

  /** The run's windows that may be seen, the topmost first. */
  windows(all = this.run.desktop.windows()): Window[] {
    return this.run.scope.within(all).filter((window) => this.run.guard.allows(this, window));
  }

  /** Captures the run's windows. One such capture is called a look. */
  async look(): Promise<Pane[]> {
    this.throwIfStopped();
    const capture = () => capturePanes(this.viewContext, (all) => this.windows(all));
    this.latest = capture();
    const [top] = this.latest;
    if (top && this.run.desktop.pet.lower(this.latest.map(({ box }) => box))) {
      await this.catchUp(top.window);
      this.latest = capture();
    }
    return this.latest;
  }

  /** A look at windows that must be there. Covered ones are raised once in a step at most, so as not to fight the user. */
  async lookInFront(): Promise<Pane[]> {
    const windows = await this.#admitted();
    const panes = await this.look();
    const isHidden = panes.length === 0 || panes.some(({ foreignCovers }) => foreignCovers.length > 0);
    const isMenuOpen = windows.some(({ kind }) => kind === "popup");
    if (this.#raised || isMenuOpen || !isHidden || !this.run.lock.tryTake()) return panes;
    this.#raised = true;
    await this.bringForward(windows[0] as Window);
    await this.settle();
    return this.look();
  }

  /** Gives the keyboard to the run's topmost window, or the one with this title. One that has it keeps it. */
  async focus(title?: string): Promise<Window> {
    const windows = await this.#admitted();
    const fitting = windows.filter((window) => isTitled(window.title, title));
    const focused = this.run.desktop.focused();
    const holder = fitting.find(({ id }) => id === focused?.id);
    if (holder) return holder;
    const wanted = fitting.find(({ kind }) => kind !== "popup");
    if (!wanted)
      throw new Failure("gui.not_in_run", {
        title: brief(title ?? ""),
        titles: windows.map((one) => brief(one.title)),
      });
    const taker = await this.bringForward(wanted);
    if (!taker) throw new Failure("gui.focus_failed", { title: brief(wanted.title) });
    if (!isTitled(taker.title, title))
      throw new Failure("gui.focus_kept", { holder: brief(taker.title), title: brief(wanted.title) });
    await this.settle();
    return taker;
  }

  /** Resolves with the window of the run that then has the keyboard: a modal dialog takes it for its owner. */
  async bringForward(window: Window): Promise<Window | undefined> {
    const { desktop } = this.run;
    this.throwIfStopped();
    desktop.focus(window);
    const started = performance.now();
    for (;;) {
      await this.pause("the window to come forward", 15);
      const age = performance.now() - started;
      const focused = desktop.focused();
      const taker = this.windows().find(({ id }) => id === focused?.id);
      if (taker?.id === window.id || age > (taker ? FOCUS_MS / 10 : FOCUS_MS)) return taker;
    }
  }

  /** Whether the user was asked. If so, anything may have changed, and the target must be found again. */
  async confirm({ program }: { program: Program }, action: string, spot: Box): Promise<boolean> {
    if (this.#confirmed || !this.run.guard.needsConfirmation(this, program)) return false;
    await this.#waiting(() => this.run.guard.confirm(this, program, action, spot));
    this.#confirmed = true;
    this.#raised = false;
    await this.settle();
    return true;
  }

  /** Notes the state just before the input, with what was aimed at. */
  async begin(panes: Pane[], aimed?: Aim | { pane: Pane }): Promise<void> {
    await Promise.all(panes.map((pane) => pane.tree()));
    this.before ??= panes;
    const { uncoveredPanes } = this.run;
    for (const id of uncoveredPanes.keys())
      if (!panes.some(({ window }) => window.id === id)) uncoveredPanes.delete(id);
    for (const pane of panes) if (!pane.isObscured) uncoveredPanes.set(pane.window.id, pane);
    this.window = aimed?.pane.window ?? this.window;
    if (!aimed || !("element" in aimed)) return;
    const { element, score, point } = aimed;
    this.match = { method: element.method, score, box: element.box, point };
    this.spots = [point, this.run.desktop.pointer()];
  }

  /** Waits until the windows hold still. Only time between two looks counts, since this process may be held up. */
  async settle(): Promise<void> {
    const started = performance.now();
    let first = await this.look();
    let since = performance.now();
    let stillFor = 0;
    while (stillFor < SETTLE.quiet && performance.now() - started < SETTLE.most) {
      await this.wait(SETTLE.quiet / 2);
      stillFor = performance.now() - since;
      const now = await this.look();
      // Two looks in a row can hardly differ in a slow fade, so each is compared with the first of the still ones.
      if (!looksSame(first, now)) {
        first = now;
        since = performance.now();
        stillFor = 0;
      }
    }
  }

  /** Whether a part of a window is where it was, and looks as it did. */
  async stillShows(pane: Pane, box: Box): Promise<boolean> {
    const now = (await this.look()).find(({ window }) => window.id === pane.window.id);
    if (now?.box.x !== pane.box.x || now.box.y !== pane.box.y) return false;
    return !now.differsFrom(pane, pane.local(box));
  }

  /** Returns a test of whether that part of the window still looks as it does now. */
  remember(window: Window, box: Box): () => boolean {
    const area = intersect(box, window.box) ?? window.box;
    const was = this.run.desktop.capture(area);
    return () => changedBoxes(was, this.run.desktop.capture(area)).length === 0;
  }

  /** A busy program queues input, so input is repeated only for a program that answers. */
  async answersPromptly(): Promise<boolean> {
    const { window } = this;
    return window !== undefined && this.#waiting(() => this.run.desktop.responds(window));
  }

  /** Goes back to a known state: nothing held, and the window in front with the keyboard. */
  async startOver(): Promise<void> {
    this.retries++;
    this.#raised = false;
    this.run.desktop.releaseAll();
    await this.focus();
    await this.settle();
  }

  /** The run's windows, after any question that the whitelist has about them. */
  async #admitted(): Promise<Window[]> {
    const { scope, desktop, guard } = this.run;
    if (!scope.isChosen) throw new Failure("gui.none_chosen");
    const started = performance.now();
    for (;;) {
      assertAvailable(desktop);
      const windows = scope.within(desktop.windows());
      for (const window of windows) await guard.admitWindow(this, window);
      if (windows.length > 0) return windows;
      // A splash screen closes some time before the main window opens.
      if (performance.now() - started > this.config.timeout * 1000) throw new Failure("gui.window_closed");
      await this.pause("the program to show a window", 100);
    }
  }

  async #waiting<T>(work: () => Promise<T>): Promise<T> {
    const started = performance.now();
    try {
      return await work();
    } finally {
      this.waitedMs += performance.now() - started;
    }
  }
}
