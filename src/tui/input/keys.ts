import type { Key as InkKey } from "ink";

/** `name` is "text" for typing, "paste", or a key such as "enter", "ctrl+a" or "shift+tab". */
export interface Key {
  name: string;
  text: string;
}

const NAMED = {
  upArrow: "up",
  downArrow: "down",
  leftArrow: "left",
  rightArrow: "right",
  pageUp: "pageup",
  pageDown: "pagedown",
  home: "home",
  end: "end",
  return: "enter",
  escape: "escape",
  tab: "tab",
  backspace: "backspace",
  delete: "delete",
} as const;

const press = (name: string): Key => ({ name, text: "" });

export function paste(text: string): Key {
  return { name: "paste", text: text.replace(/\r\n?/g, "\n") };
}

/** ink hands over keys that arrive together as one string, control characters and all. */
export function keysOf(input: string, key: InkKey): Key[] {
  const named = Object.entries(NAMED).find(([flag]) => key[flag as keyof typeof NAMED])?.[1];
  if (named === "escape") return [press(named)];
  if (named || key.ctrl || key.meta) {
    return [press(`${key.ctrl ? "ctrl+" : ""}${key.meta ? "alt+" : ""}${key.shift ? "shift+" : ""}${named ?? input}`)];
  }
  return (input.match(/\p{Cc}|\P{Cc}+/gu) ?? []).map((text) => {
    if (text === "\r") return press("enter");
    if (text === "\t") return press("tab");
    return text < " " ? press(`ctrl+${String.fromCharCode(text.charCodeAt(0) + 96)}`) : { name: "text", text };
  });
}

/** No one types the next key this soon after Enter, and a paste does not pause this long. */
const BURST_MILLISECONDS = 25;

const PASTED: Record<string, string> = { enter: "\r", "ctrl+j": "\n", tab: "\t" };

/**
 * Finds pastes in terminals that do not mark them, where they arrive as very fast typing. Enter and Tab are held for
 * a moment: if more text follows at once, all of it is one paste. Other typing is passed on with no delay.
 */
export function gatherBursts(deliver: (key: Key) => void): (key: Key) => void {
  let held: Key[] = [];
  let timer: NodeJS.Timeout | undefined;
  const release = () => {
    const keys = held;
    held = [];
    // Tab and then Enter, with no text after them, are keys.
    if (keys.some((key) => key.name === "text" || key.name === "ctrl+j")) {
      deliver(paste(keys.map((key) => PASTED[key.name] ?? key.text).join("")));
    } else for (const key of keys) deliver(key);
  };
  return (key) => {
    clearTimeout(timer);
    if (key.name in PASTED || (key.name === "text" && held.length > 0)) {
      held.push(key);
      timer = whenQuiet(BURST_MILLISECONDS, () => held.at(-1) === key && release());
    } else {
      release();
      deliver(key);
    }
  };
}

/** A timer that fires only after pending input was read, so that a busy process does not see a pause where none was. */
export function whenQuiet(milliseconds: number, then: () => void): NodeJS.Timeout {
  return setTimeout(() => setImmediate(then), milliseconds).unref();
}
