// Whether two titles name the same task. In doubt the answer is no, since a wrong merge loses a task.
import { distance } from "fastest-levenshtein";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
/** A character of a script without spaces, a word or number (with C++, C#, 1.2 and -1 whole), or a symbol. */
const WORD = new RegExp(
  String.raw`[${UNSPACED}]|(?:(?<!\S)-(?=\d))?(?:[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]|(?<=\d)\.(?=\d)|'(?=t\b))+[+#]*|!=|[\p{S}--\x60]`,
  "gv",
);
const NUMBER =
  /\p{N}|^(?:[零一二两三四五六七八九十百千]|i{1,3}|iv|vi{0,3}|ix|x|one|two|three|four|five|six|seven|eight|nine|ten)$/u;
const NEGATION =
  /^(?:no|non|not|never|without|cannot|dont|\w+n't|un|de|undo|revert|stop|[不未无非勿别禁反没否免撤消停])$/;
const ENDINGS = ["s", "es", "d", "ed", "ing"];

/** Titles with different numbers are different tasks, so the store looks for a twin under this key alone. */
export function numbersIn(title: string): string {
  return wordsOf(fold(title))
    .filter((word) => NUMBER.test(word))
    .join(" ");
}

export function sameTask(first: string, second: string): boolean {
  const a = fold(first);
  const b = fold(second);
  if (5 * distance(a, b) >= Math.max(a.length, b.length)) return false;
  if (joined(a) === joined(b)) return true;
  const { shorter, longer } = byLength(wordsOf(a), wordsOf(b));
  // Words may have been added, but each word of the shorter title must still be there, in order.
  let matched = 0;
  for (const word of longer) {
    if (sameWord(word, shorter[matched] ?? "")) matched++;
    else if (NUMBER.test(word) || NEGATION.test(word)) return false;
  }
  return matched === shorter.length;
}

function byLength<Item extends { length: number }>(first: Item, second: Item): { shorter: Item; longer: Item } {
  return first.length <= second.length ? { shorter: first, longer: second } : { shorter: second, longer: first };
}

function fold(title: string): string {
  return title.normalize("NFKC").toLowerCase().replaceAll("’", "'");
}

function wordsOf(title: string): string[] {
  return title.match(WORD) ?? [];
}

/** Makes "set up" and "setup" alike, but not "1 2" and "12". */
function joined(title: string): string {
  return wordsOf(title)
    .join(" ")
    .replace(/(?<=[a-z]{2}) (?=[a-z]{2})/g, "");
}

function sameWord(first: string, second: string): boolean {
  if (first === second) return true;
  const { shorter: short, longer: long } = byLength(first, second);
  // Only a word with a vowel takes an ending, so that "https" is not taken for the plural of "http".
  if (!/^[a-z]{3,}$/.test(short) || !/^[a-z]+$/.test(long) || !/[aeiouy]/.test(short)) return false;
  return ENDINGS.some((ending) => short + ending === long) || isSlip(short, long);
}

/** A letter dropped or two swapped inside a long word. Shorter words so close are often real: contact, contract. */
function isSlip(short: string, long: string): boolean {
  const at = [...short].findIndex((letter, index) => letter !== long[index]);
  if (short.length < 8 || at < 1) return false;
  const dropped = long.slice(0, at) + long.slice(at + 1);
  const swapped = long.slice(0, at) + long.charAt(at + 1) + long.charAt(at) + long.slice(at + 2);
  return short === dropped || short === swapped;
}
