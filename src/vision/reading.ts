// Reads one cut-out line: first in the language that it looks like, then in other ways until the engine is sure.
import { setImmediate } from "node:timers/promises";
import { eraseUnderlines, intricacy, type Typesetting, toInk, toPage } from "./ink.ts";
import type { Plane } from "./plane.ts";
import type { Glyph, Language, Recognise } from "./tesseract.ts";
import { HAN, textOf, type Word } from "./words.ts";

export type Reading = Word[];

/** Each language's network takes lines of its own height. Small Chinese print often reads right at another size. */
const ATTEMPTS: Record<Language, [Typesetting, ...Typesetting[]]> = {
  eng: [
    { height: 36, fill: 0.6, stretch: 0.85, contrast: 1.2 },
    { height: 36, fill: 0.72, stretch: 1.1, contrast: 1 },
  ],
  chi_sim: [
    { height: 48, fill: 0.55, stretch: 1.15, contrast: 1.1 },
    { height: 48, fill: 0.72, stretch: 0.9, contrast: 1.3 },
    { height: 48, fill: 0.55, stretch: 1, contrast: 1, sharpen: 0.6 },
    { height: 48, fill: 0.62, stretch: 0.85, contrast: 1 },
  ],
};
/** Wider letters keep a point or a hyphen apart from its neighbours. */
const FOR_VALUES: Typesetting[] = [
  { height: 36, fill: 0.6, stretch: 1, contrast: 1.2 },
  { height: 36, fill: 0.72, stretch: 1.1, contrast: 1 },
  { height: 36, fill: 0.52, stretch: 1.25, contrast: 1.1 },
];
const SURE = { eng: 0.8, chi_sim: 0.85 };
/** A reading this good settles the language. */
const PLAUSIBLE = 0.75;
/** Below this, a reading is an icon or a texture. */
const NOISE = 0.4;
/** A strip this many times as wide as it is high, with no letter in it, is a rule. */
const RULE = 20;
/** A word with one doubtful letter keeps this share of its mean confidence, so that a long path is not discarded. */
const LONG_WORD = 8;
const LONG_WORD_SHARE = 0.65;

interface Attempt {
  language: Language;
  reading: Reading;
  worth: number;
}

export interface StripOptions {
  signal?: AbortSignal | undefined;
  /** It is known to be text, as in a cell, so a lone letter is not taken for an icon. */
  isText?: boolean;
}

/** The readings of a line, the best first. There is none where it is not text. */
export async function readStrip(strip: Plane, recognise: Recognise, options: StripOptions = {}): Promise<Reading[]> {
  const ink = toInk(strip);
  eraseUnderlines(ink);
  const attempts: Attempt[] = [];
  const attempt = async (language: Language, typesetting: Typesetting): Promise<Attempt> => {
    const reading = await readAs(ink, { language, typesetting }, recognise, options.signal);
    // The Chinese network also reads Latin letters, but its confidence in them is too high.
    const foreign = language === "chi_sim" && !HAN.test(textOf(reading));
    attempts.push({ language, reading, worth: sureness(reading) * (foreign ? 0.7 : 1) });
    return attempts.sort((a, b) => b.worth - a.worth)[0] as Attempt;
  };
  const looksChinese = intricacy(ink) > 0.03;
  const [first, second] = looksChinese ? (["chi_sim", "eng"] as const) : (["eng", "chi_sim"] as const);
  let best = await attempt(first, ATTEMPTS[first][0]);
  // What is left of a long border would take seconds to read in every way.
  if (!looksChinese && ink.width > RULE * ink.height && !best.reading.some(hasLetters)) return [];
  if (best.worth < PLAUSIBLE) best = await attempt(second, ATTEMPTS[second][0]);
  const language = best.worth < PLAUSIBLE ? first : best.language;
  const couldBeIcon = !options.isText && ink.width < 1.4 * ink.height;
  for (const typesetting of couldBeIcon ? [] : ATTEMPTS[language].slice(1)) {
    if (!isSure(best)) best = await attempt(language, typesetting);
  }
  return attempts
    .map(({ reading }) => reading)
    .filter((reading) => sureness(reading) >= (couldBeIcon ? PLAUSIBLE : NOISE));
}

/** A line's readings in every typesetting of its language, however sure the first is. */
export async function readEveryWay(strip: Plane, recognise: Recognise, signal?: AbortSignal): Promise<Reading[]> {
  const [first = []] = await readStrip(strip, recognise, { signal, isText: true });
  const language = HAN.test(textOf(first)) ? "chi_sim" : "eng";
  const ink = toInk(strip);
  const readings: Reading[] = [];
  for (const typesetting of language === "eng" ? FOR_VALUES : ATTEMPTS.chi_sim) {
    readings.push(await readAs(ink, { language, typesetting }, recognise, signal));
  }
  return readings;
}

async function readAs(
  ink: Plane,
  { language, typesetting }: { language: Language; typesetting: Typesetting },
  recognise: Recognise,
  signal?: AbortSignal,
): Promise<Reading> {
  // Lets timers, messages and the failsafe through between two lines.
  await setImmediate();
  signal?.throwIfAborted();
  const page = toPage(ink, typesetting);
  return toWords(recognise(page, language), ink.width / page.width, ink.height);
}

function isSure({ language, reading, worth }: Attempt): boolean {
  return worth >= PLAUSIBLE && reading.every((word) => !hasLetters(word) || word.confidence >= SURE[language]);
}

function hasLetters(word: Word): boolean {
  return /[\p{L}\p{N}]/u.test(word.text);
}

/** The mean confidence over the line's length. */
export function sureness(reading: Reading): number {
  const length = reading.reduce((sum, word) => sum + word.box.width, 0);
  return reading.reduce((sum, word) => sum + word.confidence * word.box.width, 0) / (length || 1);
}

/** Tesseract puts spaces between Chinese characters at will, so those are dropped and each character is a word. */
function toWords(glyphs: Glyph[], zoom: number, height: number): Word[] {
  const words: Word[] = [];
  const owns = new Map<Word, number[]>();
  for (const [index, glyph] of glyphs.entries()) {
    const left = Math.round(glyph.left * zoom);
    const right = Math.max(left + 1, Math.round(glyph.right * zoom));
    const besideHan = HAN.test(glyph.text + (glyphs[index - 1]?.text ?? ""));
    const last = words.at(-1);
    if (last && !glyph.startsWord && !besideHan) {
      last.text += glyph.text;
      last.box.width = Math.max(last.box.width, right - last.box.x);
    } else {
      const box = { x: left, y: 0, width: right - left, height };
      words.push({ text: glyph.text, box, confidence: glyph.confidence, joined: besideHan && index > 0 });
    }
    const word = words.at(-1) as Word;
    owns.set(word, [...(owns.get(word) ?? []), glyph.own]);
  }
  for (const [word, own] of owns) {
    if (own.length >= LONG_WORD)
      word.confidence = Math.max(word.confidence, (own.reduce((a, b) => a + b) / own.length) * LONG_WORD_SHARE);
  }
  return words;
}
