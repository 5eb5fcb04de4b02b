import { clickVerb } from "../../messages/en/gui/phrases.ts";
import { describeTarget } from "../describe.ts";
import { remark } from "../remark.ts";
import { type Arguments, type Target, targetOf } from "../schema.ts";
import { nameOf } from "../see/elements.ts";
import { durableTarget } from "./durable.ts";
import type { Effect } from "./effect.ts";
import { arrive, press } from "./press.ts";
import type { Step } from "./step.ts";
import { aim, aimAt } from "./target.ts";

/** With `mayRepeat` it watches whether the control reacts to the press, which tells whether a retry is safe. */
export async function click(step: Step, args: Arguments<"click">, mayRepeat: boolean): Promise<Effect> {
  const { button, count = 1, hold } = args;
  const target = targetOf(args);
  const again = () => aimAt(step, target, (name) => `${clickVerb(args)} ${name}`);
  const first = await again();
  const durable = { ...(await durableTarget(step, target, first)), ...withoutTarget(args) };
  const { found, unnoticed } = await press(step, first, {
    again,
    button,
    count,
    hold,
    watch: mayRepeat && count === 1,
  });
  const done = remark("gui.clicked", { element: nameOf(found.element), button, count, hold });
  return { done, before: found.panes, durable, unnoticed };
}

export async function pointer(step: Step, args: Arguments<"pointer">): Promise<Effect> {
  const { action, to, down = 0, right = 0 } = args;
  const target = targetOf(args);
  const way = to ? ` to ${describeTarget(to)}` : action === "scroll" ? ` by ${down} down, ${right} right` : "";
  const again = () => aimAt(step, target, (name) => `${action} ${name}${way}`);
  let from = await again();
  const durable = { ...withoutTarget(args), ...(await durableTarget(step, target, from)) } as Arguments<"pointer">;
  if (to) {
    const findEnd = () => aim(step, to, { preview: () => action });
    durable.to = await durableTarget(step, to, await findEnd());
    // The drag's source may have moved while we waited for its destination, and the other way round.
    ({ found: from } = await arrive(step, await again(), again));
    const end = await findEnd();
    await step.input.drag(
      { ...from, window: from.pane.window },
      { ...end, window: end.pane.window },
      nameOf(from.element),
    );
  } else if (action === "scroll") {
    ({ found: from } = await arrive(step, from, again));
    await step.input.scroll(from.point, from.pane.window, { down, right });
  } else await step.input.moveTo(from.point, from.pane.window);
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
