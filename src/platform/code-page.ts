import { LEGACY_ENCODING } from "./text.ts";

/** The code pages that Windows may have as its own, other than 1250 to 1258, by their names in `TextDecoder`. */
const ENCODINGS: Record<number, string> = {
  874: "windows-874",
  932: "shift_jis",
  936: "gb18030",
  949: "euc-kr",
  950: "big5",
};

/** Undefined for UTF-8, which says nothing about text that is not UTF-8. */
export function encodingOfCodePage(page: number): string | undefined {
  return page >= 1250 && page <= 1258 ? `windows-${page}` : ENCODINGS[page];
}

/**
 * The encoding of what a program prints, where that is not Unicode. On Windows it is the system's code page: the
 * console's is set to UTF-8 for each command, so only programs that ignore the console are left.
 */
export async function outputEncoding(elsewhere = LEGACY_ENCODING): Promise<string> {
  if (process.platform !== "win32") return elsewhere;
  return encodingOfCodePage((await import("./win32/code-page.ts")).GetACP()) ?? elsewhere;
}
