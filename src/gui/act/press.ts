// The one way to press a mouse button on an element. The pointer's arrival can itself set a program off, so the
// element is looked at once more between the move and the press.

import { isDeepStrictEqual } from "node:util";
import type { Click } from "../../messages/en/gui/phrases.ts";
import { Failure } from "../../platform/errors.ts";
import { grow } from "../../vision/pixels.ts";
import { nameOf } from "../see/elements.ts";
import { mayBeCutOff, placeOf } from "../see/tables/table.ts";
import type { Pane } from "../see/view.ts";
import type { Step } from "./step.ts";
import type { Aim } from "./target.ts";

/** How long a button is held down, at most, to see whether it looks pressed. */
const PRESS_MS = 200;
/** GTK takes the pointer's move at one frame, and draws what came of it at the next. */
const ARRIVAL_FRAMES = 2;
/** Qt scrolls a cell that is cut off into view half a second after a click, when no double click has come of it. */
const LATE_SCROLL_MS = 700;

/** For each run, the time until which a table may still scroll by itself. */
const scrollsUntil = new WeakMap<Step["run"], number>();

export interface PressOptions extends Click {
  /** Finds the element anew, after something has changed. */
  again(): Promise<Aim>;
  /** Watches whether the control reacts to the press, which tells whether a retry is safe. */
  watch?: boolean;
}

export interface Pressed {
  found: Aim;
  /** The window with the pointer on the element, just before the press. */
  hovered: Pane;
  /** Set where the control did not react. While the windows still look like this, a retry is safe. */
  unnoticed?: Pane[];
}

export async function press(step: Step, first: Aim, { again, watch, ...click }: PressOptions): Promise<Pressed> {
  const { found, hovered } = await arrive(step, first, again, watch);
  const { pane, point, element } = found;
  const looks = step.latest;
  const looksSame = watch
    ? step.remember(pane.window, grow(element.box, Math.round(6 * pane.window.scale)))
    : undefined;
  let unnoticed: Pane[] | undefined;
  const watchWhileDown = async (): Promise<void> => {
    if (!looksSame || !(await step.answersPromptly())) return;
    // The window manager's own look at a press makes the control flicker, which is not the control's answer.
    await step.catchUp(pane.window);
    const until = performance.now() + PRESS_MS;
    while (looksSame() && performance.now() < until) await step.wait(5);
    if (looksSame()) unnoticed = looks;
    // A button that is let go of elsewhere is not clicked, so the pointer follows a window that has moved meanwhile.
    const now = step.windows().find(({ id }) => id === pane.window.id);
    const spot = now && { x: point.x + now.box.x - pane.box.x, y: point.y + now.box.y - pane.box.y };
    if (spot && !isDeepStrictEqual(spot, point) && !step.input.coverAt(spot, now)) await step.input.moveTo(spot, now);
  };
  await step.input.click(point, pane.window, { ...click, element: nameOf(element) }, looksSame && watchWhileDown);
  const place = element.role === "cell" && !element.address ? placeOf(element, await pane.tables()) : undefined;
  if (place && mayBeCutOff(element, place)) scrollsUntil.set(step.run, performance.now() + LATE_SCROLL_MS);
  return { found, hovered, unnoticed };
}

/** Brings the pointer to the element, and returns once the element is seen to be under it. */
export async function arrive(
  step: Step,
  first: Aim,
  again: () => Promise<Aim>,
  untilStill = false,
): Promise<Omit<Pressed, "unnoticed">> {
  const untilScrolled = (scrollsUntil.get(step.run) ?? 0) - performance.now();
  if (untilScrolled > 0) await step.wait(untilScrolled);
  const deadline = performance.now() + step.config.timeout * 1000;
  let found = first;
  for (let sameFinds = 0, finds = 1; ; finds++) {
    const { pane, point, element } = found;
    if (isInPlace(step, found)) {
      await step.input.moveTo(point, pane.window);
      await step.catchUp(pane.window, { frames: 0 });
      step.input.wiggle();
      await step.catchUp(pane.window, { frames: ARRIVAL_FRAMES });
      // The pointer's highlight fades in first, so that any change after it is the click's.
      await (untilStill ? step.settle() : step.look());
      const hovered = step.latest.find(({ window }) => window.id === pane.window.id);
      // Another program's window over the spot is the guards' business.
      if (hovered?.foreignCovers.length && isInPlace(step, found)) step.input.checkSpot(point, pane.window);
      // An element is known by its line too: by its label, or by its row. A line that keeps changing says nothing.
      const area = sameFinds === 0 ? { ...element.box, x: pane.box.x, width: pane.box.width } : element.box;
      const isAsSeen =
        hovered && (sameFinds > 1 || !hovered.differsFrom(pane, pane.local(area), { ignoreShading: true }));
      if (isAsSeen && isInPlace(step, found)) return { found, hovered };
    }
    if (finds > 3 && performance.now() > deadline) throw new Failure("gui.window_moving", { element: nameOf(element) });
    found = await again();
    sameFinds = isDeepStrictEqual(found.point, point) && nameOf(found.element) === nameOf(element) ? sameFinds + 1 : 0;
  }
}

/** Whether the element's window is where it was, and no dialog has opened since. */
function isInPlace(step: Step, { pane, panes }: Aim): boolean {
  const windows = step.windows().filter(({ minimized }) => !minimized);
  const isOld = ({ id }: { id: number }) => panes.some(({ window }) => window.id === id);
  const now = windows.find(({ id }) => id === pane.window.id);
  return isDeepStrictEqual(now?.box, pane.box) && windows.every((window) => window.kind === "popup" || isOld(window));
}
