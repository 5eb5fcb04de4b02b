// Parts of the desktop's sentences. An element, a target or a condition arrives as a snapshot or a flow writes it,
// such as `button "Save"`, and English shows it so.

export type WindowName =
  | { kind: "desktop" | "screen_edge" | "popup" | "deskhand" }
  | { kind: "program"; name: string }
  | { kind: "window"; title: string };

/** Why a target cannot be clicked yet. */
export type Obstacle =
  | { kind: "absent" | "disabled" | "outside" | "moving" }
  | { kind: "covered"; cover: WindowName }
  | { kind: "blocked"; title: string };

/** One of several matches. `after` is the text to its left, and the place is relative to its window. */
export interface Candidate {
  element: string;
  ref?: string;
  after?: string;
  x: number;
  y: number;
}

export interface Click {
  button?: "left" | "right" | "middle";
  count?: number;
  hold?: string;
}

export const quote = (text: string): string => JSON.stringify(text);
export const quoteAll = (texts: string[]): string => texts.map(quote).join(", ");

/** The sentences that are there, with a space between them. */
export const joined = (...sentences: (string | undefined)[]): string => sentences.filter(Boolean).join(" ");

export function windowName(window: WindowName): string {
  if (window.kind === "program") return window.name;
  if (window.kind === "window") return `the window ${quote(window.title)}`;
  const names = {
    desktop: "the desktop",
    screen_edge: "the edge of the screen",
    popup: "a popup",
    deskhand: "Deskhand's own window",
  };
  return names[window.kind];
}

export function clickVerb({ button = "left", count = 1, hold }: Click): string {
  const times = ["", "double-", "triple-"][count - 1];
  return `${hold ? `${hold}+` : ""}${times}${button === "left" ? "" : `${button}-`}click`;
}

export function stateName(value: string | boolean): string {
  if (typeof value === "string") return quote(value);
  return value ? "checked" : "unchecked";
}
