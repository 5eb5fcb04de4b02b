// Works out the steps that a person's gestures amount to.
import { chordsOf } from "../../gui/act/keys.ts";
import type { Step } from "../../gui/act/step.ts";
import { type Remark, remark } from "../../gui/remark.ts";
import type { Action, Target } from "../../gui/schema.ts";
import { type Found, search } from "../../gui/see/locate.ts";
import { Failure } from "../../platform/errors.ts";
import type { Point } from "../../platform/pixels.ts";
import { cellEditIn } from "./cells.ts";
import { type Edit, editIn, type Played, toggleBy } from "./edits.ts";
import { proposeExpectation } from "./expectation.ts";
import { type Moment, paneAt, textOf } from "./gestures.ts";
import { elementAt, labelOf, targetFor } from "./targets.ts";
import { TOO_SHORT_TO_READ } from "./value.ts";
import type { Watched } from "./watch.ts";

export interface Recorded {
  action: Action;
  /** The name of the field or box that it fills in. */
  label?: string;
}

export interface Recording {
  steps: Recorded[];
  /** What the person should check, or must add by hand. */
  notes: Remark[];
}

export function stepsFrom(step: Step, program: string, { gestures, last }: Watched): Promise<Recording> {
  const played = gestures.map((gesture, at) => ({ ...gesture, after: gestures[at + 1]?.before ?? last }));
  return new Interpreter(step, program).read(played.filter((gesture, at) => isMeant(gesture, played.slice(at + 1))));
}

/** Moving a window is no step, nor is a menu that the pointer opened on its way to another. */
function isMeant(gesture: Played, later: Played[]): boolean {
  if (gesture.kind === "hover") {
    const next = later.find(({ kind }) => kind !== "hover");
    return next?.before.panes.some(({ window }) => window.id === gesture.popup) ?? false;
  }
  if (gesture.kind !== "drag" && gesture.kind !== "click") return true;
  const pane = paneAt(gesture.before, gesture.point);
  const box = gesture.after.panes.find(({ window }) => window.id === pane?.window.id)?.box;
  const hasMoved = box !== undefined && JSON.stringify(box) !== JSON.stringify(pane?.box);
  return !(hasMoved && gesture.kind === "drag");
}

class Interpreter {
  readonly #step: Step;
  readonly #program: string;
  readonly #steps: Recorded[] = [];
  readonly #notes: Remark[] = [];
  /** What was entered, secrets too. No expectation may hold any of it. */
  readonly #typed: string[] = [];
  readonly #secretNames = new Map<string, string>();
  /** Steps that only moved the keyboard's focus. They are needed only if keys follow that have no target. */
  #focusing: Action[] = [];

  constructor(step: Step, program: string) {
    this.#step = step;
    this.#program = program;
  }

  async read(gestures: Played[]): Promise<Recording> {
    let tabbedFrom: Found | undefined;
    for (let at = 0; at < gestures.length; ) {
      const gesture = gestures[at] as Played;
      const filled = this.#steps.flatMap(({ action }) => (action.name === "set" ? (action.args.cell ?? []) : []));
      const toggle = await toggleBy(gesture);
      const edit = toggle
        ? undefined
        : ((await cellEditIn(gestures.slice(at), filled, tabbedFrom)) ?? (await editIn(gestures.slice(at))));
      if (toggle) await this.#toggle(toggle.found, toggle.checked, gesture.before);
      else if (edit) await this.#edit(edit, gesture.before);
      else await this.#other(gesture, gestures[at + 1]);
      at += edit?.length ?? 1;
      const closing = gestures[at - 1];
      tabbedFrom = closing?.kind === "chord" && closing.chord === "Tab" ? edit?.field : undefined;
    }
    return { steps: this.#steps, notes: this.#notes };
  }

  #add(action: Action, label?: string): void {
    const goesToFocus = action.name === "key" || (action.name === "type" && !action.args.into);
    if (goesToFocus) this.#steps.push(...this.#focusing.map((one) => ({ action: one })));
    this.#focusing = [];
    this.#steps.push({ action, label });
  }

  async #target(found: Found | undefined, moment: Moment): Promise<Target | undefined> {
    const target = found && (await targetFor(this.#step, found, moment));
    if (!target) this.#notes.push(remark("flows.recorded_no_target", { after: this.#steps.length + 1 }));
    return target;
  }

  async #targetAt(moment: Moment, point: Point): Promise<Target | undefined> {
    return this.#target(await elementAt(moment, point), moment);
  }

  async #toggle(found: Found, checked: boolean, before: Moment): Promise<void> {
    const target = await this.#target(found, before);
    if (target) this.#add({ name: "set", args: { ...target, checked } }, labelOf(found.element));
  }

  async #edit({ field, value, isChoice, keyed }: Edit, before: Moment): Promise<void> {
    const into = await this.#target(field, before);
    const label = labelOf(field.element);
    if (!into) return;
    if (!value) {
      this.#focusing = [{ name: "click", args: into }];
      return;
    }
    // A cell's target scrolls to it and selects it.
    while (field.element.role === "cell" && onlyNavigates(this.#steps.at(-1)?.action)) this.#steps.pop();
    // A field that is filled in again, with nothing else done in between, keeps only its last value.
    const filling = this.#steps.findLastIndex((one) => one.label === undefined) + 1;
    const earlier = this.#steps.findIndex(
      (one, at) =>
        at >= filling &&
        label !== "" &&
        one.label === label &&
        JSON.stringify(one.action).includes(JSON.stringify(into).slice(1, -1)),
    );
    if (earlier >= 0) this.#steps.splice(earlier, 1);
    if (value.isSecret || this.#isKnownSecret(keyed)) {
      this.#add({ name: "type", args: { secret: this.#secretName(label, keyed), into, replace: true } }, label);
      return;
    }
    const { text, isDoubtful } = value;
    this.#typed.push(text);
    if (isDoubtful) this.#notes.push(remark("flows.recorded_by_ocr", { label, text }));
    this.#add(
      isChoice
        ? { name: "set", args: { ...into, value: text } }
        : { name: "type", args: { text, into, replace: true } },
      label,
    );
  }

  async #other(gesture: Played, next: Played | undefined): Promise<void> {
    const { before, after } = gesture;
    if (gesture.kind === "typing") return this.#typing(gesture, next);
    if (gesture.kind === "chord") {
      const action = this.#key([gesture.chord]);
      const expect = await proposeExpectation(before, after, this.#typed);
      if (action && /^(Shift\+)?Tab$/.test(gesture.chord)) this.#focusing.push(action);
      else if (action) this.#add({ ...action, ...(expect && { expect }) });
      return;
    }
    const target = await this.#targetAt(before, gesture.point);
    if (!target) return;
    if (gesture.kind === "click") {
      const { button, count, held } = gesture;
      const how = {
        ...(button !== "left" && { button }),
        ...(count > 1 && { count }),
        ...(held.length > 0 && { hold: spelled(held.join("+")) }),
      };
      const expect = await proposeExpectation(before, after, this.#typed, gesture.point);
      this.#add({ name: "click", args: { ...target, ...how }, ...(expect && { expect }) });
    } else if (gesture.kind === "hover") this.#add({ name: "pointer", args: { action: "hover", ...target } });
    else if (gesture.kind === "drag") {
      const to = await this.#targetAt(before, gesture.to);
      if (to) this.#add({ name: "pointer", args: { action: "drag", ...target, to } });
    } else {
      const notches = (turn: number) => Math.max(-100, Math.min(100, Math.round(turn))) || undefined;
      const turns = { down: notches(gesture.down), right: notches(gesture.right) };
      if (turns.down ?? turns.right) this.#add({ name: "pointer", args: { action: "scroll", ...target, ...turns } });
    }
  }

  /** Typing that went into no field that can be seen. */
  async #typing({ strokes, after }: Played & { kind: "typing" }, next: Played | undefined): Promise<void> {
    const firstText = strokes.findIndex(({ chord, text }) => text !== undefined || chord === undefined);
    const leading = (firstText < 0 ? strokes : strokes.slice(0, firstText)).flatMap(({ chord }) => chord ?? []);
    const keys = leading.length > 0 ? this.#key(leading) : undefined;
    if (keys) this.#add(keys);
    if (firstText < 0) return;
    const text = textOf(strokes.slice(firstText));
    const shows = async (moment?: Moment) => (await search(moment?.panes ?? [], { text, partial: true })).length > 0;
    const isShown = text.length <= TOO_SHORT_TO_READ || (await shows(after)) || (await shows(next?.after));
    if (strokes.some(({ chord }) => chord === undefined || chord === "Control+v")) {
      this.#notes.push(remark("flows.recorded_unseen_text", { step: this.#steps.length + 2 }));
    }
    if (!isShown || this.#isKnownSecret(text))
      this.#add({ name: "type", args: { secret: this.#secretName("", text) } }, "");
    else if (text !== "") {
      this.#typed.push(text);
      this.#add({ name: "type", args: { text } }, "");
    }
  }

  /** Nothing for keys that the system takes, such as Alt+Tab. */
  #key(chords: string[]): Action | undefined {
    const keys = chords.map(spelled).join(" ");
    try {
      chordsOf(keys);
      return { name: "key", args: { keys } };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error.code !== "gui.system_chord") this.#notes.push(error);
      return undefined;
    }
  }

  #isKnownSecret(keyed: string): boolean {
    return this.#secretNames.has(keyed) || this.#step.run.secrets.redact(keyed) !== keyed;
  }

  /** The variable of `gui.secrets` that has this value, or else a name after the program and the field. */
  #secretName(label: string, keyed: string): string {
    const words = (text: string) => text.toUpperCase().match(/[A-Z0-9]+/g) ?? [];
    const base = [
      ...words(this.#program.replace(/\.\w+$/, "")),
      ...(words(label).length > 0 ? words(label) : ["PASSWORD"]),
    ].join("_");
    const taken = [...this.#secretNames.values()].filter((other) => other.startsWith(base)).length;
    const listed = this.#step.config.secrets.find((one) => process.env[one] === keyed);
    const name = listed ?? this.#secretNames.get(keyed) ?? (taken > 0 ? `${base}_${taken + 1}` : base);
    if (!listed && !this.#secretNames.has(keyed)) this.#notes.push(remark("flows.recorded_secret", { name }));
    if (keyed !== "") this.#secretNames.set(keyed, name);
    this.#typed.push(keyed);
    return name;
  }
}

function onlyNavigates(action: Action | undefined): boolean {
  if (action?.name === "key")
    return /^((Ctrl\+)?(Up|Down|Left|Right|Home|End|PageUp|PageDown) ?)+$/.test(action.args.keys);
  return action?.name === "pointer" && action.args.action === "scroll";
}

/** As people write keys: `Ctrl+S`. */
function spelled(chord: string): string {
  return chord
    .replace("Control", "Ctrl")
    .replace("Arrow", "")
    .replace(/\+ $/, "+Space")
    .replace(/\+\+$/, "+Plus")
    .replace(/\+[a-z]$/, (key) => key.toUpperCase());
}
