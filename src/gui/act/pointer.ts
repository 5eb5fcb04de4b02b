import { isDeepStrictEqual } from "node:util";
import { clickVerb } from "../../messages/en/gui/phrases.ts";
import { Failure } from "../../platform/errors.ts";
import { grow } from "../../vision/pixels.ts";
import { describeTarget } from "../describe.ts";
import { remark } from "../remark.ts";
import { type Arguments, type Target, targetOf } from "../schema.ts";
import { nameOf } from "../see/elements.ts";
import type { Pane } from "../see/view.ts";
import type { Effect } from "./effect.ts";
import type { Step } from "./step.ts";
import { type Aim, aim, durableTarget } from "./target.ts";

/** How long a button is held down, at most, to see whether it looks pressed. */
const PRESS_MS = 200;
/** A target found longer ago than this is found again. */
const FRESH_MS = 100;

/** Finds a target for the pointer, and notes it for the log. */
export async function aimAt(
  step: Step,
  target: Target,
  preview: (name: string) => string,
  field = false,
): Promise<Aim> {
  const found = await aim(step, target, { preview, field });
  await step.begin(found.panes, found);
  return found;
}

/** With `mayRepeat` it watches whether the control reacts to the press, which tells whether a retry is safe. */
export async function click(step: Step, args: Arguments<"click">, mayRepeat: boolean, tries = 3): Promise<Effect> {
  const { button, count = 1, hold } = args;
  const target = targetOf(args);
  const preview = (name: string): string => `${clickVerb(args)} ${name}`;
  let found = await aimAt(step, target, preview);
  const aimed = performance.now();
  const durable = { ...(await durableTarget(step, target, found)), ...withoutTarget(args) };
  if (performance.now() - aimed > FRESH_MS) found = await aimAt(step, target, preview);
  const { pane, point, element } = found;
  await step.input.moveTo(point, pane.window);
  const isWatched = mayRepeat && count === 1;
  // The pointer's highlight fades in first, so that any change after it is the click's.
  if (isWatched) await step.settle();
  const hovered = step.latest;
  const now = step.windows().find(({ id }) => id === pane.window.id);
  if (!isDeepStrictEqual(now?.box, pane.box)) {
    if (tries === 1) throw new Failure("gui.window_moving", { element: nameOf(element) });
    return click(step, args, mayRepeat, tries - 1);
  }
  const looksSame = step.remember(pane.window, grow(element.box, Math.round(6 * pane.window.scale)));
  let unnoticed: Pane[] | undefined;
  await step.input.click(point, pane.window, { button, count, hold }, async () => {
    if (!isWatched || !(await step.answersPromptly())) return;
    for (const until = performance.now() + PRESS_MS; looksSame() && performance.now() < until; ) await step.sleep(10);
    if (looksSame()) unnoticed = hovered;
  });
  const done = remark("gui.clicked", { element: nameOf(element), button, count, hold });
  return { done, before: found.panes, durable, unnoticed };
}

export async function pointer(step: Step, args: Arguments<"pointer">): Promise<Effect> {
  const { action, to, down = 0, right = 0 } = args;
  const target = targetOf(args);
  const way = to ? ` to ${describeTarget(to)}` : action === "scroll" ? ` by ${down} down, ${right} right` : "";
  let from = await aimAt(step, target, (name) => `${action} ${name}${way}`);
  const durable = { ...withoutTarget(args), ...(await durableTarget(step, target, from)) } as Arguments<"pointer">;
  if (to) {
    const end = await aim(step, to, { preview: () => action });
    durable.to = await durableTarget(step, to, end);
    // The drag's source may have moved while we waited for its destination.
    from = await aimAt(step, target, () => action);
    await step.input.drag(from.point, from.pane.window, end.point, end.pane.window);
  } else {
    await step.input.moveTo(from.point, from.pane.window);
    if (action === "scroll") await step.input.scroll(from.point, from.pane.window, { down, right });
  }
  const done = remark("gui.pointed", {
    action,
    element: nameOf(from.element),
    to: to && describeTarget(to),
    down,
    right,
  });
  return { done, before: from.panes, durable };
}

export function withoutTarget<T extends Target>(args: T): Omit<T, keyof Target> {
  const target = targetOf(args);
  return Object.fromEntries(Object.entries(args).filter(([key]) => !(key in target))) as Omit<T, keyof Target>;
}
