// What a model is told after an action, beyond how it ended.
import type { Step } from "./act/step.ts";
import { shortened } from "./see/elements.ts";
import { changesBetween } from "./see/snapshot.ts";
import type { Pane } from "./see/view.ts";

const SHOWN_CLIPBOARD = 1200;

/** What it has not been told yet. That includes a window which stopped the action before it began. */
export async function tellChanges(step: Step, after: Pane[] | undefined): Promise<string[] | undefined> {
  const { refs, expected } = step.run;
  const panes = after ?? (step.surprises().length > 0 && !step.signal.aborted ? await step.look() : undefined);
  if (!panes) return undefined;
  const lines = await changesBetween(step.before ?? panes, panes, refs);
  expected.add(panes.map(({ window }) => window));
  const told = refs.lastCopied;
  const copied = await clipboardLine(step);
  return copied && copied !== told ? [...lines, copied] : lines;
}

/** What is on the clipboard, if the run's program put it there. What the user copied elsewhere is not the model's. */
export async function clipboardLine(step: Step): Promise<string | undefined> {
  const { desktop, secrets, refs } = step.run;
  const clipboard = await desktop.clipboard();
  const isOurs = step.windows().some(({ program }) => program.pid === clipboard?.program.pid);
  const text = isOurs ? await clipboard?.text() : undefined;
  refs.lastCopied = text && `clipboard: ${JSON.stringify(shortened(secrets.redact(text), SHOWN_CLIPBOARD))}`;
  return refs.lastCopied;
}
