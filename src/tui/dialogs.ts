import stringWidth from "string-width";
import { asAscii } from "../agent/full-width.ts";
import { t, tell } from "../messages/telling.ts";
import { yesOrNo } from "../platform/answers.ts";
import type { Panel } from "./frame.tsx";
import { type Draft, draftOf, edit, layOut } from "./input/editor.ts";
import { type Key, whenQuiet } from "./input/keys.ts";
import { clip, hang, pad, scrollTo, shown, wrap } from "./lines.ts";
import type { Screen, Widget } from "./screen.ts";
import { bold, cyan, dim, dotted, glyph, red } from "./theme.ts";

export interface Option<T> {
  label: string;
  detail?: string;
  /** Another name that a search finds it by. */
  alias?: string;
  /** It is the answer to a typed 是 (true) or 否 (false). */
  means?: boolean;
  value: T;
}

/** Where keys go that were not meant for a dialog. */
export interface TypeAhead {
  readonly text: string;
  key(key: Key): void;
}

export interface Dialog {
  title: string;
  note?: string;
  /** Closes the dialog with no answer. */
  signal?: AbortSignal;
  /** For a dialog that appears unasked. Keys that were typed ahead go here, and never answer it. */
  guard?: TypeAhead;
}

/** How long a guarded dialog has to be on the screen, with no key pressed, before it takes one. */
const GUARD_MILLISECONDS = 400;
const MAX_OPTIONS = 10;

/** Text as a search compares it, whatever its case and the width of its letters. */
export const searchable = (text: string): string => text.normalize("NFKC").toLowerCase();

/**
 * One of the options, or `undefined` on Esc. Up to nine are numbered; a `search` list is narrowed by typing. 是 or 否
 * moves to the option that means it, but waits for Enter, since many a sentence begins with such a word.
 */
export function choose<T>(
  screen: Screen,
  dialog: Dialog & { options: Option<T>[]; search?: boolean; selected?: number },
) {
  const search = dialog.search || dialog.options.length > 9;
  let query = draftOf("");
  let selected = Math.max(0, dialog.selected ?? 0);
  const matches = () =>
    dialog.options.filter(({ label, detail = "", alias = "" }) =>
      searchable(`${label} ${detail}\n${alias}`).includes(searchable(query.text)),
    );
  /** The yes or no that has been typed, and what was selected before it. */
  let word: { text: string; from: number } | undefined;
  const dropWord = () => {
    selected = word?.from ?? selected;
    word = undefined;
  };
  const takeText = (typed: string): "stray" | undefined => {
    const held = word?.text ?? "";
    const text = held + typed;
    dropWord();
    const answer = /\p{sc=Han}/u.test(text) ? yesOrNo(text) : undefined;
    const index = answer === undefined ? -1 : dialog.options.findIndex(({ means }) => means === answer);
    if (index < 0) {
      // Someone who begins a sentence has not seen the dialog, and their Enter must not answer it.
      if (held) dialog.guard?.key({ name: "text", text: held });
      return "stray";
    }
    word = { text, from: selected };
    selected = index;
    return undefined;
  };
  return present<T>(screen, dialog, (finish) => ({
    view(width, height) {
      const options = matches().map((option, index) => ({
        ...option,
        label: search ? option.label : `${index + 1}. ${option.label}`,
      }));
      const list = optionRows(options, selected, width, Math.min(MAX_OPTIONS, height - (search ? 2 : 1)));
      const hints = word
        ? [t("terminal.word_typed", { word: word.text.trim() }), t("terminal.enter_confirms")]
        : [search ? t("terminal.type_to_search") : t("terminal.number_or_enter"), t("terminal.arrows_move")];
      const below = [dim(`  ${dotted(...hints, t("terminal.esc_cancels"))}`)];
      if (!search) return { rows: list.rows, cursor: { x: 0, y: list.selected }, below };
      const field = fieldRows(query, width, 1, dim("/ "));
      return { rows: [...field.rows, ...list.rows], cursor: field.cursor, below };
    },
    key(key) {
      const options = matches();
      const digit = key.text.normalize("NFKC");
      const numbered = !search && !word && /^[1-9]$/.test(digit) ? options[Number(digit) - 1] : undefined;
      const chosen = key.name === "enter" ? options[selected] : numbered;
      if (chosen) finish(chosen.value);
      else if (stepOf(key)) {
        selected = (selected + stepOf(key) + options.length) % Math.max(1, options.length);
        word = undefined;
      } else if (search) {
        query = edit(query, key);
        selected = 0;
      } else if (key.text) return takeText(key.text);
      else if (key.name === "backspace") dropWord();
      return undefined;
    },
  }));
}

/** A line of text, or `undefined` on Esc. `check` gives what is wrong with it. `ascii` reads full-width as ASCII. */
export function ask(
  screen: Screen,
  dialog: Dialog & { initial?: string; masked?: boolean; ascii?: boolean; check?(text: string): string | undefined },
) {
  let draft = draftOf(dialog.initial ?? "");
  let problem: string | undefined;
  return present<string>(screen, dialog, (finish) => ({
    view(width, height) {
      const visible = dialog.masked ? { ...draft, text: "*".repeat(draft.text.length) } : draft;
      const hint = problem
        ? red(clip(tell(problem), width))
        : dim(dotted(t("terminal.enter_confirms"), t("terminal.esc_cancels")));
      return { ...fieldRows(visible, width, Math.min(5, height - 1)), below: [`  ${hint}`] };
    },
    key(key) {
      const text = dialog.ascii ? asAscii(draft.text.trim()) : draft.text.trim();
      problem = key.name === "enter" ? dialog.check?.(text) : undefined;
      if (key.name !== "enter") draft = edit(draft, key);
      else if (!problem) finish(text);
      return undefined;
    },
  }));
}

export function stepOf({ name }: Key): number {
  if (name === "down" || name === "ctrl+n") return 1;
  return name === "up" || name === "ctrl+p" ? -1 : 0;
}

/** The rows of a draft that are around its cursor. */
export function fieldRows(draft: Draft, width: number, height: number, lead = cyan(`${glyph.prompt} `)) {
  const { rows, cursor } = layOut(draft, width - 2);
  const size = Math.max(1, height);
  const top = scrollTo(cursor.y, rows.length, size);
  return { rows: hang(lead, rows.slice(top, top + size)), cursor: { x: cursor.x + 2, y: cursor.y - top } };
}

/** The options that are around the selected one, and which of those rows it is. */
export function optionRows(options: Option<unknown>[], selected: number, width: number, height: number) {
  const size = Math.max(1, height);
  const top = scrollTo(selected, options.length, size);
  const visible = options.slice(top, top + size).map(({ label, detail }) => ({
    label: clip(label, detail ? Math.floor(width * 0.6) : width - 2),
    detail,
  }));
  const column = Math.max(0, ...visible.map(({ label, detail }) => (detail ? stringWidth(label) : 0)));
  const rows = visible.map(({ label, detail }, index) => {
    const name = top + index === selected ? `${cyan(glyph.prompt)} ${bold(label)}` : `  ${label}`;
    return detail ? pad(name, column + 4) + dim(clip(detail, width - column - 4)) : name;
  });
  return { rows, selected: selected - top };
}

interface Body {
  view: Widget["view"];
  key(key: Key): "stray" | undefined;
}

function present<T>(screen: Screen, dialog: Dialog, build: (finish: (value?: T) => void) => Body) {
  const { promise, resolve } = Promise.withResolvers<T | undefined>();
  if (dialog.signal?.aborted) return Promise.resolve(undefined);
  let close: (() => void) | undefined;
  let finished = false;
  const finish = (value?: T) => {
    finished = true;
    close?.();
    resolve(value);
  };
  const body = build(finish);
  const widget: Widget = {
    view: (width, height) => titled(dialog, width, height, body.view(width, height - 1)),
    key: (key) => (key.name === "escape" || key.name === "ctrl+c" ? finish() : body.key(key)),
  };
  close = screen.open(dialog.guard ? guarded(screen, widget, dialog.guard) : widget);
  // Keys that were typed ahead are delivered while the dialog opens.
  if (finished) close();
  dialog.signal?.addEventListener("abort", () => finish());
  return promise;
}

function titled({ title, note, guard }: Dialog, width: number, height: number, panel: Panel): Panel {
  const head = [...wrap(bold(shown(title)), width), ...(note ? wrap(dim(shown(note)), width) : [])];
  const kept = head.slice(0, Math.max(0, height - panel.rows.length - panel.below.length));
  const cursor = { x: panel.cursor.x, y: panel.cursor.y + kept.length };
  return { ...panel, rows: [...kept, ...panel.rows], cursor, urgent: Boolean(guard) };
}

/**
 * Keeps keys from a dialog until it has been seen: it was drawn, and then the keyboard was still. While a message is
 * half written, however long the pause, the keys stay with the message until Down is pressed.
 */
function guarded(screen: Screen, widget: Widget, ahead: TypeAhead): Widget {
  let still = false;
  /** Whether Down was pressed to move from a half-written message to the dialog. */
  let taken = false;
  /** Counts the waits for a still keyboard, so that only the latest can end in `still`. */
  let waits = 0;
  const wait = () => {
    const mine = ++waits;
    still = false;
    taken = false;
    whenQuiet(GUARD_MILLISECONDS, () => {
      still = mine === waits;
      screen.update(0);
    });
  };
  const armed = () => still && (taken || ahead.text === "");
  return {
    view(width, height) {
      if (waits === 0) wait();
      if (armed()) return widget.view(width, height);
      if (!ahead.text) return { ...widget.view(width, height), below: [dim("  ...")] };
      const panel = widget.view(width, height - 1);
      const draft = fieldRows(draftOf(ahead.text), width, 1, dim(`${glyph.prompt} `));
      const cursor = { x: draft.cursor.x, y: panel.rows.length };
      const below = [dim(`  ${t("terminal.keys_go_to_message")}`)];
      return { ...panel, rows: [...panel.rows.map((row) => dim(row)), ...draft.rows], cursor, below };
    },
    key(key) {
      if (armed() && (widget.key(key) as unknown) !== "stray") return;
      if (still && stepOf(key)) {
        taken = true;
        return;
      }
      if (!stepOf(key)) ahead.key(key);
      wait();
    },
  };
}
