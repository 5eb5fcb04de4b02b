// Which language each channel speaks. It is apart from the sentences, which `--help` does not load.
import type { Language, Translation } from "./languages.ts";

/** `screen` is all that only a person sees: a session, a question, a window or a page. A script may read the others. */
export type Channel = "screen" | "stdout" | "stderr";

let inUse: { language: Language; translation: Translation; channels: Channel[] } | undefined;

/** For `useLanguage`. */
export function setInUse(chosen: typeof inUse): void {
  inUse = chosen;
}

export function languageOn(channel: Channel): Language {
  return inUse?.channels.includes(channel) ? inUse.language : "en";
}

/** There is none where the channel is English. */
export function translationOn(channel: Channel): Translation | undefined {
  return inUse?.channels.includes(channel) ? inUse.translation : undefined;
}
