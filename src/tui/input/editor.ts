import stringWidth from "string-width";
import { graphemes, shown } from "../lines.ts";
import type { Key } from "./keys.ts";

/** `cursor` is an index into `text`, never inside a character. */
export interface Draft {
  text: string;
  cursor: number;
  /** What Ctrl+Y puts back. */
  killed?: string;
}

export function draftOf(text: string): Draft {
  return { text, cursor: text.length };
}

type Motion = (draft: Draft) => number;

const words = new Intl.Segmenter(undefined, { granularity: "word" });

const left: Motion = ({ text, cursor }) => graphemes.segment(text).containing(cursor - 1)?.index ?? 0;
const right: Motion = ({ text, cursor }) => cursor + (graphemes.segment(text).containing(cursor)?.segment.length ?? 0);
const lineStart: Motion = ({ text, cursor }) => text.slice(0, cursor).lastIndexOf("\n") + 1;
const lineEnd: Motion = ({ text, cursor }) => `${text}\n`.indexOf("\n", cursor);
const wordLeft: Motion = ({ text, cursor }) =>
  [...words.segment(text)].findLast((word) => word.isWordLike && word.index < cursor)?.index ?? 0;
const wordRight: Motion = ({ text, cursor }) => {
  const word = [...words.segment(text)].find((each) => each.isWordLike && each.index + each.segment.length > cursor);
  return word ? word.index + word.segment.length : text.length;
};

const move = (motion: Motion) => (draft: Draft) => ({ ...draft, cursor: motion(draft) });
const erase = (motion: Motion) => (draft: Draft) => replace(draft, motion(draft), "");
const kill = (motion: Motion) => (draft: Draft) => {
  const to = motion(draft);
  return { ...replace(draft, to, ""), killed: draft.text.substring(draft.cursor, to) || draft.killed };
};

const BINDINGS: [keys: string, action: (draft: Draft) => Draft][] = [
  ["left ctrl+b", move(left)],
  ["right ctrl+f", move(right)],
  ["home ctrl+a", move(lineStart)],
  ["end ctrl+e", move(lineEnd)],
  ["ctrl+left alt+left alt+b", move(wordLeft)],
  ["ctrl+right alt+right alt+f", move(wordRight)],
  ["backspace shift+backspace", erase(left)],
  ["delete ctrl+d", erase(right)],
  ["ctrl+w alt+backspace ctrl+backspace", kill(wordLeft)],
  ["alt+d ctrl+delete", kill(wordRight)],
  ["ctrl+u", kill(lineStart)],
  ["ctrl+k", kill((draft) => Math.max(lineEnd(draft), right(draft)))],
  ["ctrl+y", (draft) => insert(draft, draft.killed ?? "")],
  ["alt+enter shift+enter", (draft) => insert(draft, "\n")],
];
const ACTIONS = new Map(BINDINGS.flatMap(([keys, action]) => keys.split(" ").map((name) => [name, action])));

/** Replaces what lies between the cursor and `to`. */
export function replace(draft: Draft, to: number, text: string): Draft {
  const start = Math.min(draft.cursor, to);
  const end = Math.max(draft.cursor, to);
  return { ...draft, text: draft.text.slice(0, start) + text + draft.text.slice(end), cursor: start + text.length };
}

export function insert(draft: Draft, text: string): Draft {
  return replace(draft, draft.cursor, text);
}

/** Gives the same draft back for a key that does not edit. */
export function edit(draft: Draft, key: Key): Draft {
  return key.text ? insert(draft, key.text) : (ACTIONS.get(key.name)?.(draft) ?? draft);
}

interface Place {
  index: number;
  x: number;
  y: number;
}

/** Lays the draft out in display columns, in which a Chinese character takes two. */
export function layOut({ text, cursor }: Draft, width: number): { rows: string[]; places: Place[]; cursor: Place } {
  const rows = [""];
  const places: Place[] = [];
  let x = 0;
  const startRow = () => {
    rows.push("");
    x = 0;
  };
  // The added line end gives the cursor a place after the last character.
  for (const { segment, index } of graphemes.segment(`${text}\n`)) {
    const ends = segment.endsWith("\n");
    const cell = ends ? "" : shown(segment);
    const size = ends ? 1 : stringWidth(cell);
    if (x + size > width) startRow();
    places.push({ index, x, y: rows.length - 1 });
    rows[rows.length - 1] += cell;
    x += size;
    if (ends && index + segment.length <= text.length) startRow();
  }
  return { rows, places, cursor: places.findLast((place) => place.index <= cursor) as Place };
}

/** Moves to the row above or below, or gives `undefined` where there is none. */
export function moveRow(draft: Draft, by: 1 | -1, width: number): Draft | undefined {
  const { places, cursor } = layOut(draft, width);
  const place = places.findLast(({ x, y }) => y === cursor.y + by && x <= cursor.x);
  return place && { ...draft, cursor: place.index };
}
