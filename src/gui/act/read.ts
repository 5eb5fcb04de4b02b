import { Failure } from "../../platform/errors.ts";
import { matchText } from "../../vision/text.ts";
import type { Value } from "../../vision/value.ts";
import { remark } from "../remark.ts";
import type { Target } from "../schema.ts";
import { brief, isInput, nameOf } from "../see/elements.ts";
import { isReadAsPixels, readValueOf } from "../see/state.ts";
import { placeCaret, readField } from "./caret.ts";
import { durableTarget } from "./durable.ts";
import type { Effect } from "./effect.ts";
import { readTable } from "./read-table.ts";
import type { Step } from "./step.ts";
import { type Aim, aim } from "./target.ts";

export async function read(step: Step, target: Target): Promise<Effect> {
  const found = await aim(step, target, { scrolls: true });
  await step.begin(found.panes, found);
  const { element, pane, panes } = found;
  if (element.secret) throw new Failure("gui.secret_unreadable", { element: nameOf(element) });
  const durable = await durableTarget(step, target, found);
  const isTable = element.role === "table" || element.role === "tree";
  const table = isTable ? (await pane.tables()).find((one) => one.element === element) : undefined;
  if (table) return { ...(await readTable(step, pane, table)), before: panes, durable };

  const { text: value, sure } = await exactValue(step, target, found);
  const doubt = !sure ? "look_alike" : value === "" && !isMeant(target, found) ? "empty" : undefined;
  const done = remark("gui.read", { value: brief(value), doubt, element: nameOf(element) });
  return { done, value, before: panes, proven: !doubt, durable };
}

/** Where OCR is in doubt, a text field is asked for its selection, if that takes no question to the user. */
async function exactValue(step: Step, target: Target, found: Aim): Promise<Pick<Value, "text" | "sure">> {
  const seen = await readValueOf(found);
  const { element, pane } = found;
  const { guard, lock, secrets } = step.run;
  const hasList = element.hasArrow || element.role === "combobox";
  const isTextField = isReadAsPixels(element, pane.window.scale) && !hasList && !pane.isObscured;
  if (seen.sure || !isTextField || guard.needsConfirmation(step, pane.window.program) || !lock.tryTake()) {
    // A line of prose reads best in its usual way.
    return seen.sure || element.role !== "text" ? seen : { text: element.name, sure: false };
  }
  const { found: field, hasCaret } = await placeCaret(step, found, () => aim(step, target, {}));
  const selected = hasCaret ? await readField(step, await step.focus(field.pane.window.title)) : undefined;
  return selected === undefined ? seen : { text: secrets.redact(selected), sure: true };
}

/** Whether an element that holds nothing is the one that was asked for, and not just the nearest. */
function isMeant({ near }: Target, { element }: Aim): boolean {
  if (element.role === "cell") return true;
  if (!isInput(element) || (element.method === "accessibility" && element.value === undefined)) return false;
  return near === undefined || matchText(near, element.near ?? element.name, { misread: true }) > 0;
}
