// Puts the caret in a field, and selects what the field holds.
import type { Window } from "../../desktop/types.ts";
import { changedBoxes } from "../../vision/changes.ts";
import { grow } from "../../vision/pixels.ts";
import { isTerminal } from "../guards/whitelist.ts";
import { type Element, FIELD } from "../see/elements.ts";
import { withPlainNewlines } from "../see/state.ts";
import type { Pane } from "../see/view.ts";
import { chordsOf } from "./keys.ts";
import { press } from "./press.ts";
import type { Step } from "./step.ts";
import type { Aim } from "./target.ts";

/** A caret shows or hides at least once in this time. */
export const BLINK_MS = 900;
/** In Tk on X11, Ctrl+A goes to the start of the line. These select a line everywhere. */
const SELECT_LINE = "End Shift+Home";
const SELECT_ANY_TEXT = "Ctrl+End End Ctrl+Shift+Home Shift+Home";

/** Clicks a field. For one in pixels, `hasCaret` tells whether it was seen to take the caret. */
export async function placeCaret(
  step: Step,
  first: Aim,
  again: () => Promise<Aim>,
): Promise<{ found: Aim; hasCaret?: boolean }> {
  const { found, hovered } = await press(step, first, { again });
  await step.catchUp(found.pane.window);
  if (found.element.role !== FIELD) return { found };
  const area = hovered.local(grow(found.element.box, 2));
  for (const deadline = performance.now() + BLINK_MS; ; await step.pause("the field to take the caret", 30)) {
    const isLate = performance.now() > deadline;
    const now = (await step.look()).find(({ window }) => window.id === hovered.window.id);
    step.assertNoSurprise();
    const hasCaret = now?.differsFrom(hovered, area, { ignoreShading: true, ignoreCaret: false });
    if (hasCaret || isLate) return { found, hasCaret };
  }
}

/** Selects all the text of the field that has the caret. `field` is that field, as far as it is known. */
export async function selectAll(step: Step, pane: Pane, field: Element | undefined): Promise<void> {
  if (field) return step.input.press(chordsOf(field.role === FIELD ? SELECT_LINE : "Ctrl+A"), { isEditing: true });
  if ((await readSelection(step, pane.window, "Ctrl+A")) !== undefined) return;
  await step.catchUp(pane.window);
  const now = (await step.look()).find(({ window }) => window.id === pane.window.id) ?? pane;
  const { scale } = pane.window;
  const changes = changedBoxes(pane.pixels, now.pixels, { ignoreCaret: true, scale });
  // In a table or a list, Ctrl+A has selected rows, and the other keys would leave the place that is to be replaced.
  if (changes.every(({ height }) => height < 40 * scale))
    await step.input.press(chordsOf(SELECT_ANY_TEXT), { isEditing: true });
}

/** The exact text of the one-line field that has the caret, if its program tells. The caret is then at its end. */
export async function readField(step: Step, window: Window): Promise<string | undefined> {
  const text = await readSelection(step, window, SELECT_LINE);
  await step.input.press(chordsOf("End"), { isEditing: true });
  // A password field gives its dots, if anything.
  return text === undefined || /^([*•●])\1*$/.test(text) ? undefined : withPlainNewlines(text);
}

function readSelection(step: Step, window: Window, keys: string): Promise<string | undefined> {
  const pressing = (chords: string) => async () => {
    await step.input.press(chordsOf(chords), { isEditing: true });
    await step.catchUp(window, { frames: 0 });
  };
  // In a terminal, Ctrl+C would end the running command.
  const copy = isTerminal(window.program.path) ? async () => {} : pressing("Ctrl+C");
  return step.run.desktop.readSelection(window, { select: pressing(keys), copy });
}
