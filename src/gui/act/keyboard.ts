import { Failure } from "../../platform/errors.ts";
import { remark } from "../remark.ts";
import type { Arguments } from "../schema.ts";
import { nameOf } from "../see/elements.ts";
import { isTitled } from "../see/locate.ts";
import type { Pane } from "../see/view.ts";
import type { Effect } from "./effect.ts";
import { unexpected } from "./expected-windows.ts";
import { chordsOf } from "./keys.ts";
import type { Step } from "./step.ts";

interface KeyboardOptions {
  /** Part of the title of the window that is to have it. */
  title?: string;
  /** The keys cannot answer a question with a yes, so they may go to a window that was not expected. */
  onlyDismisses?: boolean;
}

/** Gives the keyboard to the run's window, asks for confirmation if needed, and returns the windows as they then are. */
export async function takeKeyboard(
  step: Step,
  preview: string,
  { title, onlyDismisses }: KeyboardOptions = {},
): Promise<{ panes: Pane[]; pane: Pane }> {
  const ids = (panes: Pane[]) =>
    panes
      .map(({ window }) => window.id)
      .sort()
      .join();
  const deadline = performance.now() + step.config.timeout * 1000;
  let approved: string | undefined;
  for (;;) {
    const window = await step.focus(title);
    const panes = await step.look();
    if (await step.interrupt(panes)) continue;
    const pane = panes.find((one) => one.window.id === window.id);
    if (!pane) throw new Failure("gui.closed_before_keys");
    if (approved !== undefined && approved !== ids(panes)) {
      throw new Failure("gui.changed_during_question");
    }
    const { expected } = step.run;
    const isNamed = title !== undefined && isTitled(window.title, title);
    const isLastLeft = step.surprises().length === panes.length;
    if (isNamed || isLastLeft || (expected.mayOpen && !step.input.sent)) expected.add([window]);
    const surprise = onlyDismisses
      ? undefined
      : step.surprises().find(({ id, kind }) => id === window.id || (kind === "dialog" && !isNamed));
    if (surprise) {
      if (step.input.sent || performance.now() > deadline) throw unexpected(surprise);
      await step.pause(remark("gui.awaited_window", { title: surprise.title }).message, 50);
      continue;
    }
    const focused = (await pane.tree()).find((element) => element.focused);
    if (
      !(await step.confirm(window, focused ? `${preview} in ${nameOf(focused)}` : preview, focused?.box ?? pane.box))
    ) {
      await step.begin(panes, { pane });
      return { panes, pane };
    }
    approved = ids(panes);
  }
}

export async function key(step: Step, { keys, window: title }: Arguments<"key">): Promise<Effect> {
  const chords = chordsOf(keys);
  const onlyDismisses = chords.every((chord) => chord.join() === "Escape");
  const { panes } = await takeKeyboard(step, `press ${keys}`, { title, onlyDismisses });
  await step.input.press(chords);
  return { done: remark("gui.pressed", { keys }), before: panes };
}
