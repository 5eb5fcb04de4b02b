import { t } from "../../messages/telling.ts";
import { fieldRows, type Option, optionRows, stepOf } from "../dialogs.ts";
import type { Panel } from "../frame.tsx";
import { clip } from "../lines.ts";
import type { Widget } from "../screen.ts";
import { dim } from "../theme.ts";
import { type Draft, draftOf, edit, insert, moveRow, replace } from "./editor.ts";
import type { Key } from "./keys.ts";
import { typeInto } from "./marks.ts";

/** Each option's value would replace the text from `start` to the cursor. */
export interface Completion {
  start: number;
  options: Option<string>[];
}

export interface ComposerHost {
  /** Earlier messages, the oldest first. */
  history(): string[];
  complete(beforeCursor: string): Completion | undefined;
  submit(text: string): void;
  /** Esc, Ctrl+C or Ctrl+D, when the composer has no use for it. */
  leave(key: string): void;
  status(width: number): string[];
}

const MAX_ROWS = 10;
const MAX_OPTIONS = 7;
/** A longer paste stands in the draft as a short label. */
const MAX_PASTE = { lines: 10, characters: 1000 };
/** What may be such a label, in any language. */
const PASTE_LABEL = /\[[^[\]]+\]/g;

/** The box that messages are written in. */
export class Composer implements Widget {
  private draft = draftOf("");
  private readonly pastes = new Map<string, string>();
  /** While going through the history: how far back, and the draft that was left. */
  private recall: { back: number; left: Draft } | undefined;
  private selected = 0;
  private dismissed = false;
  private width = 80;
  private readonly host: ComposerHost;

  constructor(host: ComposerHost) {
    this.host = host;
  }

  get text(): string {
    return this.draft.text;
  }

  /** Puts messages that were never sent before the draft. */
  restore(messages: string[]): void {
    this.draft = draftOf([...messages.map((text) => this.shorten(text)), this.text].filter(Boolean).join("\n"));
  }

  /** The draft as it would be sent, with each paste in place of its label. */
  get message(): string {
    return this.text.replace(PASTE_LABEL, (label) => this.pastes.get(label) ?? label);
  }

  replace(message: string): void {
    this.draft = draftOf(this.shorten(message));
  }

  view(width: number, height: number): Panel {
    this.width = width;
    const options = this.completion()?.options;
    const below = options
      ? optionRows(options, this.selected, width + 2, Math.min(MAX_OPTIONS, height - 1)).rows.map((row) => `  ${row}`)
      : this.host.status(width + 2).slice(0, height - 1);
    const field = fieldRows(this.draft, width, Math.min(MAX_ROWS, height - below.length));
    if (this.text === "") field.rows[0] += dim(clip(t("terminal.placeholder"), width - 2));
    return { ...field, below };
  }

  key(key: Key): void {
    const completion = this.completion();
    if (completion && this.pick(completion, key)) return;
    const before = this.text;
    if (stepOf(key)) {
      this.step(stepOf(key) as 1 | -1);
      return;
    }
    if (key.name === "enter") this.enter();
    else if (key.name === "text") this.draft = typeInto(this.draft, key.text);
    else if (key.name === "paste") this.draft = insert(this.draft, this.shorten(key.text));
    else if (key.name === "ctrl+c" && before) this.draft = { ...draftOf(""), killed: before };
    else if (key.name === "escape" || key.name === "ctrl+c" || (key.name === "ctrl+d" && !before)) {
      this.host.leave(key.name);
    } else this.draft = (key.name === "backspace" && this.withoutLabel()) || edit(this.draft, key);
    if (this.text !== before) {
      this.selected = 0;
      this.dismissed = false;
      this.recall = undefined;
    }
  }

  private completion(): Completion | undefined {
    if (this.dismissed || this.recall) return undefined;
    const completion = this.host.complete(this.text.slice(0, this.draft.cursor));
    return completion?.options.length ? completion : undefined;
  }

  /** Whether the list of completions used the key. */
  private pick({ start, options }: Completion, key: Key): boolean {
    const { value } = options[this.selected] ?? (options[0] as Option<string>);
    const typed = this.text.slice(start, this.draft.cursor);
    if (stepOf(key)) this.selected = (this.selected + stepOf(key) + options.length) % options.length;
    else if (key.name === "escape") this.dismissed = true;
    else if (key.name === "tab" || (key.name === "enter" && typed !== value)) {
      this.draft = replace(this.draft, start, value.endsWith("/") ? value : `${value} `);
      this.selected = 0;
      if (key.name === "enter" && value.startsWith("/")) this.enter();
    } else return false;
    return true;
  }

  private enter(): void {
    const { text, cursor } = this.draft;
    // A backslash before Enter starts a new line, but only after a space: a Windows path may end in one.
    // A Chinese input method types 、 for it.
    if (/(^|\s)[\\＼、]$/.test(text.slice(0, cursor))) {
      this.draft = replace(this.draft, cursor - 1, "\n");
      return;
    }
    const message = this.message.trim();
    this.draft = { ...this.draft, ...draftOf("") };
    if (message) this.host.submit(message);
  }

  private step(by: 1 | -1): void {
    const moved = moveRow(this.draft, by, this.width - 2);
    const back = (this.recall?.back ?? 0) - by;
    const entry = back > 0 ? this.host.history().at(-back) : undefined;
    if (moved) this.draft = moved;
    else if (entry !== undefined) {
      this.recall = { back, left: this.recall?.left ?? this.draft };
      this.draft = draftOf(this.shorten(entry));
    } else if (back === 0 && this.recall) {
      this.draft = this.recall.left;
      this.recall = undefined;
    }
  }

  private shorten(text: string): string {
    const lines = text.trimEnd().split("\n").length;
    if (lines <= MAX_PASTE.lines && text.length <= MAX_PASTE.characters) return text;
    const index = this.pastes.size + 1;
    const label = `[${lines > 1 ? t("terminal.pasted_lines", { index, count: lines }) : t("terminal.pasted_characters", { index, count: text.length })}]`;
    this.pastes.set(label, text);
    return label;
  }

  /** Backspace removes a paste's whole label, since part of one would be sent in place of the paste. */
  private withoutLabel(): Draft | undefined {
    const before = this.text.slice(0, this.draft.cursor);
    const label = [...this.pastes.keys()].find((each) => before.endsWith(each));
    return label ? replace(this.draft, before.length - label.length, "") : undefined;
  }
}
