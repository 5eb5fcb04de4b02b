// What counts when two texts are compared: their letters and numbers, without case, spacing or decoration.
import { HAN } from "./words.ts";

export interface Letter {
  value: string;
  /** Its index among the text's code points. */
  at: number;
  startsWord: boolean;
}

/** An access key such as "(F)" or "(&F)". After Chinese, OCR often loses a bracket or misreads what is inside. */
const ACCESS_KEY = /(?<=\S) ?\(&?[a-z]\)|(?<=\p{Script=Han}) ?[([{〈](?:[a-z|]?[)\]}]|[a-z|]{0,2})(?=[\s.:]*$)/giu;
/** Letters and digits; the sign and separators of a number or a code; the ending of C++, C# or 50%. */
const SIGNIFICANT =
  /[\p{L}\p{N}]|(?<=\d)[.,:/-](?=\d)|(?<!-)-(?=\d)|(?<=\d)-(?=\p{L})|(?<=[\p{L}\p{N}]\+?)[+#%](?![\p{L}\p{N}])/gu;

export function lettersOf(text: string): Letter[] {
  // One UTF-16 unit for each code point keeps the indices of both the same.
  const points = [...text].map((point) => point.normalize("NFKC").toLowerCase());
  const plain = points
    .map((point) => (point.length === 1 ? point : /^\p{L}/u.test(point) ? "x" : "."))
    .join("")
    .replace(ACCESS_KEY, (key) => " ".repeat(key.length));
  const found = [...plain.matchAll(SIGNIFICANT)];
  // A label of symbols alone, such as "+" or "...", is compared by those.
  const indices = (found.length > 0 ? found : [...plain.matchAll(/\S/g)]).map((match) => match.index);
  const isInCode = (at: number) => at > 0 && /^(\p{L}-\d|\d-\p{L})$/u.test(plain.slice(at - 1, at + 2));
  return indices.flatMap((at, index) => {
    const before = indices[index - 1] ?? -1;
    const pair = `${points[before] ?? ""}${points[at]}`;
    const apart = !/^[&'’]?$/.test(plain.slice(before + 1, at));
    // The hyphen of AB-12 must be there, but it is no minus sign, and its two sides are words of their own.
    const startsWord = index === 0 || apart || HAN.test(pair) || isInCode(at) || isInCode(before);
    const letter = { value: isInCode(at) ? "_" : (points[at] as string), at, startsWord };
    return apart && /^\d\d$/.test(pair) ? [{ value: " ", at, startsWord: true }, letter] : [letter];
  });
}

export function spell(letters: Letter[]): string {
  return letters.map((letter) => letter.value).join("");
}

/** Spells alike the letters that have the same shape in many screen fonts. */
export function shapeOf(letters: Letter[]): string {
  return spell(letters).replace(/[il]/g, "1").replaceAll("o", "0");
}
