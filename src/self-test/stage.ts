// The desktop with the self-test's window on it. All input goes through here, and only ever to that window.
import type { openPetWindow } from "../companion/pet/index.ts";
import type { Desktop, Display, Window } from "../desktop/types.ts";
import type { Failsafe } from "../gui/guards/failsafe.ts";
import { Failure } from "../platform/errors.ts";
import type { notify } from "../platform/notify.ts";
import type { Box, Point } from "../platform/pixels.ts";
import type { readLines } from "../vision/ocr.ts";
import { centre, contains, intersect, shift } from "../vision/pixels.ts";
import { NotTried, watch } from "./claim.ts";
import { CONTENT, scaled } from "./window/layout.ts";
import type { TestWindow } from "./window/remote.ts";
import type { WindowState } from "./window/types.ts";

/** The parts of Deskhand that the desktop's claims try, and the window that they are tried on. */
export interface Stage {
  desktop: Desktop;
  window: TestWindow;
  /** Armed throughout, so that the person can stop the self-test as they would any run. */
  failsafe: Pick<Failsafe, "arm" | "check" | "signal">;
  readLines: typeof readLines;
  openPetWindow: typeof openPetWindow;
  notify: typeof notify;
  /** `gui.typingMilliseconds`. */
  typingMs: number;
  /** How long an effect may take to show. */
  patienceMs: number;
}

/** The window, where it now stands. */
export interface Shown {
  window: Window;
  display: Display;
  state: WindowState;
  /** Where a box of the layout is on the screen. */
  onScreen(box: Box): Box;
}

/** Moves the window to the middle of a display, the primary one by default, and draws it at that display's scale. */
export async function showOn(stage: Stage, chosen?: Display): Promise<Shown> {
  const { desktop, patienceMs } = stage;
  assertNotStopped(stage);
  const displays = desktop.displays();
  const display = chosen ?? displays.find(({ primary }) => primary) ?? displays[0];
  if (!display) throw new Failure("self_test.no_monitor");
  const { width, height } = scaled(CONTENT, display.scale);
  const middle = centre(display.box);
  const at = { x: middle.x - (width >> 1), y: middle.y - (height >> 1) };
  await stage.window.ask({ place: { at, scale: display.scale } });
  const hasArrived = (window?: Window) => window && !window.minimized && contains(display.box, centre(window.box));
  const find = () => desktop.windows().find((window) => isOurs(stage, window) && window.kind === "normal");
  const window = await watch(patienceMs, find, hasArrived);
  if (!window || !hasArrived(window)) throw new Failure("self_test.window_not_listed");
  await desktop.catchUp(window, { ms: patienceMs, frames: 2 });
  const state = await stage.window.ask();
  const onScreen = (box: Box) => shift(scaled(box, display.scale), state.origin);
  return { window: find() ?? window, display, state, onScreen };
}

export function isOurs(stage: Stage, window: Window | undefined): boolean {
  return window?.program.pid === stage.window.pid;
}

function assertNotStopped({ failsafe }: Stage): void {
  try {
    failsafe.check();
  } catch (error) {
    throw error instanceof Failure && error.code === "gui.stopped" ? new NotTried("self_test.stopped") : error;
  }
}

/** For a claim that does not use the window. Throws if the person has stopped the desktop's tests. */
export async function assertGoingOn(stage: Stage): Promise<void> {
  assertNotStopped(stage);
  await stage.window.ask();
}

/** Throws if another program's window lies over that box, whose pixels must then not be read. */
export function assertUncovered(stage: Stage, box: Box): void {
  const all = stage.desktop.windows();
  const ours = all.findIndex((window) => isOurs(stage, window));
  if (ours < 0) throw new Failure("self_test.window_not_listed");
  const covers = (window: Window) => !window.minimized && intersect(window.frame ?? window.box, box);
  if (all.slice(0, ours).some(covers)) throw new Failure("self_test.covered");
}

/** Gives the window the keyboard, with an empty field. */
export async function takeKeyboard(stage: Stage, { window }: Shown): Promise<void> {
  const { desktop, patienceMs } = stage;
  desktop.focus(window);
  const hasIt = await watch(patienceMs, () => isOurs(stage, desktop.focused()), Boolean);
  if (!hasIt) throw new Failure("self_test.no_keyboard");
  await stage.window.ask({ text: "" });
}

/** Comes before every key. */
export function assertKeyboard(stage: Stage): void {
  assertNotStopped(stage);
  if (!isOurs(stage, stage.desktop.focused())) throw new Failure("self_test.no_keyboard");
}

/** Clicks a point of the screen, and throws unless the window felt it at exactly that pixel. */
export async function clickExactly(stage: Stage, point: Point): Promise<void> {
  const { desktop, window, patienceMs } = stage;
  assertNotStopped(stage);
  const before = await window.ask();
  desktop.movePointer(point);
  // Where the pointer really is counts, since a move that went astray is one of the faults that are looked for.
  if (!isOurs(stage, desktop.windowAt(point))) throw new Failure("self_test.covered");
  const reached = desktop.pointer();
  if (!isOurs(stage, desktop.windowAt(reached))) throw missed(point, reached);
  desktop.click("left");
  const count = before.clicks.length;
  const { clicks, origin } = await watch(patienceMs, window.ask, (state) => state.clicks.length > count);
  const felt = clicks[count];
  if (!felt) throw new Failure("self_test.click_lost");
  const landed = { x: origin.x + felt.x, y: origin.y + felt.y };
  if (landed.x !== point.x || landed.y !== point.y) throw missed(point, landed);
}

function missed(aim: Point, landed: Point): Failure {
  return new Failure("self_test.click_missed", { aim, landed });
}
