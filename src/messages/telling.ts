// Gives sentences to a person, in their language. Nothing that a program or a model reads goes through here.

import { english } from "./en/index.ts";
import { type Channel, setInUse, translationOn } from "./in-use.ts";
import { type Code, type DataOf, type MessageData, type Origin, sentenceOf, withCausesAsText } from "./index.ts";
import { type Language, TRANSLATIONS, type Translation } from "./languages.ts";
import { mapNested, piecesOf } from "./origins.ts";

export { type Channel, languageOn, translationOn } from "./in-use.ts";

/** Sentences inside each other. Only origins that were damaged could go deeper. */
const MOST_NESTED = 12;

/** Until this is called, and on the other channels, everything is English. */
export async function useLanguage(language: Language, channels: Channel[]): Promise<void> {
  if (language === "en" || channels.length === 0) return setInUse(undefined);
  setInUse({ language, translation: await TRANSLATIONS[language].load(), channels });
  // A sentence without data can then be told whichever process or release stored it.
  for (const [code, make] of Object.entries(english)) {
    if (make.length === 0 && (make as () => string)().endsWith(".")) sentenceOf({ code: code as Code, data: {} });
  }
}

/** Translates the sentences in a text that `sentence` or a `Failure` made. All else in it stays as it is. */
export function tell(text: string, channel: Channel = "screen"): string {
  const translation = translationOn(channel);
  return translation ? translate(text, translation, 0) : text;
}

function translate(text: string, translation: Translation, depth: number): string {
  if (depth > MOST_NESTED) return text;
  const told = piecesOf(text).map((piece) => (typeof piece === "string" ? piece : make(piece, translation, depth)));
  // A full-width stop brings its own space.
  return told.filter((piece, at) => !(piece === " " && /[。？]$/.test(told[at - 1] ?? ""))).join("");
}

function make({ code, data }: Origin, translation: Translation, depth: number): string {
  const told = mapNested(data, (nested) => translate(nested, translation, depth + 1));
  return (translation.sentences[code] as (data: MessageData) => string)(told);
}

/** A function that gives a code's sentence in the language of this channel. */
export function wordsFor(channel: Channel) {
  return <C extends Code>(code: C, ...[given]: DataOf<C>): string => {
    const data = withCausesAsText(given ?? {});
    const translation = translationOn(channel);
    return translation ? make({ code, data }, translation, 0) : (english[code] as (data: unknown) => string)(data);
  };
}

/** A code's sentence for the screen. */
export const t = wordsFor("screen");
export const onStdout = wordsFor("stdout");
export const onStderr = wordsFor("stderr");
