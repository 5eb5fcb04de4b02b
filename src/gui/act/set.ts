import { stateName } from "../../messages/en/gui/phrases.ts";
import { Failure } from "../../platform/errors.ts";
import { changedBoxes } from "../../vision/changes.ts";
import { centre, contains, grow } from "../../vision/pixels.ts";
import { remark } from "../remark.ts";
import { type Arguments, type Target, targetOf } from "../schema.ts";
import { brief, FIELD, nameOf } from "../see/elements.ts";
import { type Found, missesOf, search } from "../see/locate.ts";
import type { Pane } from "../see/view.ts";
import { hasValue, isChecked, waitFor } from "./conditions.ts";
import type { Effect } from "./effect.ts";
import { type } from "./keyboard.ts";
import { chordsOf } from "./keys.ts";
import { aimAt, withoutTarget } from "./pointer.ts";
import type { Step } from "./step.ts";
import { type Aim, durableTarget } from "./target.ts";

const MAX_PAGES = 80;
/** How many of a list's pages are searched for what to suggest instead. */
const KEPT_PAGES = 12;
const TYPED = new Set(["textbox", "spinbutton"]);
const OPEN_LISTS = new Set(["list", "table", "tree"]);

export async function set(step: Step, args: Arguments<"set">): Promise<Effect> {
  const { value, checked } = args;
  const target = targetOf(args);
  const state = stateName(value ?? checked === true);
  const found = await aimAt(step, target, (name) => `set ${name} to ${state}`, value !== undefined);
  const lasting = await durableTarget(step, target, found);
  const effect = { before: found.panes, durable: { ...lasting, ...withoutTarget(args) }, proven: true };
  const change = { element: nameOf(found.element), value: value ?? checked === true };
  const done = remark("gui.set", change);
  if (value === undefined ? isChecked(found) === checked : hasValue(found.element, value)) {
    return { ...effect, done: remark("gui.set_already", change) };
  }
  if (value === undefined) {
    await toggle(step, found, lasting, checked === true);
    return { ...effect, done };
  }
  const popup = TYPED.has(found.element.role) || found.element.editable ? undefined : await listOf(step, found);
  if (!popup)
    return { ...effect, done, proven: (await type(step, { text: value, into: target, replace: true })).proven };
  const item = await choose(step, found, popup, value);
  return { ...effect, done, proven: await confirmChoice(step, found, item, value) };
}

async function toggle(step: Step, found: Aim, target: Target, checked: boolean): Promise<void> {
  const name = nameOf(found.element);
  if (isChecked(found) === undefined) throw new Failure("gui.check_unreadable", { element: name });
  await step.input.click(found.point, found.pane.window);
  await step.settle();
  const open = (await step.look()).some(({ window }) => window.id === found.pane.window.id);
  // A menu closes at the click, and takes its mark with it.
  if (!open) return;
  const { verdict } = await waitFor(step, { ...target, checked }, found.panes);
  if (!verdict.holds) throw new Failure("gui.state_did_not_follow", { element: name, seen: await verdict.seen() });
}

/** The window that shows the choices: the list's own, or the one that a click opens. None for a plain text field. */
async function listOf(step: Step, { element, pane, panes, point }: Aim): Promise<number | undefined> {
  if (OPEN_LISTS.has(element.role)) return pane.window.id;
  // A list that can be typed in opens only at its arrow, and pixels do not tell whether this is one.
  const isBox = element.role === "combobox" || element.role === FIELD;
  const arrow = isBox
    ? { x: element.box.x + element.box.width - Math.round(10 * pane.window.scale), y: point.y }
    : point;
  await step.input.click(arrow, pane.window);
  const deadline =
    performance.now() + (element.role === FIELD ? Math.min(2, step.config.timeout) : step.config.timeout) * 1000;
  while (performance.now() < deadline) {
    await step.pause("the list to open", 30);
    const popup = step.windows().find(({ id }) => !panes.some(({ window }) => window.id === id));
    if (popup) return popup.id;
  }
  if (element.role === FIELD) return undefined;
  throw new Failure("gui.no_list", { element: nameOf(element) });
}

/** Scrolls to the top of the list and then through it, until the choice shows. */
async function choose(step: Step, control: Aim, listId: number, value: string): Promise<Found> {
  const isInline = listId === control.pane.window.id;
  let direction = -1;
  let last: Pane | undefined;
  const seen: Pane[] = [];
  for (let page = 0; page < MAX_PAGES; page++) {
    await step.settle();
    const pane = (await step.look()).find(({ window }) => window.id === listId);
    if (!pane) throw new Failure("gui.list_closed");
    const area = isInline ? control.element.box : pane.box;
    const items = (await search([pane], { text: value })).filter(({ element }) => isWithin(area, element.box));
    if (items.length > 1)
      return giveUp(step, isInline, new Failure("gui.ambiguous_choice", { count: items.length, value: brief(value) }));
    const [item] = items;
    if (item && !(await step.stillShows(pane, item.element.box))) continue;
    if (item) {
      await step.input.click(centre(item.element.box), pane.window);
      return item;
    }
    // The wheel may change the choice, so a list is not scrolled blindly.
    if (page === 0 && (await pane.elements()).length === 0)
      return giveUp(step, isInline, new Failure("gui.choices_unreadable"));
    if (last && changedBoxes(last.pixels, pane.pixels).length === 0) {
      if (direction > 0) break;
      direction = 1;
    }
    last = pane;
    seen.push(pane);
    if (seen.length > KEPT_PAGES) seen.shift();
    await step.input.scroll(centre(area), pane.window, { down: direction < 0 ? -15 : 2, right: 0 });
  }
  const names = new Set(
    (await Promise.all(seen.map((pane) => pane.elements())))
      .flat()
      .map(({ name }) => name)
      .filter(Boolean),
  );
  const seenInstead =
    !isInline && names.size <= 30
      ? remark("gui.list_has", { choices: [...names].map(brief) })
      : await missesOf(seen, { text: value });
  return giveUp(step, isInline, new Failure("gui.no_choice", { value: brief(value), seen: seenInstead }));
}

function isWithin(area: Found["element"]["box"], box: Found["element"]["box"]): boolean {
  return contains(grow(area, -2), centre(box));
}

/** Closes a list that the action opened, and fails. */
async function giveUp(step: Step, isInline: boolean, failure: Failure): Promise<never> {
  if (!isInline) await step.input.press(chordsOf("Escape"));
  throw failure;
}

async function confirmChoice(step: Step, control: Aim, item: Found, value: string): Promise<boolean> {
  const deadline = performance.now() + step.config.timeout * 1000;
  const isInline = item.pane.window.id === control.pane.window.id;
  for (;;) {
    await step.settle();
    const panes = await step.look();
    const pane = panes.find(({ window }) => window.id === control.pane.window.id);
    if (!pane) return false;
    const elements = await pane.elements();
    if (isInline) return elements.some((element) => element.selected && hasValue(element, value));
    const there = elements.filter(({ box }) => contains(control.element.box, centre(box)));
    const closed = !panes.some(({ window }) => window.id === item.pane.window.id);
    if (closed && there.some((element) => hasValue(element, value))) return true;
    if (closed && there.length === 0) return false;
    if (performance.now() > deadline) {
      throw new Failure("gui.choice_not_shown", {
        value: brief(value),
        shown: brief(there[0]?.value || there[0]?.name || ""),
      });
    }
    await step.pause("the list to show the choice", 50);
  }
}
