/** The language that the system shows itself in, such as `zh-CN` or `zh_CN.UTF-8`. Empty where it does not say. */
export async function systemLocale(): Promise<string> {
  if (process.platform === "win32") return displayLanguage().catch(() => "");
  const { LANGUAGE, LC_ALL, LC_MESSAGES, LANG } = process.env;
  const locale = LC_ALL || LC_MESSAGES || LANG || "C";
  // As in gettext, the list in LANGUAGE comes first, unless messages are switched off by the locale C.
  return /^(C|POSIX)(\.|$)/.test(locale) ? "" : LANGUAGE?.split(":")[0] || locale;
}

/** Node's own locale is the regional format, which can differ from the display language. It throws where koffi is blocked. */
async function displayLanguage(): Promise<string> {
  const { kernel32 } = await import("./win32/api.ts");
  const id = kernel32("uint16_t GetUserDefaultUILanguage()")();
  const name = Buffer.alloc(256);
  const length = kernel32("int LCIDToLocaleName(DWORD, void *name, int size, DWORD flags)")(
    id,
    name,
    name.length / 2,
    0,
  );
  return name.toString("utf16le", 0, Math.max(0, length - 1) * 2);
}
