import { styleText } from "node:util";

export type Style = (text: string) => string;

const { NO_COLOR, WT_SESSION, TERM_PROGRAM, TERM } = process.env;

const attribute =
  (format: Parameters<typeof styleText>[0]): Style =>
  (text) =>
    text && styleText(format, text, { validateStream: false });
const colour = (format: Parameters<typeof styleText>[0]): Style => (NO_COLOR ? (text) => text : attribute(format));

// Only the terminal's own palette, and no black, white or yellow, so that all of it reads on any background.
// Bold is never combined with a colour, since many terminals then show a paler one.
export const bold = attribute("bold");
export const dim = attribute("dim");
export const italic = attribute("italic");
export const underline = attribute("underline");
export const struck = attribute("strikethrough");
export const red = colour("red");
export const green = colour("green");
export const cyan = colour("cyan");
export const magenta = colour("magenta");

const UNICODE = {
  prompt: "›",
  done: "✓",
  failed: "✗",
  active: "●",
  waiting: "○",
  bullet: "•",
  dot: "·",
  bar: "│",
  rule: "─",
  cross: "┼",
  spinner: "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏",
};
const ASCII: typeof UNICODE = {
  prompt: ">",
  done: "+",
  failed: "x",
  active: "*",
  waiting: "o",
  bullet: "-",
  dot: "|",
  bar: "|",
  rule: "-",
  cross: "+",
  spinner: "|/-\\",
};

/** The classic Windows console lacks most of these glyphs, and with a Chinese font draws the rest two columns wide. */
export const asciiOnly = TERM === "linux" || (process.platform === "win32" && !WT_SESSION && !TERM_PROGRAM);
export const glyph = asciiOnly ? ASCII : UNICODE;

export const SPINNER_MILLISECONDS = 100;

export function spinner(now: number): string {
  return cyan(glyph.spinner.charAt(Math.floor(now / SPINNER_MILLISECONDS) % glyph.spinner.length));
}

/** Joins the parts that are there with a dot. */
export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(` ${glyph.dot} `);
}
