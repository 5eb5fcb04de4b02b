// What a field came to hold. Keys are kept only where the screen showed them, so a password never is.
import { distance } from "fastest-levenshtein";
import type { Element } from "../../gui/see/elements.ts";

const SECRET_LABEL =
  /pass(word|wort|code|phrase)|\bpin\b|secret|token|kennwort|mot de passe|contraseña|密码|密碼|口令|密钥/i;
/** OCR often misses a text of this length, and it is too short for a password. */
export const TOO_SHORT_TO_READ = 3;

export type Value = { isSecret: true } | { isSecret?: false; text: string; isDoubtful?: boolean };

export interface Evidence {
  label: string;
  /** The field before the first key, and after the last. */
  was: Element;
  is: Element | undefined;
  /** What the keys would leave in an empty field. */
  keyed: string;
  /** `is` was seen so soon after the last key that it may lack the end of the text. */
  isEarly: boolean;
}

export function finalValue({ label, was, is, keyed, isEarly }: Evidence): Value {
  if (was.secret || is?.secret || SECRET_LABEL.test(label)) return { isSecret: true };
  const shown = is?.value ?? "";
  if (was.method === "accessibility") return { text: !is || (isEarly && keyed.startsWith(shown)) ? keyed : shown };
  // OCR takes 0 for O, so where it agrees with the keys, the keys are exact.
  const [best] = [keyed, (was.value ?? "") + keyed]
    .map((text) => ({ text, errors: errorsIn(shown, text, isEarly) }))
    .sort((a, b) => a.errors - b.errors);
  if (best && best.errors <= letters(shown).length / 4 && letters(shown) !== "") return { text: best.text };
  if (keyed.length <= TOO_SHORT_TO_READ && letters(shown).length <= TOO_SHORT_TO_READ && !/\p{sc=Han}/u.test(shown)) {
    return { text: keyed };
  }
  // Dots or stars are read as nothing, or as one or two letters again and again.
  const isMasked = new Set(letters(shown)).size <= 2 && !/\p{sc=Han}/u.test(shown);
  return isMasked ? { isSecret: true } : { text: shown, isDoubtful: true };
}

function letters(text: string): string {
  const alike: Record<string, string> = { o: "0", l: "1", i: "1", s: "5" };
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/[olis]/g, (letter) => alike[letter] ?? letter);
}

/** A long text shows only its end, and one that is still being typed only its start. */
function errorsIn(shown: string, text: string, isEarly: boolean): number {
  const read = letters(shown);
  const whole = letters(text);
  const parts = [whole, ...(read.length >= 12 ? [whole.slice(-read.length)] : [])];
  if (isEarly && read.length >= whole.length / 2) parts.push(whole.slice(0, read.length));
  return Math.min(...parts.map((part) => distance(read, part)));
}
