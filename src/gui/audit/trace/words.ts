import { trace as english } from "../../../messages/en/trace.ts";
import { translationOn } from "../../../messages/telling.ts";

/**
 * The page's words in the person's language, as plain JSON. A function becomes its text with {0}, {1} and so on where
 * its arguments go. English has no `locale`, and leaves dates to the browser's.
 */
export function pageWords(): { locale?: string; words: Record<string, string> } {
  const translation = translationOn("screen");
  const entries = Object.entries(translation?.trace ?? english).map(([key, words]) => [
    key,
    typeof words === "string" ? words : words("{0}", "{1}", "{2}"),
  ]);
  return { locale: translation?.locale, words: Object.fromEntries(entries) };
}
