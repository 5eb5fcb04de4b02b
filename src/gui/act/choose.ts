// Chooses from a list: one that is always open, or one that a click drops down.
import { isDeepStrictEqual } from "node:util";
import { Failure } from "../../platform/errors.ts";
import { bottom, centre, contains, grow, right, shift } from "../../vision/pixels.ts";
import { remark } from "../remark.ts";
import { brief, contentOf, type Element, FIELD, nameOf, overlap } from "../see/elements.ts";
import { type Found, missesOf, search } from "../see/locate.ts";
import { compareValue, showsLabel } from "../see/state.ts";
import type { Pane } from "../see/view.ts";
import { chordsOf } from "./keys.ts";
import { press } from "./press.ts";
import { Scroller } from "./scrolling.ts";
import type { Step } from "./step.ts";
import type { Aim } from "./target.ts";

/** How many of a list's pages are searched for what to suggest instead. */
const KEPT_PAGES = 12;
const LONG_LIST = 8;
const MOST_NUDGES = 3;
const OPEN_LISTS = new Set(["list", "table", "tree"]);
/** How long a field in pixels is given to show that it has a list. */
const PROBE_SECONDS = 2;

/** Whether the list was seen to take the choice. Undefined for a field in pixels that turns out to have no list. */
export async function chooseFrom(
  step: Step,
  first: Aim,
  again: () => Promise<Aim>,
  value: string,
): Promise<boolean | undefined> {
  const isInline = OPEN_LISTS.has(first.element.role);
  const { control, list } = isInline ? { control: first, list: first.pane } : await dropDown(step, first, again);
  if (!list) return undefined;
  const scroller = new Scroller(step, list, isInline ? control.element.box : list.box);
  const find = () => findChoice(step, scroller, value, isInline);
  try {
    let item = await find();
    const findAgain = async () => {
      await scroller.lookAgain();
      item = (await hasStayed(item, scroller.pane))
        ? { ...item, pane: scroller.pane, panes: step.latest }
        : await find();
      return item;
    };
    await press(step, item, { again: findAgain });
  } catch (error) {
    const isOpen = !isInline && !step.signal.aborted && step.windows().some(({ id }) => id === list.window.id);
    if (isOpen && step.surprises().length === 0) await step.input.press(chordsOf("Escape")).catch(() => {});
    throw error;
  }
  return confirmChoice(step, control, list, value);
}

/** The pointer's highlight can keep OCR from reading a choice. It is still there if those around it have not moved. */
async function hasStayed({ element, pane }: Aim, now: Pane): Promise<boolean> {
  if (element.method !== "ocr" || !isDeepStrictEqual(pane.box, now.box)) return false;
  const others = (await pane.text()).filter(({ box }) => !overlap(box, element.box));
  const texts = await now.text();
  const isSame = (other: Element) => texts.some(({ name, box }) => name === other.name && overlap(box, other.box));
  const there = texts.find(({ box }) => overlap(box, element.box));
  return (
    others.length > 2 && others.filter(isSame).length >= others.length - 1 && element.name.includes(there?.name ?? "")
  );
}

async function dropDown(step: Step, first: Aim, again: () => Promise<Aim>): Promise<{ control: Aim; list?: Pane }> {
  // A list that can be typed in opens only at its arrow, and pixels do not tell whether this is one.
  const atArrow = (found: Aim): Aim => {
    const { element, pane, point } = found;
    const isBox = element.role === "combobox" || element.role === FIELD;
    return isBox
      ? { ...found, point: { x: right(element.box) - Math.round(10 * pane.window.scale), y: point.y } }
      : found;
  };
  const { found: control, hovered } = await press(step, atArrow(first), { again: async () => atArrow(await again()) });
  const { element, pane, panes } = control;
  const { timeout, retries } = step.config;
  const deadline = performance.now() + (element.role === FIELD ? Math.min(PROBE_SECONDS, timeout) : timeout) * 1000;
  const isList = ({ id, kind }: Pane["window"]) => kind === "popup" && !panes.some(({ window }) => window.id === id);
  for (let isLate = false; !isLate; await step.pause("the list to open", 15)) {
    isLate = performance.now() > deadline;
    await step.catchUp(pane.window);
    step.assertNoSurprise();
    if (!step.windows().some(isList)) continue;
    await step.settle();
    const list = step.latest.find(({ window }) => isList(window));
    if (list) return { control, list };
  }
  const now = (await step.look()).find(({ window }) => window.id === pane.window.id);
  const hasReacted = now?.differsFrom(hovered, pane.local(grow(element.box, 2)), {
    ignoreShading: true,
    ignoreCaret: false,
  });
  const hasKeyboard = step.run.desktop.focused()?.id === pane.window.id;
  // The click may have been lost, or its list closed again, so it is taken for a text field only at the second try.
  const isTextField = (hasReacted && hasKeyboard && step.retries > 0) || step.retries >= retries;
  if (element.role === FIELD && isTextField) return { control };
  throw new Failure("gui.no_list", { element: nameOf(element) });
}

async function findChoice(step: Step, scroller: Scroller, value: string, isInline: boolean): Promise<Aim> {
  const seen: Pane[] = [];
  let items: Found[] = [];
  const isThere = async () => {
    const { pane, area } = scroller;
    items = (await search([pane], { text: value })).filter(({ element }) =>
      contains(grow(area, -2), centre(element.box)),
    );
    // The wheel may change the choice, so a list is not scrolled blindly.
    if (seen.length === 0 && (await pane.elements()).length === 0) throw new Failure("gui.choices_unreadable");
    seen.push(pane);
    if (seen.length > KEPT_PAGES) seen.shift();
    return items.length > 0;
  };
  await scroller.seek(isThere);
  // A long menu has arrows over its first and last entries, so a choice there is brought further in.
  // A short one is left alone, since on Windows the wheel would then change its choice.
  const isLong = seen.length > 1 || new Set((await scroller.pane.elements()).map(({ name }) => name)).size > LONG_LIST;
  for (let nudges = 0; isLong && nudges < MOST_NUDGES; nudges++) {
    const box = items[0]?.element.box;
    const inner = box && grow(scroller.area, -Math.round(1.25 * box.height));
    const way = inner && (centre(box).y < inner.y ? -1 : centre(box).y > bottom(inner) ? 1 : 0);
    const hasMoved = way && (await scroller.turn("down", way));
    if (way) await isThere();
    if (!hasMoved) break;
  }
  const exact = items.filter(({ element }) => element.name === value);
  const [item, other] = exact.length > 0 ? exact : items;
  if (other) throw new Failure("gui.ambiguous_choice", { count: items.length, value: brief(value) });
  if (item) return { ...item, point: centre(item.element.box), panes: step.latest };
  const elements = (await Promise.all(seen.map((pane) => pane.elements()))).flat();
  const names = new Set(elements.map(({ name }) => name).filter(Boolean));
  const instead =
    !isInline && names.size <= 30
      ? remark("gui.list_has", { choices: [...names].map(brief) })
      : await missesOf(seen, { text: value });
  throw new Failure("gui.no_choice", { value: brief(value), seen: instead });
}

async function confirmChoice(step: Step, control: Aim, list: Pane, value: string): Promise<boolean> {
  const deadline = performance.now() + step.config.timeout * 1000;
  const { window } = control.pane;
  const isInline = list.window.id === window.id;
  for (let looks = 1; ; looks++) {
    const isLate = performance.now() > deadline;
    await step.catchUp(window);
    const panes = await step.look();
    const pane = panes.find((one) => one.window.id === window.id);
    if (!pane) return false;
    const place = shift(control.pane.local(control.element.box), pane.box);
    const there = (await pane.elements()).filter(
      ({ box, selected }) => contains(place, centre(box)) && (selected || !isInline),
    );
    const isClosed = isInline || !panes.some((one) => one.window.id === list.window.id);
    for (const element of isClosed ? there : []) {
      const found = { element, pane, score: 1 };
      if (showsLabel(found, value) || (await compareValue(found, value)) !== "different") return true;
    }
    step.assertNoSurprise();
    // Nothing there can be read, so more waiting would not help.
    if (isClosed && looks > 3 && (isInline || there.every((element) => contentOf(element) === ""))) return false;
    const shown = brief(there[0] ? contentOf(there[0]) : "");
    // OCR may lose a letter at the border, which is no sign that another choice was made.
    if (isClosed && looks > 3 && there[0]?.method === "ocr" && shown !== "" && value.slice(1) === shown) return false;
    if (isLate) throw new Failure("gui.choice_not_shown", { value: brief(value), shown });
    await step.pause("the list to show the choice", 50);
  }
}
