// The languages, and what a translation must hold. A new one is a folder here and a line in `TRANSLATIONS`.
import type { help } from "./en/help.ts";
import type { english } from "./en/index.ts";
import type { trace } from "./en/trace.ts";

/** Has a message for each code of the English one, which takes the same data. */
export type Translated<Messages> = {
  [Key in keyof Messages]: Messages[Key] extends (...data: infer Data) => string ? (...data: Data) => string : string;
};

/** The board's page is compiled with its own words, from the folder's `page.ts`. */
export interface Translation {
  /** The BCP 47 tag, for `Intl` and for a page's `lang`. */
  locale: string;
  sentences: Translated<typeof english>;
  help: Translated<typeof help>;
  trace: Translated<typeof trace>;
}

export const TRANSLATIONS = {
  zh: { names: /^(zh|cn|chinese|(简体)?中文)(?![a-z])/i, load: async () => (await import("./zh/index.ts")).chinese },
} satisfies Record<string, { names: RegExp; load(): Promise<Translation> }>;

export type Language = "en" | keyof typeof TRANSLATIONS;

export const LANGUAGES = ["en", ...Object.keys(TRANSLATIONS)] as [Language, ...Language[]];

/** Takes a language as people and systems write it, such as `zh`, `zh-CN`, `zh_CN.UTF-8` or `中文`. */
export function languageNamed(written: string): Language | undefined {
  const name = written.normalize("NFKC").trim();
  if (/^(en|english)(?![a-z])/i.test(name)) return "en";
  return LANGUAGES.find((language) => language !== "en" && TRANSLATIONS[language].names.test(name));
}
