import { distance } from "fastest-levenshtein";
import { Failure } from "../../platform/errors.ts";
import type { Box } from "../../platform/pixels.ts";
import { changedBoxes } from "../../vision/changes.ts";
import { centre, contains, intersect, right, shift, union } from "../../vision/pixels.ts";
import { findText } from "../../vision/text.ts";
import { type Remark, remark } from "../remark.ts";
import type { Arguments } from "../schema.ts";
import { brief, type Element, FIELD, nameOf, overlap } from "../see/elements.ts";
import type { Pane } from "../see/view.ts";
import type { Effect } from "./effect.ts";
import { chordsOf } from "./keys.ts";
import { aimAt } from "./pointer.ts";
import type { Step } from "./step.ts";
import { durableTarget } from "./target.ts";

/** Reading back gives up once the text has not moved for this long. */
const READ_BACK_MS = 2000;

/** Gives the keyboard to the run's window, asks for confirmation if needed, and returns the windows as they then are. */
async function takeKeyboard(step: Step, preview: string, title?: string): Promise<{ panes: Pane[]; pane: Pane }> {
  const ids = (panes: Pane[]) =>
    panes
      .map(({ window }) => window.id)
      .sort()
      .join();
  let approved: string | undefined;
  for (;;) {
    const window = await step.focus(title);
    const panes = await step.look();
    const pane = panes.find((one) => one.window.id === window.id);
    if (!pane) throw new Failure("gui.closed_before_keys");
    if (approved !== undefined && approved !== ids(panes)) {
      throw new Failure("gui.changed_during_question");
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

export async function key(step: Step, { keys, window }: Arguments<"key">): Promise<Effect> {
  const chords = chordsOf(keys);
  const { panes } = await takeKeyboard(step, `press ${keys}`, window);
  await step.input.press(chords);
  return { done: remark("gui.pressed", { keys }), before: panes };
}

export async function type(step: Step, args: Arguments<"type">): Promise<Effect> {
  const { into, replace, secret } = args;
  const whole = (secret ? step.run.secrets.reveal(secret, step.config) : (args.text ?? "")).replace(/\r\n?/g, "\n");
  if (/[^\P{Cc}\n\t]|\p{Cs}/u.test(whole)) throw new Failure("gui.control_character");
  const shown = secret ? `the secret ${secret}` : JSON.stringify(whole);
  const preview = `${replace ? "replace the text with" : "type"} ${shown}`;
  const aimed = into && (await aimAt(step, into, (name) => `${preview} in ${name}`, true));
  const durable = aimed && { ...args, into: await durableTarget(step, into, aimed) };
  if (aimed) await placeCaret(step, aimed, replace);
  const { panes, pane } = await takeKeyboard(step, preview);
  if (aimed && aimed.pane.window.id !== pane.window.id) {
    throw new Failure("gui.field_opened_window", { title: brief(pane.window.title) });
  }
  const tree = await pane.tree();
  const editable = tree.filter((element) => element.value !== undefined || element.secret);
  const field = editable.findLast((element) => (aimed ? contains(element.box, aimed.point) : element.focused));
  const holder = editable.findLast((element) => element.focused);
  if (aimed && field && holder && !overlap(holder.box, field.box)) {
    throw new Failure("gui.caret_elsewhere", { element: nameOf(holder) });
  }

  // A closing Enter often clears the field or closes its window, so the text is read back before it.
  const text = whole.replace(/\n$/, "");
  if (replace) await step.input.press(chordsOf("Ctrl+A"));
  if (replace && text === "") await step.input.press(chordsOf("Delete"));
  const typing = {
    pane,
    field,
    text,
    replace,
    place: field?.box ?? (aimed?.element.role === FIELD ? aimed.element.box : undefined),
  };
  let reading: ReadBack;
  try {
    await step.input.type(text, pane.window);
    reading = await readBack(step, typing, secret !== undefined);
  } finally {
    if (secret && !field?.secret) await hideSecret(step, typing);
  }
  if (reading.fault)
    throw new Failure("gui.typed_differs", { ...(secret ? { secret } : { text: brief(text) }), found: reading.fault });
  if (text !== whole) await step.input.press(chordsOf("Enter"));
  const done = remark("gui.typed", {
    ...(secret ? { secret } : { characters: [...whole].length }),
    field: field && nameOf(field),
    readBack: reading.proven === true,
  });
  return { done, before: aimed?.panes ?? panes, proven: reading.proven, durable };
}

/** Puts the caret in a field, at the end of its text and not where the click happened to land. */
async function placeCaret(
  step: Step,
  { point, pane, element }: Awaited<ReturnType<typeof aimAt>>,
  replace?: boolean,
): Promise<void> {
  await step.input.click(point, pane.window);
  await step.settle();
  if (!replace && element.value) await step.input.press(chordsOf(element.value.includes("\n") ? "Ctrl+End" : "End"));
}

interface Typing {
  pane: Pane;
  field: Element | undefined;
  place: Box | undefined;
  text: string;

  replace: boolean | undefined;
}

interface ReadBack {
  proven?: boolean;
  fault?: Remark;
  /** What the field holds. While that changes, the program is still taking the keys. */
  progress?: string;
}

async function readBack(step: Step, typing: Typing, isSecret: boolean): Promise<ReadBack> {
  if (typing.field?.secret) return {};
  let since = performance.now();
  let progress = "";
  const deadline = since + step.config.timeout * 1000;
  for (;;) {
    await step.settle();
    const now = (await step.look()).find(({ window }) => window.id === typing.pane.window.id);
    if (!now) return {};
    const reading = typing.field ? await readTree(step, typing, now) : await readPixels(step, typing, now);
    if (reading.proven || (!reading.fault && typing.field)) return reading;
    if ((reading.progress ?? "") !== progress) {
      since = performance.now();
      progress = reading.progress ?? "";
    }
    const patience = reading.fault ? READ_BACK_MS : READ_BACK_MS / 4;
    if (performance.now() > Math.min(since + patience, deadline)) {
      return isSecret && reading.fault ? { fault: remark("gui.field_holds_other") } : reading;
    }
    await step.pause("the text to be read back", 50);
  }
}

async function readTree(step: Step, { pane, field, text, replace }: Typing, now: Pane): Promise<ReadBack> {
  const place = shift(field?.box as Box, { x: now.box.x - pane.box.x, y: now.box.y - pane.box.y });
  const after = (await now.tree()).findLast((e) => e.role === field?.role && overlap(e.box, place));
  if (!after || after.secret) return {};
  const tidy = (value = "") => value.replace(/\r\n?|\u2029/g, "\n").normalize();
  const was = tidy(field?.value);
  const is = tidy(after.value);
  const wanted = tidy(step.run.secrets.redact(text));
  if (replace ? is === wanted : isInsertion(was, is, wanted)) return { proven: true };
  // Tab and Enter move on to other fields of a form, where the rest cannot be followed.
  const [first = ""] = wanted.split(/[\t\n]/);
  if (first !== wanted && !after.focused && is.includes(first)) return {};
  return { fault: remark("gui.field_holds", { element: nameOf(after), value: is.slice(-500) }), progress: is };
}

/** Whether `is` is `was` with `text` put in at one place, perhaps over a selection. */
export function isInsertion(was: string, is: string, text: string): boolean {
  if (was === is) return text === "" || text === is;
  for (let at = is.indexOf(text); at >= 0 && at < is.length; at = is.indexOf(text, at + 1)) {
    const head = is.slice(0, at);
    const tail = is.slice(at + text.length);
    if (head.length + tail.length <= was.length && was.startsWith(head) && was.endsWith(tail)) return true;
  }
  return false;
}

async function readPixels(step: Step, { pane, place, text, replace }: Typing, now: Pane): Promise<ReadBack> {
  const changes = changesIn(pane, now);
  const elements = await now.text();
  const touched = elements.filter(({ box }) =>
    place ? contains(place, centre(box)) : changes.some((change) => intersect(change, box)),
  );
  const lines = touched.flatMap(({ line }) => line ?? []);
  const rows = text.split(/[\t\n]/).filter((row) => row.trim());
  const field = touched.find(({ role }) => role === FIELD);
  const isRead = (row: string) =>
    findText(lines, row).some(({ score }) => !(replace && field && rows.length === 1) || score >= 0.9);
  if (rows.length > 0 && rows.every(isRead) && (changes.length > 0 || replace)) return { proven: true };
  if (changes.length === 0 && rows.length > 0) return { fault: remark("gui.typing_changed_nothing") };
  // OCR misreads, and long text scrolls. Only a sure reading of a field with room left can show a difference.
  const line = field?.line;
  if (!field || !line || rows.length !== 1 || line.words.some(({ confidence }) => confidence < 0.85))
    return { progress: JSON.stringify(changes) };
  const hasRoom = now.box.x + right(line.box) < right(field.box) - 60 * now.window.scale;
  const letters = (value: string) => value.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const read = letters(field.value ?? "");
  const wanted = letters(step.run.secrets.redact(text));
  const differs = distance(replace ? read : read.slice(-wanted.length), wanted) > wanted.length / 4;
  const isMasked = new Set(read).size === 1;
  return {
    progress: read,
    ...(hasRoom && differs && !isMasked && { fault: remark("gui.field_reads", { value: brief(field.value ?? "") }) }),
  };
}

function changesIn(before: Pane, after: Pane): Box[] {
  return changedBoxes(before.pixels, after.pixels, { ignoreCaret: true, scale: after.window.scale }).map((box) =>
    shift(box, after.box),
  );
}

/** A secret in an ordinary field is on the screen, so that part of the window is blanked from now on. */
async function hideSecret(step: Step, { pane, place }: Typing): Promise<void> {
  const now = (await step.look()).find(({ window }) => window.id === pane.window.id);
  const boxes = place ? [place] : now ? changesIn(pane, now) : [];
  if (boxes.length > 0) step.run.secrets.hide(pane.window.id, shift(union(boxes), { x: -pane.box.x, y: -pane.box.y }));
}
