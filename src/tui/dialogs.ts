import stringWidth from "string-width";
import type { Panel } from "./frame.tsx";
import { type Draft, draftOf, edit, layOut } from "./input/editor.ts";
import { type Key, whenQuiet } from "./input/keys.ts";
import { clip, hang, pad, scrollTo, shown, wrap } from "./lines.ts";
import type { Screen, Widget } from "./screen.ts";
import { bold, cyan, dim, dotted, glyph, red } from "./theme.ts";

export interface Option<T> {
  label: string;
  detail?: string;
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

/** One of the options, or `undefined` on Esc. Up to nine are numbered; a `search` list is narrowed by typing. */
export function choose<T>(
  screen: Screen,
  dialog: Dialog & { options: Option<T>[]; search?: boolean; selected?: number },
) {
  const search = dialog.search || dialog.options.length > 9;
  let query = draftOf("");
  let selected = Math.max(0, dialog.selected ?? 0);
  const matches = () =>
    dialog.options.filter(({ label, detail = "" }) =>
      `${label} ${detail}`.toLowerCase().includes(query.text.toLowerCase()),
    );
  return present<T>(screen, dialog, (finish) => ({
    view(width, height) {
      const options = matches().map((option, index) => ({
        ...option,
        label: search ? option.label : `${index + 1}. ${option.label}`,
      }));
      const list = optionRows(options, selected, width, Math.min(MAX_OPTIONS, height - (search ? 2 : 1)));
      const below = [dim(`  ${dotted(search ? "Type to search" : "Number or Enter", "Up/Down moves", "Esc cancels")}`)];
      if (!search) return { rows: list.rows, cursor: { x: 0, y: list.selected }, below };
      const field = fieldRows(query, width, 1, dim("/ "));
      return { rows: [...field.rows, ...list.rows], cursor: field.cursor, below };
    },
    key(key) {
      const options = matches();
      const numbered = !search && /^[1-9]$/.test(key.text) ? options[Number(key.text) - 1] : undefined;
      const chosen = key.name === "enter" ? options[selected] : numbered;
      if (chosen) finish(chosen.value);
      else if (stepOf(key)) selected = (selected + stepOf(key) + options.length) % Math.max(1, options.length);
      else if (search) {
        query = edit(query, key);
        selected = 0;
      } else if (key.text) {
        // Someone who begins a sentence has not seen the dialog, and their Enter must not answer it.
        return "stray";
      }
      return undefined;
    },
  }));
}

/** A line of text, or `undefined` on Esc. `check` gives what is wrong with it. */
export function ask(
  screen: Screen,
  dialog: Dialog & { initial?: string; masked?: boolean; check?(text: string): string | undefined },
) {
  let draft = draftOf(dialog.initial ?? "");
  let problem: string | undefined;
  return present<string>(screen, dialog, (finish) => ({
    view(width, height) {
      const visible = dialog.masked ? { ...draft, text: "*".repeat(draft.text.length) } : draft;
      const hint = problem ? red(clip(problem, width)) : dim(dotted("Enter confirms", "Esc cancels"));
      return { ...fieldRows(visible, width, Math.min(5, height - 1)), below: [`  ${hint}`] };
    },
    key(key) {
      problem = key.name === "enter" ? dialog.check?.(draft.text.trim()) : undefined;
      if (key.name !== "enter") draft = edit(draft, key);
      else if (!problem) finish(draft.text.trim());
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
      const below = [dim("  Keys go to your message. Press Down to answer.")];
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
