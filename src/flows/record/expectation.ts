// Proposes what an action should be checked by, from what it changed.
import type { Condition } from "../../gui/schema.ts";
import { type Element, isInput } from "../../gui/see/elements.ts";
import { isTitled, search } from "../../gui/see/locate.ts";
import type { Pane } from "../../gui/see/view.ts";
import type { Point } from "../../platform/pixels.ts";
import { centre, contains, grow, shift } from "../../vision/pixels.ts";
import type { Moment } from "./gestures.ts";

const MAX_WORDS = 8;

/** `typed` has the values that were entered, which will be others next time. */
export async function proposeExpectation(
  before: Moment,
  after: Moment,
  typed: string[],
  clicked?: Point,
): Promise<Condition | undefined> {
  const windowsOf = ({ panes }: Moment) => panes.filter(({ window }) => window.kind !== "popup");
  const was = windowsOf(before);
  const is = windowsOf(after);
  const twinIn = (panes: Pane[], { window }: Pane) => panes.find((other) => other.window.id === window.id);
  const newTitle = (among: Pane[], others: Pane[]) =>
    among
      .map(({ window }) => lastingPart(window.title, typed))
      .find((title) => title && !others.some(({ window }) => isTitled(window.title, title)));

  const opened = newTitle(is, was);
  if (opened) return { window: opened };
  const closed = newTitle(
    was.filter((pane) => !twinIn(is, pane)),
    is,
  );
  if (closed) return is.length > 0 ? { gone: { window: closed } } : undefined;
  for (const pane of is) {
    const text = await newText(pane, twinIn(was, pane), typed, clicked);
    if (text) return { text };
  }
  return undefined;
}

async function newText(
  pane: Pane,
  old: Pane | undefined,
  typed: string[],
  clicked?: Point,
): Promise<string | undefined> {
  const elements = await pane.elements();
  const isInField = ({ box }: Element) => elements.some((one) => isInput(one) && contains(one.box, centre(box)));
  const candidates = elements.filter((one) => ["text", "statusbar"].includes(one.role) && !isInField(one));
  for (const { name, box, line } of candidates) {
    const text = lastingPart(name, typed);
    const isMisread = line?.words.some(({ confidence }) => confidence < 0.6);
    if (!text || isMisread || (clicked && contains(grow(box, 10), clicked))) continue;
    if (!old) return text;
    // What a menu hid was there all along.
    if (old.isCovered(grow(shift(pane.local(box), old.box), 8)) || !pane.differsFrom(old, pane.local(box))) continue;
    const earlier = await search([old], { text: name, partial: true, quick: true });
    if (earlier.length === 0) return text;
  }
  return undefined;
}

/** The longest run of words with no number and no typed value in it: "Saved record" of "Saved record 17". */
export function lastingPart(text: string, typed: string[]): string | undefined {
  const values = typed.filter((value) => value.length > 1).sort((a, b) => b.length - a.length);
  const runs = values
    .reduce((rest, value) => rest.replaceAll(value, "\n"), text)
    .split(/\n|‹secret›|[^\s\p{sc=Han}]*\d[^\s\p{sc=Han}]*/u)
    .map((run) =>
      run
        .replace(/^[^\p{L}]+|[^\p{L}]+$/gu, "")
        .split(" ")
        .slice(0, MAX_WORDS)
        .join(" "),
    );
  const [longest = ""] = runs.sort((a, b) => b.length - a.length);
  return longest.length >= (/\p{sc=Han}/u.test(longest) ? 2 : 3) ? longest : undefined;
}
