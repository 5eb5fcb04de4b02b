import { stateName } from "../../messages/en/gui/phrases.ts";
import { Failure } from "../../platform/errors.ts";
import { shift } from "../../vision/pixels.ts";
import { nearMisses } from "../../vision/text.ts";
import { remark } from "../remark.ts";
import { type Arguments, targetOf } from "../schema.ts";
import { brief, contentOf, type Element, FIELD, isInput, nameOf, overlap } from "../see/elements.ts";
import { compareValue, isChecked } from "../see/state.ts";
import type { Pane } from "../see/view.ts";
import { chooseFrom } from "./choose.ts";
import { durableTarget } from "./durable.ts";
import type { Effect } from "./effect.ts";
import { withoutTarget } from "./pointer.ts";
import { press } from "./press.ts";
import { withRestarts } from "./restart.ts";
import type { Step } from "./step.ts";
import { type Aim, aimAt } from "./target.ts";
import { fill, typable } from "./type.ts";

const TYPED = new Set(["textbox", "spinbutton", "cell"]);

export function set(step: Step, args: Arguments<"set">): Promise<Effect> {
  const { value, checked = false } = args;
  const target = targetOf(args);
  const again = () =>
    aimAt(step, target, (name) => `set ${name} to ${stateName(value ?? checked)}`, value !== undefined);
  let before: Aim["panes"] | undefined;
  let isRepeatable = true;
  const work = async (): Promise<Effect> => {
    const found = await again();
    // A button may have done something at the click, although no list came of it.
    isRepeatable = value === undefined || isInput(found.element) || isTyped(found.element);
    before ??= found.panes;
    const effect = { before, durable: { ...(await durableTarget(step, target, found)), ...withoutTarget(args) } };
    const change = { element: nameOf(found.element), value: value ?? checked };
    if (value === undefined ? isChecked(found) === checked : await hasValue(found, value)) {
      return { ...effect, proven: true, done: remark(step.retries > 0 ? "gui.set" : "gui.set_already", change) };
    }
    const proven = await (value === undefined
      ? toggle(step, found, again, checked)
      : setValue(step, found, again, value));
    return { ...effect, proven, done: remark("gui.set", change) };
  };
  return withRestarts(step, work, () => isRepeatable);
}

async function hasValue(found: Aim, value: string): Promise<boolean> {
  const likeness = await compareValue(found, value);
  // A list's choices differ by more than a look-alike letter.
  return (
    likeness === "same" || (likeness === "doubtful" && !isTyped(found.element) && contentOf(found.element) === value)
  );
}

function isTyped({ role, editable, hasArrow }: Element): boolean {
  return TYPED.has(role) || editable === true || (role === FIELD && !hasArrow);
}

async function setValue(step: Step, found: Aim, again: () => Promise<Aim>, value: string): Promise<boolean> {
  const chosen = isTyped(found.element) ? undefined : await chooseFrom(step, found, again, value);
  if (chosen !== undefined) return chosen;
  const text = typable(value);
  const preview = `replace the text with ${JSON.stringify(text)}`;
  const { fault, proven = false } = await fill(step, found, again, { text, replace: true, secret: undefined, preview });
  if (fault) throw new Failure("gui.typed_differs", { text: brief(text), found: fault });
  return proven;
}

/** False where the mark cannot be read afterwards. */
async function toggle(
  step: Step,
  first: Aim,
  again: () => Promise<Aim>,
  checked: boolean,
  isSecondClick = false,
): Promise<boolean> {
  const name = nameOf(first.element);
  if (isChecked(first) === undefined && !first.element.mixed)
    throw new Failure("gui.check_unreadable", { element: name });
  const { element, pane } = (await press(step, first, { again })).found;
  const deadline = performance.now() + step.config.timeout * 1000;
  for (; ; await step.pause(`${name} to be ${stateName(checked)}`, 40)) {
    const isLate = performance.now() > deadline;
    await step.catchUp(pane.window);
    // A mark fades in and out, and is not read half way.
    const isTold = element.method === "accessibility" && (element.checked !== undefined || element.mixed);
    await (isTold ? step.look() : step.settle());
    const now = step.latest.find(({ window }) => window.id === pane.window.id);
    // A menu closes at the click, and takes its mark with it.
    if (!now) return pane.window.kind === "popup";
    const after = await sameMark(element, pane, now);
    const state = after && isChecked({ element: after, pane: now, score: 1 });
    if (state === checked) return true;
    step.assertNoSurprise();
    // A box with three states goes through them in turn, so the wanted one may be two clicks away.
    const isHalfWay = after && Boolean(after.mixed) !== Boolean(element.mixed);
    if (isHalfWay && !isSecondClick) return toggle(step, await again(), again, checked, true);
    if (isLate && state === undefined && !after?.mixed) return false;
    if (isLate) throw new Failure("gui.state_did_not_follow", { element: name });
  }
}

/** The check box in a later look. Another one may have taken its place, so its label must be the same too. */
async function sameMark(element: Element, pane: Pane, now: Pane): Promise<Element | undefined> {
  const box = shift(pane.local(element.box), now.box);
  if (element.method === "accessibility") {
    const alike = (await now.tree()).filter((other) => nameOf(other) === nameOf(element));
    return alike.length === 1 ? alike[0] : alike.find((other) => overlap(other.box, box));
  }
  // Its pixels are compared first, since a focus ring can hide a label from OCR.
  const isSame =
    !now.differsFrom(pane, pane.local(element.box), { ignoreShading: true }) ||
    (await now.text()).some((other) => overlap(other.box, box) && nearMisses(element.name, [other.name]).length > 0);
  return isSame ? { ...element, box } : undefined;
}
