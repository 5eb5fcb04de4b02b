import type { Key } from "../../desktop/types.ts";
import { Failure } from "../../platform/errors.ts";
import { brief } from "../see/elements.ts";

/** Keys that go down in order and come up in reverse. */
export type Chord = Key[];

const MAX_CHORDS = 200;
const MODIFIERS = ["Control", "Shift", "Alt", "Meta"];
const NAMED = "Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown ContextMenu".split(" ");
const ARROWS = ["Up", "Down", "Left", "Right"];
const FUNCTION_KEYS = Array.from({ length: 24 }, (_, at) => `F${at + 1}`);

const NAMES = new Map<string, Key>([
  ...[...MODIFIERS, ...NAMED, ...FUNCTION_KEYS].map((key): [string, Key] => [key.toLowerCase(), key]),
  ...ARROWS.flatMap((way) => [way, `Arrow${way}`].map((name): [string, Key] => [name.toLowerCase(), `Arrow${way}`])),
  ...Object.entries({ ctrl: "Control", win: "Meta", super: "Meta", cmd: "Meta", return: "Enter", esc: "Escape" }),
  ...Object.entries({ del: "Delete", ins: "Insert", pgup: "PageUp", pgdn: "PageDown", menu: "ContextMenu" }),
  ...Object.entries({ space: " ", plus: "+", minus: "-" }),
]);

/** The system takes these before any window does, so no whitelist could hold for them. */
const SYSTEM_CHORDS = [
  /Meta/,
  /Alt.*\+(Tab|Escape)$/,
  /Control.*\+Escape$/,
  /^(?=.*Control)(?=.*Alt).*\+(Delete|Backspace|F\d+|Arrow\w+|t)$/,
  /^Alt\+F2$/,
];

/** Reads `Ctrl+A Delete`. A letter's case means nothing in a chord, where Shift is spelled out. */
export function chordsOf(keys: string): Chord[] {
  const words = keys
    .replace(/(?<=\w) ?\+ (?=\w)/g, "+")
    .split(/\s+/)
    .filter(Boolean);
  if (words.length === 0 || words.length > MAX_CHORDS) throw new Failure("gui.key_count", { max: MAX_CHORDS });
  return words.map((word) => {
    const chord = /^[A-Z]$/.test(word) ? ["Shift", word.toLowerCase()] : word.split(/\+(?!$)/).map(keyOf);
    if (!chord.slice(0, -1).every(isModifier)) throw new Failure("gui.chord_holds_key", { chord: brief(word) });
    if (SYSTEM_CHORDS.some((pattern) => pattern.test(chord.join("+")))) {
      throw new Failure("gui.system_chord", { chord: word });
    }
    return chord;
  });
}

/** Reads `Ctrl+Shift`, to be held during a click. */
export function modifiersOf(keys: string | undefined): Key[] {
  const held = keys === undefined ? [] : chordsOf(keys).flat();
  if (!held.every(isModifier)) throw new Failure("gui.not_a_modifier");
  return held;
}

function isModifier(key: Key): boolean {
  return MODIFIERS.includes(key);
}

function keyOf(name: string): Key {
  const key = [...name].length === 1 ? name.toLowerCase() : NAMES.get(name.toLowerCase().replace(/[_-]/g, ""));
  if (key) return key;
  throw new Failure("gui.unknown_key", {
    name: brief(name),
    known: ["Ctrl", "Shift", "Alt", ...NAMED, ...ARROWS, "Space"],
  });
}
