// Whether a text holds a word of a search, where either is more than ASCII.

const HAN = /\p{sc=Han}/u;
/** A Chinese character, or a run of anything else. */
const PART = /\p{sc=Han}|\P{sc=Han}+/gu;
const SPACES_BESIDE_HAN = /(?<=\p{sc=Han}) +|(?<! ) +(?=\p{sc=Han})/gu;
/** Particles that may stand between the words of a search, and need not be found. */
const PARTICLES = new Set("的了和与");

/**
 * Chinese has no spaces, so 串口乱码 must find 串口输出有乱码. Most words are two characters, so each character must
 * occur beside one of its neighbours in the search. 串口 therefore does not find 字符串接口, and no dictionary is needed.
 */
export function holdsWord(text: string, word: string): boolean {
  const wanted = fold(word);
  const folded = fold(text);
  if (!HAN.test(wanted) || wanted.startsWith("#")) return folded.includes(wanted);
  const joined = folded.replace(SPACES_BESIDE_HAN, "");
  const parts = wanted.match(PART) ?? [];
  const needed = (part: string) => !PARTICLES.has(part);
  if (parts.length === 1 || !parts.some(needed)) return joined.includes(wanted);
  const holdsPair = (at: number) => at >= 0 && at + 1 < parts.length && joined.includes(`${parts[at]}${parts[at + 1]}`);
  return parts.every(
    (part, at) => !needed(part) || (HAN.test(part) ? holdsPair(at - 1) || holdsPair(at) : joined.includes(part)),
  );
}

/** Full-width letters, digits and marks become the plain ones. */
function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}
