// One text of the board may be for a model or a script, in English, or for a person, in their language.
import { english } from "../messages/en/index.ts";
import type { Language } from "../messages/languages.ts";
import { type Channel, languageOn, type t, tell, wordsFor } from "../messages/telling.ts";

export interface Wording {
  language: Language;
  /** The sentence of a code. */
  say: typeof t;
  /** The same text, with the catalogue's sentences in it translated. */
  tell(text: string): string;
}

export const ENGLISH: Wording = {
  language: "en",
  say: (code, ...[data]) => (english[code] as (data: unknown) => string)(data),
  tell: (text) => text,
};

export function wordingOn(channel: Channel): Wording {
  return { language: languageOn(channel), say: wordsFor(channel), tell: (text) => tell(text, channel) };
}
