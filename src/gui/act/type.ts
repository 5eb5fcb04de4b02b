import { Failure } from "../../platform/errors.ts";
import { contains, shift, union } from "../../vision/pixels.ts";
import { isRedacted } from "../guards/secrets.ts";
import { remark } from "../remark.ts";
import type { Arguments, Target } from "../schema.ts";
import { placeOfSecret } from "../see/conceal.ts";
import { brief, type Element, FIELD, hasUntoldValue, nameOf, overlap } from "../see/elements.ts";
import { isReadAsPixels, readValueOf } from "../see/state.ts";
import { placeOf } from "../see/tables/table.ts";
import type { Pane } from "../see/view.ts";
import { placeCaret, readField, selectAll } from "./caret.ts";
import { fillCell } from "./cell.ts";
import { durableTarget } from "./durable.ts";
import type { Effect } from "./effect.ts";
import { takeKeyboard } from "./keyboard.ts";
import { chordsOf } from "./keys.ts";
import { changesIn, type ReadBack, readBack, type Typing } from "./read-back.ts";
import { withRestarts } from "./restart.ts";
import type { Step } from "./step.ts";
import { type Aim, aimAt } from "./target.ts";

/** What is to be typed. It is rewritten to replace a field's whole text once that is known, so that it can be repeated. */
export interface Request {
  text: string;
  replace: boolean;
  secret: string | undefined;
  /** The action in words, for the confirmation. */
  preview: string;
}

/** What came of typing. */
export interface Typed extends ReadBack {
  before: Pane[];
  field?: Element;
  /** It went into a cell, which was closed with Enter. */
  isEntered?: boolean;
}

export async function type(step: Step, args: Arguments<"type">): Promise<Effect> {
  const { into, replace = false, secret } = args;
  const whole = typable(secret ? step.run.secrets.reveal(secret, step.config) : (args.text ?? ""));
  // A closing Enter often clears the field or closes its window, so the text is read back before it.
  const text = whole.replace(/\n$/, "");
  const preview = `${replace ? "replace the text with" : "type"} ${secret ? `the secret ${secret}` : JSON.stringify(whole)}`;
  const request = { text, replace, secret, preview };
  const typed = await (into ? typeInto(step, into, request, args) : typeAtCaret(step, request));
  if (typed.fault) {
    throw new Failure("gui.typed_differs", { ...(secret ? { secret } : { text: brief(text) }), found: typed.fault });
  }
  if (text !== whole && !typed.isEntered) await step.input.press(chordsOf("Enter"));
  const done = remark("gui.typed", {
    ...(secret ? { secret } : { characters: [...whole].length }),
    field: typed.field && nameOf(typed.field),
    readBack: typed.proven === true,
  });
  return { done, before: typed.before, proven: typed.proven, durable: typed.durable };
}

/** The text with one kind of line break. Throws if it has a character that no key types. */
export function typable(text: string): string {
  if (/[^\P{Cc}\r\n\t]|\p{Cs}/u.test(text)) throw new Failure("gui.control_character");
  return text.replace(/\r\n?/g, "\n");
}

async function typeAtCaret(step: Step, request: Request): Promise<Typed & Pick<Effect, "durable">> {
  const { panes, pane } = await takeKeyboard(step, request.preview);
  const field = (await editableIn(pane)).findLast((element) => element.focused);
  const kept = request.replace ? "" : field?.value;
  return { ...(await typeAndCheck(step, request, { pane, field, kept })), before: panes, field };
}

function typeInto(step: Step, into: Target, request: Request, args: Arguments<"type">) {
  const again = () => aimAt(step, into, (name) => `${request.preview} in ${name}`, true);
  const work = async () => {
    const found = await again();
    const durable = { ...args, into: await durableTarget(step, into, found) };
    return { ...(await fill(step, found, again, request)), durable };
  };
  return withRestarts(step, work, () => step.input.typed === 0 || (request.replace && !/[\t\n]/.test(request.text)));
}

/** Types into a field or a cell that has been found. */
export async function fill(step: Step, first: Aim, again: () => Promise<Aim>, request: Request): Promise<Typed> {
  const isCell = ["cell", "treeitem"].includes(first.element.role) && placeOf(first.element, await first.pane.tables());
  if (isCell) return fillCell(step, first, again, request);
  const { found, hasCaret } = await placeCaret(step, first, again);
  // Some programs draw no caret, so in the end the click is trusted.
  if (hasCaret === false && step.retries < step.config.retries) throw new Failure("gui.caret_elsewhere", {});
  const { pane } = await takeKeyboard(step, request.preview);
  const isList = pane.window.kind === "popup" && found.element.role === FIELD && found.element.hasArrow;
  if (found.pane.window.id !== pane.window.id) {
    if (isList) await step.input.press(chordsOf("Escape"));
    throw new Failure("gui.field_opened_window", { title: brief(pane.window.title) });
  }
  const field = await fieldUnder(step, found, pane);
  const kept = request.replace ? "" : await moveToEnd(step, found, field);
  const typing = { pane, field, kept, isAtEnd: true };
  if (
    !request.replace &&
    kept !== undefined &&
    !isRedacted(kept) &&
    !request.secret &&
    !/[\t\n]/.test(kept + request.text)
  ) {
    const added = { ...request };
    Object.assign(request, { text: kept + request.text, replace: true });
    return { ...(await typeAndCheck(step, added, typing, request.text)), before: found.panes, field };
  }
  return { ...(await typeAndCheck(step, request, typing)), before: found.panes, field };
}

async function editableIn(pane: Pane): Promise<Element[]> {
  return (await pane.tree()).filter(
    (element) => element.value !== undefined || element.secret || hasUntoldValue(element),
  );
}

/** The field that was clicked, in a later look. Throws if the tree shows that another one has the caret. */
async function fieldUnder(
  step: Step,
  { element, point, pane: clicked }: Aim,
  pane: Pane,
): Promise<Element | undefined> {
  const moved = { x: pane.box.x - clicked.box.x, y: pane.box.y - clicked.box.y };
  const editable = await editableIn(pane);
  const field = editable.findLast(({ box }) => contains(box, { x: point.x + moved.x, y: point.y + moved.y }));
  const hasCaret = !field || (await pane.tree()).some(({ focused, box }) => focused && overlap(box, field.box));
  const holder = editable.findLast(({ focused }) => focused);
  // Some programs never tell where the focus is, so in the end the click is trusted.
  if (!hasCaret && (holder || step.retries < step.config.retries)) {
    throw new Failure("gui.caret_elsewhere", { element: holder && nameOf(holder) });
  }
  return field ?? (element.role === FIELD ? { ...element, box: shift(element.box, moved) } : undefined);
}

/** Moves the caret from where the click happened to land to the end of the text. Gives that text, if it can be read. */
async function moveToEnd(step: Step, found: Aim, field: Element | undefined): Promise<string | undefined> {
  if (field && isReadAsPixels(field, found.pane.window.scale)) {
    const { text, sure } = await readValueOf(found);
    return (text === "" && sure ? "" : await readField(step, found.pane.window)) ?? (sure ? text : undefined);
  }
  const isUntold = field !== undefined && hasUntoldValue(field);
  const keys = isUntold || field?.value?.includes("\n") ? "Ctrl+End" : "End";
  if (isUntold || field?.value || field?.secret) await step.input.press(chordsOf(keys), { isEditing: true });
  return field?.value;
}

/** Lost characters are mended by typing the field's `whole` text again, if that is known and is one line. */
async function typeAndCheck(
  step: Step,
  { text, replace, secret }: Request,
  place: Pick<Typing, "pane" | "field" | "kept" | "isAtEnd">,
  whole = place.kept === "" ? text : undefined,
): Promise<ReadBack> {
  const { pane, field } = place;
  let typing: Typing = { ...place, text, isSecret: secret !== undefined };
  let held: string | undefined;
  for (let isReplacing = replace; ; isReplacing = true) {
    const mayRetype = whole !== undefined && !secret && !/[\t\n]/.test(whole) && step.retries < step.config.retries;
    if (isReplacing) await selectAll(step, pane, field);
    if (isReplacing && typing.text === "") await step.input.press(chordsOf("Delete"), { isEditing: true });
    let reading: ReadBack;
    try {
      await step.input.type(typing.text, pane.window);
      reading = await readBack(step, typing, mayRetype);
    } finally {
      if (secret && !field?.secret) await hideSecret(step, typing);
    }
    // The same loss twice is the field's own doing.
    if (!reading.hasLost || !mayRetype || reading.holds === held) return reading;
    held = reading.holds;
    step.retries++;
    typing = { ...typing, text: whole, kept: "" };
  }
}

/** A secret in an ordinary field is on the screen, so that part of the window is blanked from now on. */
async function hideSecret(step: Step, { pane, field }: Typing): Promise<void> {
  const now = (await step.look()).find(({ window }) => window.id === pane.window.id);
  const boxes = field ? [pane.local(field.box)] : now ? changesIn(pane, now).map((box) => now.local(box)) : [];
  if (boxes.length > 0) step.run.secrets.hide(pane.window.id, placeOfSecret(now ?? pane, union(boxes), field));
}
